// Package qr draws a link as a QR code. It touches nothing.
package qr

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
	"rsc.io/qr/coding"

	"sealedmove/app/internal/parts/ui"
)

// Code returns the QR code of a link.
func Code(link string) app.UI { return &drawing{Text: link} }

// drawing is a component so that it is encoded once, and not at each render of its page.
type drawing struct {
	app.Compo
	Text string
}

const (
	// quietModules is the blank margin that readers need.
	quietModules = 4
	// denseModules is the width beyond which a camera needs the code drawn larger.
	denseModules = 41
)

func (d *drawing) Render() app.UI {
	const svg = "http://www.w3.org/2000/svg"
	code := encode(d.Text)
	if code == nil {
		return ui.Div("") // too long for any QR code; the field still has it
	}
	side := strconv.Itoa(code.Size + 2*quietModules)
	return ui.El("svg", "online-qr"+ui.Class(code.Size > denseModules, "dense"), ui.El("path", "").XMLNS(svg).Attr("d", outline(code))).
		XMLNS(svg).Attr("viewBox", "0 0 "+side+" "+side).Role("img").Aria("label", "QR code of the link")
}

// encode returns the smallest code that holds text, or nil. It calls the library's lower layer,
// since the upper one would bring image encoders into the download.
func encode(text string) *coding.Code {
	for version := coding.Version(coding.MinVersion); version <= coding.MaxVersion; version++ {
		if coding.String(text).Bits(version) > 8*version.DataBytes(coding.L) {
			continue
		}
		// Neither fails for a version that exists and has room.
		plan, _ := coding.NewPlan(version, coding.L, 0)
		code, _ := plan.Encode(coding.String(text))
		return code
	}
	return nil
}

// outline is an SVG path of the dark modules.
func outline(code *coding.Code) string {
	var path strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				path.WriteString("M" + strconv.Itoa(x+quietModules) + " " + strconv.Itoa(y+quietModules) + "h1v1h-1z")
			}
		}
	}
	return path.String()
}
