package online

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

var (
	errRoundOver = errors.New("that round is over")
	errNotStored = errors.New("try again")
)

// commands are what a table's buttons do.
type commands struct {
	resign, draw, claim, rematch, download, discard func() error
}

// State implements table.Table.
func (s *session) State() table.State {
	view, peer := s.peer.View(), s.peer
	state := stateOf(view, time.Now(), commands{peer.Resign, peer.OfferDraw, peer.Claim, peer.Rematch, s.downloadRecord, s.discard})
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case state.Result == nil:
	case !s.filing.tried(view.ID):
		state.Result.Filing = true
	case s.filing.failure == nil:
		state.Result.LibraryID = string(view.ID)
	default:
		state.Notices = append(state.Notices, warning("The game is not in your library: "+s.filing.failure.Error()+". Download its record to keep it."))
	}
	if s.botTrouble != nil {
		state.Notices = append(state.Notices, warning("The computer cannot play: "+s.botTrouble.Error()+"."))
	}
	return state
}

func stateOf(view p2p.View, now time.Time, do commands) table.State {
	state := table.State{Game: view.Game, Control: view.Terms.Clock, Me: view.Seat, Sealed: view.Locked}
	if view.Game == nil {
		// A rematch has no game until its lots are drawn, and the play screen may ask meanwhile.
		state.Game = engine.NewGame(view.Terms.Variant.Start())
	}
	for seat := range view.Seats {
		state.Seats[seat] = seatOf(view, engine.Seat(seat))
	}
	switch {
	case view.Phase == p2p.Over:
		state.Result, state.Notices = resultOf(view, do), rematchNotices(view)
	case view.Phase != p2p.Playing:
		state.Prompt = "Waiting for everyone to be ready. No clock runs yet."
		state.Actions = []table.Action{{Label: cancelLabel, Icon: "close", Confirm: cancelQuestion, Do: do.discard}}
	default:
		state.Notices = playNotices(view, now, do)
		if view.Game.Position().Alive().Has(view.Seat) {
			state.Actions = playActions(view, do)
		}
		state.Prompt = playPrompt(view, state.Seats)
	}
	state.Notices = append(state.Notices, linkNotices(view, now)...)
	return state
}

// playPrompt is empty where the play screen's own words serve.
func playPrompt(view p2p.View, seats [engine.MaxSeats]table.Seat) string {
	if view.Resigning {
		if view.Game.Position().Alive().Count() > 2 {
			return "You have resigned, and may leave. While you stay, your sealed move can still be played."
		}
		return "You have resigned."
	}
	absent := (seatsThat(view, unlinked) | view.Claim.Seats) & view.Game.Movers()
	thinking := slices.ContainsFunc(seats[:], func(seat table.Seat) bool { return seat.Status == table.Thinking })
	if seats[view.Seat].Status == table.Sealed && !thinking && absent != 0 {
		return "Your move is sealed. Waiting for " + narrate.Seats(view.Terms.Variant, absent) + " to reveal."
	}
	return ""
}

func seatOf(view p2p.View, seat engine.Seat) table.Seat {
	player := view.Seats[seat]
	shown := table.Seat{Name: player.Name, Clock: table.Clock{Left: player.Left, Since: player.RunsFrom}}
	switch {
	case view.Phase != p2p.Playing:
	case !view.Game.Position().Alive().Has(seat):
		shown.Status = table.Out
	case !view.Game.Movers().Has(seat) || player.Leaving:
	case player.Sealed:
		shown.Status = table.Sealed
	default:
		shown.Status = table.Thinking
	}
	if seat == view.Seat {
		return shown
	}
	switch player.Link {
	case p2p.Direct:
		shown.Link = "direct"
	case p2p.Relayed:
		shown.Link = "relayed"
	case p2p.Reconnecting:
		switch {
		case view.Phase == p2p.Over || shown.Status == table.Out:
			shown.Link = "not connected"
		case view.Phase == p2p.Playing:
			shown.Link, shown.LinkDown = "reconnecting", true
		default:
			shown.Link = "connecting"
		}
	}
	if player.RTT > 0 && player.Link != p2p.Reconnecting {
		shown.Link += " · " + strconv.FormatInt(max(player.RTT.Milliseconds(), 1), 10) + " ms"
	}
	return shown
}

func playActions(view p2p.View, do commands) []table.Action {
	draw := table.Action{Label: "Offer a draw", Icon: "draw", Confirm: "Offer a draw? The offer stands for this round.", Do: do.draw}
	resign := table.Action{Label: "Resign", Icon: "flag", Confirm: "Resign this game?", Do: do.resign}
	if view.Seats[view.Seat].OffersDraw {
		draw.Do = nil
	} else if seatsThat(view, offersDraw) != 0 {
		draw.Label, draw.Confirm = "Agree to a draw", "Agree to a draw?"
	}
	if view.Resigning {
		draw.Do, resign.Do = nil, nil
	}
	return []table.Action{draw, resign}
}

func resultOf(view p2p.View, do commands) *table.Result {
	result := &table.Result{Outcome: view.Game.Outcome()}
	var details []string
	for _, proof := range view.Proofs {
		details = append(details, proofSentence(view, proof))
	}
	switch view.Standing {
	case p2p.Agreed:
		details = append(details, "The players have signed this result.")
	case p2p.Proved:
		details = append(details, "The signed record proves it.")
	case p2p.Claimed:
		result.Standing = table.Claimed
		details = append(details, view.Accounts...)
	case p2p.Disputed:
		result.Standing, result.Outcome = table.Disputed, engine.Outcome{}
		details = slices.Concat([]string{"Nobody wins."}, details, view.Accounts)
	}
	result.Detail = strings.Join(details, " ")

	rematch := table.Action{Label: "Rematch", Primary: true, Do: do.rematch}
	if view.Seats[view.Seat].WantsRematch {
		rematch.Label, rematch.Do = "Rematch offered", nil
	} else if seatsThat(view, wantsRematch) != 0 {
		rematch.Label = "Accept rematch"
	}
	result.Actions = []table.Action{rematch, {Label: "Save record", Do: do.download}}
	if view.Serverless && view.Standing == p2p.Claimed && seatsThat(view, unlinked) != 0 && rematch.Do != nil {
		result.Actions = append(result.Actions, reconnect(view)) // to hear the other side of the claim
	}
	return result
}

func proofSentence(view p2p.View, proof p2p.Proof) string {
	return narrate.Seat(view.Terms.Variant, proof.Seat) + " " + proof.Cause + "."
}

func offersDraw(seat p2p.SeatView) bool   { return seat.OffersDraw }
func wantsRematch(seat p2p.SeatView) bool { return seat.WantsRematch }
func unlinked(seat p2p.SeatView) bool     { return seat.Link == p2p.Reconnecting }

// seatsThat returns the other players' seats of which something holds.
func seatsThat(view p2p.View, holds func(p2p.SeatView) bool) (seats engine.SeatSet) {
	for seat, player := range view.Seats {
		if holds(player) {
			seats = seats.With(engine.Seat(seat))
		}
	}
	return seats.Without(view.Seat)
}

func nameOf(view p2p.View, seat engine.Seat) string {
	return cmp.Or(view.Seats[seat].Name, narrate.Seat(view.Terms.Variant, seat))
}
