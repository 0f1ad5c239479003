package online

import (
	"context"
	"errors"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/qr"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
	"sealedmove/p2p"
)

const (
	// codesArg, after a game's address, asks for the exchange that reconnects it.
	codesArg = "codes"
	// longestPaste leaves room for a link and a message around a code.
	longestPaste = 4000

	codesLimits = "Codes work between devices on one network, such as a home Wi-Fi. They do not work across the internet, " +
		"over mobile data, or on guest networks that keep devices apart. Both pages must stay open, and you learn each other's address."
)

var errOtherGame = errors.New("this code is for another game. To play that one instead, open the code as a link")

// exchange is the state of connecting with no server: one side sends a code, the other a reply.
type exchange struct {
	// wanted is set by a player who asks to reconnect a game.
	wanted bool
	// asked is set once the peer has been asked for an offer.
	asked        bool
	offer, reply string
	pasted       string
	accepted     bool
	// passed is the reply that the screen's link holds.
	passed string
}

// Code returns the screen of a friend's code, or with none in the address, a field for it.
func Code(route nav.Route, owner *games.Owner) app.UI {
	s := &screen{owner: owner}
	if code := route.Arg(0); code != "" {
		s.open = func(ctx context.Context) (*online.Session, string, error) { return owner.Answer(ctx, code) }
	}
	return s
}

// Reply returns the screen that a reply's link opens.
func Reply(route nav.Route, owner *games.Owner) app.UI {
	reply := route.Arg(0)
	return &screen{
		owner: owner, open: func(context.Context) (*online.Session, string, error) { return plain(owner.AcceptReply(reply)) },
		// The screen must not ask for a new code, which would replace the link that the reply completes.
		codes: exchange{asked: true, accepted: true, passed: reply},
	}
}

func (s *screen) passedOn() app.UI {
	const heading = "Go back to your game's tab"
	if s.codes.passed == "" {
		return ui.Page("problem", heading, ui.P("muted", "The code has been passed to it."))
	}
	return ui.Page("problem", heading, ui.P("muted", "The reply has been passed to it."),
		ui.P("muted", "If that tab still waits, or is in another browser, paste the reply there."), ui.CopyField("Reply", s.codes.passed))
}

// useHeard takes another tab's code while the screen shows one of its own. It does not wait for
// the page's goroutine, which runs late in a hidden tab.
func (s *screen) useHeard(code string) (used bool) {
	if s.codes.offer == "" || s.session == nil {
		return false
	}
	reply, err := s.session.Peer.EnterCode(s.alive, code)
	if errors.Is(err, p2p.ErrUnknownGame) {
		return false
	}
	s.life.Later(func() {
		s.refusal = err
		s.entered(reply, err)
	})
	return true
}

// exchanging reports whether the codes show in place of the lobby or the board.
func (s *screen) exchanging(view p2p.View) bool {
	switch {
	case !view.Serverless:
		return false
	case view.Game != nil:
		return (s.codes.wanted || s.codes.reply != "") && s.session.State().Others(table.Seat.Unreached) != 0
	}
	return view.Phase == p2p.Connecting || view.Hosting && view.Phase == p2p.Waiting
}

// followCodes fetches the code to show, and forgets the exchange once it has worked.
func (s *screen) followCodes(view p2p.View) {
	switch {
	case !s.exchanging(view):
		s.codes = exchange{}
	case !s.codes.asked && s.codes.reply == "" && !s.busy:
		s.makeOffer()
	}
}

func (s *screen) makeOffer() {
	session := s.session
	s.codes = exchange{wanted: true, asked: true}
	s.work(func() error {
		code, err := session.OfferCode(s.alive)
		s.life.Later(func() { s.codes.offer = code })
		return err
	})
}

// usePasted takes a reply to this page's code, or else a friend's own code: when a game is to be
// reconnected, either player may be the first to send one, and both may.
func (s *screen) usePasted() {
	text, open := strings.TrimSpace(s.codes.pasted), s.session
	if text == "" {
		return
	}
	s.work(func() error {
		if open == nil {
			answered, reply, err := s.owner.Answer(s.alive, text)
			if err == nil || errors.Is(err, games.ErrPassedOn) {
				s.adopt(answered, reply, err)
			}
			return err
		}
		reply, err := open.Peer.EnterCode(s.alive, text)
		s.life.Later(func() { s.entered(reply, err) })
		if errors.Is(err, p2p.ErrUnknownGame) {
			return errOtherGame
		}
		return err
	})
}

