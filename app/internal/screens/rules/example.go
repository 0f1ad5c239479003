package rules

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine"
)

// example is a position and a few rounds that show one rule. The position is "start", or else:
//
//   - In an example that is only for four players, a list of pieces such as "rKh1 bNa5", and perhaps a
//     count such as "quiet:49". Every king and rook at home may castle.
//   - In any other, the text of an 8×8 position. The Dynasty plays it with soldiers for Black's pawns,
//     and a page for four shows it with two players.
//
// A round has a word for each seat that is to move: its move, or "resigns".
type example struct {
	forFour                           bool
	position, rounds, claims, caption string
}

func readExample(text string, shownIn games) *example {
	fields := strings.Split(text, " | ")
	return &example{len(shownIn.narrow("-:four")) == 0, fields[0], fields[1], fields[2], fields[3]}
}

// performance is an example as the engine played it.
type performance struct {
	// given may have kings that are beaten already, which the game's own start lacks.
	given   engine.Position
	game    *engine.Game
	caption string
	// rounds has one more than the game has steps if the engine refused the last.
	rounds  []engine.Round
	refusal error
}

// on returns the example as a game's page shows it.
func (e *example) on(variant *engine.Variant) (performance, error) {
	if variant.Armies == engine.FourArmies && !e.forFour {
		variant = variant.Plain()
	}
	given, err := e.start(variant)
	if err != nil {
		return performance{}, err
	}
	played := performance{given: given, game: engine.NewGame(given), caption: e.caption}
	if variant.Armies == engine.DynastyArmies {
		played.caption = strings.NewReplacer("Black's rook", "Black's chariot", "Black's pawn", "Black's soldier").Replace(e.caption)
	}
	for round := range strings.SplitSeq(e.rounds, "; ") {
		if err := played.play(strings.Fields(round)); err != nil {
			return performance{}, err
		}
	}
	return played, nil
}

func (e *example) start(variant *engine.Variant) (engine.Position, error) {
	switch {
	case e.position == "start":
		return variant.Start(), nil
	case e.forFour:
		return place(variant, e.position)
	case variant.Armies == engine.DynastyArmies:
		return variant.ParsePosition(strings.ReplaceAll(e.position, "p", "s"))
	}
	return variant.ParsePosition(e.position)
}

// place sets up a list of pieces on the large board.
func place(variant *engine.Variant, list string) (position engine.Position, err error) {
	pieces := map[string]engine.Piece{}
	for seat := range engine.Seat(variant.Seats()) {
		for _, role := range variant.Army(seat) {
			pieces[variant.SeatName(seat)[:1]+role.Letter()] = engine.NewPiece(seat, role)
		}
	}
	setup := engine.Setup{Pieces: map[engine.Square]engine.Piece{}, Castling: variant.CastlingRooks()}
	for word := range strings.FieldsSeq(list) {
		if count, found := strings.CutPrefix(word, "quiet:"); found {
			if setup.Quiet, err = strconv.Atoi(count); err != nil {
				return position, err
			}
			continue
		}
		piece, known := pieces[word[:min(2, len(word))]]
		if !known {
			return position, errors.New(word + " is not a piece on a square, such as rKh1")
		}
		square, err := engine.ParseSquare(word[2:])
		if err != nil {
			return position, err
		}
		setup.Pieces[square] = piece
	}
	return variant.Position(setup)
}

// play adds a round. The engine may refuse one of its moves, and then the example must end.
func (p *performance) play(words []string) error {
	movers := slices.Collect(p.game.Movers().All())
	if p.refusal != nil || len(words) != len(movers) {
		return errors.New("the round " + strings.Join(words, " ") + " does not fit the seats that are to move")
	}
	var round engine.Round
	var exits []engine.Exit
	for i, seat := range movers {
		if words[i] == "resigns" {
			exits = append(exits, engine.Exit{Seat: seat, Reason: engine.Resignation})
			continue
		}
		move, err := engine.ParseMove(words[i])
		if err != nil {
			return err
		}
		if round[seat] = move; p.refusal == nil {
			p.refusal = p.game.Position().Check(seat, move)
		}
	}
	p.rounds = append(p.rounds, round)
	if p.refusal != nil {
		return nil
	}
	_, err := p.game.Play(round, exits...)
	return err
}

// span is the side of the part of the board, from a1, in which all of the example happens. The
// examples for four keep to that corner, so that a phone can show their squares large.
func (p *performance) span() int {
	span := 8
	reach := func(square engine.Square) { span = max(span, square.File()+1, square.Rank()+1) }
	for square := range p.given.Setup().Pieces {
		reach(square)
	}
	for _, round := range p.rounds {
		for _, move := range round {
			if move != engine.NoMove {
				reach(move.To())
			}
		}
	}
	return span
}
