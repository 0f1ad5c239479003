//go:build !js

package rules

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md from book.txt")

// facts lists all that an example may claim of its last round:
//
//	refused          the engine refuses a move of it
//	swerved          it has an event of that kind; an evasion is a swerve too
//	Rd5, nf4, rQe8   that piece stands there, written as in a position
//	-d5              that square is empty
//	check:white      that seat is in check
//	out:blue         that seat has no king
//	white:checkmate  the result and its reason
func facts(played performance) []string {
	if played.refusal != nil {
		return []string{"refused"}
	}
	game := played.game
	variant, position := game.Variant(), game.Position()
	found := []string{variant.Result(game.Outcome()) + ":" + string(game.Outcome().Reason)}
	for _, event := range game.Steps()[len(game.Steps())-1].Events {
		if found = append(found, event.Kind.String()); event.Kind == engine.Evaded {
			found = append(found, engine.Swerved.String())
		}
	}
	for seat := range engine.Seat(variant.Seats()) {
		if position.InCheck(seat) {
			found = append(found, "check:"+variant.SeatName(seat))
		}
		if !position.Alive().Has(seat) {
			found = append(found, "out:"+variant.SeatName(seat))
		}
	}
	for i := range variant.Size() * variant.Size() {
		square := engine.SquareAt(i/variant.Size(), i%variant.Size())
		found = append(found, letters(variant, position.PieceAt(square))+square.String())
	}
	return found
}

func letters(variant *engine.Variant, piece engine.Piece) string {
	switch {
	case piece == engine.NoPiece:
		return "-"
	case variant.Seats() > 2:
		return variant.SeatName(piece.Seat())[:1] + piece.Role().Letter()
	case piece.Seat() == 1:
		return strings.ToLower(piece.Role().Letter())
	}
	return piece.Role().Letter()
}

func TestEveryExampleShowsWhatItClaimsInEveryGameThatShowsIt(t *testing.T) {
	for _, s := range readBook() {
		require.NotEmpty(t, s.games, s.title)
		for _, e := range s.examples {
			require.NotEmpty(t, e.games, e.caption)
			require.NotEmpty(t, e.claims, e.caption)
			for _, variant := range e.games {
				t.Run(s.title+"/"+variant.ID, func(t *testing.T) {
					played, ok := e.on(variant)
					require.True(t, ok, e.caption)
					assert.Subset(t, facts(played), strings.Fields(e.claims), "%s (refusal: %v)", e.caption, played.refusal)
					if played.game.Outcome().Over() {
						assert.Contains(t, e.claims, ":"+string(played.game.Outcome().Reason), "an example ends the game only on purpose")
					}
				})
			}
		}
	}
}

func TestEachGameHasAPageOfItsOwn(t *testing.T) {
	pages := map[string]string{}
	for _, variant := range engine.Variants() {
		var titles []string
		for _, s := range sectionsOf(variant) {
			titles = append(titles, s.title)
		}
		page := strings.Join(titles, "|")
		assert.Empty(t, pages[page], "%s has no rule that tells it apart", variant.ID)
		assert.Contains(t, titles, "Clocks")
		pages[page] = variant.ID
	}
}

func TestTheDocsHaveTheSameRules(t *testing.T) {
	const path = "../../../../docs/rules.md"
	want := markdown(t)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o600))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, want, string(got), "run: go test ./app/internal/screens/rules -update")
}

func markdown(t *testing.T) string {
	t.Helper()
	var doc strings.Builder
	doc.WriteString("# Rules\n\n<!-- Made from app/internal/screens/rules/book.txt by `go test ./app/internal/screens/rules -update`. -->\n\n" +
		"The app has these rules as a page for each game, where the examples play on a board. " + aboutRulings + "\n\n" +
		"| id | game | seats | in short |\n|---|---|---|---|\n")
	for _, v := range engine.Variants() {
		doc.WriteString("| `" + v.ID + "` | " + v.Name + " | " + string(rune('0'+v.Seats())) + " | " + v.Summary + " |\n")
	}
	var chapter games
	for _, s := range readBook() {
		if s.chapter {
			doc.WriteString("\n## " + s.title + "\n" + scope(s.games, engine.Variants()))
			chapter = s.games
		} else {
			doc.WriteString("\n### " + s.title + "\n" + scope(s.games, chapter))
		}
		for i, line := range s.lines {
			if i == 0 || !strings.HasPrefix(line, itemMark) || !strings.HasPrefix(s.lines[i-1], itemMark) {
				doc.WriteString("\n")
			}
			doc.WriteString(strings.Replace(line, rulingMark, "**Ruling.** ", 1) + "\n")
		}
		for _, e := range s.examples {
			played, ok := e.on(e.games[0])
			require.True(t, ok, e.caption)
			doc.WriteString("\n> " + e.caption + " In `" + played.game.Variant().ID + "`, from " +
				strings.Replace("`"+e.position+"`", "`start`", "the start", 1) + ": `" + e.rounds + "`.\n")
		}
	}
	return doc.String()
}

func scope(some, all games) string {
	if slices.Equal(some, all) {
		return ""
	}
	var ids []string
	for _, variant := range some {
		ids = append(ids, "`"+variant.ID+"`")
	}
	return "\nIn " + strings.Join(ids, ", ") + ".\n"
}
