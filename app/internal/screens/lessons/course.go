// Package lessons teaches each family of games, and each choice of armies, in a few tasks. The player
// makes a real move, the engine plays it against fixed replies, and any move that brings about the
// task's goal passes. It keeps the player's progress in the settings, and touches nothing else.
package lessons

import "sealedmove/engine"

type lesson struct {
	id, title, summary string
	tasks              []task
}

const black engine.Seat = 1

type task struct {
	title, prompt string
	// game is an id, and position its text form, or empty for the game's start.
	game, position string
	// player is the player's seat in a simultaneous game. In turn, the player has the seat that is to move.
	player engine.Seat
	// reply holds the other seats' moves in a simultaneous game, in their order. They show as arrows from the outset.
	reply string
	goal  goal
	// solution is one move that reaches the goal, for the hint.
	solution string
	// moral follows success, and nudge a miss.
	moral, nudge string
	// seeAlso is the id of a game whose rules the task points to.
	seeAlso string
}

// course is stored as a count of passed tasks for each lesson's id. So ids never change, and a new task goes last.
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
	{id: "synochess", title: "Synochess", summary: "Drop a soldier, fire a cannon, reach the camp, and dodge the first-move trap.", tasks: []task{{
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
	}, {
		title:  "Survive the first move",
		prompt: "Now you are White, and there is a trap: 12 of your 20 first moves lose at once to Ce6#, a cannon's mate on e6. Find a safe one.",
		game:   "synochess",
		goal:   goesOn, solution: "e2e4",
		moral:   "The safe moves are d3, d4, e3, e4, f3, f4, Nc3 and Nf3. The pychess rules have no such trap.",
		nudge:   "The cannon mates over your own e-pawn. Give your king some room, or get ready to put a second piece on the e-file.",
		seeAlso: "synochess-pychess",
	}}},
	{id: "dynasty", title: "The Dynasty", summary: "Lead the Dynasty in SyncChess: drop, hop, face off, and race.", tasks: []task{{
		title:  "Drop in the way",
		prompt: "You lead the Dynasty, and both sides move at once. White's queen is heading for h5. Drop a soldier there from your hand.",
		game:   "sync-dynasty", position: "rneakenr/8/1c4c1/1ss2s2/8/4P3/PPPP1PPP/RNBQKBNR[ss] * KQ", player: black, reply: "d1h5",
		goal: dropCollides, solution: "S@h5",
		moral: "A dropped soldier collides like any moving piece. It can land on any empty square of the fifth rank.",
		nudge: "Pick up a soldier from beside the board, and put it on h5.",
	}, {
		title:  "Hop over a leaving piece",
		prompt: "Here a cannon must hop over one piece for every move. White's knight is leaving, but it is still there. Take the queen behind it.",
		game:   "sync-dynasty", position: "6k1/5ss1/3c4/8/3N4/8/3Q1PP1/6K1[]", player: black, reply: "d4f3",
		goal: happens(engine.Captured), solution: "d6d2",
		moral: "The piece that a cannon hops over need only be there when the round starts.",
		nudge: "Send the cannon from d6 all the way to d2.",
	}, {
		title:  "Face off",
		prompt: "Kings attack each other along an open file or rank. White's king is going to e1. Step onto the same file, and see what happens.",
		game:   "sync-dynasty", position: "3k4/1s6/8/8/8/8/6P1/5K2[]", player: black, reply: "f1e1",
		goal: allInCheck, solution: "d8e7",
		moral: "Kings that come to face each other are both in check, and both must answer.",
		nudge: "Move your king to the e-file.",
	}, {
		title:  "Race to the far rank",
		prompt: "A king that reaches the far rank wins, and White's is about to. Save the game.",
		game:   "sync-dynasty", position: "8/1K6/7s/8/8/P7/5k2/8[]", player: black, reply: "b7b8",
		goal: draws, solution: "f2f1",
		moral: "Kings that arrive in the same round draw. A round sooner, and you would have won.",
		nudge: "Your own king is one step from the first rank.",
	}}},
	{id: "four", title: "Four players", summary: "Four moves at once: promote early, knock a player out, and be the last king.", tasks: []task{{
		title:  "Four moves at once",
		prompt: "You are Red, and each of the four plays for itself. The arrows give away the other three moves. Choose any move, then lock it in.",
		game:   "sync-four", reply: "b7d7 g13g11 m8k8",
		goal: anyMove, solution: "h2h4",
		moral: "All four moves are played together. Watch your neighbours as well as the player across the board.",
	}, {
		title:  "Promote in the middle",
		prompt: "A pawn promotes on its player's eighth rank, in the middle of this board. Blue's is about to. Promote yours too.",
		game:   "sync-four", reply: "g10h10q f13f12 m8l8",
		position: "x,x,x,3,yK,4,x,x,x/x,x,x,2,yP,yP,4,x,x,x/x,x,x,8,x,x,x/14/6,bP,7/14/12,gP,gK/" +
			"4,rP,9/bK,bP,12/14/14/x,x,x,8,x,x,x/x,x,x,4,rP,3,x,x,x/x,x,x,4,rK,3,x,x,x",
		goal: promotes, solution: "e7e8q",
		moral: "Red promotes on rank 8, Blue on file h, Yellow on rank 7 and Green on file g.",
		nudge: "Push the pawn on e7 one square.",
	}, {
		title:  "Knock a player out",
		prompt: "Blue's king is shut in behind its own pawns. Give mate with your rook.",
		game:   "sync-four", reply: "e10g11 g13g12 m8l8",
		position: "x,x,x,3,yK,4,x,x,x/x,x,x,3,yP,4,x,x,x/x,x,x,8,x,x,x/14/4,bN,9/14/1,bP,10,gP,gK/" +
			"bK,bP,12/1,bP,12/14/1,rR,12/x,x,x,8,x,x,x/x,x,x,4,rP,3,x,x,x/x,x,x,4,rK,3,x,x,x",
		goal: beatsASeat, solution: "b4a4",
		moral: "A mated player is out, and the others play on. The pieces left behind never move and attack nothing, but they block and can be captured.",
		nudge: "The king stands on the a-file. Your rook can reach a4.",
	}, {
		title:  "Be the last king",
		prompt: "Blue and Yellow are out, and their grey pieces are harmless. Mate Green to win the game.",
		game:   "sync-four", reply: "j11i11",
		position: "x,x,x,8,x,x,x/x,x,x,8,x,x,x/x,x,x,3,yP,4,x,x,x/9,gP,4/14/7,yR,4,gP,1/12,gP,gK/" +
			"1,bP,10,gP,1/1,bP,12/12,rR,1/14/x,x,x,8,x,x,x/x,x,x,4,rP,3,x,x,x/x,x,x,1,bR,2,rK,3,x,x,x",
		goal: wins, solution: "m5n5",
		moral: "The last king on the board wins, whoever knocked the others out.",
		nudge: "Green's king is shut in too. Your rook can reach n5.",
	}}},
}
