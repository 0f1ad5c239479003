package narrate

import (
	"slices"
	"strconv"
	"strings"

	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// Plan says what kind of event it is, such as "Swiss, 5 rounds · SyncChess · 5 min".
func Plan(plan p2p.EventPlan) string {
	parts := []string{"Round robin", plan.Terms.Variant.Name, Pace(plan.Terms.Clock, table.Days(plan.Terms.Days))}
	if plan.Format == p2p.Swiss {
		parts[0] = "Swiss, " + Count(plan.Rounds, "round")
	}
	if plan.Terms.Shuffled {
		parts = append(parts, "shuffled start")
	} else if plan.Terms.Position != "" {
		parts = append(parts, "from a set position")
	}
	return strings.Join(parts, " · ")
}

// Points writes a score as players do, such as 2½.
func Points(points float64) string {
	whole, quarters := strconv.Itoa(int(points)), int(points*4)%4
	if points < 1 && quarters > 0 {
		whole = ""
	}
	return whole + [...]string{"", "¼", "½", "¾"}[quarters]
}

// OwnPlace says where the player stands in an event, and what comes next.
func OwnPlace(v p2p.EventView) string {
	mine := slices.IndexFunc(v.Standings, func(line p2p.Entrant) bool { return line.Mine })
	board, plays := v.OwnBoard()
	round := "round " + strconv.Itoa(len(v.Rounds))
	switch {
	case v.Over && mine >= 0 && len(v.Rounds) > 0:
		line := v.Standings[mine]
		return "The event is over. You came " + ordinal(line.Rank) + " of " + strconv.Itoa(len(v.Standings)) + "."
	case v.Over:
		return "The event is over."
	case plays && board.Basis == p2p.BoardInPlay:
		seat := slices.Index(board.Players[:], v.Standings[mine].Number)
		return Capital(round) + ": you play " + Seat(v.Plan.Terms.Variant, engine.Seat(seat)) + " against " + board.Names[1-seat] + "."
	case plays && board.Basis == p2p.BoardDisputed:
		return "Your game is disputed. The organiser rules on it."
	case v.Entry == p2p.Entering && v.Full:
		return "The event is full. You get the next place that is free."
	case v.Entry == p2p.Entering:
		return "Your entry is sent. You are in once the organiser's device has seen it."
	case v.Entry == p2p.Removed:
		return "The organiser has removed you from the event."
	case v.Entry == p2p.Withdrawn && missed(v, mine):
		return "You did not come to your board, so you are paired no more."
	case v.Entry == p2p.Withdrawn:
		return "You have withdrawn."
	case v.Entry == p2p.NotEntered:
		return ""
	case len(v.Rounds) > 0 && slices.Contains(v.Rounds[len(v.Rounds)-1].Byes, v.Standings[mine].Number):
		if v.Plan.Format == p2p.Swiss {
			return "You have a bye in " + round + ", which scores a point."
		}
		return "You have no game in " + round + "."
	case len(v.Rounds) > 0 && !v.CanPair:
		return "You have played your last game. The organiser ends the event."
	case v.Plan.Terms.Days > 0:
		return "You are in. When the organiser starts a round, your game shows on the home page."
	}
	return "You are in. Keep the app open, and you are taken to your board when round " + strconv.Itoa(len(v.Rounds)+1) + " starts."
}

// missed reports whether a line of the standings lost its board of the latest round by not coming.
func missed(v p2p.EventView, line int) bool {
	return line >= 0 && len(v.Rounds) > 0 && slices.ContainsFunc(v.Rounds[len(v.Rounds)-1].Boards, func(b p2p.Board) bool {
		seat := slices.Index(b.Players[:], v.Standings[line].Number)
		return seat >= 0 && b.Basis == p2p.BoardNoShow && !b.Came[seat]
	})
}

func ordinal(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + suffix
}

// BoardNote says what a board's score rests on, or why it has none.
func BoardNote(b p2p.Board) string {
	switch {
	case b.Basis == p2p.BoardProved:
		return Capital(string(b.Reason))
	case b.Basis == p2p.BoardClaimed:
		return "Claimed, not proved: " + string(b.Reason)
	case b.Basis == p2p.BoardDisputed:
		return "Disputed"
	case b.Basis == p2p.BoardRuled:
		return "The organiser's ruling"
	case b.Basis == p2p.BoardNoShow:
		return "No-show"
	case !b.Came[0] && !b.Came[1]:
		return "Neither has come yet"
	case !b.Came[0] || !b.Came[1]:
		return b.Names[slices.Index(b.Came[:], false)] + " has not come yet"
	}
	return "In play"
}

// Progress says in a few words how far an event has come.
func Progress(v p2p.EventView) string {
	switch round := "Round " + strconv.Itoa(len(v.Rounds)); {
	case v.Over:
		return "Over"
	case len(v.Rounds) == 0:
		return Count(len(v.Standings), "player") + " so far"
	case v.Undecided > 0:
		return round + ", " + Count(v.Undecided, "game") + " to finish"
	default:
		return round + " is complete"
	}
}
