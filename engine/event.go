package engine

import "sealedmove/engine/internal/core"

type (
	// Event is one thing that happens to one piece in a round. A step's events are enough to animate
	// and narrate it without knowing any rule. Journeys come first, then what explains them, then
	// promotions and removals.
	//
	//	Kind       what happens
	//	Piece      to which piece
	//	From       where it began the round, which identifies it; NoSquare for a drop
	//	To         where it ends the round or is removed; From, for a piece that stood
	//	Aim        the square that its move named; NoSquare for a piece that stood
	//	Other      the piece through which it happens, or NoPiece
	//	OtherFrom  where that piece began the round; NoSquare if there is none, or if it was dropped
	//	Becomes    the new piece, for Promoted
	//	Steps      only where movers travel one square a step: the step in which it reaches To, or is removed
	//	Midway     it meets Other head-on short of To: half a step short if Steps is set, else halfway from From
	Event = core.Event
	// EventKind says what happens to the piece of an Event. It has String, and Removes for the
	// kinds that take the piece off the board.
	EventKind = core.EventKind
)

// Journeys. Every piece that leaves its square or the hand has exactly one.
const (
	Moved   = core.Moved   // travels from From to To; castling has two
	Dropped = core.Dropped // comes from the hand to To
)

// Explanations, which change nothing.
const (
	Castled     = core.Castled     // the king castles with Other
	Swerved     = core.Swerved     // a target gets away from its attacker, Other
	Evaded      = core.Evaded      // the same, as Guess Chess calls it
	Obstructed  = core.Obstructed  // a slider stops short of Aim, because Other steps into its path
	XRayStopped = core.XRayStopped // a slider stops short of Aim on its blocker, Other, which stayed
	XRayPassed  = core.XRayPassed  // a slider goes through its blocker, Other, which moved
)

// Promoted turns a pawn that survives on To into Becomes.
const Promoted = core.Promoted

// Removals. Every piece that leaves the board has exactly one.
const (
	Captured          = core.Captured          // by Other; a mover is captured only as an obstruction
	CapturedEnPassant = core.CapturedEnPassant // by Other
	Collided          = core.Collided          // lands on one square with Other
	Happenstance      = core.Happenstance      // stands where Other collides
	Exchanged         = core.Exchanged         // swaps squares with Other
	Crashed           = core.Crashed           // meets Other on the way
	Caught            = core.Caught            // Other aims at its starting square; it has no journey unless it goes down fighting
	Retired           = core.Retired           // the king of a seat that exits, or is beaten, in a game which goes on
)
