package engine

import (
	"cmp"
	"strconv"
	"strings"

	"sealedmove/engine/internal/core"
)

// Error returns the refusal's sentence. Those about a move start with a capital, since a player
// reads them as they are; the others usually follow a colon.
func (r Refusal) Error() string {
	var game, size, seat, piece, cause string
	if v := r.variant; v != nil {
		game, size, seat, piece = v.Name, strconv.Itoa(v.Size()), v.SeatName(r.Seat), v.PieceName(r.Piece)
	}
	if r.cause != nil {
		cause = r.cause.Error()
	}
	first, second, square, input := r.details[0], r.details[1], r.Square.String(), core.Quote(r.input)
	switch r.Fault {
	case OutOfTurn:
		return "It is " + seat + "'s turn"
	case EmptySquare:
		return "There is no piece on " + square
	case NotOwnPiece:
		return "That " + piece + " is not yours"
	case PieceRests:
		return "This " + piece + " moved last round"
	case PieceStuck:
		return "This " + piece + " is blocked"
	case ExposesKing:
		return "Moving this " + piece + " would expose your king"
	case WayBlocked:
		return "This " + piece + "'s way is blocked"
	case WrongShape:
		return "This " + piece + " moves " + shapes[r.Piece.Role()]
	case AmbiguousMove:
		return input + " could be " + first + " or " + second
	case NoSuchPiece:
		return "No such " + cmp.Or(piece, "piece") + " can move to " + square

	case BadExitReason:
		return input + " is no reason to leave a game"
	case LeaverMoves:
		return seat + " leaves the game, and cannot move as well"
	case MoveMissing:
		return seat + " must move: there is no passing"
	case IllegalMove:
		return seat + " cannot play " + first + ": " + cause

	case PieceOffBoard:
		return square + " is not on the board"
	case ForeignPiece:
		return "the piece on " + square + " is foreign to its army in " + game
	case TwoKings:
		return seat + " has two kings"
	case NoKing:
		return seat + " has no king"
	case CheckOutOfTurn:
		return seat + " is in check, but it is " + first + "'s turn"
	case NoHand:
		return game + " has no pieces in hand"
	case CountOutOfRange:
		if first == quietField {
			return "the quiet count must be from 0 to " + strconv.Itoa(maxQuiet)
		}
		return "the move number must be from 1 to " + strconv.Itoa(maxNumber)
	case PawnOnEndRank:
		return seat + " cannot have a pawn on " + square + ": a pawn starts on its second rank, and promotes on its eighth"

	case PositionTooLong:
		return "the position is longer than " + strconv.Itoa(maxPositionText) + " characters"
	case WrongRankCount:
		return "the board must have " + size + " ranks, but has " + first
	case WrongRankLength:
		return "rank " + first + " must have " + size + " squares, but has " + second
	case BadPieceText:
		return "rank " + first + " has " + input + ", which is no piece"
	case BadSideText:
		if r.variant != nil && r.variant.Simultaneous() {
			return "the side to move is " + input + ", but must be *"
		}
		return "the side to move is " + input + ", but must be w or b"
	case BadCastlingText:
		return "the castling field is " + input + ", but must be - or letters of KQkq"
	case Chess960Castling:
		return "the castling field " + input + " asks for Chess960 castling, which " + game + " does not have; write - to play without it"
	case BadSquaresText:
		return "the " + first + " field is " + input + ", but must be - or a list of squares"
	case BadCountText:
		return "the " + first + " is " + input + ", but must be a whole number in range"
	case BadFEN4Text:
		return "FEN4 must begin like R-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0- but has " + input

	case UnknownGame:
		return "unknown game " + input + "; the games are " + gameIDs()
	case BadSquareText:
		return input + " is not a square"
	case BadMoveText:
		return input + " is not a move such as e2e4, e7e8q or S@d5"
	case BadSANText:
		return input + " is not a move such as e4, Nf3 or g1f3"
	case BadClockText:
		return input + ` is not a clock such as "none", "standard 300", "regular 300", "delay 300+5" or "increment 180+2"`
	case BonusWithoutUse:
		return "the " + first + " clock has no delay or increment"
	case BonusOutOfRange:
		return "the " + first + " must be from 0 seconds to 1 hour"
	}
	return fixedSentences[r.Fault]
}

// fixedSentences are those that name nothing of the case at hand.
var fixedSentences = map[Fault]string{
	SeatIsOut:        "A seat without a king is out of the game",
	Passing:          "There is no passing",
	TargetOffBoard:   "That square is not on the board",
	KingRests:        "This king moved last round, and may move again only in check or when nothing else can",
	NotInHand:        "You have no such piece in hand",
	BadDropSquare:    "A soldier drops only on an empty square of the fifth rank",
	CannotPromote:    "Only a pawn that reaches its last rank promotes",
	MustPromote:      "Choose a queen, rook, bishop or knight for this pawn",
	SameSquare:       "A piece must leave its square",
	AimsAtOwnPiece:   "You cannot capture your own piece",
	AimsAtKing:       "No move may aim at the enemy king",
	DynastyCastles:   "The Dynasty cannot castle",
	NoCastlingRight:  "The right to castle with that rook is gone",
	CastlingBlocked:  "Castling needs empty squares between the king and the rook",
	CastlesInCheck:   "You cannot castle out of check",
	CastlesIntoCheck: "You cannot castle through or into check",
	KingsFace:        "The kings may not face each other on an open line",
	IntoCheck:        "The king may not move into check",
	KingMustFlee:     "In TFS the king itself must leave check",
	StillInCheck:     "Your king is in check, and that would not save it",
	CaptureNeedsHop:  "A cannon captures only by hopping exactly one piece, which must not be a cannon",
	MoveNeedsHop:     "A cannon moves only by hopping exactly one piece, which must not be a cannon",
	HopNeedsCapture:  "A cannon hops only to capture",
	BadXRay:          "An x-ray passes exactly one enemy piece, and none of your own",
	NoDoubleStep:     "In TFS a pawn never steps two squares",
	LateDoubleStep:   "A pawn steps two squares only from its starting rank",
	NothingToCapture: "A pawn moves diagonally only to capture",

	GameOver:    "the game is over",
	BadExitSeat: "a seat that is not in the game cannot leave it",
	NoSuchSeat:  "the round has a move for a seat that the game does not have",

	HandOutOfRange: "the hand holds at most two soldiers",
	BadTurn:        "the side to move must be white or black",

	PositionEmpty:    "the position is empty",
	SeveralPositions: "the text holds more than one position",
	TooManyFields:    "the position has more than seven fields",
	BadHandText:      "the hand must be [ss], [s] or []",

	UnknownClock:      "unknown clock method",
	TimeWithoutClock:  "a game without a clock has no times",
	TimeOutOfRange:    "the time must be from 1 second to 24 hours",
	BelowMilliseconds: "times must be whole milliseconds",
}

// shapes has a place for every value that Piece.Role can return.
var shapes = [16]string{
	Pawn:   "one square forward, and captures diagonally",
	Knight: "two squares one way and one across", Bishop: "along diagonals", Rook: "along ranks and files",
	Queen: "along ranks, files and diagonals", King: "one square", Soldier: "one square forward or sideways",
	Advisor: "one square", Elephant: "one or two squares diagonally", Cannon: "along ranks and files",
}

func gameIDs() string {
	ids := make([]string, len(variants))
	for i, v := range variants {
		ids[i] = v.ID
	}
	return strings.Join(ids, ", ")
}
