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
	if view.Claim.Seats != 0 {
		notices = append(notices, claimNotice(view, now, do))
	}
	alive := view.Game.Position().Alive().Has(view.Seat)
	switch offering := seatsThat(view, offersDraw); {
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
	if gone := seatsThat(view, unlinked); gone != 0 && view.Seats[view.Seat].WantsRematch {
		return []table.Notice{{Text: subject(view, gone, "has", "have") + " left. The rematch starts if they come back and accept."}}
	}
	return nil
}

func linkNotices(view p2p.View) []table.Notice {
	switch cut := seatsThat(view, unlinked) != 0 && view.Phase != p2p.Over; {
	case view.Serverless && cut:
		return []table.Notice{warning("The link is down, and this game has no server to mend it.",
			table.Action{Label: "Reconnect by codes", Href: gameHref(view.ID) + "/" + codesArg})}
	case errors.Is(view.Err, p2p.ErrMailbox) && !cut:
		// The game does not need the mailbox now.
	case view.Err != nil:
		return []table.Notice{warning(passingTrouble(view.Err))}
	}
	return nil
}

// passingTrouble words an error from which the peer recovers by itself.
func passingTrouble(err error) string {
	if errors.Is(err, p2p.ErrMailbox) {
		return "The mailbox cannot be reached. Check your connection; nothing is lost, and this page keeps trying."
	}
	if errors.Is(err, p2p.ErrStorage) {
		// The innermost cause is the browser's; those around it say the same in turn.
		cause := err.Error()[strings.LastIndex(err.Error(), ": ")+1:]
		return "This device cannot save the game, so nothing is sent. " + narrate.Sentence(strings.TrimSpace(cause))
	}
	return narrate.Sentence(err.Error()) + " This page keeps trying."
}
