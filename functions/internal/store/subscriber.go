package store

import (
	"context"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// subscriber serves all of an instance's waiting readers over one Redis connection. It subscribes
// only to the boxes that they wait on, so an instance's traffic does not grow with the others'.
//
// Redis's confirmation of a subscription wakes the box's readers just as an append does. That
// covers an append between a reader's last read and the subscription, and also all that was missed
// during a lost connection, since go-redis subscribes again when it reconnects.
type subscriber struct {
	pubsub  *redis.PubSub
	start   sync.Once
	running sync.WaitGroup
	ctx     context.Context
	cancel  context.CancelFunc
	// changed wakes the one goroutine that sends (un)subscriptions, which keeps them in order.
	changed chan struct{}

	mu       sync.Mutex
	watchers watchers
	dirty    map[Box]struct{}
}

func newSubscriber(client *redis.Client) *subscriber {
	ctx, cancel := context.WithCancel(context.Background())
	return &subscriber{
		pubsub:   client.Subscribe(ctx),
		ctx:      ctx,
		cancel:   cancel,
		changed:  make(chan struct{}, 1),
		watchers: watchers{},
		dirty:    map[Box]struct{}{},
	}
}

func (s *subscriber) watch(boxes []Box) (*Watcher, func()) {
	s.start.Do(func() {
		s.running.Go(s.send)
		s.running.Go(s.receive)
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	watcher := newWatcher()
	for _, box := range boxes {
		if s.watchers.add(box, watcher); len(s.watchers[box]) == 1 {
			s.markDirty(box)
		} else {
			// The subscription either stands already, or its confirmation will stir the box again.
			watcher.stir(box)
		}
	}
	return watcher, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, box := range boxes {
			if s.watchers.remove(box, watcher); len(s.watchers[box]) == 0 {
				s.markDirty(box)
			}
		}
	}
}

func (s *subscriber) markDirty(box Box) {
	s.dirty[box] = struct{}{}
	signal(s.changed)
}

func (s *subscriber) send() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.changed:
		}
		wanted, unwanted := s.takeDirty()
		// go-redis records both changes even if sending fails, and applies them on reconnecting.
		if len(wanted) > 0 && s.pubsub.Subscribe(s.ctx, wanted...) != nil {
			// The failure may itself have reconnected, just before these were recorded.
			_ = s.pubsub.Subscribe(s.ctx, wanted...)
		}
		if len(unwanted) > 0 {
			_ = s.pubsub.Unsubscribe(s.ctx, unwanted...)
		}
	}
}

func (s *subscriber) takeDirty() (wanted, unwanted []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for box := range s.dirty {
		if len(s.watchers[box]) > 0 {
			wanted = append(wanted, boxKey(box))
		} else {
			unwanted = append(unwanted, boxKey(box))
		}
	}
	s.dirty = map[Box]struct{}{}
	return wanted, unwanted
}

func (s *subscriber) receive() {
	for event := range s.pubsub.ChannelWithSubscriptions() {
		switch event := event.(type) {
		case *redis.Message:
			s.wake(event.Channel)
		case *redis.Subscription:
			if event.Kind == "subscribe" {
				s.wake(event.Channel)
			}
		}
	}
}

func (s *subscriber) wake(channel string) {
	if box, ok := decodeBox(strings.TrimPrefix(channel, boxPrefix)); ok {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.watchers.wake(box)
	}
}

func (s *subscriber) close() error {
	s.start.Do(func() {}) // a late watch must start nothing
	s.cancel()
	err := s.pubsub.Close()
	s.running.Wait()
	return err
}
