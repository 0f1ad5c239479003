package narrate

import (
	"strconv"
	"time"

	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
)

const day = 24 * time.Hour

// Pace describes a game's time: its clock, or "3 days a round".
func Pace(control engine.TimeControl, days table.Days) string {
	if days == 0 {
		return Clock(control)
	}
	return Count(int(days), "day") + " a round"
}

// Until words the time to a deadline: "2 d 5 h", "5 h", "40 min". It is "" once that has passed.
func Until(deadline, now time.Time) string {
	switch left := deadline.Sub(now); {
	case left <= 0:
		return ""
	case left < 90*time.Minute:
		return strconv.Itoa(max(int(left/time.Minute), 1)) + " min"
	case left < 30*time.Hour:
		return strconv.Itoa(int((left+time.Minute)/time.Hour)) + " h"
	default:
		hours := int((left + time.Minute) / time.Hour) // A deadline that has just been set shows its whole days.
		if hours%24 == 0 {
			return Count(hours/24, "day")
		}
		return strconv.Itoa(hours/24) + " d " + strconv.Itoa(hours%24) + " h"
	}
}

// Left is Until as a phrase of its own.
func Left(deadline, now time.Time) string {
	if left := Until(deadline, now); left != "" {
		return left + " left"
	}
	return "overdue"
}

// Date words an instant in the device's time zone: "Tue 5 Jan, 18:04".
func Date(at time.Time) string { return at.Format("Mon 2 Jan, 15:04") }

var deliveries = [...]string{
	table.Delivered: "Everything is sent. It is safe to close.",
	table.HeldBack:  "The mailbox lost this game, so your choice is kept here until the others have sent theirs again. You may close, and come back then.",
	table.Checking:  "Checking for moves…",
	table.Sending:   "Sending… Keep this page open.",
}

// Delivery says whether the page may be closed.
func Delivery(delivery table.Delivery) string { return deliveries[delivery] }

// daysPrompt is Prompt for a game over days in which the player has nothing to do.
func daysPrompt(state table.State) string {
	others := state.Others(func(seat table.Seat) bool { return !seat.Deadline.IsZero() || seat.IsThinking() })
	waiting := "Waiting for " + Seats(state.Variant(), others) + "."
	if others == 0 {
		waiting = "Waiting for the others."
	}
	if state.Mine().HasSealed() {
		return "Your move is sealed. " + waiting
	}
	return waiting
}

func overdueNotice(state table.State) Notice {
	claim := state.Claim
	notice := warning(subject(state, claim.Seats, "has", "have") + " missed the deadline.")
	switch {
	case claim.Pending && playsOn(state):
		notice.Text += " The others must confirm it."
	case claim.Pending:
		notice.Text += " Checking for a last message before your claim stands…"
	case state.Can.Has(table.Grant):
		notice.Other, _ = Act(state, table.Grant)
		notice.OtherAct = table.Grant
	}
	return notice.answeredBy(state, table.MakeClaim)
}
