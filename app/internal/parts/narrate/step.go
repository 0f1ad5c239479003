package narrate

import (
	"cmp"
	"slices"
	"strings"

	"sealedmove/engine"
)

// Moves returns a step as a move list shows it: for each seat its move, or how it left, or "".
func Moves(step engine.Step) (texts [engine.MaxSeats]string) {
	for _, exit := range step.Exits {
		texts[exit.Seat] = exits[exit.Reason].listed
	}
	for seat, move := range step.Moves {
		if move != engine.NoMove {
			texts[seat] = step.Before.SAN(engine.Seat(seat), move)
		}
	}
	return texts
}

// keywords names the events that only simultaneous play has, the most telling first.
var keywords = []struct {
	kind engine.EventKind
	word string
}{
	{engine.Happenstance, "happenstance"}, {engine.Crashed, "crash"}, {engine.Obstructed, "obstruction"},
	{engine.Exchanged, "exchange"}, {engine.Collided, "collision"}, {engine.Caught, "caught"},
	{engine.XRayPassed, "x-ray"}, {engine.XRayStopped, "x-ray"}, {engine.Swerved, "swerve"}, {engine.Evaded, "evade"},
}

// Word names a kind of event that only simultaneous play has, and is "" for others.
func Word(kind engine.EventKind) string {
	for _, keyword := range keywords {
		if keyword.kind == kind {
			return keyword.word
		}
	}
	return ""
}

// Keyword is the [Word] of the most telling event of a step.
func Keyword(step engine.Step) string {
	for _, keyword := range keywords {
		if slices.ContainsFunc(step.Events, func(e engine.Event) bool { return e.Kind == keyword.kind }) {
			return keyword.word
		}
	}
	return ""
}

// Step tells a round in one sentence, which mentions every piece that moved or fell.
func Step(step engine.Step) string {
	t := teller{variant: step.Before.Variant(), events: step.Events, told: map[engine.Square]bool{}, fallen: map[engine.Square]bool{}}
	// What is surprising comes first, and the plain moves last.
	for _, tell := range [...]func(engine.Event){t.detour, t.meeting, t.capture, t.escape, t.flourish, t.journey} {
		for _, event := range step.Events {
			tell(event)
		}
	}
	for _, exit := range step.Exits {
		t.say(Seat(t.variant, exit.Seat) + " " + exits[exit.Reason].told)
	}
	sentence := list(t.clauses, ", and ")
	if after := aftermath(step); after != nil {
		sentence += "; " + list(after, " and ")
	}
	return Sentence(sentence)
}

// aftermath tells how a round leaves the kings.
func aftermath(step engine.Step) (clauses []string) {
	variant := step.Before.Variant()
	for _, exit := range fallen(step) {
		clauses = append(clauses, Seat(variant, exit.Seat)+" "+exits[exit.Reason].told)
	}
	var checked engine.SeatSet
	for seat := range step.After.Alive().All() {
		if threat := threat(step, seat); threat != "" {
			clauses, checked = append(clauses, Seat(variant, seat)+" is "+threat), checked.With(seat)
		}
	}
	if variant.Armies == engine.DynastyArmies && checked.Count() == 2 && kingsFace(step.After) {
		clauses[0] = "the kings face each other, so " + clauses[0]
	}
	return clauses
}

// threat is "in check", "checkmated" or "" for a seat that a round leaves on the board.
func threat(step engine.Step, seat engine.Seat) string {
	switch after := step.After; {
	case len(step.Events) == 0 || !after.Alive().Has(seat) || !after.InCheck(seat):
		return ""
	// A lost king or a campmate ends the game before any mate.
	case len(after.Legal(seat)) == 0 && engine.NewGame(after).Outcome().Reason == engine.Checkmate:
		return "checkmated"
	}
	return "in check"
}

// kingsFace reports whether two kings stand on an open file or rank.
func kingsFace(position engine.Position) bool {
	square, other := position.King(0), position.King(1)
	files, ranks := cmp.Compare(other.File(), square.File()), cmp.Compare(other.Rank(), square.Rank())
	for files == 0 || ranks == 0 {
		if square = engine.SquareAt(square.File()+files, square.Rank()+ranks); position.PieceAt(square) != engine.NoPiece {
			break
		}
	}
	return square == other
}

// teller gathers clauses. A piece is known by the square on which it began, which is NoSquare for a dropped one.
type teller struct {
	variant *engine.Variant
	events  []engine.Event
	clauses []string
	told    map[engine.Square]bool // pieces whose move a clause has covered
	fallen  map[engine.Square]bool // pieces whose removal a clause has covered
}

func (t *teller) say(clause string, covers ...engine.Square) {
	t.clauses = append(t.clauses, clause)
	for _, from := range covers {
		t.told[from] = true
	}
}

func (t *teller) name(piece engine.Piece) string {
	return Seat(t.variant, piece.Seat()) + "'s " + t.variant.PieceName(piece)
}

// mover is name for a piece that may have come from the hand.
func (t *teller) mover(piece engine.Piece, from engine.Square) string {
	if from == engine.NoSquare {
		return Seat(t.variant, piece.Seat()) + "'s dropped " + t.variant.PieceName(piece)
	}
	return t.name(piece)
}

