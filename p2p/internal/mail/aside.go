package mail

import (
	"context"
	"time"
)

// Aside makes single requests for a box that no game depends on. They never wait at the mailbox, and go after the posts of every game.
type Aside struct {
	Hub *Hub
	Box string

	need  Need
	retry backoff
}

// Post appends a frame, which the mailbox may refuse in favour of a game's.
func (a *Aside) Post(ctx context.Context, frame []byte, keep int, lasting bool) error {
	defer a.Hub.awaitGate(ctx, &a.need)()
	return a.Hub.client.PostWith(ctx, a.Box, frame, PostOptions{Keep: keep, Spare: true, Lasting: lasting})
}

// Read returns one page, and whether more may follow.
func (a *Aside) Read(ctx context.Context, after Cursor) (reading Reading, more bool, err error) {
	defer a.Hub.awaitGate(ctx, &a.need)()
	page, err := Client{URL: a.Hub.client.URL, spare: true}.Read(ctx, a.Box, after, 0)
	if err != nil {
		return Reading{}, false, err
	}
	lost := after != "" && page.Cursor.showsLossSince(after)
	return Reading{page.Frames, page.Cursor, lost, page.Cursor.skips(after, len(page.Frames))}, !page.isLast(), nil
}

// Pause returns how long to wait after a request with this outcome.
func (a *Aside) Pause(err error) time.Duration { return 4 * a.retry.next(err) }
