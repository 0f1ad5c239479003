package home

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/moving"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// paste opens a link or a code in this app. An installed app on iOS has storage of its own, and links open in Safari instead.
type paste struct {
	app.Compo
	text    string
	refusal error
}

// longestPaste has room for the link to a long game.
const longestPaste = 1 << 20

var errNothingPasted = errors.New("this is no link or code of Sealed Move. Copy the whole of it and try again")

// destination returns the route of whatever the app hands out, with any words around it.
func destination(text string) (href string, err error) {
	if len(text) > longestPaste {
		return "", errors.New("this is longer than any link: the limit is 1 MiB")
	}
	if code, err := moving.ParseCode(text); err == nil {
		return code.Href(), nil
	}
	if strings.Contains(text, "/join/") {
		invite, err := p2p.ParseInvite(text)
		return "#/join/" + string(invite), err
	}
	if _, fragment, isLink := strings.Cut(text, "#/"); isLink {
		if end := strings.IndexFunc(fragment, unicode.IsSpace); end >= 0 {
			fragment = fragment[:end]
		}
		return "#/" + strings.TrimRight(fragment, `.,;:!?)]>"'”’`), nil
	}
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_~", r)
	})
	word := slices.MaxFunc(append(words, ""), func(a, b string) int { return len(a) - len(b) })
	if invite, err := p2p.ParseInvite(word); err == nil {
		return "#/join/" + string(invite), nil
	}
	// A code for connecting with no server starts with its version and whether it is a reply. Its screen checks the rest.
	const shortestCode = 60
	if head, err := base64.RawURLEncoding.DecodeString(word[:min(len(word), 4)]); err == nil && len(word) >= shortestCode && head[0] == 1 {
		return ui.Pick(head[1] == 1, "#/reply/", "#/code/") + word, nil
	}
	return "", errNothingPasted
}

func (p *paste) open(app.Context) {
	var href string
	if href, p.refusal = destination(p.text); p.refusal == nil {
		p.text = ""
		nav.Go(href)
	}
}

func (p *paste) Render() app.UI {
	field := ui.Input("Paste a link or code", p.text, func(_ app.Context, text string) { p.text, p.refusal = text, nil }).
		Attr("placeholder", "Paste a link or code").Attr("enterkeyhint", "go").Attr("spellcheck", false).Attr("autocapitalize", "off")
	var problem app.UI
	if p.refusal != nil {
		problem = ui.Notice(ui.Error, narrate.Sentence(p.refusal.Error()))
	}
	return ui.On(ui.El("form", "home-paste stack", ui.Div("copy-field", field, ui.Button("", "Open", p.open)), problem), "submit", func(ctx app.Context, event app.Event) {
		event.PreventDefault()
		p.open(ctx)
	})
}
