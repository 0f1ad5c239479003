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

// run is the peer's goroutine. Each turn is one step: read the clock, take one input, store, send, publish.
func (p *Peer) run() {
	defer p.stop()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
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
			if ticks++; ticks%4 == 0 {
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

// repeatLobby sends again what leads to this game, for a box or a link that may lack it: this
// device's lobby messages, or the wishes for the rematch.
func (p *Peer) repeatLobby() {
	s := p.session
	if s.node != nil && s.node.Record.Started() {
		return
	}
	if previous := s.previous(); previous != nil {
		p.sendBeforeMatch(wire.NewBox(previous.Secret), s.entries[0].Messages)
		return
	}
	var stored []wire.Message
	for _, entry := range s.entries {
		stored = append(stored, entry.Messages...)
	}
	p.sendBeforeMatch(s.lobbyBox, s.lobby.Own(stored))
}

func (p *Peer) sendBeforeMatch(box wire.Box, messages []wire.Message) {
	s := p.session
	switch {
	case len(messages) == 0:
	case s.identity.Serverless:
		p.codeLinks().send(box.Seal(messages))
	case s.node == nil:
		s.courier.Post(messages)
	default:
		ignore := mail.Handlers{Trouble: func(error) {}, Lost: func() {}}
		courier := mail.NewCourier(p.hub, box, "", ignore)
		courier.SetNeed(p.need())
		courier.Post(messages)
		go courier.Close(farewell)
	}
}

// farewell is how long a box that the game has left is still owed its last messages.
const farewell = time.Minute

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
	p.connect(s.matchBox, "")
	return nil
}

func (p *Peer) relayOnly() bool { return p.config.RelayOnly || !rtc.Available() }

func (p *Peer) openNode() error {
	n, err := node.Open(wire.Ed25519(), p.session.entries, p.clock.now, p.relayOnly())
	if err == nil {
		p.session.node = n
	}
	return err
}

// connect gives the session a courier for a box, in place of the one that it had.
func (p *Peer) connect(box wire.Box, cursor mail.Cursor) {
	s := p.session
	if s.courier != nil {
		s.courier.Poll(false)
		go s.courier.Close(farewell)
	}
	if s.identity.Serverless {
		return
	}
	var courier *mail.Courier
	ifCurrent := func(event func()) {
		p.post(func() {
			if p.session.courier == courier {
				event()
			}
		})
	}
	courier = mail.NewCourier(p.hub, box, cursor, mail.Handlers{
		Frames: func(frames [][]byte) {
			ifCurrent(func() { s.receive(node.Mailbox, frames) })
			p.awaitEvents() // These frames may end the need to poll, which saves the next request.
		},
		Trouble: func(err error) { ifCurrent(func() { p.mailboxTrouble(err) }) },
		Lost:    func() { ifCurrent(p.repost) },
	})
	s.courier, s.mailboxErr = courier, nil
	courier.SetNeed(p.need())
	courier.Poll(s.node == nil)
}

// awaitEvents returns once the events posted so far have had their steps.
func (p *Peer) awaitEvents() {
	reached := make(chan struct{})
	p.post(func() { close(reached) })
	select {
	case <-reached:
	case <-p.ctx.Done():
	}
}

// mailboxTrouble hears of each failure, and of the recovery, after which the box may be empty. Nothing is
// posted again after a refusal for the rate: those posts would use up the rate, and be refused in their turn.
func (p *Peer) mailboxTrouble(err error) {
	s := p.session
	s.mailboxErr = err
	if s.node != nil {
		s.node.Outage()
	}
	if err != nil {
		s.boxInDoubt = s.boxInDoubt || !errors.Is(err, mail.ErrBusy)
	} else if s.boxInDoubt {
		s.boxInDoubt = false
		p.repost()
	}
}

// repost sends again what a box that is new or empty needs.
func (p *Peer) repost() {
	p.repeatLobby()
	if n := p.session.node; n != nil {
		n.Repost()
	}
}

func (p *Peer) flushMatch() error {
	s := p.session
	p.tendLinks()
	if s.courier == nil && s.node.WantsDrain() {
		s.node.Drained()
	}
	out := s.node.Flush()
	if out.Entry != nil {
		if onlyHeard(*out.Entry, s.node.Seat) {
			p.publish() // The screen need not wait for the disk: others would send all of this again.
		}
		if err := p.save(s, *out.Entry); err != nil {
			// Nothing of this step was sent. Forget it, so that the seat holds only what is stored.
			s.failure = p.openNode()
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
		s.courier.Poll(s.node.Polling())
		p.drain()
	}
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

// drain posts the seat's messages and reads the mailbox to its end, if a claim or a vote waits for that.
func (p *Peer) drain() {
	s := p.session
	if s.draining || !s.node.WantsDrain() {
		return
	}
	s.draining = true
	courier, statement := s.courier, s.node.Statement()
	go func() {
		err := courier.Drain(statement)
		if err != nil {
			time.Sleep(time.Second)
		}
		p.post(func() {
			if s.draining = false; err == nil && p.session == s {
				s.node.Drained()
			}
		})
	}()
}
