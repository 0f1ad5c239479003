package mail

import (
	"errors"
	"slices"
	"time"

	"sealedmove/p2p/internal/wire"
)

const (
	// maxQueue bounds the messages that wait while the mailbox is away. The oldest go first; heartbeats bring back what matters.
	maxQueue = 512
	// keepWhenFull is what a box that is found full is cut down to, if nothing else was asked for.
	keepWhenFull = 32 << 10
)

// Keep says how many bytes of its newest messages the box needs to keep. It goes with the next posts.
func (c *Courier) Keep(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keep = bytes
}

// Post queues messages. Those that wait together share a request.
func (c *Courier) Post(messages []wire.Message) {
	if len(messages) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queue = merge(c.queue, messages)
	if c.posting == nil {
		c.posting = make(chan struct{})
		go c.workOff()
	} else if slices.ContainsFunc(messages, essential) {
		select {
		case c.essentialQueued <- struct{}{}:
		default:
		}
	}
}

// Busy reports whether any message waits to be posted.
func (c *Courier) Busy() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.posting != nil
}

// essential is false for the messages that a game can best do without: heartbeats, and offers of a direct link.
func essential(m wire.Message) bool { return m.Kind != wire.Beat && m.Kind != wire.Signal }

// merge joins two queues without repeats, and keeps only the newest heartbeat.
func merge(older, newer []wire.Message) []wire.Message {
	var merged []wire.Message
	seen := map[wire.Signature]bool{}
	beats := 0
	for _, m := range slices.Backward(slices.Concat(older, newer)) {
		if m.Kind == wire.Beat {
			beats++
		}
		if !seen[m.Signature] && (m.Kind != wire.Beat || beats == 1) && len(merged) < maxQueue {
			merged, seen[m.Signature] = append(merged, m), true
		}
	}
	slices.Reverse(merged)
	return merged
}

// batch is the messages of one try.
type batch struct {
	messages []wire.Message
	options  PostOptions
	// partial means that other messages were held back, and read is the poll that should bring these back.
	partial bool
	read    uint64
}

// keepsPosting ends the posting if nothing is queued, or the courier is closed.
func (c *Courier) keepsPosting() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) > 0 && c.ctx.Err() == nil {
		return true
	}
	close(c.posting)
	c.posting, c.queue = nil, nil
	return false
}

// nextBatch takes messages off the queue. While posts fail, the essential ones go first and by themselves.
func (c *Courier) nextBatch() batch {
	c.mu.Lock()
	defer c.mu.Unlock()
	b := batch{messages: c.queue, options: PostOptions{Keep: c.keep, Lasting: c.lasting}, read: c.reads}
	c.queue = nil
	if !slices.ContainsFunc(b.messages, essential) {
		b.options.Spare = c.keep >= c.kept // A post that shrinks the box pays for itself.
	} else if c.postErr != nil {
		c.queue = slices.DeleteFunc(slices.Clone(b.messages), essential)
		b.messages = slices.DeleteFunc(b.messages, func(m wire.Message) bool { return !essential(m) })
		b.partial = len(c.queue) > 0
	}
	return b
}

func (c *Courier) workOff() {
	for retry := (backoff{}); c.keepsPosting(); {
		// The batch is made only now, so that it takes in what came during the wait.
		posted := func() {}
		if !c.lasting {
			posted = c.hub.awaitGate(c.ctx, &c.need)
		}
		b := c.nextBatch()
		err := c.post(b.messages, b.options)
		posted()
		refused, _ := errors.AsType[refusal](err)
		switch {
		case err == nil:
			time.AfterFunc(echoLimit, func() { c.abandon(b.read) })
		case refused.status == statusBoxFull && b.options.Keep == 0:
			c.Keep(keepWhenFull)
			c.requeue(b)
			c.on.Lost()
			continue
		case !refused.final():
			c.requeue(b)
		}
		if err != nil || !b.partial {
			c.report(c.ctx, &c.postErr, err)
		}
		if pause := retry.next(err); pause > 0 {
			c.pauseAfter(b, pause)
		}
	}
	if c.on.Idle != nil && c.ctx.Err() == nil {
		c.on.Idle()
	}
}

func (c *Courier) pauseAfter(failed batch, pause time.Duration) {
	var interrupt <-chan struct{}
	if failed.options.Spare {
		interrupt = c.essentialQueued // A move does not wait out the refusal of a heartbeat.
	}
	select {
	case <-interrupt:
	case <-c.ctx.Done():
	case <-time.After(pause):
	}
}

func (c *Courier) requeue(b batch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queue = merge(b.messages, c.queue)
}

func (c *Courier) post(messages []wire.Message, options PostOptions) error {
	send := c.hub.client.PostWith
	if c.lasting {
		send = c.hub.postInBundle
	}
	for _, frame := range c.box.Seal(messages) {
		if err := send(c.ctx, c.box.Name, frame, options); err != nil {
			return err
		}
	}
	c.mu.Lock()
	c.kept, c.delivered = options.Keep, true
	c.mu.Unlock()
	return nil
}

// TakeDelivered reports whether the mailbox has taken a post since the last call.
func (c *Courier) TakeDelivered() (delivered bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delivered, c.delivered = c.delivered, false
	return delivered
}
