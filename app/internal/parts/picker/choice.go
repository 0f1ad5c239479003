// Package picker is how every screen lets the player choose a game: first its family, and then the
// variation, armies and start that it has. It keeps the last choice among the settings.
package picker

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/engine"
)

// Start says how the pieces stand at first.
type Start uint8

// The starts.
const (
	Usual Start = iota
	Shuffled
	Given // a position of the player's own
)

// Choice is a game and its start. It also keeps the armies and the start that were chosen for
// another game and that this one lacks, so that they come back with a game that has them.
type Choice struct {
	rules  *engine.Variant // a game with its usual armies
	armies engine.Armies
	start  Start
}

// Game returns the game that is chosen.
func (c Choice) Game() *engine.Variant { return cmp.Or(c.rules.With(c.armies), c.rules) }

// Start returns the start that is chosen, which is one that the game has.
func (c Choice) Start() Start {
	if c.start == Shuffled && !c.Game().CanShuffle() {
		return Usual
	}
	return c.start
}

// WithGame returns the choice of exactly this game, with the same start.
func (c Choice) WithGame(game *engine.Variant) Choice {
	c.rules, c.armies = game.Plain(), game.Armies
	if game == game.Plain() {
		c.armies = engine.ChessArmies // To choose Synochess is not to ask for the Dynasty in other games.
	}
	return c
}

// WithStart returns the choice of the same game with another start.
func (c Choice) WithStart(start Start) Choice {
	c.start = start
	return c
}

func (c Choice) withRules(rules *engine.Variant) Choice {
	c.rules = rules
	return c
}

func (c Choice) withArmies(armies engine.Armies) Choice {
	c.armies = armies
	return c
}

// Values returns the choice as a link names it. A given position is not part of it.
func (c Choice) Values() url.Values {
	return url.Values{"game": {c.Game().ID}, "shuffled": {strconv.FormatBool(c.start == Shuffled)}}
}

// Seats limits the games on offer.
type Seats uint8

// The limits.
const (
	AnySeats Seats = iota
	TwoSeats
)

func (s Seats) allow(game *engine.Variant) bool { return s == AnySeats || game.Seats() == 2 }

// Read reads what Values wrote. An unknown game gives the first, and one that has too many seats gives the same rules for two.
func Read(values url.Values, seats Seats) Choice {
	game, err := engine.VariantByID(values.Get("game"))
	if err != nil {
		game = engine.Variants()[0]
	}
	if !seats.allow(game) {
		game = game.Plain()
	}
	choice := Choice{}.WithGame(game)
	if values.Get("shuffled") == "true" {
		choice.start = Shuffled
	}
	return choice
}

// families returns the first game of each.
func families() []*engine.Variant {
	return slices.CompactFunc(engine.Variants(), func(a, b *engine.Variant) bool { return a.Family == b.Family })
}

// variations returns the games of the chosen family, with their usual armies.
func (c Choice) variations() []*engine.Variant {
	return slices.DeleteFunc(engine.Variants(), func(v *engine.Variant) bool { return v.Family != c.rules.Family || v != v.Plain() })
}

// forms returns the chosen rules with each choice of armies that they have.
func (c Choice) forms(seats Seats) []*engine.Variant {
	return slices.DeleteFunc(engine.Variants(), func(v *engine.Variant) bool { return v.Plain() != c.rules || !seats.allow(v) })
}

// Side names a seat for a player who chooses one: "White", or where the armies differ "White (Kingdom)".
func Side(game *engine.Variant, seat engine.Seat) string {
	if game.Armies != engine.DynastyArmies {
		return narrate.Seat(game, seat)
	}
	return narrate.Seat(game, seat) + [...]string{" (Kingdom)", " (Dynasty)"}[seat]
}
