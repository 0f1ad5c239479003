package online

import (
	"context"
	"errors"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/ui"
	"sealedmove/p2p"
)

// A code's link often opens in a new tab, while the half-made connection lives in the tab that
// shows a code of its own. This file passes codes to that tab.
const (
	codeChannel = "sealedmove-reply"
	// takenChannel repeats a code that a tab has used.
	takenChannel = "sealedmove-code-taken"
)

// errPassedOn ends the opening of a code that another tab has taken.
var errPassedOn = errors.New("another tab has taken the code")

func broadcast(name, text string) {
	if class := app.Window().Get("BroadcastChannel"); class.Truthy() {
		channel := class.New(name)
		channel.Call("postMessage", text)
		channel.Call("close")
	}
}

func hear(name string, handle func(text string)) (stop func()) {
	class := app.Window().Get("BroadcastChannel")
	if !class.Truthy() {
		return func() {}
	}
	channel := class.New(name)
	unlisten := dom.Listen(channel, "message", func(event app.Value) { handle(event.Get("data").String()) })
	return func() {
		unlisten()
		channel.Call("close")
	}
}

// passOn reports whether another tab has used a first code. It blocks.
func passOn(code string) bool {
	const patience = 500 * time.Millisecond
	answered, taken := context.WithTimeout(context.Background(), patience)
	defer taken()
	defer hear(takenChannel, func(text string) {
		if text == code {
			taken()
		}
	})()
	broadcast(codeChannel, code)
	<-answered.Done()
	return errors.Is(answered.Err(), context.Canceled)
}

// hearCodes takes other tabs' codes while the screen shows one of its own. It does not wait for
// the page's goroutine, which runs late in a hidden tab.
func (s *screen) hearCodes() (stop func()) {
	return hear(codeChannel, func(code string) {
		if s.codes.offer == "" || s.session == nil {
			return
		}
		go func(peer *p2p.Peer) {
			reply, err := peer.EnterCode(s.alive, code)
			if errors.Is(err, p2p.ErrUnknownGame) {
				return
			}
			broadcast(takenChannel, code)
			s.later(func() {
				s.refusal = err
				s.entered(reply, err)
			})
		}(s.session.peer)
	})
}

// Reply returns the screen that a reply's link opens.
func Reply(route nav.Route) app.UI {
	reply := route.Arg(0)
	if s := currentSession(); s != nil && s.peer.View().Serverless {
		accept := func(context.Context) (*session, error) { return s, s.peer.AcceptReply(reply) }
		// The screen must not ask for a new code, which would replace the link that the reply completes.
		return &screen{open: accept, codes: exchange{asked: true, accepted: true}}
	}
	broadcast(codeChannel, reply)
	return ui.Div("online", page(passedOn("reply",
		ui.P("muted", "If that tab still waits, or is in another browser, paste the reply there."), ui.CopyField("Reply", reply))))
}

func passedOn(what string, more ...app.UI) app.UI {
	return ui.Page("problem", "Go back to your game's tab", append([]app.UI{ui.P("muted", "The "+what+" has been passed to it.")}, more...)...)
}
