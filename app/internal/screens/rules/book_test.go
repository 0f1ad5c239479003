package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestEveryLineIsOnSomePage(t *testing.T) {
	for _, s := range readBook() {
		assert.NotEmpty(t, s.games, s.title)
		for _, b := range s.blocks {
			assert.NotEmpty(t, b.games, "%s: %s %v", s.title, b.text, b.example)
		}
	}
}

func TestEachPageOpensWithThreeLinesAndOneExampleOfItsOwn(t *testing.T) {
	owners := map[string]string{}
	for _, variant := range engine.Variants() {
		t.Run(variant.ID, func(t *testing.T) {
			var lines []string
			var examples []*example
			opening, _ := pageOf(variant)
			for _, b := range opening {
				if b.isItem() {
					lines = append(lines, b.text)
				} else if b.example != nil {
					examples = append(examples, b.example)
				}
			}
			id, armies := variant.Plain().ID, armyPatterns[variant.Armies]
			require.Len(t, lines, 3, `"In short" in book.txt needs a line for the family, one for the armies, and "@if %s | - What is different."`, id)
			require.Len(t, examples, 1, `"In short" in book.txt needs one "@example %s %s | …"`, id, armies)
			text := strings.Join(lines, "\n")
			assert.Empty(t, owners[text], "another game opens with the same lines")
			owners[text] = variant.ID

			e := examples[0]
			played, err := e.on(variant)
			require.NoError(t, err)
			require.Same(t, variant, played.game.Variant(), `"In short" in book.txt needs an "@example %s %s | …" on this game's own board`, id, armies)
			for _, other := range relatives(variant) {
				if elsewhere, err := e.on(other); err == nil {
					assert.NotEmpty(t, unmet(e, elsewhere), "the example shows nothing that is different from %s", other.ID)
				}
			}
		})
	}
}

// relatives returns the games with the same armies that a game must be told from: for a variation the
// earlier ones of its family, and for the first of a family the first of each other.
func relatives(variant *engine.Variant) (found games) {
	var ruleSets games
	for _, family := range families() {
		if place := slices.Index(family, variant.Plain()); place > 0 {
			ruleSets = family[:place]
			break
		}
		ruleSets = append(ruleSets, family[0])
	}
	for _, plain := range ruleSets {
		if other := plain.With(variant.Armies); other != nil && other != variant {
			found = append(found, other)
		}
	}
	return found
}

func TestEveryRulingOnOtherArmiesIsFollowedByAnExampleInItsGame(t *testing.T) {
	for _, variant := range engine.Variants() {
		rulings := 0
		_, sections := pageOf(variant)
		for _, s := range sections {
			for i, b := range s.blocks {
				onOtherArmies := !slices.ContainsFunc(b.games, func(game *engine.Variant) bool { return game == game.Plain() })
				if !onOtherArmies || !strings.HasPrefix(b.text, rulingMark) {
					continue
				}
				rulings++
				require.True(t, i+1 < len(s.blocks) && s.blocks[i+1].example != nil, "%s has no example of: %s", variant.ID, b.text)
				assert.Equal(t, variant.Armies == engine.FourArmies, s.blocks[i+1].example.forFour, b.text)
			}
		}
		assert.Equal(t, variant != variant.Plain(), rulings > 0, variant.ID)
	}
}

// textOf returns a page's headings and prose, less the chapter on notation, which covers all games.
func textOf(variant *engine.Variant) string {
	blocks, sections := pageOf(variant)
	var lines []string
	for _, s := range sections {
		if s.title == "Writing moves and positions" {
			break
		}
		lines, blocks = append(lines, s.title), append(blocks, s.blocks...)
	}
	for _, b := range blocks {
		lines = append(lines, b.text)
	}
	return strings.Join(lines, "\n")
}

