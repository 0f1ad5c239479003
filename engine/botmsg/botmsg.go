// Package botmsg holds what a page and the bot's Web Worker say to each other, so that the page
// need not link the bot. It touches nothing but package engine.
//
// The page posts Request.Encode as a string. The worker answers each request in turn with one
// Reply.Encode. It cannot be interrupted, so a page drops stale replies by their ID. Both ends come
// from one build: the encoding is not a stored format.
package botmsg

import (
	"time"

	"sealedmove/engine"
)

// Level is the bot's strength.
type Level int

// The range of levels. A hint is a suggestion at MaxLevel.
const (
	MinLevel Level = 1
	MaxLevel Level = 8
)

// Task is what a request asks for.
type Task uint8

// The tasks.
const (
	Suggest Task = iota // a move for Seat, at Level
	Analyse             // an Analysis of the current position, with verdicts on Played
)

// Request is one question about a game's current position.
type Request struct {
	ID   int
	Task Task
	// Game holds resolved rounds only, so the bot cannot see a sealed move.
	Game  *engine.Game
	Seat  engine.Seat
	Level Level
	Time  time.Duration // the longest that the bot may think; 0 means one second
	Seed  uint64        // draws the move from the mix: use a fresh random one, or the bot can be read
	// Played is the round that was played from this position, or the zero Round. To judge step n of
	// a game, ask about game.Upto(n) with Steps()[n].Moves.
	Played engine.Round
}

// Reply answers the request with the same ID.
type Reply struct {
	ID       int
	Error    string      // if not empty, the rest is zero
	Move     engine.Move // for Suggest
	Analysis Analysis    // for Analyse
}

// Score is an expected result, from 0 for a sure loss to 1 for a sure win. The seats' scores add up to 1.
type Score float64

// Analysis is the bot's view of one position. A finished game has only its Scores.
type Analysis struct {
	Scores [engine.MaxSeats]Score
	// Pawns is White's lead in a two-seat game, and ±99 for a forced result.
	Pawns float64
	Depth int // in rounds, or in turns
	// Mixes holds each mover's main candidates: the moves of its mix by weight, then the best of the
	// rest and the played move. In a turn-based game the best move has all the weight.
	Mixes [engine.MaxSeats][]Choice
	// Table is the payoff table of a two-seat simultaneous round: Table[i][j] is White's score after
	// Mixes[0][i] meets Mixes[1][j].
	Table [][]Score
	// Line is the best play from here in a turn-based game.
	Line     []engine.Move
	Verdicts [engine.MaxSeats]Verdict
}

// Choice is one candidate move.
type Choice struct {
	Move   engine.Move
	Weight float64 // how often to play it, from 0 to 1
	Score  Score   // for its own seat, against the others' mixes
}

// Verdict tells a bad move from bad luck.
type Verdict struct {
	Grade Grade
	Best  engine.Move // the weightiest move of the seat's mix
	// Loss is what the move gives away against the others' mixes, never below 0.
	Loss Score
	// Luck is what the others' actual moves gave or took, compared with their mixes.
	Luck Score
}

// Unsure reports whether a played move has no grade because the last two depths disagree about it. A
// longer analysis may decide.
func (v Verdict) Unsure() bool { return v.Grade == Ungraded && v.Best != engine.NoMove }

// Grade sums up a verdict.
type Grade uint8

// The grades.
const (
	Ungraded   Grade = iota // the seat played no move, or the verdict is unsure
	Sound                   // loses next to nothing
	Lucky                   // sound, and it guessed right
	Unlucky                 // sound, but outguessed
	Inaccuracy              // loses at least 0.05
	Mistake                 // loses at least 0.10
	Blunder                 // loses at least 0.20
)

// String returns the grade's name, such as "unlucky", and "" for Ungraded.
func (g Grade) String() string {
	if g > Blunder {
		return ""
	}
	return [...]string{"", "sound", "lucky", "unlucky", "inaccuracy", "mistake", "blunder"}[g]
}
