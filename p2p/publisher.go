package p2p

import (
	"context"
	"sync"
	"time"

	"sealedmove/p2p/internal/broadcast"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// A seat does not wait on the watch box, where any watcher could keep it busy. It looks now and then for what is missing.
const (
	// auditInPlay and auditAtRest are the times between two looks. One more comes auditAtEnd after the game's last message.
	auditInPlay, auditAtRest, auditAtEnd = 15 * time.Second, 5 * time.Minute, 2 * time.Second
	// The whole box is read, and filled again, wholeBurst times at once and then once in wholeEvery. That bounds what a vandal costs a player.
	wholeBurst, wholeEvery = 6, 5 * time.Minute
)

// publisher keeps a game's watch box filled. It has a goroutine of its own, so that the game never waits for it.
type publisher struct {
	box     wire.Box
	signer  wire.Signer
	lasting bool
	wake    chan struct{}
	// closing asks the goroutine to end once nothing is due, and cancel ends it at once.
	closing, stopped chan struct{}
	cancel           context.CancelFunc

	mu     sync.Mutex
	sender *broadcast.Sender
	// clocks have no seats in a game without a clock.
	clocks broadcast.Clocks
	// audited is when the last look ended, and auditAfter how long after it the next is due.
	audited    time.Time
	auditAfter time.Duration

	// The rest belongs to the goroutine.
	mail    mail.Aside
	cursor  mail.Cursor
	inDoubt bool
	// told are the clocks that the box has from this seat.
	told broadcast.Clocks
	// wholeAt is when the whole box may be read again.
	wholeAt time.Time
}

func (p *Peer) newPublisher(key broadcast.Key) *publisher {
	n, box := p.session.node, key.Box()
	b := &publisher{box: box, signer: n.Signer(), lasting: n.OverDays(), sender: broadcast.NewSender(n.Record.Setup), inDoubt: true,
		mail: mail.Aside{Hub: p.hub, Box: box.Name}, wake: make(chan struct{}, 1), closing: make(chan struct{}), stopped: make(chan struct{})}
	var ctx context.Context
	ctx, b.cancel = context.WithCancel(context.Background())
	go b.run(ctx)
	return b
}

// hold takes what a step has brought.
func (b *publisher) hold(items []broadcast.Item, clocks broadcast.Clocks, auditAfter time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sender.Hold(items...)
	changed := len(items) > 0 || auditAfter != b.auditAfter
	if b.clocks, b.auditAfter = clocks, auditAfter; changed {
		select {
		case b.wake <- struct{}{}:
		default:
		}
	}
}

// close gives what is due up to patience to go out.
func (b *publisher) close(patience time.Duration) {
	close(b.closing)
	select {
	case <-b.stopped:
	case <-time.After(patience):
	}
	b.cancel()
}

func (b *publisher) run(ctx context.Context) {
	defer close(b.stopped)
	wake, closing := b.wake, b.closing
	for next := (<-chan time.Time)(nil); ; {
		select {
		case <-ctx.Done():
			return
		case <-closing:
			closing = nil
		case <-wake:
		case <-next:
		}
		err := b.work(ctx)
		switch pause := b.mail.Pause(err); {
		case err != nil:
			wake, next = nil, time.After(pause)
		case closing == nil:
			return
		default:
			wake, next = b.wake, time.After(b.untilAudit())
		}
	}
}

func (b *publisher) untilAudit() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Until(b.audited.Add(b.auditAfter))
}

func (b *publisher) work(ctx context.Context) error {
	if b.untilAudit() <= 0 {
		if err := b.audit(ctx); err != nil {
			return err
		}
	}
	b.mu.Lock()
	due, clocks, keep := b.sender.Due(), b.clocks, b.sender.Keep()
	b.mu.Unlock()
	if len(due) == 0 {
		return nil
	}
	messages, tells := due, clocks.Outdate(b.told)
	if tells {
		messages = append(messages, clocks.Sign(b.signer, time.Now()))
	}
	for _, frame := range b.box.Seal(messages) {
		if err := b.mail.Post(ctx, frame, keep, b.lasting); err != nil {
			return err
		}
	}
	if tells {
		b.told = clocks
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sender.Posted(due)
	return nil
}

// audit reads what is new in the box, or all of it if it is in doubt, and makes due what it lacks.
func (b *publisher) audit(ctx context.Context) error {
	if !b.inDoubt {
		reading, err := b.read(ctx, b.cursor)
		if err != nil {
			return err
		}
		if b.inDoubt = reading.Lost || reading.Trimmed; !b.inDoubt {
			b.settle(reading, false)
		}
	}
	if now := time.Now(); b.inDoubt && !now.Before(b.wholeAt) {
		reading, err := b.read(ctx, "")
		if err != nil {
			return err
		}
		b.settle(reading, true)
		b.wholeAt = now.Add(max(b.wholeAt.Sub(now), -(wholeBurst-1)*wholeEvery) + wholeEvery)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.audited = time.Now()
	return nil
}

// read stops at what the box is asked to keep, and then says Trimmed, since the next post will drop some of it.
func (b *publisher) read(ctx context.Context, after mail.Cursor) (mail.Reading, error) {
	b.mu.Lock()
	room := b.sender.Keep()
	b.mu.Unlock()
	for all := (mail.Reading{Cursor: after}); ; {
		page, more, err := b.mail.Read(ctx, all.Cursor)
		for _, frame := range page.Frames {
			room -= len(frame) + frameWeight
		}
		all = mail.Reading{Frames: append(all.Frames, page.Frames...), Cursor: page.Cursor, Lost: all.Lost || page.Lost, Trimmed: all.Trimmed || page.Trimmed}
		if room < 0 {
			return mail.Reading{Cursor: all.Cursor, Trimmed: true}, err
		}
		if !more {
			return all, err
		}
	}
}

// frameWeight is what the mailbox counts for a frame besides its length.
const frameWeight = 64

func (b *publisher) settle(reading mail.Reading, whole bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if whole {
		b.sender.StartOver()
		b.told = broadcast.Clocks{}
	}
	for _, frame := range reading.Frames {
		messages, _ := b.box.Open(frame) // One that does not open brings nothing new, which is all that matters.
		b.sender.Read(messages)
	}
	b.cursor, b.inDoubt = reading.Cursor, b.sender.Settle()
}
