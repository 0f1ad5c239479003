package online

import (
	"context"
	"errors"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/library"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/play"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/table"
	"sealedmove/app/internal/ui"
	"sealedmove/p2p"
)

// opener finds or makes a screen's session. It may block.
type opener func(context.Context) (*session, error)

// Join returns the screen of an invite link.
func Join(route nav.Route) app.UI {
	return &screen{open: func(ctx context.Context) (*session, error) {
		invite, err := p2p.ParseInvite(route.Arg(0))
		if err != nil {
			return nil, err
		}
		return visit(ctx, invite)
	}}
}

// Game returns the screen of a game that this device has a place in.
func Game(route nav.Route) app.UI {
	return &screen{open: reopen(p2p.ID(route.Arg(0))), codes: exchange{wanted: route.Arg(1) == codesArg}}
}

// errFiled ends a visit to a game of which only the library's copy is left.
var errFiled = errors.New("this game is over")

func reopen(id p2p.ID) opener {
	return func(ctx context.Context) (*session, error) {
		s, err := resume(ctx, id)
		if errors.Is(err, p2p.ErrUnknownGame) {
			if _, missing := library.Load(string(id)); missing == nil {
				nav.Replace("#/analysis/saved/" + string(id))
				return nil, errFiled
			}
		}
		return s, err
	}
}

// screen shows a session in whatever phase it is.
type screen struct {
	app.Compo
	// open is nil while the screen waits for a code to be pasted.
	open    opener
	session *session
	failure error

	// later runs a function on the page's goroutine, to which all other fields belong, and draws the
	// screen again. A handler's own context would drop it once the pressed control has gone.
	later func(func())
	alive context.Context
	leave context.CancelFunc
	// address is the game that the address bar names.
	address p2p.ID

	name     string
	botLevel table.Level
	codes    exchange
	// cancelling is set while the screen asks whether to give the game up.
	cancelling bool
	// busy is set while a button's work goes on, and refusal is how it last failed.
	busy    bool
	refusal error
}

// OnInit implements app.Initializer.
func (s *screen) OnInit() { s.name, s.botLevel = settings.Get().Name, defaultBotLevel }

// OnMount implements app.Mounter.
func (s *screen) OnMount(ctx app.Context) {
	s.alive, s.leave = context.WithCancel(context.Background())
	s.later = func(do func()) { ctx.Dispatch(func(app.Context) { do() }) }
	context.AfterFunc(s.alive, s.hearCodes())
	if s.open != nil {
		s.connect(ctx)
	}
}

// OnDismount implements app.Dismounter.
func (s *screen) OnDismount() {
	if s.leave != nil {
		s.leave()
	}
	s.show(nil)
}

func (s *screen) connect(app.Context) {
	s.show(nil)
	s.failure = nil
	open := s.open
	go func() {
		opened, err := open(s.alive)
		s.adopt(opened, err)
		sweep(time.Now())
	}()
}

// adopt hands the screen a session, or why there is none, from another goroutine.
func (s *screen) adopt(opened *session, err error) {
	if opened != nil {
		opened.closeIfIdle() // in case the screen has gone meanwhile
	}
	s.later(func() {
		s.failure = err
		s.show(opened)
		s.refresh()
	})
}

func (s *screen) show(next *session) {
	if s.session != nil {
		s.session.detach(s)
	}
	if s.session = next; next != nil {
		next.attach(s)
	}
}

// refresh keeps the address, the title and the codes in step with the session.
func (s *screen) refresh() {
	if s.session == nil {
		return
	}
	view := s.session.peer.View()
	s.followCodes(view)
	if (seated(view.Phase) || view.Phase == p2p.Over) && s.address != view.ID {
		// From now on a reload, or Try again, resumes the game and needs no invite.
		s.address, s.open = view.ID, reopen(view.ID)
		nav.Rewrite(gameHref(view.ID))
	}
	switch view.Phase {
	case p2p.Invited:
		nav.Title("Invitation")
	case p2p.Waiting:
		nav.Title("Waiting for players")
	case p2p.Displaced:
		nav.Title("Open in another tab")
	default: // the play screen sets its own
	}
}

// work does what a button asks, off the page's goroutine, and shows its error.
func (s *screen) work(do func() error) {
	if s.busy {
		return
	}
	s.busy, s.refusal = true, nil
	go func() {
		err := do()
		s.later(func() {
			s.busy, s.refusal = false, err
			s.refresh()
		})
	}()
}

// Render implements app.Composer.
func (s *screen) Render() app.UI { return ui.Div("online", s.content()) }

func (s *screen) content() app.UI {
	switch {
	case errors.Is(s.failure, errPassedOn):
		return page(passedOn("code"))
	case s.failure != nil:
		return page(s.problem(s.failure))
	case s.open == nil && s.session == nil:
		return page(s.codeEntry())
	case s.session == nil:
		return page(connecting())
	}
	view := s.session.peer.View()
	switch {
	case s.session.isCancelling():
		return page(ui.Page("problem", "Cancelling the game", waitingFor("Telling the others…")))
	case view.Phase == p2p.Failed:
		return page(s.problem(view.Err))
	case view.Phase == p2p.Displaced:
		return page(ui.Problem("This game is open in another tab", "It goes on there. Only one tab at a time can play it.",
			ui.Button("primary", "Play here", s.connect), homeLink()))
	case s.exchanging(view):
		return page(s.codeExchange(view))
	case view.Phase == p2p.Connecting:
		return page(connecting())
	case view.Phase == p2p.Invited:
		return page(s.invitation(view))
	case view.Game == nil:
		return page(s.lobby(view))
	}
	return &play.Screen{Table: s.session, Key: string(view.ID), Panel: chatPanel(s.session, view)}
}

// page gives content the scrolling and the way home that the frame withholds from a game.
func page(content app.UI) app.UI {
	return ui.Div("online-page", ui.El("a", "online-home", ui.Icon("back"), ui.Span("", "Home")).Attr("href", "#/"), content)
}

func connecting() app.UI {
	return ui.Page("problem", "Opening the game", waitingFor("Connecting…"))
}

func waitingFor(text string) app.UI { return ui.P("online-waiting", text).Role("status") }

func homeLink() app.UI { return ui.Link("button", "Go to the home page", "#/") }

// trouble shows how the last button failed, or else what holds the peer up.
func (s *screen) trouble(passing error) app.UI {
	switch {
	case s.refusal != nil:
		return ui.Div("online-trouble", ui.Notice(ui.Error, narrate.Sentence(s.refusal.Error())))
	case passing != nil:
		return ui.Div("online-trouble", ui.Notice(ui.Warning, passingTrouble(passing)))
	}
	return ui.Div("online-trouble")
}
