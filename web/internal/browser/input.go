//go:build !js

package browser

import (
	"fmt"
	"os"
	"path/filepath"

	devtools "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Point is a place in the window, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Square returns the selector of a square, such as "e4".
func Square(name string) string { return `[data-square="` + name + `"]` }

// Middle waits for the first visible match of a selector, and returns its middle.
func (p *Page) Middle(selector string) Point {
	p.t.Helper()
	return poll[Point](p, fmt.Sprintf("probe.middle(probe.all(%q)[0], true)", selector))
}

// Pressable waits until the control of an accessible name can be pressed, and returns its middle.
func (p *Page) Pressable(name string) Point {
	p.t.Helper()
	return poll[Point](p, fmt.Sprintf("probe.middle(probe.named(%q), false)", name))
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
		at := poll[Point](p, "probe.aim(() => "+find+")")
		p.Down(at)
		p.Up(at)
		// An error means that the press has loaded another document.
		missed, _ := evaluate[bool](p, "probe.missed ?? false")
		return !missed
	})
	p.awaitDrawing()
}

// awaitDrawing ends an input, so that the next one meets the page that a player would see by then.
func (p *Page) awaitDrawing() {
	_, _ = evaluate[bool](p, "probe.drawn()") // The input may have loaded another document.
}

// Click presses the middle of the first visible match of a selector, whatever lies there.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.ClickAt(p.Middle(selector))
}

// ClickAt presses a point: by mouse, or on a touch screen by finger.
func (p *Page) ClickAt(at Point) {
	p.t.Helper()
	p.Down(at)
	p.Up(at)
	p.awaitDrawing()
}

// Move presses one square and then another.
func (p *Page) Move(from, to string) {
	p.t.Helper()
	p.Click(Square(from))
	p.Click(Square(to))
}

// Drag drags from the middle of one selector's match to another's.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	start, end := p.Middle(from), p.Middle(to)
	p.Down(start)
	p.Slide(start, end, 4)
	p.Up(end)
	p.awaitDrawing()
}

// Down puts the pointer down.
func (p *Page) Down(at Point) {
	p.t.Helper()
	p.pointer("touchStart", "mousePressed", at, at)
}

// Slide moves a pointer that is down, in equal steps.
func (p *Page) Slide(from, to Point, steps int) {
	p.t.Helper()
	for step := 1; step <= steps; step++ {
		part := float64(step) / float64(steps)
		at := Point{from.X + (to.X-from.X)*part, from.Y + (to.Y-from.Y)*part}
		p.pointer("touchMove", "mouseMoved", at, at)
	}
}

// Up lifts the pointer.
func (p *Page) Up(at Point) {
	p.t.Helper()
	p.pointer("touchEnd", "mouseReleased", at)
}

// pointer sends a touch or a mouse event. held is empty when the pointer lifts.
func (p *Page) pointer(touch input.DispatchTouchEventType, mouse input.DispatchMouseEventType, at Point, held ...Point) {
	p.t.Helper()
	if p.options.Screen.Touch {
		p.Touch(touch, held...)
		return
	}
	Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: mouse, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, Buttons: int64(len(held)), ClickCount: 1,
	})
}

// Touch sends "touchStart" or "touchMove" with all fingers that are down, or "touchEnd" or
// "touchCancel" with none.
func (p *Page) Touch(kind input.DispatchTouchEventType, fingers ...Point) {
	p.t.Helper()
	points := make([]*input.TouchPoint, len(fingers))
	for i, finger := range fingers {
		points[i] = &input.TouchPoint{X: finger.X, Y: finger.Y, ID: new(float64(i))}
	}
	Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

// Keys types on the keyboard. Package chromedp/kb names keys such as kb.Enter.
func (p *Page) Keys(keys string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys))
	p.awaitDrawing()
}

// Fill replaces the text of the field of an accessible name, as pasting would.
func (p *Page) Fill(name, text string) {
	p.t.Helper()
	p.Press(name)
	p.Wait("document.activeElement === probe.named(%q)", name)
	p.Run("document.activeElement.select()")
	if text == "" {
		p.Keys(kb.Backspace)
		return
	}
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
	p.awaitDrawing()
}

// Upload picks a file of this name and content in the page's file field.
func (p *Page) Upload(name string, content []byte) {
	p.t.Helper()
	const field = "input[type=file]"
	path := filepath.Join(p.t.TempDir(), name)
	p.must(os.WriteFile(path, content, 0o600))
	p.Wait("document.querySelector(%q)", field)
	p.Do(chromedp.SetUploadFiles(chromedp.CSS(field), []string{path}, chromedp.NodeReady))
}

// Download presses the control of an accessible name, and returns the file that this saves.
func (p *Page) Download(name string) []byte {
	p.t.Helper()
	folder := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.Ctx, devtools.SetDownloadBehavior, devtools.SetDownloadBehaviorParams{
		Behavior: "allow", BrowserContextID: chromedp.FromContext(p.Ctx).BrowserContextID, DownloadPath: folder,
	})
	p.must(err)
	p.Press(name)
	var content []byte
	p.Until("a download", func() bool {
		// Chromium writes to a file of another name, and renames it at the end.
		saved, _ := filepath.Glob(filepath.Join(folder, "[^.]*"))
		if len(saved) != 1 || filepath.Ext(saved[0]) == ".crdownload" {
			return false
		}
		content, _ = os.ReadFile(saved[0])
		return len(content) > 0
	})
	return content
}
