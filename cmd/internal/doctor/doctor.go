// Package doctor is the command that checks a deployment as a player meets it. It speaks only to the
// site, to the mailbox that the page names, and to the STUN and TURN servers that the mailbox names.
// All that they send is outside text.
package doctor

import (
	"context"
	"crypto/x509"
	"flag"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"sealedmove/cmd/internal/cli"
)

// longestWait is the long poll that the app asks for.
const longestWait = 25 * time.Second

// settings are what a test may change.
type settings struct {
	// wait is how long the long polls that get no mail are held.
	wait time.Duration
	// wake is how long mail may take to reach a reader that waits.
	wake time.Duration
	// ice is how long a STUN or TURN server has for its whole check.
	ice time.Duration
	// roots vouch for certificates. Nil means the system's.
	roots *x509.CertPool
}

// Run prints what it finds, and returns an error if a check fails.
func Run(ctx context.Context, args []string, std cli.Streams) error {
	flags := flag.NewFlagSet("doctor", flag.ContinueOnError)
	wait := flags.Duration("wait", longestWait, "hold the long polls for this `DURATION`; less than the app's 25s is quicker, and proves less")
	operands, err := cli.Parse(flags, args, std, "URL")
	if err != nil {
		return err
	}
	if *wait <= 0 || *wait > longestWait {
		return fmt.Errorf("%w: -wait must be above 0 and at most %s", cli.ErrUsage, longestWait)
	}
	target, err := parseTarget(operands[0])
	if err != nil {
		return err
	}
	fmt.Fprintf(std.Out, "Checking %s, which takes about %s.\n\n", printable(target.String()), *wait)
	return printReport(std.Out, examine(ctx, target, settings{wait: *wait, wake: 3 * time.Second, ice: 5 * time.Second}))
}

// parseTarget takes a bare name for HTTPS, and drops the fragment, which in an invite is a secret.
func parseTarget(text string) (*url.URL, error) {
	text, _, _ = strings.Cut(text, "#")
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	target, err := url.Parse(text)
	if err != nil || !isWebURL(target) || target.User != nil {
		return nil, fmt.Errorf("%w: the URL must be that of the site, such as https://chess.example.org/, with no password", cli.ErrUsage)
	}
	if target.Path == "" || strings.HasSuffix(target.Path, "/api") {
		target.Path += "/"
	}
	return target, nil
}

func isWebURL(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != ""
}

// exam is one run. Each of its functions asks once, for all the checks that need the answer.
type exam struct {
	settings
	client client
	target *url.URL
	// page is nil, with no error, if the target is a mailbox alone.
	page    func() (*page, error)
	mailbox func() mailbox
	servers func() (iceServers, error)
	stun    func() []binding
}

// check is one part of the report. findings waits until they are known.
type check struct {
	name     string
	findings func() []finding
}

// examine starts all checks side by side. The slowest comes last, so that the others can be read meanwhile.
func examine(ctx context.Context, target *url.URL, with settings) []check {
	e := &exam{settings: with, client: newClient(with.roots, nil), target: target}
	e.page = sync.OnceValues(func() (*page, error) { return e.fetchPage(ctx) })
	e.mailbox = sync.OnceValue(func() mailbox { return e.findMailbox(ctx) })
	e.servers = sync.OnceValues(func() (iceServers, error) { return e.fetchServers(ctx) })
	e.stun = sync.OnceValue(func() []binding { return e.bindAll(ctx) })

	start := func(name string, run func(context.Context) []finding) check {
		findings := sync.OnceValue(func() []finding { return run(ctx) })
		go findings()
		return check{name, findings}
	}
	return []check{
		start("site", e.checkSite),
		start("https", e.checkHTTPS),
		start("headers", e.checkHeaders),
		start("mailbox", e.checkMailbox),
		start("address", e.withMailbox(e.checkAddress)),
		start("stun", e.withMailbox(e.checkSTUN)),
		start("turn", e.withMailbox(e.checkTURN)),
		start("push", e.withMailbox(e.checkPush)),
		start("polls", e.withMailbox(e.checkPolls)),
	}
}

// withMailbox leaves a check out unless the mailbox works, so that one fault is reported once.
func (e *exam) withMailbox(run func(context.Context) []finding) func(context.Context) []finding {
	return func(ctx context.Context) []finding {
		if !e.mailbox().works {
			return []finding{skip("This needs a mailbox that works.")}
		}
		return run(ctx)
	}
}

// sideBySide runs one job for each item, at most six at a time as a browser does, and keeps their order.
func sideBySide[Item, Result any](items []Item, job func(Item) Result) []Result {
	results, places := make([]Result, len(items)), make(chan struct{}, 6)
	var jobs sync.WaitGroup
	for i, item := range items {
		places <- struct{}{}
		jobs.Go(func() {
			results[i] = job(item)
			<-places
		})
	}
	jobs.Wait()
	return results
}
