// Package mail talks to the mailbox: single requests, a Courier that keeps one box's posts and
// polls going through failures, and a Hub through which couriers share their requests. In the
// browser it uses fetch, since net/http's client would add over a megabyte to the WASM.
package mail

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	// ErrUnreachable is in every error of a request.
	ErrUnreachable = errors.New("the mailbox cannot be reached")
	// ErrNoMailbox is in it too if what answers is something else, such as a static host.
	ErrNoMailbox = errors.New("something else answers at its address")
	// ErrRefused is in it too if the mailbox itself says no, as it does at its limits.
	ErrRefused = errors.New("the mailbox refuses the request")
	// ErrBusy is in it too if the reason is the address's rate. Such a mailbox has lost nothing.
	ErrBusy = errors.New("the mailbox is asked too often")
)

const (
	// requestLimit is what a request may take, apart from the time that it asks to wait.
	requestLimit = 10 * time.Second
	longestWait  = 25 * time.Second
	// MaxBoxes is how many boxes the mailbox reads in one request.
	MaxBoxes = 64
	// maxReply has room for a full page of each.
	maxReply = 2 << 20
)

// Client is the address of a mailbox's routes, such as https://example.org/api/.
type Client struct {
	URL string
	// spare has reads refused before others when the address nears its rate.
	spare bool
}

// waitQuery starts the query of a read.
func (c Client) waitQuery(wait time.Duration) string {
	query := "?wait=" + strconv.Itoa(int(wait.Seconds())) + "&end"
	if c.spare {
		query += "&spare"
	}
	return query
}

// Cursor is a point in a box. The zero Cursor is its start.
type Cursor string

// showsLossSince reports whether the box has vanished or been made anew since an earlier cursor. The part
// before the dash names one life of a box, and is 0 while there is none.
func (c Cursor) showsLossSince(earlier Cursor) bool {
	const noBox = "0"
	life, _, _ := strings.Cut(string(c), "-")
	earlierLife, _, _ := strings.Cut(string(earlier), "-")
	if earlier == "" {
		return life == noBox
	}
	return life != earlierLife && earlierLife != noBox
}

// skips reports whether more messages lie between an earlier cursor and this one than a page has. The part
// after the dash counts all that were posted in the box's life, dropped ones too.
func (c Cursor) skips(earlier Cursor, frames int) bool {
	life, count, _ := strings.Cut(string(c), "-")
	earlierLife, earlierCount, _ := strings.Cut(string(earlier), "-")
	to, _ := strconv.Atoi(count)
	if from, _ := strconv.Atoi(earlierCount); life == earlierLife {
		to -= from
	}
	return to > frames
}

// Place is a box, and how far it has been read.
type Place struct {
	Box   string
	After Cursor
}

// Page is a part of a box.
type Page struct {
	Frames [][]byte `json:"messages"`
	Cursor Cursor   `json:"cursor"`
	// End may be missing even from the last page.
	End bool `json:"end"`
}

func (p Page) isLast() bool { return p.End || len(p.Frames) == 0 }

// ICEServer is a STUN or TURN server.
type ICEServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username"`
	Credential string   `json:"credential"`
}

type response struct {
	status     int
	retryAfter string
	body       []byte
}

// refusal is an answer other than success.
type refusal struct {
	status int
	cause  string
	wait   time.Duration
}

func (r refusal) Error() string {
	if r.cause == "" {
		return "it answers with status " + strconv.Itoa(r.status)
	}
	return r.cause
}

const statusNotFound, statusWrongMethod, statusBoxFull, statusTooLarge, statusTooMany, statusNotImplemented = 404, 405, 409, 413, 429, 501

// Is tells a mailbox, which gives a cause, from a static host, which knows neither the route nor the method.
func (r refusal) Is(target error) bool {
	return target == ErrBusy && r.status == statusTooMany || target == ErrRefused && r.cause != "" ||
		target == ErrNoMailbox && r.cause == "" && r.unknownRequest()
}

func (r refusal) unknownRequest() bool {
	return slices.Contains([]int{statusNotFound, statusWrongMethod, statusNotImplemented}, r.status)
}

// final reports whether sending the same again cannot help.
func (r refusal) final() bool { return r.status == statusBoxFull || r.status == statusTooLarge }

