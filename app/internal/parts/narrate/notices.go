package narrate

import (
	"time"

	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
)

// Notice is something at a table that needs the player's eye: an offer, an absence, a failure.
type Notice struct {
	Text    string
	Warning bool
	// Until, if set, shows a countdown to that instant after the text.
	Until time.Time
	// Answer, if set, is the label of a button that does Act with no further question.
	Answer string
	Act    table.Act
	// Other, if set, is the label of a second such button.
	Other    string
	OtherAct table.Act
}

func warning(text string) Notice { return Notice{Text: text, Warning: true} }

func (n Notice) answeredBy(state table.State, act table.Act) Notice {
	if state.Can.Has(act) {
		n.Act = act
		n.Answer, _ = Act(state, act)
	}
	return n
}

// subject starts a sentence about some seats: "Black has", "Red and Blue have". It names them by
// colour, since a name is the player's own choice and could pose as anything.
func subject(state table.State, seats engine.SeatSet, one, many string) string {
	if seats.Count() > 1 {
		one = many
	}
	return Seats(state.Variant(), seats) + " " + one
}

// Notices returns those of a table at an instant.
func Notices(state table.State, now time.Time) (notices []Notice) {
	switch state.Phase {
	case table.Playing:
		notices = playNotices(state)
	case table.Over:
		notices = rematchNotices(state)
	default:
	}
	for _, trouble := range state.Troubles {
		notices = append(notices, troubleNotice(state, trouble, now))
	}
	return notices
}

func playNotices(state table.State) (notices []Notice) {
	if state.Claim.Seats != 0 && state.Days > 0 {
		notices = append(notices, overdueNotice(state))
	} else if state.Claim.Seats != 0 {
		notices = append(notices, claimNotice(state))
	}
	switch offering := state.Others(table.Seat.OffersDraw); {
	case state.Watching && offering != 0:
		notices = append(notices, Notice{Text: subject(state, offering, "offers", "offer") + " a draw."})
	case state.Resigning:
	case state.Mine().DrawOffer:
		notices = append(notices, Notice{Text: "You have offered a draw."})
	case offering != 0 && state.Can.Has(table.Draw):
		notices = append(notices, Notice{
			Text: subject(state, offering, "offers", "offer") + " a draw. Play on to decline.", Answer: "Accept draw", Act: table.Draw,
		})
	}
	for _, forfeit := range state.Forfeits {
		notices = append(notices, warning(breach(state, forfeit)+" That forfeits the game."))
	}
	return notices
}

func claimNotice(state table.State) Notice {
	claim := state.Claim
	fault := subject(state, claim.Seats, "is", "are") + " not answering."
	if claim.Reason == engine.Timeout {
		fault = subject(state, claim.Seats, "is", "are") + " out of time."
	}
	remedy, pending := "claim the game", "Checking for a last message before your claim stands…"
	if playsOn(state) {
		remedy, pending = "play on without them", "Waiting for the others to confirm it…"
	} else if state.Voidable {
		remedy = "call the game off"
	}
	switch {
	case claim.Pending:
		return warning(fault + " " + pending)
	case !state.Can.Has(table.MakeClaim):
		return Notice{Text: fault + " You may " + remedy + " in", Warning: true, Until: claim.At}
	}
	return warning(fault+" You may wait, or "+remedy+".").answeredBy(state, table.MakeClaim)
}

func rematchNotices(state table.State) []Notice {
	offered := state.Mine().RematchOffer
	if wanting := state.Others(table.Seat.WantsRematch); wanting != 0 && !offered {
		return []Notice{{Text: subject(state, wanting, "wants", "want") + " a rematch."}}
	}
	if gone := state.Others(table.Seat.Unreached); gone != 0 && offered && !state.Can.Has(table.Reconnect) {
		return []Notice{{Text: subject(state, gone, "has", "have") + " left. The rematch starts if they come back and accept."}}
	}
	return nil
}

func troubleNotice(state table.State, trouble table.Trouble, now time.Time) Notice {
	switch trouble.Kind {
	case table.BotFailed:
		return warning("The computer could not think: "+trouble.Cause.Error()+".").answeredBy(state, table.Retry)
	case table.Unsaved:
		return warning("This game could not be saved: "+trouble.Cause.Error()+".").answeredBy(state, table.Retry)
	case table.Unfiled:
		notice := warning("The game is not in your library: " + trouble.Cause.Error() + ".")
		if state.Can.Has(table.SaveRecord) {
			notice.Text += " Download its record to keep it."
		}
		return notice.answeredBy(state, table.Retry)
	case table.LinkLost:
		return warning("The link is down, and this game has no server to mend it.").answeredBy(state, table.Reconnect)
	case table.CutOff:
		return cutOffNotice(state, trouble, now)
	default:
		return warning(PassingTrouble(trouble.Cause))
	}
}

// cutOffNotice says how long the player has. To the others, one who cannot reach the mailbox is absent.
func cutOffNotice(state table.State, trouble table.Trouble, now time.Time) Notice {
	notice := warning(PassingTrouble(trouble.Cause))
	if state.Phase != table.Playing || state.Mine().Status == table.Out || state.Days > 0 {
		return notice
	}
	others, remedy := state.Game.Position().Alive().Without(state.Me), "claim the game"
	if others.Count() > 1 {
		remedy = "play on without you"
	}
	threat := " " + Seats(state.Variant(), others) + " may " + remedy
	if now.Before(trouble.Until) {
		notice.Text, notice.Until = notice.Text+threat+" in", trouble.Until
	} else {
		notice.Text += threat + " at any moment."
	}
	return notice
}
