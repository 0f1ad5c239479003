package online

import (
	"sealedmove/app/internal/data/online"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// linesShown bounds what one render of the chat costs.
const linesShown = 100

func chatPanel(s *online.Session, view p2p.View) *play.Panel {
	agreed := consentOf(view)
	panel := &play.Panel{Label: "Chat", MarkRead: s.MarkRead, Body: func() app.UI {
		if !view.ChatOpen() {
			return closedChat(s, agreed)
		}
		return &chat{session: s, Lines: len(view.Chat), Muted: settings.Get().MuteChat}
	}}
	if !settings.Get().MuteChat {
		panel.Unread = s.Unread()
	}
	return panel
}

// chat is the players' talk. Its exported fields are those whose change draws it again.
type chat struct {
	app.Compo
	Lines int
	Muted bool

	session *online.Session
	draft   string
	refusal error
}

// OnMount implements app.Mounter.
func (c *chat) OnMount(ctx app.Context) { c.OnUpdate(ctx) }

// OnUpdate implements app.Updater.
func (c *chat) OnUpdate(ctx app.Context) {
	ctx.Defer(func(app.Context) {
		// The log is a reversed column, whose scroll origin is its end.
		if log := dom.Query(".chat-log"); log.Truthy() {
			log.Set("scrollTop", 0)
		}
	})
}

// Render implements app.Composer.
func (c *chat) Render() app.UI {
	view, state := c.session.Peer.View(), c.session.State()
	var lines []app.UI
	for _, line := range view.Chat[max(len(view.Chat)-linesShown, 0):] {
		// bdi keeps a right-to-left name from reordering the words beside it.
		lines = append(lines, ui.El("p", ui.Class(line.Seat == view.Seat, "own"),
			ui.Text("bdi", "chat-name", state.Name(line.Seat)), app.Text(" "), ui.Text("bdi", "", line.Text)))
	}
	if c.Muted {
		lines = []app.UI{ui.P("muted", "The chat is muted.")}
	} else if len(lines) == 0 {
		lines = []app.UI{ui.P("muted", "Only the players can read this chat.")}
	}
	var refusal string
	if c.refusal != nil {
		refusal = narrate.Sentence(c.refusal.Error())
	}
	mute := ui.IconButton(ui.Pick(c.Muted, "mute", "sound"), ui.Pick(c.Muted, "Unmute chat", "Mute chat"), func(app.Context) {
		settings.Update(func(s *settings.Settings) { s.MuteChat = !s.MuteChat })
	})
	field := ui.Input("Chat message", c.draft, func(_ app.Context, text string) { c.draft = text }).
		Attr("maxlength", p2p.MaxChat).Attr("placeholder", "Say something").Attr("enterkeyhint", "send").Attr("disabled", c.Muted)
	return ui.Div("chat",
		ui.Div("chat-head", ui.Text("h2", "", "Chat"), mute),
		ui.Div("chat-log", ui.Div("", lines...)).Role("log").Aria("label", "Messages").TabIndex(0),
		ui.P("chat-refusal", refusal).Role("alert"),
		ui.El("form", "chat-entry", field,
			ui.El("button", "button square", ui.Icon("next")).Aria("label", "Send").Attr("disabled", c.Muted)).On("submit", c.send))
}

func (c *chat) send(ctx app.Context, event app.Event) {
	event.PreventDefault()
	text := strings.TrimSpace(c.draft)
	if text == "" {
		return
	}
	c.draft, c.refusal = "", nil
	go func() {
		if err := c.session.Peer.Say(text); err != nil {
			ctx.Dispatch(func(app.Context) {
				c.draft, c.refusal = strings.TrimSpace(text+" "+c.draft), err
			})
		}
	}()
}
