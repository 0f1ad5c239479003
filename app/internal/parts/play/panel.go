package play

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/ui"
)

// Panel is a side panel, such as a chat. A wide window always shows it, and a
// narrow one has a button for it.
type Panel struct {
	Label string
	// Unread shows on the button. MarkRead is called while the panel is in sight, and must not block.
	Unread   int
	MarkRead func()
	Body     func() app.UI
}

func (c *controls) panel(panel *Panel) app.UI {
	if panel == nil {
		return ui.Div("")
	}
	if c.panelOpen && panel.Unread > 0 {
		panel.MarkRead()
	}
	return ui.El("section", "play-panel"+ui.Class(c.panelOpen, "open"),
		ui.IconButton("close", "Close "+panel.Label, func(app.Context) { c.panelOpen = false }),
		panel.Body(),
	).Aria("label", panel.Label)
}

func (c *controls) panelButton(panel *Panel) app.UI {
	if panel == nil {
		return nil
	}
	button := ui.IconButton("chat", panel.Label, func(app.Context) { c.panelOpen = !c.panelOpen }).
		Class("play-panel-button").Aria("expanded", c.panelOpen)
	if unread := panel.Unread; unread > 0 && !c.panelOpen {
		button = button.DataSet("unread", strconv.Itoa(unread)).Aria("description", strconv.Itoa(unread)+" unread")
	}
	return button
}