var errNotAMailbox = fmt.Errorf("%w: %w", ErrUnreachable, ErrNoMailbox)

func (c Client) call(ctx context.Context, route string, body []byte, wait time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit+wait)
	defer cancel()
	r, err := send(ctx, strings.TrimSuffix(c.URL, "/")+"/"+route, body)
	if err == nil && r.status/100 != 2 {
		var reply struct {
			Error string `json:"error"`
		}
		_ = json.Unmarshal(r.body, &reply) // A proxy's error page has no cause to give.
		seconds, _ := strconv.Atoi(r.retryAfter)
		err = refusal{r.status, reply.Error, time.Duration(seconds) * time.Second}
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	return r.body, nil
}

func get[Reply any](ctx context.Context, c Client, route string, wait time.Duration) (reply Reply, err error) {
	body, err := c.call(ctx, route, nil, wait)
	if err == nil && json.Unmarshal(body, &reply) != nil {
		err = errNotAMailbox
	}
	return reply, err
}

// Post appends a frame to a box.
func (c Client) Post(ctx context.Context, box string, frame []byte) error {
	return c.PostWith(ctx, box, frame, PostOptions{})
}

// PostOptions are ignored by a mailbox of the first release.
type PostOptions struct {
	// Keep, if above zero, has the box drop its oldest messages beyond that many bytes.
	Keep int
	// Spare has the post refused before others when the address nears a limit.
	Spare bool
	// Lasting asks the box to last for lastingDays.
	Lasting bool
}

const (
	// lastingDays is the longest life that a box can ask for.
	lastingDays = 30
	// keepLasting is the most that a lasting box keeps, since whoever prolongs a box pays for all of it. It holds 60 rounds of two seats.
	keepLasting = 96_000
)

// PostWith is Post with options.
func (c Client) PostWith(ctx context.Context, box string, frame []byte, options PostOptions) error {
	if options.Lasting {
		options.Keep = cmp.Or(options.Keep, keepLasting)
	}
	route := "mail/" + box
	if options != (PostOptions{}) {
		route += "?keep=" + strconv.Itoa(options.Keep)
	}
	if options.Spare {
		route += "&spare"
	}
	if options.Lasting {
		route += "&days=" + strconv.Itoa(lastingDays)
	}
	reply, err := c.call(ctx, route, frame, 0)
	if len(reply) > 0 {
		return errNotAMailbox // A mailbox answers with no body, and a static host with its fallback page.
	}
	return err
}

// Read returns the frames after a cursor, and waits up to wait for the first.
func (c Client) Read(ctx context.Context, box string, after Cursor, wait time.Duration) (Page, error) {
	route := "mail/" + box + c.waitQuery(wait)
	if after != "" {
		route += "&after=" + url.QueryEscape(string(after))
	}
	page, err := get[Page](ctx, c, route, wait)
	if err == nil && page.Cursor == "" {
		err = errNotAMailbox
	}
	return page, err
}

// ReadMany returns a page for each place, and waits up to wait for the first frame in any.
// A mailbox of the first release can do that for one place only, and answers 404 for more.
func (c Client) ReadMany(ctx context.Context, places []Place, wait time.Duration) ([]Page, error) {
	if len(places) == 1 {
		page, err := c.Read(ctx, places[0].Box, places[0].After, wait)
		return []Page{page}, err
	}
	entries := make([]string, len(places))
	for i, place := range places {
		entries[i] = place.Box + "." + url.QueryEscape(string(place.After))
	}
	reply, err := get[struct {
		Pages []Page `json:"boxes"`
	}](ctx, c, "wait"+c.waitQuery(wait)+"&boxes="+strings.Join(entries, ","), wait)
	if err == nil && (len(reply.Pages) != len(places) || slices.ContainsFunc(reply.Pages, func(p Page) bool { return p.Cursor == "" })) {
		err = errNotAMailbox
	}
	return reply.Pages, err
}

// ICE returns the servers that the mailbox's operator has set up.
func (c Client) ICE(ctx context.Context) ([]ICEServer, error) {
	reply, err := get[struct {
		Servers []ICEServer `json:"iceServers"`
	}](ctx, c, "ice", 0)
	return reply.Servers, err
}
