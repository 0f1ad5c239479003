package rules

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

// facts lists all that an example may claim of its last round:
//
//	refused, refused:piece-rests    the engine refuses a move of it, for that fault
//	swerved                         it has an event of that kind; an evasion is a swerve too
//	Rd5, nf4, rQe8                  that piece stands there, written as in a position
//	-d5                             that square is empty
//	rests:d5                        the piece there rests
//	hand:1, quiet:0                 the soldiers in hand, and the count towards fifty moves
//	white:check, white:safe         that seat is in check, or is not
//	blue:out, blue:out:checkmate    that seat has no king; it was beaten in this round, and how
//	white:checkmate, goes-on        the result and its reason, or that there is none
//	shared:red,blue                 the seats that share a draw
func facts(played performance) []string {
	var refusal engine.Refusal
	if errors.As(played.refusal, &refusal) {
		return []string{"refused", "refused:" + string(refusal.Fault)}
	}
	game := played.game
	variant, step := game.Variant(), game.Steps()[len(game.Steps())-1]
	found := append(positionFacts(game.Position()), outcomeFacts(variant, game.Outcome())...)
	for _, event := range step.Events {
		if found = append(found, event.Kind.String()); event.Kind == engine.Evaded {
			found = append(found, engine.Swerved.String())
		}
	}
	for _, beaten := range step.Beaten {
		found = append(found, variant.SeatName(beaten.Seat)+":out:"+string(beaten.Reason))
	}
	return found
}

func outcomeFacts(variant *engine.Variant, outcome engine.Outcome) []string {
	if !outcome.Over() {
		return []string{"goes-on"}
	}
	var sharers []string
	for seat := range outcome.Winners.All() {
		sharers = append(sharers, variant.SeatName(seat))
	}
	return []string{variant.Result(outcome) + ":" + string(outcome.Reason), "shared:" + strings.Join(sharers, ",")}
}

func positionFacts(position engine.Position) []string {
	variant, setup := position.Variant(), position.Setup()
	found := []string{"hand:" + strconv.Itoa(setup.Soldiers), "quiet:" + strconv.Itoa(setup.Quiet)}
	for _, square := range setup.Resting {
		found = append(found, "rests:"+square.String())
	}
	for seat := range engine.Seat(variant.Seats()) {
		state := ":safe"
		if !position.Alive().Has(seat) {
			state = ":out"
		} else if position.InCheck(seat) {
			state = ":check"
		}
		found = append(found, variant.SeatName(seat)+state)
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

// unmet returns the claims of an example that its performance does not bear out.
func unmet(e *example, played performance) []string {
	found := facts(played)
	return slices.DeleteFunc(strings.Fields(e.claims), func(claim string) bool { return slices.Contains(found, claim) })
}

func TestEveryExampleShowsWhatItClaimsInEveryGameThatShowsIt(t *testing.T) {
	for _, s := range readBook() {
		for _, b := range s.blocks {
			e := b.example
			if e == nil {
				continue
			}
			require.NotEmpty(t, e.claims, e.caption)
			for _, variant := range b.games {
				t.Run(s.title+"/"+variant.ID, func(t *testing.T) {
					advice := e.caption + " If this example is not for the game, leave it out in book.txt with -" + variant.Plain().ID
					played, err := e.on(variant)
					require.NoError(t, err, advice)
					assert.Empty(t, unmet(e, played), "%s (refusal: %v)", advice, played.refusal)
					if outcome := played.game.Outcome(); outcome.Over() {
						assert.Contains(t, strings.Fields(e.claims), outcomeFacts(played.game.Variant(), outcome)[0], "an example ends the game only on purpose")
					}
					if e.position != "start" {
						assert.LessOrEqual(t, played.span(), 10, "an example stays within a1 to j10, to be legible on a phone")
					}
				})
			}
		}
	}
}
