package mail

import (
	"context"
	"sync"
	"time"

	"sealedmove/p2p/internal/wire"
)

// Handlers hear from a Courier's goroutines.
type Handlers struct {
	Frames func(frames [][]byte)
	// Trouble is called for each failure, and with nil once posts and reads both work again.
	Trouble func(err error)
	// Lost is called when the box no longer holds what was posted to it.
	Lost func()
	// Whole, if set, takes the place of Frames and Lost, and gets nothing until the box has been read to its end.
	// Its first call comes even if the box is empty.
	Whole func(Reading)
	// Idle, if set, is called when the last queued message has been posted.
	Idle func()
}

// Reading is all that a box held after a cursor.
type Reading struct {
	Frames [][]byte
	Cursor Cursor
	// Lost means that the box has vanished since that cursor, and Trimmed that it has dropped messages after it.
	Lost, Trimmed bool
}

// maxReading is twice a full box. A reading that never ends is passed on in parts of that size.
const maxReading = 16 << 20

// Courier posts to one box and polls it, and retries with back-off.
type Courier struct {
	hub *Hub
	box wire.Box
	on  Handlers
	// lasting is for a box that serves over days.
	lasting bool
	ctx     context.Context
	cancel  context.CancelFunc
	// need is guarded by the hub's lock.
	need Need

	mu      sync.Mutex
	queue   []wire.Message
	posting chan struct{} // closed when the queue has been worked off; nil while idle
	// essentialQueued has a value if an essential message may have come during the posting.
	essentialQueued chan struct{}
	// keep is what the next post asks the box to keep, and kept what the last one did.
	keep, kept int
	delivered  bool
	cursor     Cursor
	// reader and stopPolling are nil while the courier does not poll.
	reader      *reader
	stopPolling context.CancelFunc
	// reads grows whenever polling starts or brings something, so it stands still while a poll hangs.
	reads            uint64
	postErr, readErr error
}

// NewCourier returns an idle courier that will read on from cursor.
func NewCourier(hub *Hub, box wire.Box, cursor Cursor, on Handlers) *Courier {
	ctx, cancel := context.WithCancel(context.Background())
	return &Courier{hub: hub, box: box, cursor: cursor, on: on, ctx: ctx, cancel: cancel, essentialQueued: make(chan struct{}, 1)}
}

// NewLastingCourier is NewCourier for a box that serves over days. The box is asked to last, and its
// posts and reads wait a moment for those of the hub's other lasting couriers.
func NewLastingCourier(hub *Hub, box wire.Box, cursor Cursor, on Handlers) *Courier {
	c := NewCourier(hub, box, cursor, on)
	c.lasting = true
	return c
}

// SetNeed says how the courier's box ranks among the others of its hub.
func (c *Courier) SetNeed(need Need) { c.hub.setNeed(&c.need, need) }

// echoLimit is how long a poll may take to bring back the courier's own post. One that takes
// longer hangs on a connection that a change of network has killed without an error.
const echoLimit = 3 * time.Second

// abandon polls afresh if the given read is still waiting.
func (c *Courier) abandon(read uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reader != nil && c.reads == read {
		c.hub.abandon(c.reader)
	}
}

// Poll starts or stops waiting for frames.
func (c *Courier) Poll(on bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case on && c.reader == nil && c.ctx.Err() == nil:
		var ctx context.Context
		ctx, c.stopPolling = context.WithCancel(c.ctx)
		c.reader = c.hub.join(&reader{place: Place{c.box.Name, c.cursor}, need: &c.need, lasting: c.lasting, thorough: c.on.Whole != nil})
		c.reads++
		go c.poll(ctx, c.reader)
	case !on && c.reader != nil:
		c.stopPolling()
		c.hub.leave(c.reader)
		c.reader, c.stopPolling, c.readErr = nil, nil, nil
	}
}

// poll runs the handlers on a goroutine of the courier's own, so that a slow one holds up no other courier.
func (c *Courier) poll(ctx context.Context, r *reader) {
	var reading Reading
	for size := 0; ; {
		o, polling := c.hub.next(ctx, r)
		if !polling {
			return
		}
		if o.err == nil && c.on.Whole == nil {
			c.takePage(o.page)
		} else if o.err == nil {
			if size += c.gather(&reading, o.page); o.page.isLast() || size > maxReading {
				c.on.Whole(reading)
				reading, size = Reading{}, 0
			}
		}
		c.report(ctx, &c.readErr, o.err)
	}
}

// gather adds a page to a reading, and returns its size.
func (c *Courier) gather(reading *Reading, page Page) (size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	reading.Lost = reading.Lost || c.cursor != "" && page.Cursor.showsLossSince(c.cursor)
	reading.Trimmed = reading.Trimmed || page.Cursor.skips(c.cursor, len(page.Frames))
	reading.Frames, reading.Cursor, c.cursor = append(reading.Frames, page.Frames...), page.Cursor, page.Cursor
	for _, frame := range page.Frames {
		size += len(frame)
		c.reads++
	}
	return size
}

func (c *Courier) takePage(page Page) {
	c.mu.Lock()
	lost := page.Cursor.showsLossSince(c.cursor)
	if c.cursor = page.Cursor; len(page.Frames) > 0 {
		c.reads++
	}
	c.mu.Unlock()
	if len(page.Frames) > 0 {
		c.on.Frames(page.Frames)
	}
	if lost {
		c.on.Lost()
	}
}

// Drain posts messages and then reads the box to its end. It blocks, and tries once.
func (c *Courier) Drain(messages []wire.Message) error {
	const maxPages = 256 // More than a full box.
	c.mu.Lock()
	options, cursor := PostOptions{Keep: c.keep}, c.cursor
	c.mu.Unlock()
	// It reads first too, since the post may trim away what has not been read.
	readToEnd := func() error {
		for range maxPages {
			page, err := c.hub.client.Read(c.ctx, c.box.Name, cursor, 0)
			if err != nil || len(page.Frames) == 0 {
				return err
			}
			cursor = page.Cursor
			c.on.Frames(page.Frames)
		}
		return nil
	}
	err := readToEnd()
	if err == nil {
		err = c.post(messages, options)
	}
	if err == nil {
		err = readToEnd()
	}
	c.report(c.ctx, &c.postErr, err)
	return err
}

// report notes how a post or a read went. The trouble lasts until both work, so that reads do not hide posts that fail.
func (c *Courier) report(ctx context.Context, last *error, err error) {
	if ctx.Err() != nil {
		return
	}
	c.mu.Lock()
	wasFailing := *last != nil
	*last = err
	recovered := wasFailing && c.postErr == nil && c.readErr == nil
	c.mu.Unlock()
	if err != nil || recovered {
		c.on.Trouble(err)
	}
}

// Close stops polling, gives the queued posts up to patience to go out, and ends all work.
func (c *Courier) Close(patience time.Duration) {
	c.Poll(false)
	c.mu.Lock()
	posting := c.posting
	c.mu.Unlock()
	if posting != nil {
		select {
		case <-posting:
		case <-time.After(patience):
		}
	}
	c.cancel()
}
