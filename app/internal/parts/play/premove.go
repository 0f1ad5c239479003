package play

import (
	"errors"

	"sealedmove/app/internal/parts/board"
	"sealedmove/engine"
)

// foresight is what a seat could play after each answer of the other side.
type foresight struct {
	seat      engine.Seat
	positions []engine.Position
	// choices are the moves that some answer would make legal.
	choices []board.Choice
}

func foresee(position engine.Position, me engine.Seat) *foresight {
	ahead := &foresight{seat: me}
	known := map[engine.Move]bool{}
	for other := range position.Movers().All() {
		for _, reply := range position.Legal(other) {
			var round engine.Round
			round[other] = reply
			step, err := engine.NewGame(position).Play(round)
			if err != nil {
				continue
			}
			ahead.positions = append(ahead.positions, step.After)
			for _, choice := range board.Choices(step.After, me) {
				if known[choice.Move] {
					continue
				}
				if choice.Target = board.Quiet; position.PieceAt(choice.Move.To()) != engine.NoPiece {
					choice.Target = board.Capture
				}
				known[choice.Move], ahead.choices = true, append(ahead.choices, choice)
			}
		}
	}
	return ahead
}

// parse reads a typed premove. It must be the same move after every answer that allows it.
func (f *foresight) parse(text string) (found engine.Move, err error) {
	refusal := errors.New("no answer of the other side allows that move")
	for i, position := range f.positions {
		switch move, err := position.ParseSAN(f.seat, text); {
		case err != nil && i == 0:
			refusal = err
		case err != nil:
		case found != engine.NoMove && move != found:
			return engine.NoMove, errors.New("that could be " + found.String() + " or " + move.String() + ", so type one of those")
		default:
			found = move
		}
	}
	if found == engine.NoMove {
		return found, refusal
	}
	return found, nil
}
