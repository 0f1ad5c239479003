//go:build !js

package builder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"sealedmove/app"
)

// page fills the templates of the site's root files. Every field is safe as it stands in them.
type page struct {
	// Assets is this version's folder, with a slash at its end.
	Assets string
	// AppBytes is the unpacked size of the app's WASM, for the progress bar.
	AppBytes int

	Mailbox, Policy string
	Home, Sprites   string
}

// mailbox is where the page sends mail. The site's own has no origin.
type mailbox struct{ origin, endpoint string }

var plainURL = regexp.MustCompile(`^https?://[\w.:\[\]-]+(/[\w.~%$/-]*)?$`)

func parseMailbox(text string) (mailbox, error) {
	if text == "" {
		return mailbox{endpoint: "api/"}, nil
	}
	address, err := url.Parse(text)
	if err != nil || !plainURL.MatchString(text) {
		return mailbox{}, fmt.Errorf("the mailbox %q is not a plain URL such as https://mail.example.org/api/", text)
	}
	base := strings.TrimSuffix(strings.TrimRight(address.EscapedPath(), "/"), "/api")
	origin := address.Scheme + "://" + address.Host
	return mailbox{origin, origin + base + "/api/"}, nil
}

func newPage(sources fs.FS, mail mailbox, appBytes int) (page, error) {
	home, err := tidy(app.Prerender())
	if err != nil {
		return page{}, err
	}
	names, _ := fs.Glob(sources, "sprites/*.svg")
	sprites, err := join(sources, names)
	policy := "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src-attr 'unsafe-inline'; " +
		strings.TrimSpace("connect-src 'self' "+mail.origin) + "; object-src 'none'; base-uri 'none'; form-action 'none'"
	return page{AppBytes: appBytes, Mailbox: mail.endpoint, Policy: policy, Home: home, Sprites: string(sprites)}, err
}

// rootFiles returns the files whose names never change. The service worker caches the given assets.
func (p page) rootFiles(sources fs.FS, assets []string) (files, error) {
	// GitHub Pages leaves out files that start with an underscore, unless .nojekyll is there.
	root := files{".nojekyll": nil}
	for _, name := range []string{"index.html", "manifest.webmanifest", "_headers"} {
		form, err := template.ParseFS(sources, name)
		if err != nil {
			return nil, err
		}
		var filled bytes.Buffer
		if err := form.Execute(&filled, p); err != nil {
			return nil, err
		}
		root[name] = filled.Bytes()
	}
	version, err := json.Marshal(struct {
		Assets string   `json:"assets"`
		Files  []string `json:"files"`
	}{p.Assets, append(assets, "manifest.webmanifest")})
	if err != nil {
		return nil, err
	}
	worker, err := join(sources, []string{"js/unpack.js", "js/sw.js", "js/sw-push.js"})
	root["sw.js"] = fmt.Appendf(nil, "\"use strict\";\n/** @type {Version} */\nconst version = %s;\n\n%s", version, worker)
	return root, err
}

// tidy makes go-app's HTML equal to the DOM that go-app builds, and the same in every build. As it
// comes it is indented, has its attributes in random order, and lacks each value "true". The root is marked, so
// that the app can find the parts that it keeps.
func tidy(markup string) (string, error) {
	markup = regexp.MustCompile(`\n *`).ReplaceAllString(markup, "")
	nodes, err := html.ParseFragment(strings.NewReader(markup), &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body})
	if err != nil {
		return "", err
	}
	root := nodes[0]
	root.Attr = append(root.Attr, html.Attribute{Key: "data-prerendered"})
	for _, node := range append(slices.Collect(root.Descendants()), root) {
		slices.SortFunc(node.Attr, func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
		for i := range node.Attr {
			node.Attr[i].Val = cmp.Or(node.Attr[i].Val, "true")
		}
	}
	var tidied strings.Builder
	err = html.Render(&tidied, root)
	return tidied.String(), err
}
