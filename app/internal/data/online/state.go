package online

import (
	"cmp"
	"errors"
	"time"

	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// State implements table.Table.
func (s *Session) State() table.State {
	view := s.Peer.View()
	state := s.tableOf(view)
	s.clerk.Report(&state)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.linger(&state); state.Days > 0 && s.botsBusy(view) {
		state.Delivery = table.Sending
	}
	if s.botTrouble != nil {
		state.Troubles = append(state.Troubles, table.Trouble{Kind: table.BotFailed, Cause: s.botTrouble})
	}
	return state
}

func (s *Session) tableOf(view p2p.View) table.State {
	state := stateOf(view, time.Now())
	if state.Game == nil {
		// A lobby has no game, nor has a rematch until its lots are drawn.
		s.mu.Lock()
		defer s.mu.Unlock()
		if variant := cmp.Or(view.Terms.Variant, engine.Variants()[0]); s.lobby == nil || s.lobby.Variant() != variant {
			s.lobby = engine.NewGame(variant.Start())
		}
		state.Game = s.lobby
	}
	return state
}

var phases = [...]table.Phase{
	p2p.Connecting: table.Off, p2p.Invited: table.Off, p2p.Waiting: table.Gathering, p2p.Starting: table.Starting,
	p2p.Playing: table.Playing, p2p.Over: table.Over, p2p.Failed: table.Off, p2p.Displaced: table.Elsewhere,
}

// gameStateOf returns the game and its seats, with nothing yet that the player can do.
func gameStateOf(view p2p.View) table.State {
	state := table.State{
		ID: table.ID(view.ID), Phase: phases[view.Phase], Game: view.Game, Control: view.Terms.Clock,
		Me: view.Seat, Sealed: view.Locked, Resigning: view.Resigning, Days: table.Days(view.Terms.Days), Delivery: deliveryOf(view),
		Bookmark: string(view.Days.Bookmark), Shown: view.WatchKey != "", Voidable: view.Voidable,
	}
	for seat := range view.Seats {
		state.Seats[seat] = seatOf(view, engine.Seat(seat))
	}
	for _, proof := range view.Proofs {
		// With four seats a forfeit ends nothing, so its reason shows for the round that follows.
		if state.Phase == table.Over || proof.Round >= view.Round-1 {
			state.Forfeits = append(state.Forfeits, table.Forfeit{Seat: proof.Seat, Cause: proof.Cause})
		}
	}
	return state
}

func stateOf(view p2p.View, now time.Time) table.State {
	state := gameStateOf(view)
	if view.Game == nil {
		return state
	}
	indirect := state.Others(func(seat table.Seat) bool { return seat.Link != table.Direct })
	cutOff := errors.Is(view.Err, p2p.ErrMailbox) && indirect != 0
	switch state.Phase {
	case table.Starting:
		state.Offer(table.Cancel, true)
	case table.Playing:
		unsealed := state.Others(table.Seat.IsThinking) != 0 || !state.Mine().HasSealed()
		state.Revealing = view.Terms.Variant.Simultaneous() && !unsealed && indirect&view.Game.Movers() == 0
		if state.Days > 0 && !view.Days.Begun {
			state.Offer(table.Cancel, view.Days.Read)
		} else if state.Mine().Status != table.Out {
			state.Offer(table.Draw, !view.Resigning && !state.Mine().DrawOffer)
			state.Offer(table.Resign, !view.Resigning)
		}
		if claim := view.Claim; claim.Seats != 0 && !cutOff && (state.Days == 0 || isOverdue(view, now)) { // A player who is cut off cannot tell who is absent.
			state.Claim = table.Claim(claim)
			state.Offer(table.MakeClaim, !claim.Pending && !now.Before(claim.At))
		}
		if state.Days > 0 && view.Days.Begun && state.Mine().Status != table.Out {
			state.Offer(table.Grant, view.Days.MayGrant)
		}
	case table.Over:
		describeResult(view, &state)
	default:
	}
	if view.Event != "" {
		state.Withhold(table.Cancel, table.Rematch) // The organiser says who plays.
	}
	describeTrouble(view, cutOff, &state)
	return state
}

func deliveryOf(view p2p.View) table.Delivery {
	switch days := view.Days; {
	case view.Terms.Days == 0 || view.Phase == p2p.Failed || view.Phase == p2p.Displaced:
	case days.Unsent:
		return table.Sending
	case !days.Read:
		return table.Checking
	case days.InDoubt && (view.Locked != engine.NoMove || view.Resigning) && view.Seats[view.Seat].Awaited:
		return table.HeldBack
	}
	return table.Delivered
}

// isOverdue keeps a claim over days out of sight until the mailbox has shown that the deadline was missed.
func isOverdue(view p2p.View, now time.Time) bool {
	return view.Days.Read && !view.Days.InDoubt && (view.Claim.Pending || !now.Before(view.Claim.At))
}

func seatOf(view p2p.View, seat engine.Seat) table.Seat {
	player := view.Seats[seat]
	shown := table.Seat{
		Name: player.Name, Clock: table.Clock{Left: player.Left, Since: player.RunsFrom},
		DrawOffer: player.OffersDraw, RematchOffer: player.WantsRematch, Contact: table.Contact(player.Contact), Deadline: player.Deadline,
	}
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
	switch {
	case seat == view.Seat:
	case view.Terms.Days > 0:
		shown.Link, shown.Detour = table.Mailed, p2p.OverDays
	case player.Link == p2p.Direct:
		shown.Link, shown.Detour, shown.RTT = table.Direct, player.Detour, player.RTT
	case player.Link == p2p.Relayed:
		shown.Link, shown.Detour, shown.RTT = table.Relayed, player.Detour, player.RTT
	case view.Phase == p2p.Over || shown.Status == table.Out:
		shown.Link = table.Gone
	case view.Phase == p2p.Playing:
		shown.Link = table.Reconnecting
	default:
		shown.Link = table.Connecting
	}
	return shown
}

func resultOf(view p2p.View) *table.Result {
	result := &table.Result{Outcome: view.Game.Outcome(), Standing: table.Standing(view.Standing.String()), Accounts: view.Accounts}
	if view.Standing == p2p.Disputed {
		result.Outcome = engine.Outcome{}
	}
	return result
}

func describeResult(view p2p.View, state *table.State) {
	state.Result = resultOf(view)
	state.Offer(table.Rematch, !state.Mine().RematchOffer)
	state.Offer(table.SaveRecord, true)
	if view.Serverless && view.Standing == p2p.Claimed && state.Others(table.Seat.Unreached) != 0 {
		state.Offer(table.Reconnect, true) // to hear the other side of the claim
	}
}

func describeTrouble(view p2p.View, cutOff bool, state *table.State) {
	trouble := table.Trouble{Cause: view.Err}
	switch matters := state.Phase != table.Over || state.Mine().RematchOffer || state.Delivery == table.Sending; {
	case matters && view.Serverless && state.Others(table.Seat.Unreached) != 0:
		trouble.Kind = table.LinkLost
		state.Offer(table.Reconnect, true)
	case matters && cutOff:
		trouble.Kind, trouble.Until = table.CutOff, view.MissedFrom
	case view.Err != nil && !errors.Is(view.Err, p2p.ErrMailbox):
		trouble.Kind = table.HeldUp
	default:
		return
	}
	state.Troubles = append(state.Troubles, trouble)
}
