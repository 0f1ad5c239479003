package online

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
	"rsc.io/qr/coding"

	"sealedmove/app/internal/parts/ui"
)

// sharing offers a link in every way that it can travel: copied, by the share sheet, or by camera.
func sharing(label, link, hint string) app.UI {
	var sheet, local app.UI
	if app.Window().Get("navigator").Get("share").Truthy() {
		sheet = ui.Pressable("button primary", func(app.Context) { ui.ShareLink(link) }, ui.Icon("share"), app.Text("Share"))
	}
	if host := app.Window().Get("location").Get("hostname").String(); host == "localhost" || host == "[::1]" || strings.HasPrefix(host, "127.") {
		local = ui.Notice(ui.Info, "This link opens only on this computer. For other devices, serve the site on your network, and invite from that address.")
	}
	return ui.Div("card stack", ui.CopyField(label, link),
		ui.Div("online-share", &qrCode{Text: link}, ui.Div("stack grow", sheet, ui.P("hint", hint))), local)
}

// qrCode is a component so that it is encoded once, and not at each render of its page.
type qrCode struct {
	app.Compo
	Text string
}

const (
	// quietModules is the blank margin that readers need.
	quietModules = 4
	// denseModules is the width beyond which a camera needs the code drawn larger.
	denseModules = 41
)

func (q *qrCode) Render() app.UI {
	const svg = "http://www.w3.org/2000/svg"
	code := encodeQR(q.Text)
	if code == nil {
		return ui.Div("") // too long for any QR code; the field still has it
	}
	side := strconv.Itoa(code.Size + 2*quietModules)
	return ui.El("svg", "online-qr"+ui.Class(code.Size > denseModules, "dense"), ui.El("path", "").XMLNS(svg).Attr("d", outline(code))).
		XMLNS(svg).Attr("viewBox", "0 0 "+side+" "+side).Role("img").Aria("label", "QR code of the link")
}

// encodeQR returns the smallest code that holds text, or nil. It calls the library's lower layer,
// since the upper one would bring image encoders into the download.
func encodeQR(text string) *coding.Code {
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