func (s *screen) entered(reply string, err error) {
	if s.codes.accepted = err == nil && reply == ""; err == nil {
		s.codes.reply, s.codes.pasted = reply, ""
	}
}

func (s *screen) pasteForm(label string) app.UI {
	field := ui.Input(label, s.codes.pasted, func(_ app.Context, text string) { s.codes.pasted = text }).
		Attr("maxlength", longestPaste).Attr("spellcheck", false).Attr("autocapitalize", "off").Attr("placeholder", "Paste it here")
	form := ui.El("form", "copy-field", field, ui.Text("button", "button primary", "Connect").Attr("disabled", s.busy))
	return ui.On(form, "submit", func(_ app.Context, event app.Event) {
		event.PreventDefault()
		s.usePasted()
	})
}

func (s *screen) codeEntry() app.UI {
	return ui.Page("online-narrow", "Connect by codes",
		ui.P("", "Your friend chooses Play a friend, then Connect by codes, and sends you a code."),
		s.pasteForm("Your friend's code"), s.trouble(nil), ui.P("hint", codesLimits))
}

func (s *screen) codeExchange(view p2p.View) app.UI {
	leave := s.cancelButton(false)
	if view.Game != nil {
		leave = ui.Button("quiet", "Back to the board", func(app.Context) { s.codes = exchange{} })
	}
	// A guest who is not in the game yet cannot make a first code.
	renew := ui.When(view.Game != nil || view.Hosting, ui.Button("", "Make a new code", func(app.Context) { s.makeOffer() }).Attr("disabled", s.busy))
	heading, steps := "Connect by codes", s.offerSteps(view)
	if s.codes.reply != "" {
		heading, steps = "Send your reply", s.replySteps(view)
	}
	return ui.Page("online-narrow", heading, clocks(s.session.State()), steps, s.trouble(view.Err), ui.P("hint", codesLimits), ui.Div("row", renew, leave))
}

func (s *screen) offerSteps(view p2p.View) app.UI {
	offer := ui.When(s.busy, waitingFor("Making the code…"))
	if s.codes.offer != "" {
		offer = qr.Sharing("Code", nav.Absolute("#/code/"+s.codes.offer), "Your friend scans this or opens the link, and gets a reply for you.")
	}
	progress := ui.When(s.codes.accepted, waitingFor("Connecting, and waiting for your friend to join. If nothing happens, make a new code."))
	if view.CodesLapsed && !s.busy {
		progress = ui.Notice(ui.Warning, "These codes did not connect. Make a new one.")
	}
	return ui.Div("stack",
		ui.Div("section online-part", ui.When(offer != nil, ui.Text("h2", "", "1. Send this code")), offer),
		ui.Div("section", ui.Text("h2", "", "2. Enter the reply"), s.pasteForm("Your friend's reply"), ui.Div("online-part", progress)))
}

func (s *screen) replySteps(view p2p.View) app.UI {
	reply := ui.Div("stack", qr.Sharing("Reply", nav.Absolute("#/reply/"+s.codes.reply), "Your friend scans this, opens the link, or pastes it under their code."),
		waitingFor("Waiting for your friend to enter it…"))
	if view.CodesLapsed {
		reply = ui.Div("stack", ui.Notice(ui.Warning, "This reply has lapsed: the browser stopped waiting. Ask your friend for a new code."))
	}
	return ui.Div("stack", reply, ui.Div("section", ui.Text("h2", "", "If your friend sends a new code"), s.pasteForm("Your friend's code")))
}

// clocks stand in for the board's, since the game goes on while codes are passed.
func clocks(state table.State) app.UI {
	if state.Phase != table.Playing || state.Control.Method == engine.NoClock {
		return ui.Div("online-part")
	}
	var seats []app.UI
	for seat := range engine.Seat(state.Variant().Seats()) {
		seats = append(seats, ui.Div("card row", ui.Span("grow", ui.Pick(seat == state.Me, "You", state.Name(seat))), play.Dial(state.Seats[seat].Clock)))
	}
	return ui.Div("online-clocks", seats...)
}
