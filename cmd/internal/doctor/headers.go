package doctor

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour

	leaveHeaders = "Let the proxy pass the mailbox's own headers as they are, and add none of the same name."
)

// checkHeaders judges the content security policy, what may be cached, and CORS.
func (e *exam) checkHeaders(ctx context.Context) []finding {
	home, _ := e.page()
	mail := e.mailbox()
	var problems []finding
	var judged []string
	if home != nil {
		judged = append(judged, "the content security policy", "the site's caching")
		problems = slices.Concat(checkPolicies(home), e.checkSiteCaching(ctx, home))
	}
	if mail.works {
		judged = append(judged, "the mailbox's caching")
		if !slices.Contains(cacheDirectives(mail.health.header), "no-store") {
			problems = append(problems, warn("The mailbox's answers lack Cache-Control: no-store, so a cache may hold back mail.").fix(leaveHeaders))
		}
		if home == nil || originOf(home.url) != originOf(mail.url) {
			judged = append(judged, "CORS")
			problems = append(problems, e.checkCORS(ctx, mail)...)
		}
	}
	if len(judged) == 0 {
		return []finding{skip("This needs a site or a mailbox that works.")}
	}
	return orElse(problems, pass("These are right: %s.", strings.Join(judged, ", ")))
}

func (e *exam) checkSiteCaching(ctx context.Context, home *page) []finding {
	problems := checkRevalidated("The page", home.header)
	if worker, err := e.fetchFile(ctx, home, "sw.js"); err == nil {
		problems = append(problems, checkRevalidated("sw.js", worker.header)...)
	}
	if script, err := e.fetchFile(ctx, home, home.assets+"app.js"); err == nil && cacheTime(script.header) < day {
		problems = append(problems, warn("The files in assets/ never change, but are cached for less than a day.").
			fix("If the host allows it, send them with Cache-Control: public, max-age=31536000, immutable."))
	}
	return problems
}

// checkRevalidated is for a file that keeps its name from one version to the next. Some static hosts fix ten minutes.
func checkRevalidated(name string, header http.Header) []finding {
	const remedy = "Send everything outside assets/ with Cache-Control: no-cache."
	switch kept := cacheTime(header); {
	case kept >= day:
		return []finding{fail("%s may be cached for %.0f hours, so after an update players get one that names files that are gone.", name, kept.Hours()).fix(remedy)}
	case kept > 10*time.Minute:
		return []finding{warn("%s may be cached for %.0f minutes, so an update reaches players late.", name, kept.Minutes()).fix(remedy)}
	}
	return nil
}

// cacheTime is how long a browser may use an answer without asking again.
func cacheTime(header http.Header) time.Duration {
	var kept time.Duration
	for _, directive := range cacheDirectives(header) {
		if directive == "no-cache" || directive == "no-store" {
			return 0
		}
		if text, ok := strings.CutPrefix(directive, "max-age="); ok {
			seconds, _ := strconv.ParseInt(text, 10, 32) // Too large a number gives the largest.
			kept = time.Duration(seconds) * time.Second
		}
	}
	return kept
}

func cacheDirectives(header http.Header) []string { return listIn(header, "Cache-Control") }

// listIn returns the entries of a header that is a list, in lower case.
func listIn(header http.Header, name string) []string {
	return strings.Fields(strings.ToLower(strings.ReplaceAll(strings.Join(header.Values(name), ","), ",", " ")))
}

// checkCORS makes the preflight that a browser sends before it posts to another origin.
func (e *exam) checkCORS(ctx context.Context, mail mailbox) []finding {
	allows := func(got answer) bool {
		origins := listIn(got.header, "Access-Control-Allow-Origin")
		return len(origins) == 1 && (origins[0] == "*" || origins[0] == mail.origin)
	}
	if !allows(mail.health) {
		return []finding{fail("Browsers hide the mailbox's answers from the page: Access-Control-Allow-Origin is %.100q, and must be * once.",
			strings.Join(mail.health.header.Values("Access-Control-Allow-Origin"), ", ")).fix(leaveHeaders)}
	}
	preflight := mail.request("mail/" + newBox())
	preflight.method = http.MethodOptions
	preflight.header.Set("Access-Control-Request-Method", http.MethodPost)
	preflight.header.Set("Access-Control-Request-Headers", "content-type")
	got, err := e.client.send(ctx, preflight)
	headers := listIn(got.header, "Access-Control-Allow-Headers")
	if err != nil || !allows(got) || !slices.Contains(headers, "content-type") && !slices.Contains(headers, "*") {
		return []finding{fail("Browsers do not post to the mailbox, since its answer to OPTIONS (status %d) does not allow it.", got.status).
			fix("Let the proxy pass OPTIONS requests on to the mailbox, and their answers back as they are.")}
	}
	return nil
}
