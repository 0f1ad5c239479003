package p2p

import (
	"errors"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/rtc"
	"sealedmove/p2p/internal/wire"
)

// tick is how often time passes for the protocol when nothing else happens. A resting peer skips three in four.
const tick = 250 * time.Millisecond

// slowTick takes its place over days, where a device may hold dozens of games and none hangs on a second.
const slowTick = 4 * time.Second

// run is the peer's goroutine. Each turn is one step: read the clock, take one input, store, send, publish.
func (p *Peer) run() {
	defer p.stop()
	ticker, overDays := time.NewTicker(tick), p.session.overDays()
	defer ticker.Stop()
	if overDays {
		ticker.Reset(slowTick)
	}
	_ = p.step(func() {})
	for ticks := 0; !p.displaced && p.session.failure == nil; {
		select {
		case <-p.ctx.Done():
			return
		case c := <-p.commands:
			var refused error
			failed := p.step(func() { refused = c.run() })
			c.reply <- errors.Join(refused, failed)
		case event := <-p.events:
			_ = p.step(event)
		case f := <-p.frames:
			_ = p.step(func() { p.receiveFrame(f) })
		case <-p.wakes:
			_ = p.step(func() {})
		case <-ticker.C:
			if ticks++; ticks%4 == 0 || overDays {
				_ = p.step(func() { p.displaced = p.session.overtaken(p.ctx, p.config.Store) })
			} else if !p.resting() {
				_ = p.step(func() {})
			}
		}
	}
}

func (p *Peer) stop() {
	p.cancel()
	if courier := p.session.courier; courier != nil {
		courier.Close(lastWords)
	}
	p.closeLinks()
	if publisher := p.session.publisher; publisher != nil {
		publisher.close(lastWords)
	}
	close(p.changes)
	close(p.stopped)
}

// step returns an error if what the input led to could not be stored. The view shows it too.
func (p *Peer) step(input func()) error {
	defer p.publish()
	p.clock.read(p.session.node)
	if input(); p.displaced {
		return errDisplaced
	}
	var err error
	if p.session.node == nil {
		err = p.flushLobby()
	}
	if p.session.node != nil && err == nil {
		err = p.flushMatch()
	}
	p.displaced = errors.Is(err, errDisplaced)
	return err
}

func (p *Peer) save(s *session, entry journal.Entry) error {
	p.storageErr = s.save(p.ctx, p.config.Store, p.clock, entry)
	return p.storageErr
}

func (p *Peer) flushLobby() error {
	s := p.session
	if p.pair.tend() {
		p.repeatLobby()
	}
	s.lobby.React()
	s.unsaved = append(s.unsaved, s.lobby.Take()...)
	if !s.lobby.Involved() || len(s.unsaved) == 0 {
		return nil
	}
	entry := journal.Entry{Messages: s.unsaved, Seating: s.lobby.Seating()}
	if err := p.save(s, entry); err != nil {
		return err
	}
	if s.unsaved = nil; s.courier != nil {
		s.courier.SetNeed(p.need())
	}
	p.sendBeforeMatch(s.lobbyBox, s.lobby.Own(entry.Messages))
	if s.failure = s.lobby.Err(); entry.Seating != nil {
		s.failure = p.seat()
	}
	return nil
}

// seat moves the session from its lobby to its match.
func (p *Peer) seat() error {
	s := p.session
	if err := p.openNode(); err != nil {
		return err
	}
	if s.identity.Serverless && p.pair != (links{}) {
		p.links[1-s.node.Seat], p.pair = p.pair, links{}
	}
	s.matchBox = wire.NewBox(s.node.Secret())
	p.connect(s.matchBox, mail.Cursor(s.node.Cursor()))
	return nil
}

func (p *Peer) relayOnly() bool {
	return p.config.RelayOnly || !rtc.Available() || p.session.overDays() || p.session.terms().Strangers
}

func (p *Peer) openNode() error {
	n, err := node.Open(wire.Ed25519(), p.session.entries, p.clock.now, p.relayOnly())
	if err != nil {
		return err
	}
	if p.session.node = n; p.config.Identity != nil {
		n.Vouch(p.config.Identity.keys)
	}
	return nil
}

// readAgain goes back to the stored cursor after a step was forgotten, since over days nobody repeats what it had read.
func (p *Peer) readAgain() {
	s := p.session
	p.connect(s.matchBox, mail.Cursor(s.node.Cursor()))
	s.courier.Poll(false)
	p.readsFrom = p.clock.now.Add(slowTick)
}

func (p *Peer) flushMatch() error {
	s := p.session
	if !s.node.OverDays() {
		p.tendLinks()
	}
	if s.courier == nil && s.node.WantsDrain() {
		s.node.Drained()
	}
	out := s.node.Flush()
	if out.Entry != nil {
		if onlyHeard(*out.Entry, s.node.Seat) {
			p.publish() // The screen need not wait for the disk: others would send all of this again.
		} else {
			p.publishSeals(*out.Entry)
		}
		if err := p.save(s, *out.Entry); err != nil {
			// Nothing of this step was sent. Forget it, so that the seat holds only what is stored.
			if s.failure = p.openNode(); s.failure == nil && s.node.OverDays() {
				p.readAgain()
			}
			return err
		}
	}
	for seat, messages := range out.Send {
		p.links[seat].send(s.matchBox.Seal(messages))
	}
	if s.courier != nil {
		if s.courier.TakeDelivered() {
			s.node.Delivered()
		}
		s.courier.SetNeed(p.need())
		s.courier.Keep(out.Keep)
		s.courier.Post(out.Post)
		s.courier.Poll(s.node.Polling() && p.clock.now >= p.readsFrom)
		p.drain()
	}
	p.show(out.Show)
	for seat, signal := range out.Signals {
		if signal != nil {
			p.takeSignal(engine.Seat(seat), *signal)
		}
	}
	if s.node.CalledOff() {
		s.failure = ErrCancelled
	}
	return p.followRematch()
}

// onlyHeard reports whether an entry holds nothing that the seat itself did.
func onlyHeard(entry journal.Entry, seat engine.Seat) bool {
	return !entry.Resign && !slices.ContainsFunc(entry.Messages, func(m wire.Message) bool { return m.Seat == seat })
}

// publishSeals shows the others' seals in an entry that is not stored yet, and nothing that follows from them.
// The screen can then get ready for the reveal, which over a direct link is moments away.
func (p *Peer) publishSeals(entry journal.Entry) {
	view := p.View()
	for _, m := range entry.Messages {
		if view.Phase == Playing && m.Kind == wire.Commit && int(m.Round) == view.Round && m.Seat != view.Seat && view.Seats[m.Seat].Link == Direct {
			view.Seats = slices.Clone(view.Seats)
			view.Seats[m.Seat].Sealed = true
			p.setView(view)
		}
	}
}
