package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// mostBoxes is how many boxes the app may name in one wait, which makes its longest URL.
	mostBoxes = 64

	noBuffering = "Turn off buffering and caching for api/ in the proxy or the CDN. In nginx: proxy_buffering off; proxy_cache off;"
)

// pollRoute is one of the two ways to wait for a box's mail.
type pollRoute struct {
	name string
	// start is the route for a box, up to the seconds to wait.
	start func(box string) string
}

var pollRoutes = []pollRoute{
	{"api/mail/BOX", func(box string) string { return "mail/" + box + "?wait=" }},
	{"api/wait", func(box string) string {
		return "wait?boxes=" + strings.Repeat(box+".0-0,", mostBoxes-1) + box + "&wait="
	}},
}

// polled is the end of one long poll.
type polled struct {
	mail mailPage
	answer
	err error
}

func (e *exam) poll(ctx context.Context, route pollRoute, box string, wait time.Duration) polled {
	r := e.mailbox().request(fmt.Sprint(route.start(box), wait.Seconds()))
	r.extra = wait
	reply, got, err := ask[struct {
		mailPage
		Boxes []mailPage
	}](ctx, e.client, r)
	if len(reply.Boxes) > 0 {
		reply.mailPage = reply.Boxes[0]
	}
	if err == nil && reply.Cursor == "" {
		err = errNotTheMailbox
	}
	return polled{reply.mailPage, got, err}
}

func (e *exam) checkPolls(ctx context.Context) []finding {
	return slices.Concat(sideBySide(pollRoutes, func(route pollRoute) []finding { return e.checkRoute(ctx, route) })...)
}

func (e *exam) checkRoute(ctx context.Context, route pollRoute) []finding {
	if faults := e.checkFresh(ctx, route); faults != nil {
		return faults
	}
	held := make(chan []finding, 1)
	go func() { held <- e.checkHeld(ctx, route) }()
	delay, faults := e.checkWoken(ctx, route)
	// A reader that is not held is not woken either, which is no second fault.
	if notHeld := <-held; notHeld != nil {
		faults = notHeld
	}
	return orElse(faults, pass("%s is not cached, wakes its reader %d ms after a post, and holds one for %s.", route.name, delay.Milliseconds(), e.wait))
}

// checkFresh reads one URL before and after a post.
func (e *exam) checkFresh(ctx context.Context, route pollRoute) []finding {
	box, message := newBox(), randomBytes(32)
	before := e.poll(ctx, route, box, 0)
	if before.isFromOlderMailbox() {
		return []finding{warn("The mailbox has no %s, so a device with many games asks far more often.", route.name).fix(updateMailbox)}
	}
	if before.err != nil {
		return []finding{fail("%s cannot be read: %v.", route.name, before.err).fix(remedyFor(before.answer, passAllRoutes+" A URL can have 4 KiB."))}
	}
	if faults := e.postTo(ctx, box, message); faults != nil {
		return faults
	}
	switch after := e.poll(ctx, route, box, 0); {
	case after.err != nil:
		return []finding{fail("%s cannot be read again: %v.", route.name, after.err).fix(remedyFor(after.answer, passAllRoutes))}
	case !after.mail.has(message):
		return []finding{fail("%s repeats an old answer after a post, so something caches it.", route.name).fix(noBuffering)}
	}
	return nil
}

func (e *exam) postTo(ctx context.Context, box string, message []byte) []finding {
	if got, err := e.client.send(ctx, e.mailbox().post("mail/"+box, message)); err != nil {
		return []finding{fail("A message cannot be posted: %v.", err).fix(remedyFor(got, passAllRoutes))}
	}
	return nil
}

// checkWoken posts to a box on which a reader waits, and returns how long the reader took to get the message.
func (e *exam) checkWoken(ctx context.Context, route pollRoute) (time.Duration, []finding) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	box, message := newBox(), randomBytes(32)
	ended := make(chan polled, 1)
	go func() { ended <- e.poll(ctx, route, box, longestWait) }()
	time.Sleep(min(time.Second, e.wait/2)) // Nothing tells when the reader has begun to wait.
	posted := time.Now()
	if faults := e.postTo(ctx, box, message); faults != nil {
		return 0, faults
	}
	select {
	case <-time.After(e.wake):
		return 0, []finding{fail("A reader that waits on %s has no answer %s after a post, so every relayed move is late.", route.name, e.wake).
			fix(noBuffering + " With Redis, check that it allows SUBSCRIBE.")}
	case end := <-ended:
		if end.err == nil && !end.mail.has(message) {
			end.err = errors.New("the answer is empty")
		}
		if end.err != nil {
			return 0, []finding{fail("A reader that waits on %s does not get what is posted: %v.", route.name, end.err).fix(remedyFor(end.answer, noBuffering))}
		}
		return time.Since(posted), nil
	}
}

// checkHeld waits on a box that gets no mail.
func (e *exam) checkHeld(ctx context.Context, route pollRoute) []finding {
	began := time.Now()
	end := e.poll(ctx, route, newBox(), e.wait)
	switch took := time.Since(began); {
	case end.err != nil:
		return []finding{fail("A wait of %s on %s is cut after %.1fs: %v.", e.wait, route.name, took.Seconds(), end.err).
			fix(remedyFor(end.answer, "Let every proxy, balancer and function allow a request 30 s or more. In nginx: proxy_read_timeout 60s;"))}
	case took < e.wait*9/10:
		return []finding{fail("A wait of %s on %s ends after %.1fs with no mail.", e.wait, route.name, took.Seconds()).
			fix(passAllRoutes + " In nginx, a proxy_pass with variables needs $is_args$args.")}
	}
	return nil
}
