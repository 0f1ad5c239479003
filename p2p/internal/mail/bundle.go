package mail

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// A visit to many games over days owes a post to each. They go in one request.
const (
	// maxBundleBytes leaves room for base64 and names within the mailbox's 256 KiB.
	maxBundleBytes = 160 << 10
	// A bundle waits, in steps of gatherStep and for at most gatherLimit, for the games that are still reading.
	gatherStep, gatherLimit = 10 * time.Millisecond, time.Second
)

// bundle holds the lasting posts that wait.
type bundle struct {
	parcels  []*bundled
	bundling bool
}

type bundled struct {
	Box     string `json:"box"`
	Days    int    `json:"days"`
	Keep    int    `json:"keep"`
	Message []byte `json:"message"`
	outcome chan error
}

// postInBundle is Client.PostWith for a lasting box.
func (h *Hub) postInBundle(ctx context.Context, box string, frame []byte, options PostOptions) error {
	post := &bundled{box, lastingDays, cmp.Or(options.Keep, keepLasting), frame, make(chan error, 1)}
	h.mu.Lock()
	if h.parcels = append(h.parcels, post); !h.bundling {
		h.bundling = true
		go h.sendBundles()
	}
	h.mu.Unlock()
	select {
	case err := <-post.outcome:
		return err
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", ErrUnreachable, ctx.Err())
	}
}

func (h *Hub) sendBundles() {
	for {
		time.Sleep(gatherStep)
		for began := time.Now(); h.isReading() && time.Since(began) < gatherLimit; {
			time.Sleep(gatherStep)
		}
		posts := h.nextBundle()
		if len(posts) == 0 {
			return
		}
		for i, err := range h.client.postAll(posts) {
			posts[i].outcome <- err
		}
	}
}

// isReading reports whether a lasting courier may be about to post.
func (h *Hub) isReading() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.holds > 0 || slices.ContainsFunc(h.readers, func(r *reader) bool { return r.lasting && r.retry.delay == 0 && (r.unsure || !r.ready) })
}

func (h *Hub) nextBundle() (posts []*bundled) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for size := 0; len(h.parcels) > 0 && len(posts) < MaxBoxes && size < maxBundleBytes; h.parcels = h.parcels[1:] {
		posts, size = append(posts, h.parcels[0]), size+len(h.parcels[0].Message)
	}
	h.bundling = len(posts) > 0
	return posts
}

// postAll returns the outcome of each post. A mailbox of the first release takes them one by one.
func (c Client) postAll(posts []*bundled) []error {
	if len(posts) > 1 {
		outcomes, err := c.postTogether(posts)
		if refused, _ := errors.AsType[refusal](err); err == nil {
			return outcomes
		} else if !refused.unknownRequest() {
			return slices.Repeat([]error{err}, len(posts))
		}
	}
	outcomes := make([]error, len(posts))
	for i, post := range posts {
		outcomes[i] = c.PostWith(context.Background(), post.Box, post.Message, PostOptions{Keep: post.Keep, Lasting: true})
	}
	return outcomes
}

func (c Client) postTogether(posts []*bundled) ([]error, error) {
	request, _ := json.Marshal(map[string][]*bundled{"posts": posts}) // Strings, numbers and bytes cannot fail.
	body, err := c.call(context.Background(), "mail", request, 0)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Results []struct {
			Status     int    `json:"status"`
			Error      string `json:"error"`
			RetryAfter int    `json:"retryAfter"`
		} `json:"results"`
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Results) != len(posts) {
		return nil, errNotAMailbox
	}
	outcomes := make([]error, len(posts))
	for i, result := range reply.Results {
		if result.Status/100 != 2 {
			outcomes[i] = fmt.Errorf("%w: %w", ErrUnreachable, refusal{result.Status, result.Error, time.Duration(result.RetryAfter) * time.Second})
		}
	}
	return outcomes, nil
}