func TestAPageStatesARuleOnlyIfItsGameHasIt(t *testing.T) {
	all := games(engine.Variants())
	for phrase, patterns := range map[string]string{
		"may be taken en passant": "sync guess :chess",
		"may double-step":         "sync guess :four",
		"kings attack each other": "-guess :dynasty",
		"Insufficient material":   "-:dynasty",
		"Perpetual check":         "synochess*",
		"checkmate":               "-guess -synochess*",
		"Nobody castles":          "-:four",
		"Ce6#":                    "synochess",
		"Mind the two pawns":      "tfs* :four",
		"Your clock stops":        "*",
	} {
		for _, variant := range all {
			assert.Equal(t, slices.Contains(all.narrow(patterns), variant), strings.Contains(textOf(variant), phrase), "%s: %s", variant.ID, phrase)
		}
	}
	for _, variant := range all {
		assert.Equal(t, variant.CanShuffle(), strings.Contains(textOf(variant), "shuffled start"), variant.ID)
	}
	for _, variant := range all.narrow(":four") {
		assert.NotRegexp(t, `(?i)white|black|both (sides|kings|players)|either side|the other (side|player\b|move\b)|the enemy king`, textOf(variant), variant.ID)
	}
}

// firstMoves sorts White's first moves into those that Black can answer with mate, by that answer, and the rest.
func firstMoves(t *testing.T, id string) (losing map[string]int, safe []string) {
	t.Helper()
	variant, err := engine.VariantByID(id)
	require.NoError(t, err)
	start, losing := variant.Start(), map[string]int{}
	for _, move := range start.Legal(0) {
		game := engine.NewGame(start)
		_, err := game.Play(engine.Round{move})
		require.NoError(t, err)
		position, mate := game.Position(), ""
		for _, reply := range position.Legal(1) {
			if san := position.SAN(1, reply); strings.HasSuffix(san, "#") {
				// Either cannon may go there, so the file is left out.
				mate = san[:1] + reply.To().String() + "#"
			}
		}
		if mate == "" {
			safe = append(safe, start.SAN(0, move))
		} else {
			losing[mate]++
		}
	}
	return losing, safe
}

func TestTheWarningOfSynochessIsWhatTheEngineFinds(t *testing.T) {
	losing, safe := firstMoves(t, "synochess")
	assert.Equal(t, map[string]int{"Ce6#": 12}, losing)

	variant, err := engine.VariantByID("synochess")
	require.NoError(t, err)
	opening, _ := pageOf(variant)
	place := slices.IndexFunc(opening, func(b block) bool { return strings.HasPrefix(b.text, warningMark) })
	require.GreaterOrEqual(t, place, 0, "the page opens with the warning")
	warning := opening[place].text
	assert.Contains(t, warning, fmt.Sprintf("%d of the %d lose at once to Ce6#", losing["Ce6#"], losing["Ce6#"]+len(safe)))
	_, named, _ := strings.Cut(warning, "The safe ones are ")
	named, _, _ = strings.Cut(named, ".")
	assert.ElementsMatch(t, safe, strings.Split(strings.Replace(named, " and ", ", ", 1), ", "))

	assert.Contains(t, warning, "(#/rules/synochess-pychess)")
	losing, _ = firstMoves(t, "synochess-pychess")
	assert.Empty(t, losing, "the pychess rules have no such trap")
}

func TestOnlyThePawnsOnTheKingsDiagonalsLoseTheFirstRoundOfTFSForFour(t *testing.T) {
	variant, err := engine.VariantByID("tfs-four")
	require.NoError(t, err)
	start, losing := variant.Start(), map[string]bool{}
	rounds := []engine.Round{{}}
	for seat := range engine.Seat(engine.MaxSeats) {
		var longer []engine.Round
		for _, round := range rounds {
			for _, round[seat] = range start.Legal(seat) {
				longer = append(longer, round)
			}
		}
		rounds = longer
	}
	for _, round := range rounds {
		game := engine.NewGame(start)
		_, err := game.Play(round)
		require.NoError(t, err)
		if !game.Movers().Has(0) {
			losing[round[0].String()] = true
		}
	}
	assert.Equal(t, map[string]bool{"g2g3": true, "i2i3": true}, losing, "Red's king stands on h1")
}
