//go:build linux

package webkit

import (
	"fmt"
	"os"
	"path/filepath"

	"sealedmove/web/internal/browser"
)

// elementKey is the name under which WebDriver returns a reference to an element.
const elementKey = "element-6066-11e4-a52e-4f735466cecf"

// stroke puts the pointer down at the first point, and lifts it at the last.
func (p *Page) stroke(points ...browser.Point) {
	p.t.Helper()
	var actions []object
	for i, at := range points {
		if actions = append(actions, object{"type": "pointerMove", "duration": 0, "x": int(at.X), "y": int(at.Y)}); i == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	p.perform("pointer", append(actions, object{"type": "pointerUp", "button": 0}))
}

// perform ends once the app has drawn, so that the next input meets the page that a player would see.
func (p *Page) perform(device string, actions []object) {
	p.t.Helper()
	p.do("/actions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
	p.Run("probe.drawn()")
}

// Press presses the button, link, option or switch of an accessible name, once it can be pressed.
func (p *Page) Press(name string) {
	p.t.Helper()
	p.press(fmt.Sprintf("probe.named(%q)", name))
}

// PressOn is Press for the first visible control that matches a selector.
func (p *Page) PressOn(selector string) {
	p.t.Helper()
	p.press(fmt.Sprintf("probe.all(%q)[0]", selector))
}

func (p *Page) press(find string) {
	p.t.Helper()
	p.Until("a press on "+find, func() bool {
		p.stroke(await[browser.Point](p, "probe.aim(() => %s)", find))
		return !Eval[bool](p, "probe.missed")
	})
}

func (p *Page) middle(square string) browser.Point {
	p.t.Helper()
	return await[browser.Point](p, "probe.middle(probe.all(%q)[0], true)", browser.Square(square))
}

// Move presses one square and then another.
func (p *Page) Move(from, to string) {
	p.t.Helper()
	p.stroke(p.middle(from))
	p.stroke(p.middle(to))
}

// Drag drags from one square to another.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	start, end := p.middle(from), p.middle(to)
	p.stroke(start, browser.Point{X: (start.X + end.X) / 2, Y: (start.Y + end.Y) / 2}, end)
}

// Fill types over the text of the field of an accessible name.
func (p *Page) Fill(name, text string) {
	p.t.Helper()
	p.Press(name)
	p.Wait("document.activeElement === probe.named(%q)", name)
	p.Run("document.activeElement.select()")
	for _, key := range text {
		p.perform("key", []object{{"type": "keyDown", "value": string(key)}, {"type": "keyUp", "value": string(key)}})
	}
}

// Upload picks a file of this name and content in the page's file field.
func (p *Page) Upload(name string, content []byte) {
	p.t.Helper()
	const field = `document.querySelector("input[type=file]")`
	path := filepath.Join(p.t.TempDir(), name)
	p.must(os.WriteFile(path, content, 0o600))
	p.Wait(field)
	p.do("/element/"+Eval[map[string]string](p, field)[elementKey]+"/value", object{"text": path})
}

// Download presses the control of an accessible name, and returns the file that this saves under a name that matches a pattern.
func (p *Page) Download(control, pattern string) (content []byte) {
	p.t.Helper()
	var saved []string
	p.Press(control)
	p.Until("the download of "+pattern, func() bool {
		if saved, _ = filepath.Glob(filepath.Join(p.machine.downloads(), pattern)); len(saved) == 1 {
			// WebKit leaves the file empty until it moves the whole download over it.
			content, _ = os.ReadFile(saved[0])
		}
		return len(content) > 0
	})
	p.must(os.Remove(saved[0]))
	// The browser's list of downloads has taken a part of the window.
	p.Resize(p.screen)
	return content
}
