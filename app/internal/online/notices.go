package online

import (
	"errors"
	"strings"
	"time"

	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

func warning(text string, actions ...table.Action) table.Notice {
	return table.Notice{Text: text, Warning: true, Actions: actions}
}

// subject starts a sentence about some seats: "Black has", "Red and Blue have". It names them by
// colour, since a name is the player's own choice and could pose as anything.
func subject(view p2p.View, seats engine.SeatSet, one, many string) string {
	if seats.Count() > 1 {
		one = many
	}
	return narrate.Seats(view.Terms.Variant, seats) + " " + one
}

func playNotices(view p2p.View, now time.Time, do commands) (notices []table.Notice) {
	if view.Claim.Seats != 0 && !cutOff(view) { // A player who is cut off cannot tell who is absent.
		notices = append(notices, claimNotice(view, now, do))
	}
	alive := view.Game.Position().Alive().Has(view.Seat)
	switch offering := seatsThat(view, offersDraw); {
	case view.Resigning:
	case view.Seats[view.Seat].OffersDraw:
		notices = append(notices, table.Notice{Text: "You have offered a draw."})
	case offering != 0 && alive:
		notices = append(notices, table.Notice{
			Text:    subject(view, offering, "offers", "offer") + " a draw. Play on to decline.",
			Actions: []table.Action{{Label: "Accept draw", Do: do.draw}},
		})
	}
	// With four seats a forfeit ends nothing, so its reason shows for the round that follows.
	for _, proof := range view.Proofs {
		if proof.Round >= view.Round-1 {
			notices = append(notices, warning(proofSentence(view, proof)+" That forfeits the game."))
		}
	}
	return notices
}

func claimNotice(view p2p.View, now time.Time, do commands) table.Notice {
	claim := view.Claim
	fault := subject(view, claim.Seats, "is", "are") + " not answering."
	if claim.Reason == engine.Timeout {
		fault = subject(view, claim.Seats, "is", "are") + " out of time."
	}
	remedy, label, pending := "claim the game", "Claim the game", "Checking for a last message before your claim stands…"
	if (view.Game.Position().Alive() &^ claim.Seats).Count() > 1 {
		remedy, label, pending = "play on without them", "Play on without them", "Waiting for the others to confirm it…"
	}
	switch {
	case claim.Pending:
		return warning(fault + " " + pending)
	case now.Before(claim.At):
		notice := warning(fault + " You may " + remedy + " in")
		notice.Until = claim.At
		return notice
	}
	return warning(fault+" You may wait, or "+remedy+".", table.Action{Label: label, Primary: true, Do: do.claim})
}

func rematchNotices(view p2p.View) []table.Notice {
	if wanting := seatsThat(view, wantsRematch); wanting != 0 && !view.Seats[view.Seat].WantsRematch {
		return []table.Notice{{Text: subject(view, wanting, "wants", "want") + " a rematch."}}
	}
	if gone := seatsThat(view, unlinked); gone != 0 && view.Seats[view.Seat].WantsRematch && !view.Serverless {
		return []table.Notice{{Text: subject(view, gone, "has", "have") + " left. The rematch starts if they come back and accept."}}
	}
	return nil
}

// cutOff reports whether the game needs the mailbox and cannot use it.
func cutOff(view p2p.View) bool {
	return errors.Is(view.Err, p2p.ErrMailbox) && seatsThat(view, func(seat p2p.SeatView) bool { return seat.Link != p2p.Direct }) != 0
}

func linkNotices(view p2p.View, now time.Time) []table.Notice {
	matters := view.Phase != p2p.Over || view.Seats[view.Seat].WantsRematch
	switch {
	case view.Serverless && matters && seatsThat(view, unlinked) != 0:
		return []table.Notice{warning("The link is down, and this game has no server to mend it.", reconnect(view))}
	case matters && cutOff(view):
		return []table.Notice{cutOffNotice(view, now)}
	case view.Err != nil && !errors.Is(view.Err, p2p.ErrMailbox):
		return []table.Notice{warning(passingTrouble(view.Err))}
	}
	return nil
}

func reconnect(view p2p.View) table.Action {
	return table.Action{Label: "Reconnect by codes", Href: gameHref(view.ID) + "/" + codesArg}
}

// cutOffNotice says how long the player has. To the others, one who cannot reach the mailbox is absent.
func cutOffNotice(view p2p.View, now time.Time) table.Notice {
	notice := warning(passingTrouble(view.Err))
	if view.Phase != p2p.Playing || !view.Game.Position().Alive().Has(view.Seat) {
		return notice
	}
	others := view.Game.Position().Alive().Without(view.Seat)
	threat := " " + narrate.Seats(view.Terms.Variant, others) + " may " + pick(others.Count() > 1, "play on without you", "claim the game")
	if now.Before(view.MissedFrom) {
		notice.Text, notice.Until = notice.Text+threat+" in", view.MissedFrom
	} else {
		notice.Text += threat + " at any moment."
	}
	return notice
}

// passingTrouble words an error that does not stop the peer.
func passingTrouble(err error) string {
	switch {
	case errors.Is(err, p2p.ErrRemoved):
		return narrate.Sentence(err.Error())
	case errors.Is(err, p2p.ErrRefused):
		return refusal(err) + " This page keeps trying."
	case errors.Is(err, p2p.ErrMailbox):
		return "The mailbox cannot be reached. Check your connection; this page keeps trying."
	case errors.Is(err, p2p.ErrStorage):
		return "Nothing is sent until the game can be saved. " + causeOf(err, p2p.ErrStorage)
	}
	return narrate.Sentence(err.Error()) + " This page keeps trying."
}

// refusal words an ErrRefused, with the mailbox's own reason.
func refusal(err error) string {
	return "The mailbox takes no messages now. " + causeOf(err, p2p.ErrMailbox)
}

// causeOf returns, as a sentence, what an error adds to the one that it wraps.
func causeOf(err, kind error) string {
	return narrate.Sentence(strings.TrimPrefix(strings.TrimPrefix(err.Error(), kind.Error()), ": "))
}
