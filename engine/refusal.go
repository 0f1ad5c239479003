package engine

// Refusal is the error that this package returns for anything that it refuses. Its text names the
// cause, without a full stop. A program can ask errors.Is for a Fault, or read the fields: each is
// set only if the text names it.
type Refusal struct {
	Fault  Fault
	Seat   Seat
	Piece  Piece
	Square Square

	variant *Variant
	input   string    // the text that was refused
	details [2]string // names and numbers that only the sentence needs
	cause   error     // why an IllegalMove is illegal
}

// Is reports whether the target is the refusal's Fault.
func (r Refusal) Is(target error) bool { return target == error(r.Fault) }

// Unwrap returns the Refusal of the move behind an IllegalMove, and otherwise nil.
func (r Refusal) Unwrap() error { return r.cause }

// Fault is the rule behind a Refusal. It is an error so that errors.Is can look for it.
type Fault string

func (f Fault) Error() string { return string(f) }

// The faults of a move, from Position.Check, Position.Stuck and Position.ParseSAN.
const (
	SeatIsOut        Fault = "seat-is-out"
	OutOfTurn        Fault = "out-of-turn"
	Passing          Fault = "passing"
	TargetOffBoard   Fault = "target-off-board"
	EmptySquare      Fault = "empty-square"
	NotOwnPiece      Fault = "not-own-piece"
	PieceRests       Fault = "piece-rests"
	KingRests        Fault = "king-rests"
	PieceStuck       Fault = "piece-stuck"
	NotInHand        Fault = "not-in-hand"
	BadDropSquare    Fault = "bad-drop-square"
	CannotPromote    Fault = "cannot-promote"
	MustPromote      Fault = "must-promote"
	SameSquare       Fault = "same-square"
	AimsAtOwnPiece   Fault = "aims-at-own-piece"
	AimsAtKing       Fault = "aims-at-king"
	DynastyCastles   Fault = "dynasty-castles"
	NoCastlingRight  Fault = "no-castling-right"
	CastlingBlocked  Fault = "castling-blocked"
	CastlesInCheck   Fault = "castles-in-check"
	CastlesIntoCheck Fault = "castles-into-check"
	KingsFace        Fault = "kings-face"
	IntoCheck        Fault = "into-check"
	KingMustFlee     Fault = "king-must-flee"
	StillInCheck     Fault = "still-in-check"
	ExposesKing      Fault = "exposes-king"
	CaptureNeedsHop  Fault = "capture-needs-hop"
	MoveNeedsHop     Fault = "move-needs-hop"
	HopNeedsCapture  Fault = "hop-needs-capture"
	BadXRay          Fault = "bad-x-ray"
	WayBlocked       Fault = "way-blocked"
	WrongShape       Fault = "wrong-shape"
	NoDoubleStep     Fault = "no-double-step"
	LateDoubleStep   Fault = "late-double-step"
	NothingToCapture Fault = "nothing-to-capture"
	AmbiguousMove    Fault = "ambiguous-move"
	NoSuchPiece      Fault = "no-such-piece"
)

// The faults of a round, from Game.Play.
const (
	GameOver      Fault = "game-over"
	BadExitReason Fault = "bad-exit-reason"
	BadExitSeat   Fault = "bad-exit-seat"
	NoSuchSeat    Fault = "no-such-seat"
	LeaverMoves   Fault = "leaver-moves"
	MoveMissing   Fault = "move-missing"
	IllegalMove   Fault = "illegal-move"
)

// The faults of a set-up, from Variant.Position, Variant.ParsePosition and Position.CheckPawns.
const (
	PieceOffBoard   Fault = "piece-off-board"
	ForeignPiece    Fault = "foreign-piece"
	TwoKings        Fault = "two-kings"
	NoKing          Fault = "no-king"
	CheckOutOfTurn  Fault = "check-out-of-turn"
	NoHand          Fault = "no-hand"
	HandOutOfRange  Fault = "hand-out-of-range"
	CountOutOfRange Fault = "count-out-of-range"
	BadTurn         Fault = "bad-turn"
	PawnOnEndRank   Fault = "pawn-on-end-rank"
)

// The faults of a position's text, from Variant.ParsePosition.
const (
	PositionEmpty    Fault = "position-empty"
	PositionTooLong  Fault = "position-too-long"
	SeveralPositions Fault = "several-positions"
	TooManyFields    Fault = "too-many-fields"
	WrongRankCount   Fault = "wrong-rank-count"
	WrongRankLength  Fault = "wrong-rank-length"
	BadPieceText     Fault = "bad-piece-text"
	BadHandText      Fault = "bad-hand-text"
	BadSideText      Fault = "bad-side-text"
	BadCastlingText  Fault = "bad-castling-text"
	Chess960Castling Fault = "chess960-castling"
	BadSquaresText   Fault = "bad-squares-text"
	BadCountText     Fault = "bad-count-text"
	BadFEN4Text      Fault = "bad-fen4-text"
)

// The faults of other texts.
const (
	UnknownGame   Fault = "unknown-game"
	BadSquareText Fault = "bad-square-text"
	BadMoveText   Fault = "bad-move-text"
	BadSANText    Fault = "bad-san-text"
	BadClockText  Fault = "bad-clock-text"
)

// The faults of a time control, from TimeControl.Validate.
const (
	UnknownClock      Fault = "unknown-clock"
	TimeWithoutClock  Fault = "time-without-clock"
	TimeOutOfRange    Fault = "time-out-of-range"
	BonusWithoutUse   Fault = "bonus-without-use"
	BonusOutOfRange   Fault = "bonus-out-of-range"
	BelowMilliseconds Fault = "below-milliseconds"
)
