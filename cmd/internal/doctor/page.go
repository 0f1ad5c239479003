package doctor

import (
	"bytes"
	"context"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

var errNotThePage = errors.New("the answer is not the page of Sealed Move")

// page is index.html, with what the loader reads from it.
type page struct {
	answer
	// assets is the folder of this version, as the page writes it.
	assets  string
	mailbox *url.URL
	// appBytes is the size of the app's WASM when unpacked.
	appBytes int
	// links are the files that the page names, and policies its own content security policies.
	links, policies []string
}

func (e *exam) fetchPage(ctx context.Context) (*page, error) {
	if strings.HasSuffix(e.target.Path, "/api/") {
		return nil, nil
	}
	got, err := e.client.send(ctx, request{url: e.target, follow: true})
	if err != nil {
		return nil, err
	}
	document, err := html.Parse(bytes.NewReader(got.body))
	if err != nil {
		return nil, errNotThePage
	}
	found := &page{answer: got}
	for node := range document.Descendants() {
		if node.Type == html.ElementNode {
			found.read(node)
		}
	}
	if found.assets == "" || found.mailbox == nil || !isWebURL(found.mailbox) {
		return nil, errNotThePage
	}
	return found, nil
}

func (p *page) read(element *html.Node) {
	attributes := map[string]string{}
	for _, attribute := range element.Attr {
		attributes[attribute.Key] = attribute.Val
	}
	switch element.Data {
	case "html":
		p.assets = attributes["data-assets"]
		p.mailbox, _ = p.url.Parse(attributes["data-mailbox"])
		p.appBytes, _ = strconv.Atoi(attributes["data-app-bytes"])
	case "script":
		p.links = append(p.links, attributes["src"])
	case "link":
		p.links = append(p.links, attributes["href"])
	case "meta":
		if strings.EqualFold(attributes["http-equiv"], "Content-Security-Policy") {
			p.policies = append(p.policies, attributes["content"])
		}
	}
}

// fetchFile gets a file of the site, by its name relative to the page.
func (e *exam) fetchFile(ctx context.Context, home *page, name string) (answer, error) {
	address, err := home.url.Parse(name)
	if err != nil {
		return answer{}, err
	}
	if originOf(address) != originOf(home.url) {
		return answer{}, errors.New("it is not on this site")
	}
	return e.client.send(ctx, request{url: address, follow: true, extra: downloadTime})
}
