package p2p

import (
	"errors"
	"time"

	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/wire"
)

// This file joins a peer to its boxes.

// connect gives the session a courier for a box, in place of the one that it had.
func (p *Peer) connect(box wire.Box, cursor mail.Cursor) {
	s := p.session
	if s.courier != nil {
		p.part(s.courier)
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
	handlers := mail.Handlers{
		Frames: func(frames [][]byte) {
			ifCurrent(func() { s.receive(node.Mailbox, frames) })
			p.awaitEvents() // These frames may end the need to poll, which saves the next request.
		},
		Trouble: func(err error) { ifCurrent(func() { p.mailboxTrouble(err) }) },
		Lost:    func() { ifCurrent(p.repost) },
	}
	if s.overDays() {
		handlers.Idle = func() { ifCurrent(func() {}) }
		handlers.Whole = func(reading mail.Reading) {
			ifCurrent(func() { p.read(reading) })
			p.awaitEvents() // What the step posts goes with the other games' posts.
		}
	}
	courier = p.newCourier(box, cursor, handlers)
	s.courier, s.mailboxErr = courier, nil
	courier.Poll(s.node == nil || s.overDays())
}

func (p *Peer) newCourier(box wire.Box, cursor mail.Cursor, handlers mail.Handlers) *mail.Courier {
	build := mail.NewCourier
	if p.session.overDays() {
		build = mail.NewLastingCourier
	}
	courier := build(p.hub, box, cursor, handlers)
	courier.SetNeed(p.need())
	return courier
}

// part lets a courier post what it still has, and end.
func (p *Peer) part(courier *mail.Courier) {
	courier.Poll(false)
	p.parting++
	go func() {
		courier.Close(farewell)
		p.post(func() { p.parting-- })
	}()
}

// read takes all that the box of a game over days held.
func (p *Peer) read(reading mail.Reading) {
	s := p.session
	if reading.Lost {
		p.repeatLobby()
	}
	if s.node == nil {
		s.lobbyRead = true
		s.receive(node.Mailbox, reading.Frames)
		return
	}
	s.node.Read(node.Reading{Messages: openAll(s.matchBox, reading.Frames), Cursor: string(reading.Cursor), Lost: reading.Lost, Trimmed: reading.Trimmed})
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
	if n := p.session.node; n != nil && !n.OverDays() {
		n.Repost()
	}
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
	p.sendBeforeMatch(s.lobbyBox, s.lobby.Own(s.lobbyMessages()))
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
		courier := p.newCourier(box, "", mail.Handlers{Trouble: func(error) {}, Lost: func() {}})
		courier.Post(messages)
		p.part(courier)
	}
}

// farewell is how long a box that the game has left is still owed its last messages.
const farewell = time.Minute

// drain posts the seat's messages and reads the mailbox to its end, if a claim or a vote waits for that.
func (p *Peer) drain() {
	s := p.session
	if s.draining || !s.node.WantsDrain() || s.node.OverDays() {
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
