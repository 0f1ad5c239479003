package doctor

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// policy is one content security policy: the sources of each directive, in lower case.
type policy map[string][]string

func parsePolicy(text string) policy {
	parsed := policy{}
	for directive := range strings.SplitSeq(strings.ToLower(text), ";") {
		if words := strings.Fields(directive); len(words) > 0 && parsed[words[0]] == nil {
			parsed[words[0]] = words[1:]
		}
	}
	return parsed
}

// need is something that the app does, and that a policy can forbid.
type need struct {
	what string
	// directives are those that may govern it. The first that a policy has decides, and default-src comes last.
	directives []string
	allowedBy  func(source string) bool
}

func needsOf(home *page) []need {
	reaches := func(target *url.URL) func(string) bool {
		return func(source string) bool { return sourceAllows(source, home.url, target) }
	}
	compiles := func(source string) bool { return source == "'wasm-unsafe-eval'" || source == "'unsafe-eval'" }
	inline := func(source string) bool { return source == "'unsafe-inline'" }
	return []need{
		{"its scripts", []string{"script-src-elem", "script-src"}, reaches(home.url)},
		{"WebAssembly ('wasm-unsafe-eval')", []string{"script-src"}, compiles},
		{"its workers", []string{"worker-src", "child-src", "script-src"}, reaches(home.url)},
		{"its style sheet", []string{"style-src-elem", "style-src"}, reaches(home.url)},
		{"style attributes ('unsafe-inline')", []string{"style-src-attr", "style-src"}, inline},
		{"fetching its own files", []string{"connect-src"}, reaches(home.url)},
		{"calling the mailbox", []string{"connect-src"}, reaches(home.mailbox)},
	}
}

func (p policy) allows(n need) bool {
	for _, directive := range append(slices.Clone(n.directives), "default-src") {
		if sources, governs := p[directive]; governs {
			return slices.ContainsFunc(sources, n.allowedBy)
		}
	}
	return true
}

// sourceAllows matches a source by scheme, host and port. It takes any path to be right.
func sourceAllows(source string, self, target *url.URL) bool {
	switch source {
	case "*", "http:", target.Scheme + ":":
		return true
	case "'self'":
		return originOf(self) == originOf(target)
	}
	scheme, rest, hasScheme := strings.Cut(source, "://")
	if !hasScheme {
		scheme, rest = self.Scheme, source
	}
	rest, _, _ = strings.Cut(rest, "/")
	rest, anyPort := strings.CutSuffix(rest, ":*")
	named, host := url.URL{Host: rest}, strings.ToLower(target.Hostname())
	parent, anyHost := strings.CutPrefix(named.Hostname(), "*")
	usualPort := map[string]string{"http": "80", "https": "443"}[target.Scheme]
	return (scheme == target.Scheme || scheme == "http") &&
		(named.Hostname() == host || anyHost && strings.HasSuffix(host, parent)) &&
		(anyPort || cmp.Or(named.Port(), usualPort) == cmp.Or(target.Port(), usualPort))
}

// checkPolicies holds the app's needs against the page's policy and those in its headers. A browser obeys them all.
func checkPolicies(home *page) []finding {
	var sent []policy
	for text := range strings.SplitSeq(strings.Join(home.header.Values("Content-Security-Policy"), ","), ",") {
		sent = append(sent, parsePolicy(text))
	}
	all := slices.Clone(sent)
	for _, text := range home.policies {
		all = append(all, parsePolicy(text))
	}
	var forbidden []string
	for _, n := range needsOf(home) {
		if slices.ContainsFunc(all, func(p policy) bool { return !p.allows(n) }) {
			forbidden = append(forbidden, n.what)
		}
	}
	var problems []finding
	if len(forbidden) > 0 {
		problems = append(problems, fail("A content security policy forbids the app %s.", strings.Join(forbidden, ", ")).
			fix("Send only the policy in the site's _headers file, and take away the host's or the proxy's own. To change the mailbox, use 'make site MAILBOX=URL' and do not edit the page."))
	}
	limitsFrames := func(p policy) bool { return p["frame-ancestors"] != nil }
	if !slices.ContainsFunc(sent, limitsFrames) && home.header.Get("X-Frame-Options") == "" {
		problems = append(problems, warn("No header keeps other sites from showing the app in a frame.").
			fix("If the host allows it, send the headers in the site's _headers file."))
	}
	return problems
}
