// Package lessons teaches each family of games in a few tasks. The player makes a real move, the
// engine plays it against a fixed reply, and any move that brings about the task's goal passes.
// It keeps the player's progress in the settings, and touches nothing else.
package lessons

import (
	"slices"

	"sealedmove/engine"
)

type lesson struct {
	id, title, summary string
	tasks              []task
}

type task struct {
	title, prompt string
	// game is an id, and position its text form. The player has the first seat that is to move.
	game, position string
	// reply is the other side's move in a simultaneous game. It shows as an arrow from the outset.
	reply string
	goal  goal
	// solution is one move that reaches the goal, for the hint.
	solution string
	// moral follows success, and nudge a miss.
	moral, nudge string
}

// goal judges the game after the player's move.
type goal func(game *engine.Game, player engine.Seat) bool

func anyMove(*engine.Game, engine.Seat) bool { return true }

func wins(game *engine.Game, player engine.Seat) bool {
	return game.Outcome().Winners == engine.SeatsOf(player)
}

func happens(kind engine.EventKind) goal {
	return func(game *engine.Game, _ engine.Seat) bool {
		return slices.ContainsFunc(game.Steps()[0].Events, func(event engine.Event) bool { return event.Kind == kind })
	}
}

var course = []lesson{
	{id: "sync", title: "SyncChess", summary: "Seal a move, swerve, collide, and catch a piece at rest.", tasks: []task{{
		title:  "Seal a move",
		prompt: "Nobody waits for a turn here. Choose any move for White, then lock it in. In these lessons an arrow gives away Black's move; in a real game you must guess it.",
		game:   "sync", position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR * KQkq", reply: "e7e5",
		goal: anyMove, solution: "e2e4",
		moral: "Both moves are played at once. The piece that you moved now rests for a round.",
	}, {
		title:  "Swerve",
		prompt: "Black's bishop is coming for your queen. Get her out of the way.",
		game:   "sync", position: "6k1/5pp1/8/2b5/8/4Q3/5PP1/6K1", reply: "c5e3",
		goal: happens(engine.Swerved), solution: "e3h3",
		moral: "A piece that moves cannot be captured on the square that it left.",
		nudge: "The queen is safe only if she moves.",
	}, {
		title:  "Collide",
		prompt: "Black's queen is heading for d4. Meet her there with something cheaper.",
		game:   "sync", position: "3q2k1/5pp1/8/8/8/5N2/5PP1/6K1", reply: "d8d4",
		goal: happens(engine.Collided), solution: "f3d4",
		moral: "Pieces that land on one square are both removed. A good guess wins a queen for a knight.",
		nudge: "Move a piece to d4, the very square that the queen is going to.",
	}, {
		title:  "Catch a resting piece",
		prompt: "Your rooks attack the queen and the knight. The knight moved last round, so it is resting. Capture the one that cannot swerve.",
		game:   "sync", position: "6k1/q4pp1/8/3n4/8/8/5PP1/R2R2K1 * - - 0 2 d5", reply: "a7b7",
		goal: happens(engine.Captured), solution: "d1d5",
		moral: "A resting piece is a sure target. Think twice before you move into an attack.",
		nudge: "The queen can run. The knight cannot.",
	}, {
		title:  "Checkmate",
		prompt: "Black's rook is about to move, so next round it cannot defend. Give mate.",
		game:   "sync", position: "6k1/3r1ppp/8/8/8/8/5PP1/R5K1", reply: "d7d6",
		goal: wins, solution: "a1a8",
		moral: "It is mate even though the resting rook could have blocked.",
		nudge: "Look at the back rank.",
	}}},
	{id: "guess", title: "Guess Chess", summary: "Obstruct, exchange, capture your own piece, and hunt the king.", tasks: []task{{
		title:  "Obstruct",
		prompt: "There is no check in Guess Chess, and Black's queen is aiming at your king. Put a pawn in her way.",
		game:   "guess", position: "6k1/5pp1/1q6/8/8/3P4/6PP/6K1", reply: "b6g1",
		goal: happens(engine.Obstructed), solution: "d3d4",
		moral: "A sliding attacker stops at the piece that steps into its path, and takes that instead.",
		nudge: "Find a pawn that can reach the diagonal between b6 and g1.",
	}, {
		title:  "Exchange",
		prompt: "Black's queen is about to take your bishop. Aim right back at her.",
		game:   "guess", position: "6k1/5pp1/8/4q3/8/8/1B3PP1/6K1", reply: "e5b2",
		goal: happens(engine.Exchanged), solution: "b2e5",
		moral: "Two pieces that aim at each other are both removed.",
		nudge: "Move the bishop to the square that the queen starts from.",
	}, {
		title:  "Capture your own piece",
		prompt: "Black's queen wants the pawn on d4. Capture that pawn yourself, and be there when she lands.",
		game:   "guess", position: "3q2k1/5pp1/8/8/3P4/2P5/5PP1/6K1", reply: "d8d4",
		goal: happens(engine.Collided), solution: "c3d4",
		moral: "This is happenstance: three pieces go at once. Had the queen stayed home, you would have lost a pawn for nothing.",
		nudge: "Pick up the pawn on c3 and put it on d4.",
	}, {
		title:  "Take the king",
		prompt: "Your rook attacks the king, so he will run to h7. Win the game now.",
		game:   "guess", position: "R5k1/5pp1/8/8/8/3B4/5PP1/6K1", reply: "g8h7",
		goal: wins, solution: "d3h7",
		moral: "Aim where the king will be, not where he is.",
		nudge: "The king will not be on g8 any more. Which piece can reach h7?",
	}}},
	{id: "tfs", title: "TFS Chess", summary: "Answer a check, x-ray a queen, intercept, and catch a runner.", tasks: []task{{
		title:  "The king must move",
		prompt: "You are in check. In TFS a block will not do. Get out of it.",
		game:   "tfs", position: "4r1k1/5pp1/8/8/8/3B4/5PP1/4K3", reply: "g7g6",
		goal: anyMove, solution: "e1f1",
		moral: "Only the king can answer a check, so a king with no square is mated.",
	}, {
		title:  "X-ray",
		prompt: "In the X-ray variation you may aim past one enemy piece. The knight is leaving. Aim through it.",
		game:   "tfs-xray", position: "6k1/3q1pp1/8/8/3n4/8/5PP1/3R2K1", reply: "d4f5",
		goal: happens(engine.Captured), solution: "d1d7",
		moral: "Had the knight stayed, the same move would have captured the knight.",
		nudge: "Send the rook all the way to the queen.",
	}, {
		title:  "Intercept",
		prompt: "In Interception, pieces travel one square a step. Black's queen is crossing to h5. Get in her way in time.",
		game:   "tfs-interception", position: "6k1/5pp1/8/q7/8/8/3R1PP1/6K1", reply: "a5h5",
		goal: happens(engine.Crashed), solution: "d2d5",
		moral: "Pieces that meet on the way crash, and both are removed.",
		nudge: "The queen reaches d5 on her third step. Can your rook?",
	}, {
		title:  "No escape",
		prompt: "In the Capture variation nobody swerves. The knight is running. Take it anyway.",
		game:   "tfs-capture", position: "6k1/5pp1/8/3n4/8/8/5PP1/3R2K1", reply: "d5b4",
		goal: happens(engine.Caught), solution: "d1d5",
		moral: "A piece that is aimed at is removed before it lands.",
		nudge: "Aim at the square where the knight stands now.",
	}}},
	{id: "synochess", title: "Synochess", summary: "Lead the Dynasty: drop a soldier, fire a cannon, reach the camp.", tasks: []task{{
		title:  "Drop a soldier",
		prompt: "Synochess is played in turn, and you lead the Dynasty. Pick up a soldier from your hand and drop it on the fifth rank.",
		game:   "synochess", position: "rneakenr/8/1c4c1/1ss2ss1/4P3/8/PPPP1PPP/RNBQKBNR[ss] b KQ",
		goal: happens(engine.Dropped), solution: "S@e5",
		moral: "You have two such soldiers for the whole game. Soldiers step forward or sideways.",
		nudge: "The soldiers in hand wait beside the board.",
	}, {
		title:  "Fire the cannon",
		prompt: "A cannon captures by hopping over exactly one piece. Win the queen.",
		game:   "synochess", position: "4k3/4s3/1c6/1s6/8/8/1Q2P3/4K3[] b",
		goal: happens(engine.Captured), solution: "b6b2",
		moral: "Any piece can be the screen, except another cannon.",
		nudge: "The cannon on b6 can hop over your own soldier.",
	}, {
		title:  "Leap with the elephant",
		prompt: "The rook gives check. An elephant goes one or two squares diagonally, and leaps. Capture the rook.",
		game:   "synochess", position: "2e1k3/3s4/4R3/8/8/8/4P3/4K3[] b",
		goal: happens(engine.Captured), solution: "c8e6",
		moral: "Nothing can block an elephant.",
		nudge: "Your soldier on d7 is not in the elephant's way.",
	}, {
		title:  "Campmate",
		prompt: "A king that reaches the far rank wins, but the two kings may never face each other on an open line. Finish the race.",
		game:   "synochess", position: "8/8/5K2/8/8/8/6k1/8[] b",
		goal: wins, solution: "g2g1",
		moral: "That is campmate. White can win this way too.",
		nudge: "Step onto the first rank, away from the f-file.",
	}}},
}
