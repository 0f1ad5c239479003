package narrate

import (
	"cmp"
	"strconv"
	"strings"

	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// Prompt says what a player who has chosen no move is to do, or to wait for.
func Prompt(state table.State) string {
	variant := state.Variant()
	switch {
	case state.Phase != table.Playing:
		return "Waiting for everyone to be ready. No clock runs yet."
	case state.Watching:
		return watchersPrompt(state)
	case state.Resigning && state.Game.Position().Alive().Count() > 2:
		return "You have resigned, and may leave. While you stay, your sealed move can still be played."
	case state.Resigning:
		return "You have resigned."
	case state.HandOver():
		return "Pass the device to " + Seat(variant, state.Next) + "."
	case state.Mine().Status == table.Out:
		return outPrompt(state)
	case state.MyMove():
		return invitation(state)
	case state.Days > 0:
		return daysPrompt(state)
	case !variant.Simultaneous():
		return "Waiting for " + Seat(variant, 1-state.Me) + "."
	}
	if thinking := state.Others(table.Seat.IsThinking); thinking != 0 {
		return "Your move is sealed. Waiting for " + Seats(variant, thinking) + "."
	}
	if absent := (state.Others(table.Seat.Unreached) | state.Claim.Seats) & state.Game.Movers(); absent != 0 {
		return "Your move is sealed. Waiting for " + Seats(variant, absent) + " to reveal."
	}
	return "Your move is sealed. Revealing…"
}

func outPrompt(state table.State) string {
	if state.Shared {
		return Seat(state.Variant(), state.Me) + " is out, and the others play on."
	}
	return strings.TrimSpace(exits[exitOf(state.Game, state.Me)].own + " You are out, and can watch the others.")
}

func invitation(state table.State) string {
	text := "choose your move."
	if state.Game.Position().InCheck(state.Me) {
		text = "you are in check. Choose your move."
	}
	if state.Shared {
		text = Seat(state.Variant(), state.Me) + ", " + text
	}
	return Capital(text)
}

// Hint words the move that a table suggests.
func Hint(state table.State) string {
	move := state.Hint
	return "Hint: " + state.Game.Position().SAN(state.Me, move) + ", " + Path(move) + "."
}

// Path returns "g1 to f3", or "a drop on d5".
func Path(move engine.Move) string {
	if move.Drop() != engine.NoRole {
		return "a drop on " + move.To().String()
	}
	return move.From().String() + " to " + move.To().String()
}

var links = [...]string{
	table.Here: "", table.Direct: "direct", table.Relayed: "relayed", table.Mailed: "",
	table.Connecting: "connecting", table.Reconnecting: "reconnecting", table.Gone: "not connected",
}

// Link says how a seat is reached: "direct · 24 ms".
func Link(seat table.Seat) string {
	word := links[seat.Link]
	if seat.Detour == p2p.ThroughTURN {
		word = links[table.Relayed]
	}
	if seat.RTT == 0 {
		return word
	}
	return word + " · " + strconv.FormatInt(max(seat.RTT.Milliseconds(), 1), 10) + " ms"
}

// Headline is a finished game's result in a few words.
func Headline(state table.State) string {
	switch result := state.Result; {
	case result.Standing == table.Disputed:
		return "Result disputed"
	case result.Standing == table.Void:
		return "Game void"
	case result.Standing == table.Claimed:
		return "Result claimed"
	case !result.Outcome.Over():
		return "No result"
	case result.Outcome.Draw() && (state.Shared || result.Outcome.Winners.Has(state.Me)):
		return "Draw"
	case state.Shared:
		return "Game over"
	case result.Outcome.Winners.Has(state.Me):
		return "You win"
	}
	return "You lose"
}

// Reason says why a finished game ended as it did, and how far that can be trusted.
func Reason(state table.State) string {
	result := state.Result
	sentences := []string{Outcome(state.Variant(), result.Outcome)}
	if result.Standing == table.Disputed {
		sentences[0] = "Nobody wins."
	}
	if result.Standing == table.Void {
		sentences[0] = voidReason
	}
	for _, forfeit := range state.Forfeits {
		sentences = append(sentences, breach(state, forfeit))
	}
	switch result.Standing {
	case table.Agreed:
		sentences = append(sentences, "The players have signed this result.")
	case table.Proved:
		sentences = append(sentences, "The signed record proves it.")
	default:
		sentences = append(sentences, result.Accounts...)
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

func breach(state table.State, forfeit table.Forfeit) string {
	return Seat(state.Variant(), forfeit.Seat) + " " + forfeit.Cause + "."
}

// Call says what a game needs of a player who is elsewhere.
func Call(call table.Call) string {
	who := cmp.Or(call.Who, "A friend")
	switch {
	case call.Need == table.YourMove && call.Fresh:
		return "Your game with " + who + " has begun: your move"
	case call.Need == table.YourMove:
		return "Your move against " + who
	case call.Need == table.Challenged:
		return who + " challenges you"
	case call.Need == table.DrawOffered:
		return "A draw is offered in your game with " + who
	case call.Need == table.ClaimDue:
		return "You may claim your game with " + who
	case call.Need == table.RematchOffered:
		return "A rematch is offered by " + who
	case call.Need == table.Begun:
		return "Your game with " + who + " has begun"
	case call.Need == table.Joined:
		return who + " has joined your game of " + call.Game
	case call.Need == table.Ended:
		return "Your game with " + who + " has ended"
	}
	return "Your game of " + call.Game + " is off"
}

var needs = [...]string{
	table.NoNeed: "", table.CalledOff: "Called off", table.Ended: "Ended", table.Joined: "A friend joined", table.Begun: "Begun",
	table.RematchOffered: "Rematch offered", table.ClaimDue: "You may claim", table.YourMove: "Your move", table.DrawOffered: "Draw offered",
	table.Challenged: "Challenge",
}

// Need is Call in a word or two, for a list that names the game.
func Need(need table.Need) string { return needs[need] }
