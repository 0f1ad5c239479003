package online

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// consent is how far two strangers have come in agreeing to chat.
type consent struct{ own, others bool }

func consentOf(view p2p.View) consent {
	c := consent{others: true}
	for seat, player := range view.Seats {
		if seat == int(view.Seat) {
			c.own = player.AllowsChat
		} else {
			c.others = c.others && player.AllowsChat
		}
	}
	return c
}

// asks reports whether the chat waits for this player alone.
func (c consent) asks() bool { return c.others && !c.own }

// closedChat stands in for the chat until both have agreed to it.
func closedChat(session *online.Session, c consent) app.UI {
	text, label := "The chat is off until you both agree to it.", "Ask to chat"
	switch {
	case c.own:
		text, label = "You have asked to chat. It opens if your opponent agrees.", "Asked to chat"
	case c.asks():
		text, label = "Your opponent would like to chat.", "Allow chat"
	}
	return ui.Div("chat-closed", ui.Text("h2", "", "Chat"), ui.P("muted", text).Role("status"),
		ui.Button("small", label, people.Do(session.Peer.AllowChat)).Attr("disabled", c.own))
}
