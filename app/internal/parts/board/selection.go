package board

import (
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/engine"
)

// grip is a piece that the player has picked up. The zero grip holds nothing.
type grip struct {
	piece engine.Piece
	from  engine.Square // engine.NoSquare for a piece from the hand
}

func (g grip) held() bool { return g.piece != engine.NoPiece }

// aim is the move of the held piece to a square, legal or not.
func (g grip) aim(to engine.Square) engine.Move {
	if g.from == engine.NoSquare {
		return engine.NewDrop(g.piece.Role(), to)
	}
	return engine.NewMove(g.from, to, engine.NoRole)
}

func (g grip) makes(choice Choice) bool {
	if !g.held() || choice.Seat != g.piece.Seat() {
		return false
	}
	if drop := choice.Move.Drop(); drop != engine.NoRole {
		return g.from == engine.NoSquare && drop == g.piece.Role()
	}
	return choice.Move.From() == g.from
}

// topic is what the board must ask before it can report a move.
type topic uint8

const (
	noQuestion topic = iota
	whichPromotion
	selectOrCapture
	takeOwnKing
)

// answer is what one press or drop came to, beyond a change of selection.
type answer struct {
	move    engine.Move
	refusal string
}

// selection is the state of entering one move. It is free of the DOM, so mouse,
// touch and keyboard share it.
type selection struct {
	grip      grip
	asking    topic
	target    engine.Square // the square that the question is about
	autoQueen bool
}

func (s *selection) clear() { s.grip, s.asking = grip{}, noQuestion }

// choicesTo lists the held piece's moves to a square: several for a promotion.
func (s *selection) choicesTo(view Scene, to engine.Square) []Choice {
	var found []Choice
	for _, choice := range view.Choices {
		if s.grip.makes(choice) && to != engine.NoSquare && (choice.Move.To() == to || choice.Via == to) {
			found = append(found, choice)
		}
	}
	return found
}

// movable returns the grip on a square, which is empty unless a mover stands there.
func (view Scene) movable(square engine.Square) grip {
	if piece := view.Pieces[square]; piece != engine.NoPiece && view.Movers.Has(piece.Seat()) {
		return grip{piece, square}
	}
	return grip{}
}

// pick selects a piece, and says why if it has no move.
func (s *selection) pick(view Scene, picked grip) answer {
	s.grip, s.asking = picked, noQuestion
	for _, choice := range view.Choices {
		if picked.makes(choice) {
			return answer{}
		}
	}
	if view.Judge == nil || picked.from == engine.NoSquare {
		return answer{}
	}
	return refusal(view.Judge.Stuck(picked.piece.Seat(), picked.from))
}

// click handles a square that was clicked, tapped or entered by key.
func (s *selection) click(view Scene, square engine.Square) answer {
	other := view.movable(square)
	if s.grip.held() && other == s.grip {
		s.clear()
		return answer{}
	}
	choices := s.choicesTo(view, square)
	own := other.held() && other.piece.Seat() == s.grip.piece.Seat()
	switch {
	case len(choices) == 0 && other.held():
		return s.pick(view, other)
	case len(choices) > 0 && choices[0].Target == OwnCapture && own:
		s.asking, s.target = selectOrCapture, square
		return answer{}
	case len(choices) > 0 && own && choices[0].Via != square:
		// A premove may aim at one's own piece, to recapture; that takes a drag.
		return s.pick(view, other)
	}
	return s.drop(view, square)
}

// drop sends the held piece to a square.
func (s *selection) drop(view Scene, square engine.Square) answer {
	choices := s.choicesTo(view, square)
	if len(choices) == 0 {
		held := s.grip
		s.clear()
		if !held.held() || square == engine.NoSquare || view.Judge == nil {
			return answer{}
		}
		return refusal(view.Judge.Check(held.piece.Seat(), held.aim(square)))
	}
	if choices[0].Target == OwnCapture && view.Pieces[square].Role() == engine.King {
		s.asking, s.target = takeOwnKing, square
		return answer{}
	}
	return s.confirm(view, square)
}

// confirm enters the move to a square, once nothing but a promotion is in doubt.
func (s *selection) confirm(view Scene, square engine.Square) answer {
	choices := s.choicesTo(view, square)
	for _, choice := range choices {
		if len(choices) == 1 || s.autoQueen && choice.Move.Promotion() == engine.Queen {
			return s.enter(choice.Move)
		}
	}
	s.asking, s.target = whichPromotion, square
	return answer{}
}

func (s *selection) enter(move engine.Move) answer {
	s.clear()
	return answer{move: move}
}

// follow drops what a new view has made meaningless. A piece that still stands
// stays selected, so that a premove in the making survives the other's move.
func (s *selection) follow(view Scene) {
	gone := s.grip.from != engine.NoSquare && view.Pieces[s.grip.from] != s.grip.piece
	if gone || !view.Movers.Has(s.grip.piece.Seat()) {
		s.clear()
	}
	if s.asking != noQuestion && len(s.choicesTo(view, s.target)) == 0 {
		s.clear()
	}
}

func refusal(cause error) answer {
	if cause == nil {
		return answer{}
	}
	return answer{refusal: narrate.Sentence(cause.Error())}
}
