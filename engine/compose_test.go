package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine/internal/core"
)

func TestSwitchesWithoutAMeaningAreRefused(t *testing.T) {
	for want, set := range map[string]ruleSet{
		"only a caught mover":       tfs("x", "", "", core.Rules{GoDownFighting: true}),
		"interception already says": tfs("x", "", "", core.Rules{Interception: true, Catch: true}),
		"an x-ray needs a blocker":  tfs("x", "", "", core.Rules{XRay: true, Catch: true}),
		"rules of check":            tfs("x", "", "", core.Rules{NoCheck: true, AimAtKing: true}),
		"which check forbids":       tfs("x", "", "", core.Rules{OwnCapture: true}),
		"only the Dynasty":          tfs("x", "", "", core.Rules{HoppingCannons: true}),
		"x-four have no meaning":    tfs("x", "", "", core.Rules{FaceOff: true}),
		"no other mover":            synochess("x", "", "", core.Rules{XRay: true}),
		"play in turn has none":     synochess("x", "", "", core.Rules{Resting: true}),
		"a cannon must hop":         {id: "x", rules: core.Rules{Simultaneous: true, Dynasty: true}},
		"two games have the id tfs": tfs("tfs", "", "", core.Rules{}),
	} {
		_, err := compose([]ruleSet{tfs("tfs", "", "", core.Rules{}), set})
		assert.ErrorContains(t, err, want)
	}
}

func randomSwitches(r *rand.Rand) (rules core.Rules) {
	e := &rules.Endings
	for _, on := range []*bool{
		&rules.Resting, &rules.NoCheck, &rules.KingMustFlee, &rules.AimAtKing, &rules.OwnCapture, &rules.SingleStep, &rules.XRay,
		&rules.Dynasty, &rules.FaceOff, &rules.HoppingCannons, &rules.Obstruction, &rules.Exchange, &rules.Interception, &rules.Catch,
		&rules.GoDownFighting, &e.StalemateLoses, &e.BareKingLoses, &e.Campmate, &e.BareKingsPlayOn, &e.DeadMinors, &e.PerpetualLoses,
		&e.RepetitionLoses,
	} {
		*on = r.IntN(3) == 0
	}
	rules.Simultaneous = r.IntN(4) > 0
	return rules
}

// Whatever is not refused must play: each mover has a move, and the events account for every piece.
func TestEveryAcceptedChoiceOfSwitchesPlays(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	count := func(p Position) int { return len(p.Setup().Pieces) + len(p.Hand(core.Black)) }
	for played := 0; played < 300; {
		games, _ := compose([]ruleSet{{id: "x", rules: randomSwitches(r)}})
		for _, v := range games {
			played++
			for game := NewGame(v.Start()); !game.Outcome().Over() && len(game.Steps()) < 60; {
				var round Round
				for seat := range game.Movers().All() {
					legal := game.Position().Legal(seat)
					require.NotEmpty(t, legal, "%+v", v.rules)
					round[seat] = legal[r.IntN(len(legal))]
				}
				step, err := game.Play(round)
				require.NoError(t, err)
				left := count(step.Before)
				for _, e := range step.Events {
					if e.Kind.Removes() {
						left--
					}
				}
				require.Equal(t, left, count(step.After), "%v with %+v", round, v.rules)
			}
		}
	}
}
