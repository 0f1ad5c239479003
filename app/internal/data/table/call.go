package table

// Need is what a game wants of a player who is not looking at it. The greater is the more urgent.
type Need uint8

// The needs.
const (
	NoNeed Need = iota
	CalledOff
	Ended
	Joined // a guest has taken a seat, and some are still empty
	Begun  // the seats are taken, and it is another's move
	RematchOffered
	ClaimDue
	YourMove
	DrawOffered
	Challenged // by a friend, to a game that the player has no place in yet
)

// WaitsForPlayer reports whether the game cannot go on without the player.
func (n Need) WaitsForPlayer() bool { return n >= RematchOffered }

// Call is a game's need, with what it takes to name the game.
type Call struct {
	ID   ID
	Need Need
	// Step tells a need from the same one in another round, or for another guest.
	Step int
	// Fresh says that the game has begun since the player last saw it, and Unseen that the need has arisen since.
	Fresh, Unseen bool
	// Game is the name of its rules, and Who names the other players.
	Game, Who string
}

// Need returns what the others wait for the player to do.
func (s State) Need() Need {
	switch {
	case s.Phase == Playing && s.Can.Has(Draw) && s.Others(Seat.OffersDraw) != 0:
		return DrawOffered
	case s.MyMove():
		return YourMove
	case s.Can.Has(MakeClaim):
		return ClaimDue
	case s.Can.Has(Rematch) && s.Others(Seat.WantsRematch) != 0:
		return RematchOffered
	}
	return NoNeed
}