func (t *teller) find(kind engine.EventKind, from engine.Square) (engine.Event, bool) {
	for _, event := range t.events {
		if event.Kind == kind && event.From == from {
			return event, true
		}
	}
	return engine.Event{}, false
}

func (t *teller) detour(e engine.Event) {
	piece, to := t.name(e.Piece), e.To.String()
	switch e.Kind {
	case engine.Obstructed:
		clause := t.mover(e.Other, e.OtherFrom) + " obstructed " + piece + " on " + to
		if capture, ok := t.find(engine.Captured, e.OtherFrom); ok && capture.OtherFrom == e.From {
			clause, t.fallen[e.OtherFrom] = clause+" and was captured", true
		}
		t.say(clause, e.From, e.OtherFrom)
	case engine.XRayStopped:
		clause := piece + " x-rayed towards " + e.Aim.String() + " but stopped on " + to
		if _, ok := t.find(engine.Captured, e.OtherFrom); ok {
			clause, t.fallen[e.OtherFrom] = clause+", capturing "+t.name(e.Other), true
		}
		t.say(clause, e.From)
	case engine.XRayPassed:
		t.say(piece+" x-rayed through to "+to, e.From)
	default:
	}
}

// meeting tells of movers that removed each other.
func (t *teller) meeting(e engine.Event) {
	if t.fallen[e.From] || e.Kind != engine.Collided && e.Kind != engine.Crashed && e.Kind != engine.Exchanged {
		return
	}
	var names []string
	bystander := ""
	for _, other := range t.events {
		onOneSquare := e.Kind != engine.Exchanged && other.To == e.To && other.Steps == e.Steps && !other.Midway && !e.Midway
		switch {
		case other.Kind == e.Kind && (other.From == e.From || other.From == e.OtherFrom || onOneSquare):
			names = append(names, t.mover(other.Piece, other.From))
		case other.Kind == engine.Happenstance && other.To == e.To:
			bystander = ", taking " + t.name(other.Piece) + " with them by happenstance"
		default:
			continue
		}
		t.told[other.From], t.fallen[other.From] = true, true
	}
	if len(names) == 1 {
		names = append(names, t.mover(e.Other, e.OtherFrom))
	}
	what := " collided on " + e.To.String()
	switch {
	case e.Kind == engine.Exchanged:
		what = " took each other in an exchange"
	case e.Kind == engine.Crashed && e.Midway:
		what = " crashed head-on near " + e.To.String()
	case e.Kind == engine.Crashed:
		what = " crashed on " + e.To.String()
	}
	t.say(list(names, " and ") + what + bystander)
}

func (t *teller) capture(e engine.Event) {
	if !e.Kind.Removes() || t.fallen[e.From] || e.Kind == engine.Retired {
		return
	}
	victim, square := t.mover(e.Piece, e.From), e.To
	if e.Piece.Seat() == e.Other.Seat() {
		victim = "its own " + t.variant.PieceName(e.Piece)
	}
	verb, manner := " captured ", ""
	switch e.Kind {
	case engine.CapturedEnPassant:
		manner = " en passant"
	case engine.Caught:
		verb, square = " caught ", e.From
	default:
	}
	t.say(t.name(e.Other)+verb+victim+" on "+square.String()+manner, e.From, e.OtherFrom)
}

func (t *teller) escape(e engine.Event) {
	verb := " swerved to "
	switch e.Kind {
	case engine.Swerved:
	case engine.Evaded:
		verb = " evaded to "
	default:
		return
	}
	if mutual, ok := t.find(e.Kind, e.OtherFrom); ok && mutual.OtherFrom == e.From {
		if e.From < e.OtherFrom {
			t.say(t.name(e.Piece)+" and "+t.name(e.Other)+" swerved past each other", e.From, e.OtherFrom)
		}
		return
	}
	attack, _ := t.find(engine.Moved, e.OtherFrom)
	t.say(t.name(e.Piece)+verb+e.To.String()+", so "+t.name(e.Other)+" missed it on "+attack.To.String(), e.From, e.OtherFrom)
}

func (t *teller) flourish(e engine.Event) {
	switch e.Kind {
	case engine.Castled:
		t.say(Seat(t.variant, e.Piece.Seat())+" castled", e.From, e.OtherFrom)
	case engine.Promoted:
		t.say(t.name(e.Piece)+" promoted to a "+t.variant.PieceName(e.Becomes)+" on "+e.To.String(), e.From)
	case engine.Dropped:
		if !t.told[e.From] {
			t.say(Seat(t.variant, e.Piece.Seat()) + " dropped a " + t.variant.PieceName(e.Piece) + " on " + e.To.String())
		}
	default:
	}
}

func (t *teller) journey(e engine.Event) {
	if e.Kind != engine.Moved || t.told[e.From] {
		return
	}
	verb := " went to "
	if len(t.clauses) > 0 && strings.Contains(t.clauses[0], verb) {
		verb = " to "
	}
	t.say(t.name(e.Piece) + verb + e.To.String())
}
