package table

// Act is something besides a move that a player can do at a table.
type Act uint8

// The acts.
const (
	Undo Act = iota
	Hint
	Draw // offers a draw, or agrees to one
	Resign
	Cancel // gives up a game that has not begun
	TakeDevice
	MakeClaim
	Retry // tries again what a trouble has stopped
	Rematch
	Grant // gives the others more time
	// The table offers the last two, and the screen carries them out.
	SaveRecord
	Reconnect
)

// Acts is a set of acts.
type Acts uint16

// Has reports whether the set holds an act.
func (a Acts) Has(act Act) bool { return a&(1<<act) != 0 }

// Offer gives the table an act, which may be impossible just now.
func (s *State) Offer(act Act, possible bool) {
	if s.Has |= 1 << act; possible {
		s.Can |= 1 << act
	}
}

// Withhold takes acts from the table.
func (s *State) Withhold(acts ...Act) {
	for _, act := range acts {
		s.Has, s.Can = s.Has&^(1<<act), s.Can&^(1<<act)
	}
}
