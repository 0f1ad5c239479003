package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime"
	"net"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// downloadTime lets the app arrive at about 50 kB a second.
	downloadTime = 45 * time.Second
	mostFiles    = 200

	copyAgain = "Copy the whole folder that 'make site' builds, unchanged, and empty the cache of any CDN."
)

// requiredTypes are the content types without which a browser refuses a file. The first is the one to suggest.
var requiredTypes = map[string][]string{
	".html": {"text/html"},
	".js":   {"text/javascript", "application/javascript", "application/x-javascript"},
	".css":  {"text/css"},
	".svg":  {"image/svg+xml"},
}

// checkSite fetches every file that the loader and the service worker need.
func (e *exam) checkSite(ctx context.Context) []finding {
	home, err := e.page()
	switch {
	case isTLSFault(err):
		return []finding{skip("This needs HTTPS that works.")}
	case err != nil:
		return []finding{fail("%s cannot be opened: %v.", e.target, err).fix(remedyForPage(err))}
	case home == nil:
		return []finding{skip("The URL is that of a mailbox alone.")}
	}
	problems := checkType("index.html", home.answer)
	worker, _ := e.fetchFile(ctx, home, "sw.js") // It is judged below, with the other files.
	if worker.status/100 == 2 && !bytes.Contains(worker.body, []byte(home.assets)) {
		problems = append(problems, fail("sw.js is not of the page's version, so the app cannot update or work offline.").fix(copyAgain))
	}
	names := fileNames(home, worker.body)
	faults := sideBySide(names, func(name string) []finding { return e.checkFile(ctx, home, name) })
	problems = append(problems, summarize(slices.Concat(faults...))...)
	return orElse(problems, pass("The page and its %d files arrive, and the app's WASM unpacks to its %.1f MB.", len(names), float64(home.appBytes)/1e6))
}

func remedyForPage(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "Check the name's spelling, and give it an A or AAAA record with the server's address."
	}
	if _, ok := errors.AsType[*net.OpError](err); ok || errors.Is(err, errTooSlow) {
		return "Check that the server runs, that it listens beyond 127.0.0.1 (-addr or -domain), and that the firewall lets this TCP port in."
	}
	return "Give the URL at which players open the game, or that of a mailbox alone, which ends in /api/. Behind a proxy, check that the proxy reaches the server."
}

// fileNames lists the files of the page's version, relative to the page. What a host has added to the page is left out.
func fileNames(home *page, worker []byte) []string {
	names := slices.DeleteFunc(slices.Clone(home.links), func(link string) bool { return !strings.HasPrefix(link, home.assets) })
	for _, quoted := range regexp.MustCompile(`"assets/[^"]*[^"/]"`).FindAll(worker, mostFiles) {
		if name := strings.Trim(string(quoted), `"`); strings.HasPrefix(name, home.assets) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	needed := []string{home.assets + "app.wasm.gz", "sw.js", "manifest.webmanifest"}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(needed, name) })
	return append(needed, names[:min(len(names), mostFiles)]...)
}

func (e *exam) checkFile(ctx context.Context, home *page, name string) []finding {
	got, err := e.fetchFile(ctx, home, name)
	if err == nil && mediaType(got) == "text/html" {
		err = errors.New("a page comes in its place")
	}
	if err != nil {
		remedy := copyAgain
		if !strings.HasSuffix(home.url.Path, "/") && path.Ext(home.url.Path) == "" {
			remedy = fmt.Sprintf("Redirect %s to %[1]s/, since the page names its files relative to its folder.", home.url.Path)
		}
		return []finding{fail("%s cannot be had: %v.", name, err).fix(remedy)}
	}
	if !strings.HasSuffix(name, ".wasm.gz") {
		return checkType(name, got)
	}
	program, err := unpackProgram(got.body)
	if err == nil && name == home.assets+"app.wasm.gz" && len(program) != home.appBytes {
		err = fmt.Errorf("it has %d bytes, and the page expects %d", len(program), home.appBytes)
	}
	if err != nil {
		return []finding{fail("%s cannot be started: %v.", name, err).fix("Send the .wasm.gz files whole and as they are. " + copyAgain)}
	}
	return nil
}

// unpackProgram does as the loader does, which takes the program with or without its gzip.
func unpackProgram(file []byte) ([]byte, error) {
	var err error
	if bytes.HasPrefix(file, []byte{0x1f}) {
		file, err = unpack(bytes.NewReader(file), "gzip")
	}
	if err == nil && !bytes.HasPrefix(file, []byte("\x00asm")) {
		err = errors.New("it does not unpack to WebAssembly")
	}
	return file, err
}

func checkType(name string, got answer) []finding {
	ending := path.Ext(name)
	required, matters := requiredTypes[ending]
	if !matters || slices.Contains(required, mediaType(got)) {
		return nil
	}
	return []finding{fail("%s comes as %.60q, which browsers refuse.", name, mediaType(got)).
		fix(fmt.Sprintf("Send %s files with Content-Type: %s. In nginx: include mime.types;", ending, required[0]))}
}

func mediaType(got answer) string {
	name, _, _ := mime.ParseMediaType(got.header.Get("Content-Type"))
	return name
}

// summarize keeps the first of the faults that share a remedy, and counts the others.
func summarize(faults []finding) []finding {
	var firsts []finding
	counts := map[string]int{}
	for _, fault := range faults {
		if counts[fault.remedy]++; counts[fault.remedy] == 1 {
			firsts = append(firsts, fault)
		}
	}
	for i, first := range firsts {
		if count := counts[first.remedy]; count > 1 {
			firsts[i].text += fmt.Sprintf(" It is one of %d such files.", count)
		}
	}
	return firsts
}
