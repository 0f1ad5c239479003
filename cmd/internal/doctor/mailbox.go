package doctor

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
)

const (
	largestMessage = 16 << 10
	mostWarnings   = 10

	passAllRoutes = "Let the proxy pass every request under api/ to the mailbox's /api/, with its method, query and body unchanged."
	updateMailbox = "Update the mailbox."
)

var errNotTheMailbox = errors.New("the answer is not a mailbox's")

// mailbox is what the first requests to it have shown.
type mailbox struct {
	// url ends in a slash. It is nil if no page names it.
	url *url.URL
	// origin is that of the page that calls it.
	origin string
	// health and err came of the first request.
	health answer
	err    error
	// works says that it gave back what was posted.
	works    bool
	findings []finding
}

// mailPage is a box's part of an answer.
type mailPage struct {
	Messages [][]byte
	Cursor   string
}

func (p mailPage) has(message []byte) bool {
	return slices.ContainsFunc(p.Messages, func(held []byte) bool { return bytes.Equal(held, message) })
}

func randomBytes(count int) []byte {
	made := make([]byte, count)
	_, _ = rand.Read(made) // It never fails.
	return made
}

func newBox() string { return hex.EncodeToString(randomBytes(16)) }

// request takes a route of this package's own making, with its query.
func (m mailbox) request(route string) request {
	address, _ := m.url.Parse(route)
	return request{url: address, header: http.Header{"Origin": {m.origin}}}
}

func (m mailbox) post(route string, body []byte) request {
	post := m.request(route)
	post.method, post.body = http.MethodPost, body
	post.header.Set("Content-Type", "application/octet-stream")
	return post
}

// ask sends a request to the mailbox and reads its JSON.
func ask[Reply any](ctx context.Context, through client, r request) (Reply, answer, error) {
	var reply Reply
	got, err := through.send(ctx, r)
	if err == nil && json.Unmarshal(got.body, &reply) != nil {
		err = errNotTheMailbox
	}
	return reply, got, err
}

// findMailbox asks for the mailbox's health, and has it carry a message.
func (e *exam) findMailbox(ctx context.Context) mailbox {
	home, err := e.page()
	if err != nil {
		return mailbox{findings: []finding{skip("This needs the page, which names the mailbox.")}}
	}
	m := mailbox{url: e.target, origin: "https://site.invalid"}
	if home != nil {
		m.url, m.origin = home.mailbox, originOf(home.url)
	}
	var health struct {
		Status   string
		Warnings []string
	}
	if m.health, m.err = e.client.send(ctx, m.request("health")); m.err == nil && (json.Unmarshal(m.health.body, &health) != nil || health.Status != "ok") {
		m.err = errNotTheMailbox
	}
	switch {
	case isTLSFault(m.err):
		m.findings = []finding{skip("This needs HTTPS that works.")}
	case m.err != nil:
		m.findings = []finding{fail("No mailbox works at %s, so players can connect only by codes: %v.", m.url, m.err).fix(remedyFor(m.health,
			"Check that the mailbox runs there, and that a proxy passes api/ on to its /api/. For a mailbox elsewhere, build the site with 'make site MAILBOX=URL'."))}
	default:
		m.findings = e.carryMessage(ctx, m)
		m.works = len(m.findings) == 0
	}
	for _, warning := range health.Warnings[:min(len(health.Warnings), mostWarnings)] {
		m.findings = append(m.findings, warn("The mailbox says: %s", warning).fix("Change the setting that it names."))
	}
	return m
}

// remedyFor knows the refusals that any route can meet.
func remedyFor(got answer, otherwise string) string {
	switch {
	case got.status == http.StatusServiceUnavailable && got.mailboxCause() != "":
		return "The mailbox's log has the cause. Check that it reaches the store in REDIS_URL, and that the store, or MEMORY_MIB, has room."
	case got.status == http.StatusTooManyRequests:
		return "Try again in a minute. If it stays so, RATE_LIMIT is very low, or all players share a proxy's budget: set TRUSTED_PROXIES."
	case got.status == http.StatusRequestEntityTooLarge:
		return "Let the proxy take bodies of 256 KiB. In nginx: client_max_body_size 1m;"
	}
	return otherwise
}

// carryMessage reads several times, to meet more than one instance if a balancer takes them in turn.
func (e *exam) carryMessage(ctx context.Context, m mailbox) []finding {
	route, message := "mail/"+newBox(), randomBytes(largestMessage)
	if got, err := e.client.send(ctx, m.post(route, message)); err != nil {
		return []finding{fail("A message of 16 KiB cannot be posted: %v.", err).fix(remedyFor(got, passAllRoutes))}
	}
	for range 4 {
		read, got, err := ask[mailPage](ctx, e.client, m.request(route))
		switch {
		case err != nil:
			return []finding{fail("A box cannot be read: %v.", err).fix(remedyFor(got, passAllRoutes))}
		case len(read.Messages) == 0:
			return []finding{fail("A message that was just posted is not in its box.").
				fix("Give all instances of the mailbox the same REDIS_URL, or run only one.")}
		case !read.has(message):
			return []finding{fail("A message comes back changed.").fix(passAllRoutes)}
		}
	}
	return nil
}

func (e *exam) checkMailbox(ctx context.Context) []finding {
	m := e.mailbox()
	if !m.works {
		return m.findings
	}
	return slices.Concat([]finding{pass("%s is healthy, and gives back a message of 16 KiB.", m.url)}, m.findings, e.checkBatch(ctx, m))
}

// checkBatch posts to the route that has no slash at its end, which a proxy's rule can miss.
func (e *exam) checkBatch(ctx context.Context, m mailbox) []finding {
	// Spaces bring it to the largest size, and cost the store nothing.
	batch := fmt.Appendf(nil, `{"posts":[{"box":%q,"message":%q}]}`, newBox(), base64.StdEncoding.EncodeToString(randomBytes(8)))
	batch = append(batch, bytes.Repeat([]byte(" "), 256<<10-len(batch))...)
	reply, got, err := ask[struct{ Results []struct{ Status int } }](ctx, e.client, m.post("mail", batch))
	switch {
	case got.isFromOlderMailbox():
		return []finding{warn("The mailbox is of the first release. Live games work, but it keeps mail for only a day, and has no lobby.").fix(updateMailbox)}
	case err != nil || len(reply.Results) != 1:
		return []finding{fail("A batch of 256 KiB cannot be posted to api/mail: %v.", cmp.Or(err, errNotTheMailbox)).fix(remedyFor(got, passAllRoutes))}
	}
	return nil
}
