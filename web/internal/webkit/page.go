//go:build linux

package webkit

import (
	"cmp"
	"os"

	"sealedmove/web/internal/browser"
)

// Options describe a player's device. The zero value is a desktop.
type Options struct {
	// Screen gives only the size: WebKitGTK's WebDriver turns a touch into a press of the mouse.
	Screen browser.Screen
	// Still asks for reduced motion, and Dark for the dark colour scheme.
	Still, Dark bool
}

// Page is the one tab of a browser, whose storage is in memory and ends with it.
type Page struct {
	t       browser.T
	machine machine
	session string
	screen  browser.Screen
}

// New starts a browser with an empty tab. It ends when the test does.
func New(t browser.T, options Options) *Page {
	t.Helper()
	p := &Page{t: t}
	var err error
	p.machine.home, err = os.MkdirTemp("", "sealedmove-webkit-")
	p.must(err)
	t.Cleanup(p.machine.stop)
	p.must(p.machine.furnish(options))
	driver, err := p.machine.startDriver()
	p.must(err)
	p.session, err = newSession(driver, options)
	p.must(err)
	t.Cleanup(func() {
		if faults := p.faults(); faults != "" {
			t.Errorf("the page went wrong: %s", faults)
		}
	})
	p.Resize(cmp.Or(options.Screen, browser.Desktop))
	return p
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("driving WebKit: %v\n%s", err, p.machine.printed())
	}
}

// do sends a command of the session, and fails the test if that fails.
func (p *Page) do(command string, parameters object) {
	p.t.Helper()
	_, err := send[nothing](p.session+command, parameters)
	p.must(err)
}

// faults returns what faults.js has noted, or why the browser cannot say.
func (p *Page) faults() string {
	noted, err := evaluate[string](p, `location.href === "about:blank" ? "" : sessionStorage.getItem("faults")`)
	if err != nil {
		return err.Error()
	}
	return noted
}

// Open loads a URL as a new document, and waits until the app runs.
func (p *Page) Open(address string) *Page {
	p.t.Helper()
	// From the same page, a URL that differs only in its fragment would load nothing.
	p.do("/url", object{"url": "about:blank"})
	p.do("/url", object{"url": address})
	p.waitReady()
	return p
}

// Reload loads the page again, and waits until the app runs.
func (p *Page) Reload() {
	p.t.Helper()
	p.Run("window.replaced = true")
	p.do("/refresh", object{})
	p.waitReady()
}

func (p *Page) waitReady() {
	p.t.Helper()
	p.Wait(`probe && !window.replaced && document.documentElement.dataset.boot === "ready"`)
}

// Go opens another screen, such as "#/library", in the running app, and waits until it shows.
func (p *Page) Go(hash string) {
	p.t.Helper()
	p.Run("probe.go(%q)", hash)
}

// Resize gives the page a screen's size, whatever the browser's own bars take of the window.
func (p *Page) Resize(screen browser.Screen) {
	p.t.Helper()
	p.screen = screen
	p.Until("the window's size", func() bool {
		size := Eval[struct{ Width, Height, Bars int64 }](p, "({ width: innerWidth, height: innerHeight, bars: outerHeight - innerHeight })")
		if size.Width == screen.Width && size.Height == screen.Height {
			return true
		}
		p.do("/window/rect", object{"width": screen.Width, "height": screen.Height + max(size.Bars, 0)})
		return false
	})
}
