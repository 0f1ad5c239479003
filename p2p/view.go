package p2p

import (
	"errors"
	"reflect"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Phase is where a peer stands.
type Phase uint8

// The phases. A peer has stopped in Failed and Displaced.
const (
	// Connecting waits for the terms.
	Connecting Phase = iota
	// Invited has the terms, and may Join.
	Invited
	// Waiting has hosted or joined, and waits for the other players or the host.
	Waiting
	// Starting is seated, and waits until every seat is ready.
	Starting
	Playing
	Over
	// Failed cannot play; View.Err says why.
	Failed
	// Displaced gave the game up to another peer on the same store. Resume takes it back.
	Displaced
)

// Link is how another seat is reached.
type Link uint8

// The states of a link.
const (
	Reconnecting Link = iota
	// Relayed goes through the mailbox or through another seat.
	Relayed
	// Direct is a WebRTC link, which a TURN server may carry: see ThroughTURN.
	Direct
)

// View is all that a screen shows of a game. It never changes; the peer makes a new one.
type View struct {
	ID     ID
	Invite Invite
	Phase  Phase
	// Err is the cause in Failed. In other phases it is a trouble that the peer keeps retrying.
	Err        error
	Terms      Terms
	Hosting    bool
	Serverless bool
	// Lobby holds the names of the players so far, the host first.
	Lobby []string
	// Guests are the players of Lobby after the host, for Peer.Remove.
	Guests []Guest
	// CodesLapsed means that the link which the last code was for has given up. It takes new codes.
	CodesLapsed bool
	// Days is set in a game over days.
	Days DaysView
	// Event is set in a game of a club event, which has no rematch.
	Event EventKey

	// The rest is set from Starting on.

	Seat  engine.Seat
	Seats []SeatView
	// Game is a new pointer whenever it changes, and must not be changed. It gets shorter if a
	// motion or a resignation overtakes a round that not everyone had built on. A Disputed game has no
	// winner: it stops before the claim that ended it, and an end on the board does not count.
	Game  *engine.Game
	Round int
	// Locked is this seat's own sealed move.
	Locked engine.Move
	// Resigning means that the seat has resigned, and the game goes on for now: see Peer.Resign.
	Resigning bool
	// Voidable marks a game between strangers in which fewer than two seats have had a move played.
	Voidable bool
	Claim    Claim
	Standing Standing
	Proofs   []Proof
	// Accounts are the sentences that each side of a claimed or disputed game has signed.
	Accounts []string
	// MissedFrom is when the others may claim if they hear nothing more. It is set while Err is an ErrMailbox.
	MissedFrom time.Time
	Chat       []Line
	// WatchKey is empty until a seat shows the game to watchers.
	WatchKey WatchKey
}

// SeatView is one seat as this device sees it.
type SeatView struct {
	Name string
	// Sealed has committed to this round. Leaving has resigned, flagged or been dropped in it.
	Sealed, Leaving          bool
	OffersDraw, WantsRematch bool
	Link                     Link
	// Detour is why the link is not straight from device to device.
	Detour Detour
	// RTT is the round-trip time, or zero before it is known.
	RTT time.Duration
	// Left is the seat's time until RunsFrom, which may lie ahead, and is zero while the clock stands.
	Left     time.Duration
	RunsFrom time.Time
	// Contact is the identity that has vouched for the seat. It is empty for a guest.
	Contact Contact
	// AllowsChat is false for a stranger who has not agreed to chat.
	AllowsChat bool

	// The rest is set in a game over days.

	// Awaited means that the game cannot go on until the seat has been back.
	Awaited bool
	// Deadline is zero unless the seat's time runs. This device's own is the soonest at which the others may claim.
	Deadline time.Time
	Card     Card
}

// Clock returns the seat's time at the given moment.
func (s SeatView) Clock(now time.Time) time.Duration {
	if s.RunsFrom.IsZero() {
		return s.Left
	}
	return max(s.Left-max(now.Sub(s.RunsFrom), 0), 0)
}

// Claim is a countdown against seats that are gone, out of time or withholding. With no Seats there is none.
type Claim struct {
	Seats  engine.SeatSet
	Reason engine.Reason
	// At is when Peer.Claim becomes possible.
	At time.Time
	// Pending means that the claim is made, and waits for the mailbox or the other seats' votes.
	Pending bool
}

// Line is a line of chat.
type Line struct {
	Seat engine.Seat
	Text string
}

// publish makes a new view, and tells the reader of Changes if it differs.
func (p *Peer) publish() {
	s := p.session
	v := View{ID: s.id, Invite: inviteOf(s.identity.Invite), Serverless: s.identity.Serverless,
		Hosting: s.lobby.Hosting(), Err: p.trouble(), Event: s.event()}
	for line, player := range s.lobby.Players() {
		if v.Lobby = append(v.Lobby, player.Name); line > 0 {
			v.Guests = append(v.Guests, guestOf(player.Key))
		}
	}
	if v.Serverless {
		attempt := p.codeLinks().attempt
		v.CodesLapsed = attempt != nil && attempt.Failed()
	}
	switch terms := s.lobby.Terms(); {
	case s.node != nil:
		p.describeMatch(&v)
	case terms != nil && s.lobby.Joined():
		v.Phase, v.Terms = Waiting, publicTerms(*terms)
	case terms != nil:
		v.Phase, v.Terms = Invited, publicTerms(*terms)
	}
	if v.Terms.Days > 0 {
		p.describeDays(&v)
	}
	if p.displaced {
		v.Phase, v.Err = Displaced, nil
	} else if s.failure != nil {
		v.Phase, v.Err = Failed, s.failure
	}
	if old := p.view.Load(); old != nil && old.Game == v.Game && reflect.DeepEqual(old, &v) {
		return
	}
	p.setView(v)
}

// setView replaces the view, and tells the reader of Changes.
func (p *Peer) setView(v View) {
	p.view.Store(&v)
	select {
	case p.changes <- struct{}{}:
	default:
	}
}

func (p *Peer) trouble() error {
	if p.storageErr != nil {
		return p.storageErr
	}
	if p.session.lobby.Removed() && p.session.mailboxErr == nil {
		return ErrRemoved
	}
	if p.session.node == nil || p.session.node.Polling() || p.session.node.WantsDrain() {
		return p.session.mailboxErr
	}
	return nil
}

func (p *Peer) describeMatch(v *View) {
	n := p.session.node
	record, tip := n.Record, n.Record.Tip()
	v.Terms, v.Seat, v.Game, v.Round = publicTerms(record.Setup.Terms), n.Seat, record.Game(), int(tip.Round)
	v.Locked, v.Standing, v.Proofs = n.Locked(), Standing(record.Standing()), proofsOf(record)
	if v.Accounts = accountsOf(record); errors.Is(v.Err, ErrMailbox) && !n.OverDays() {
		v.MissedFrom = p.clock.timeOf(n.MissedFrom())
	}
	v.Phase, v.Voidable = phaseOf(record), record.Voidable()
	v.Resigning = v.Phase == Playing && n.Resigning() && tip.Live.Has(n.Seat)
	if key, isShown := n.WatchKey(); isShown {
		v.WatchKey = watchKeyOf(key.Secret, record.Setup.ID)
	}
	if c := n.Countdown(); c.Seats != 0 {
		v.Claim = Claim{c.Seats, c.Reason, p.clock.timeOf(c.At), c.Pending}
	}
	for seat := range record.Setup.All().All() {
		sv, clock := seatViewOf(record, seat), n.Clock(seat)
		sv.Left, sv.OffersDraw, sv.WantsRematch = clock.Left, n.DrawOffers().Has(seat), n.Wishes().Has(seat)
		if sv.AllowsChat = n.AllowsChat(seat); clock.Running {
			sv.RunsFrom = p.clock.timeOf(clock.From)
		}
		if seat != n.Seat {
			sv.Link, sv.RTT = p.linkTo(seat)
			sv.Detour = p.detourTo(seat)
		}
		v.Seats = append(v.Seats, sv)
	}
	for _, line := range n.Chat() {
		v.Chat = append(v.Chat, Line(line))
	}
}

func phaseOf(r *record.Record) Phase {
	switch {
	case !r.TakesMoves():
		return Starting
	case r.Finished():
		return Over
	}
	return Playing
}

// seatViewOf returns what the record alone says of a seat.
func seatViewOf(r *record.Record, seat engine.Seat) SeatView {
	tip := r.Tip()
	action := tip.Action(seat)
	return SeatView{Name: r.Setup.Seats[seat].Name, Contact: contactAt(r, seat),
		Sealed: action != nil && action.Kind == wire.Commit, Leaving: (tip.Gone | tip.Leavers() | tip.Conceded).Has(seat)}
}

func (p *Peer) linkTo(seat engine.Seat) (Link, time.Duration) {
	shown := func(rtt time.Duration) time.Duration {
		if rtt == 0 {
			return 0
		}
		return max(rtt.Round(time.Millisecond), time.Millisecond)
	}
	if counts, rtt := p.links[seat].counts(); counts {
		return Direct, shown(max(rtt, 1))
	}
	if n := p.session.node; n.Relayed(seat) || n.OverDays() {
		return Relayed, shown(n.RoundTrip(seat))
	}
	return Reconnecting, 0
}
