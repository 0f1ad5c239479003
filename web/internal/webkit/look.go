//go:build linux

package webkit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"time"

	"sealedmove/web/internal/browser"
)

func evaluate[V any](p *Page, expression string) (V, error) {
	return send[V](p.session+"/execute/sync", object{"script": "return (" + expression + ")", "args": []string{}})
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives. The expression is a format.
func Eval[V any](p *Page, format string, args ...any) V {
	p.t.Helper()
	value, err := evaluate[V](p, fmt.Sprintf(format, args...))
	p.must(err)
	return value
}

// Run is Eval for an effect.
func (p *Page) Run(format string, args ...any) {
	p.t.Helper()
	Eval[nothing](p, "Promise.resolve(%s).then(() => null)", fmt.Sprintf(format, args...))
}

// Until waits for a condition. A fault of the page ends the wait at once.
func (p *Page) Until(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(40 * time.Millisecond) {
		if faults := p.faults(); faults != "" || time.Now().After(deadline) {
			shown, _ := evaluate[string](p, `location.hash + "\n" + document.body.innerText.slice(0, 2000)`)
			path, err := p.screenshot("failed-webkit-" + p.t.Name())
			p.t.Fatalf("waited in vain for %s\n%s\nscreenshot: %s (%v)\nthe page shows %s\nWebKit printed %s", what, faults, path, err, shown, p.machine.printed())
		}
	}
}

// await evaluates until the value is not zero. An error counts as zero: the element may be yet to come.
func await[V comparable](p *Page, format string, args ...any) (value V) {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	p.Until(expression, func() bool {
		value, _ = evaluate[V](p, expression)
		return value != *new(V)
	})
	return value
}

// Wait waits until a JavaScript expression, which is a format, is truthy.
func (p *Page) Wait(format string, args ...any) {
	p.t.Helper()
	await[bool](p, "Promise.resolve(%s).then(Boolean)", fmt.Sprintf(format, args...))
}

// WaitFor waits until an element that matches a CSS selector is visible.
func (p *Page) WaitFor(selector string) {
	p.t.Helper()
	p.Wait("probe.all(%q).length", selector)
}

// WaitText waits until the page shows a text.
func (p *Page) WaitText(text string) {
	p.t.Helper()
	p.Wait("document.body.innerText.includes(%q)", text)
}

// Attr waits until the first visible match has an attribute that is not empty, and returns it.
func (p *Page) Attr(selector, name string) string {
	p.t.Helper()
	return await[string](p, "probe.all(%q)[0].getAttribute(%q)", selector, name)
}

// Value waits until the field of an accessible name holds text, and returns it.
func (p *Page) Value(name string) string {
	p.t.Helper()
	return await[string](p, "probe.named(%q).value", name)
}

// Shots saves the page at a phone's size and a desktop's, light and dark, if SHOTS names a folder.
func (p *Page) Shots(name string) {
	p.t.Helper()
	if os.Getenv("SHOTS") == "" {
		return
	}
	defer p.Resize(p.screen)
	// The device's scheme is fixed while the browser runs, so this sets what the app derives from it.
	const setTheme = "(document.documentElement.dataset.theme = %q, probe.settled())"
	defer p.Run(setTheme, p.Attr("html", "data-theme"))
	for size, screen := range map[string]browser.Screen{"phone": browser.Phone, "desktop": browser.Desktop} {
		p.Resize(screen)
		for _, theme := range []string{"dark", "light"} {
			p.Run(setTheme, theme)
			_, err := p.screenshot(name + "-" + size + "-" + theme)
			p.must(err)
		}
	}
}

// Picture returns what the page shows now.
func (p *Page) Picture() image.Image {
	p.t.Helper()
	p.Run("probe.painted()")
	file, err := send[[]byte](p.session+"/screenshot", nil)
	p.must(err)
	picture, err := png.Decode(bytes.NewReader(file))
	p.must(err)
	return picture
}

// screenshot saves NAME.png where package browser saves its own.
func (p *Page) screenshot(name string) (path string, err error) {
	folder := cmp.Or(os.Getenv("SHOTS"), filepath.Join(os.TempDir(), "sealedmove-shots"))
	path = filepath.Join(folder, strings.ReplaceAll(name, "/", "-")+".png")
	file, err := send[[]byte](p.session+"/screenshot", nil)
	if err != nil {
		return "", err
	}
	return path, errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(path, file, 0o644))
}
