package core

// EventKind says what happens to the piece of an Event.
type EventKind uint8

// The kinds of event, which package engine describes. Those from Captured on remove their piece.
const (
	Moved EventKind = iota + 1
	Dropped
	Castled
	Swerved
	Evaded
	Obstructed
	XRayStopped
	XRayPassed
	Promoted
	Captured
	CapturedEnPassant
	Collided
	Happenstance
	Exchanged
	Crashed
	Caught
	Retired
)

// Removes reports whether the event takes its piece off the board.
func (k EventKind) Removes() bool { return k >= Captured }

// String returns the kind's name, such as "x-ray-stopped".
func (k EventKind) String() string {
	names := [...]string{
		"none", "moved", "dropped", "castled", "swerved", "evaded", "obstructed", "x-ray-stopped", "x-ray-passed", "promoted",
		"captured", "captured-en-passant", "collided", "happenstance", "exchanged", "crashed", "caught", "retired",
	}
	if int(k) >= len(names) {
		return names[0]
	}
	return names[k]
}

// Event is one thing that happens to one piece in a round.
type Event struct {
	Kind  EventKind
	Piece Piece
	// From is where the piece began the round, which identifies it. It is NoSquare for a drop.
	From Square
	// To is where the piece ends the round, or is removed. It equals From for a piece that stood.
	To Square
	// Aim is the square that its move named, and NoSquare for a piece that stood.
	Aim Square
	// Other is the piece through which this happens, and OtherFrom where that one began the round.
	// They are NoPiece and NoSquare if there is none. OtherFrom is NoSquare for a dropped soldier too.
	Other     Piece
	OtherFrom Square
	// Becomes is the new piece, for Promoted.
	Becomes Piece
	// Steps is set where movers travel one square a step: the step in which the piece reaches To,
	// or for Crashed the step of the crash.
	Steps uint8
	// Midway says that the piece meets Other head-on short of To: half a step short if Steps is
	// set, else halfway from From.
	Midway bool
}

// Events tells a resolved round: first all journeys, then what explains them, then promotions and
// removals. cells is the board before the round.
func (r *Resolution) Events(rules *Rules, cells []Piece) []Event {
	t := teller{r, rules, cells, make([]Event, 0, 2*r.count)}
	for _, tell := range [...]func(*mover){t.journey, t.detour, t.swerve, t.victims, t.fate} {
		for i := range r.count {
			tell(&r.movers[i])
		}
	}
	return t.events
}

type teller struct {
	*Resolution
	rules  *Rules
	cells  []Piece
	events []Event
}

// stays reports whether a mover is caught before it can leave its square.
func (t *teller) stays(m *mover) bool { return m.fate == Caught && !t.rules.GoDownFighting }

// tellThrough adds an event of a mover, which happens through the piece that began the round on
// otherFrom, or for NoSquare through the dropped soldier.
func (t *teller) tellThrough(kind EventKind, m *mover, otherFrom Square) *Event {
	e := t.tell(kind, m)
	if e.Other, e.OtherFrom = NewPiece(Black, Soldier), otherFrom; otherFrom != NoSquare {
		e.Other = t.cells[otherFrom]
	}
	return e
}

// tell adds an event of a mover.
func (t *teller) tell(kind EventKind, m *mover) *Event {
	e := Event{Kind: kind, Piece: m.piece, From: m.from, To: m.end, Aim: m.aim, OtherFrom: NoSquare, Midway: m.midway}
	if t.stays(m) {
		e.To = m.from
	}
	if t.rules.Interception {
		e.Steps = uint8(m.travelTime())
	}
	t.events = append(t.events, e)
	return &t.events[len(t.events)-1]
}

func (t *teller) journey(m *mover) {
	switch {
	case m.from == NoSquare:
		t.tell(Dropped, m)
	case !t.stays(m):
		t.tell(Moved, m)
	}
}

func (t *teller) detour(m *mover) {
	if c := t.rules.CastleOf(m.piece, NewMove(m.from, m.aim, NoRole)); c != nil {
		t.tellThrough(Castled, m, c.Rook)
	}
	// A slider that crashes on the way never gets to use its x-ray.
	if m.detour != 0 && m.fate != Crashed {
		t.tellThrough(m.detour, m, m.detourFor)
	}
}

// swerve tells of a target that got away from an attacker that did arrive.
func (t *teller) swerve(m *mover) {
	if !m.arrives() || m.fate == Exchanged {
		return
	}
	kind := Swerved
	if t.rules.NoCheck {
		kind = Evaded
	}
	for _, attacker := range t.movers[:t.count] {
		enPassant := !t.rules.Wide() && attacker.piece.Role() == Pawn && m.piece.Role() == Pawn &&
			(attacker.from^attacker.aim)&7 != 0 && t.cells[attacker.aim] == NoPiece && attacker.aim^8 == m.from
		if attacker.arrives() && (attacker.end == m.from || enPassant) {
			t.tellThrough(kind, m, attacker.from)
			return
		}
	}
}

func (t *teller) victims(m *mover) {
	if m.takes {
		kind := Captured
		if m.fate == Collided {
			kind = Happenstance
		}
		t.victim(kind, m.end, m)
	}
	if m.passed != NoSquare {
		t.victim(CapturedEnPassant, m.passed, m)
	}
}

// victim tells of a piece that stood and was removed, once, however many movers struck it.
func (t *teller) victim(kind EventKind, s Square, by *mover) {
	for _, e := range t.events {
		if e.Kind.Removes() && e.From == s {
			return
		}
	}
	e := Event{Kind: kind, Piece: t.cells[s], From: s, To: s, Aim: NoSquare, Other: by.piece, OtherFrom: by.from}
	if t.rules.Interception {
		e.Steps = uint8(by.travelTime())
	}
	t.events = append(t.events, e)
}

func (t *teller) fate(m *mover) {
	switch {
	case m.fate == Crashed:
		t.tellThrough(Crashed, m, t.movers[m.killer].from).Steps = m.steps
	case m.fate != survives:
		t.tellThrough(m.fate, m, t.movers[m.killer].from)
	case m.lands != m.piece:
		t.tell(Promoted, m).Becomes = m.lands
	}
}
