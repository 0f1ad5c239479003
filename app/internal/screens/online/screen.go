// Package online is the screen of a game with friends, in whatever phase it is: the invitation, the
// lobby, the exchange of codes, or the table with its chat. The game goes on when the screen goes.
package online

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/sound"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// opener finds or makes a screen's session, with the reply to show if a code has opened it. It may block.
type opener func(context.Context) (session *online.Session, reply string, err error)

func plain(session *online.Session, err error) (*online.Session, string, error) {
	return session, "", err
}

// Join returns the screen of an invite link.
func Join(route nav.Route, owner *games.Owner) app.UI {
	return &screen{owner: owner, open: func(ctx context.Context) (*online.Session, string, error) {
		invite, err := p2p.ParseInvite(route.Arg(0))
		if err != nil {
			return nil, "", err
		}
		return plain(owner.Visit(ctx, invite))
	}}
}

// Game returns the screen of a game that this device has a place in.
func Game(route nav.Route, owner *games.Owner) app.UI {
	s := &screen{owner: owner, address: table.ID(route.Arg(0)), codes: exchange{wanted: route.Arg(1) == codesArg}}
	s.open = s.reopen
	return s
}

func (s *screen) reopen(ctx context.Context) (*online.Session, string, error) {
	return plain(s.owner.Resume(ctx, s.address))
}

// screen shows a session in whatever phase it is.
type screen struct {
	app.Compo
	owner *games.Owner
	life  ui.Life
	// alive ends with the screen.
	alive context.Context
	// open is nil while the screen waits for a code to be pasted.
	open    opener
	session *online.Session
	// sessions counts those that the screen has shown.
	sessions int
	hide     func()
	failure  error
	// address is the game that the address bar names, and rewritten the one that the screen put there.
	address, rewritten table.ID
	drawn              stage

	name     string
	botLevel table.Level
	codes    exchange
	// cancelling is set while the screen asks whether to give the game up.
	cancelling bool
	// inviting is set while it shows the watch link.
	inviting bool
	// missed says that the game had gone on unseen when the screen got it.
	missed bool
	// busy is set while a button's work goes on, and refusal is how it last failed.
	busy    bool
	refusal error
}

// stage is what the screen around the table's view depends on while a game is played.
type stage struct {
	id           p2p.ID
	phase        p2p.Phase
	chat, unread int
	watchKey     p2p.WatchKey
	consent      consent
}

func stageOf(session *online.Session) stage {
	view := session.Peer.View()
	return stage{view.ID, view.Phase, len(view.Chat), session.Unread(), view.WatchKey, consentOf(view)}
}

func (s *screen) OnInit() { s.name, s.botLevel = settings.Get().Name, table.DefaultLevel }

func (s *screen) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	alive, leave := context.WithCancel(context.Background())
	s.alive = alive
	s.life.Until(platform.Listen(platform.Document(), "visibilitychange", func(app.Value) { s.noteSeen() }))
	s.life.Until(leave, func() { s.show(nil) }, games.HearCodes(s.useHeard), s.owner.Watch(s.followOwner), s.owner.Watch(s.followOthers), settings.Watch(s.life.Redraw))
	if s.open != nil {
		s.connect(ctx)
	}
}

// noteSeen takes in what came while the tab was hidden.
func (s *screen) noteSeen() {
	if s.session != nil && !platform.Hidden() {
		s.session.MarkSeen()
	}
}

func (s *screen) OnDismount() { s.life.End() }

func (s *screen) connect(app.Context) {
	s.show(nil)
	s.failure = nil
	open := s.open
	go func() { s.adopt(open(s.alive)) }()
}

// adopt hands the screen a session, or why there is none, from another goroutine.
func (s *screen) adopt(opened *online.Session, reply string, err error) {
	s.life.Later(func() {
		if errors.Is(err, games.ErrFiled) {
			nav.Replace(nav.Saved(s.address))
			return
		}
		if s.failure = err; reply != "" {
			s.codes = exchange{reply: reply}
		}
		s.show(opened)
		s.refresh()
	})
}

func (s *screen) show(next *online.Session) {
	if s.session == next {
		return
	}
	if s.hide != nil {
		defer s.hide()
	}
	if s.session, s.hide = next, nil; next == nil {
		return
	}
	s.sessions, s.missed = s.sessions+1, next.MissedReveal()
	stop, hide := next.Watch(func() { s.follow(next) }), s.owner.Show(next)
	s.hide = func() {
		stop()
		hide()
	}
}

// follow leaves the changes within a round to the table's view. It rings at once, since the page's
// goroutine runs late in a hidden tab.
func (s *screen) follow(session *online.Session) {
	before, now := s.drawn, stageOf(session)
	if s.drawn = now; now.phase == p2p.Playing && before.id != "" && (before.phase < p2p.Playing || before.id != now.id) {
		sound.Ring()
	}
	if now != before || now.phase != p2p.Playing || session.Peer.View().Serverless {
		s.life.Later(s.refresh)
	}
}

// followOwner goes on with the game when the owner has connected it again, as after another tab has let it go.
func (s *screen) followOwner() {
	if s.session == nil || !s.session.Stopped() {
		return
	}
	if next := s.owner.Running(s.session.Ref().ID); next != nil {
		s.adopt(next, "", nil)
	}
}

// followOthers draws again what a game over days or a challenge shows of other games and of friends.
func (s *screen) followOthers() {
	if session := s.session; session != nil && (session.Peer.View().Terms.Days > 0 || session.Peer.View().Game == nil) {
		s.life.RedrawSoon()
	}
}

// refresh keeps the address, the title and the codes in step with the session.
func (s *screen) refresh() {
	if s.session == nil {
		return
	}
	if s.session.Leaving() == online.Left {
		back := cmp.Or(eventHref(s.session.Peer.View()), "#/")
		s.show(nil)
		nav.Replace(back)
		return
	}
	view, state := s.session.Peer.View(), s.session.State()
	s.drawn = stageOf(s.session)
	s.followCodes(view)
	if state.Phase < table.Off && s.rewritten != state.ID {
		// From now on a reload, or Try again, resumes the game and needs no invite.
		s.address, s.rewritten, s.open = state.ID, state.ID, s.reopen
		nav.Rewrite(s.session.Ref().Href())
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
		s.life.Later(func() {
			s.busy, s.refusal = false, err
			s.refresh()
		})
	}()
}

// Render implements app.Composer.
func (s *screen) Render() app.UI { return ui.Div("online", s.content(), s.watchLink()) }

func (s *screen) content() app.UI {
	switch {
	case errors.Is(s.failure, games.ErrPassedOn):
		return page(s.passedOn())
	case s.failure != nil:
		return page(s.problem(s.failure))
	case s.open == nil && s.session == nil:
		return page(s.codeEntry())
	case s.session == nil:
		return page(connecting())
	}
	view := s.session.Peer.View()
	switch {
	case s.session.Leaving() != online.Staying:
		return page(ui.Page("problem", "Cancelling the game", waitingFor("Telling the others…")))
	case view.Phase == p2p.Failed:
		return page(s.problem(view.Err))
	case view.Phase == p2p.Displaced:
		return page(play.Elsewhere(s.connect))
	case s.session.Stopped():
		return page(ui.Problem("This game is closed", "It was deleted or discarded in another tab."))
	case s.exchanging(view):
		return page(s.codeExchange(view))
	case view.Phase == p2p.Connecting:
		return page(connecting())
	case view.Phase == p2p.Invited:
		return page(s.invitation(view))
	case view.Game == nil:
		return page(s.lobby(view))
	case view.Event != "" && view.Phase == p2p.Starting:
		return page(s.awaitingOpponent(view))
	}
	return &play.View{
		Table: s.session, Key: string(view.ID) + "/" + strconv.Itoa(s.sessions), Panel: chatPanel(s.session, view),
		Reconnect: s.session.Ref().Href() + "/" + codesArg, Missed: s.missed, Next: s.owner.NextMove(table.ID(view.ID)),
		Event:       eventHref(view),
		Extra:       s.inviteWatchers(view),
		Aside:       func() app.UI { return people.Offer(s.owner.Notifier, "When it is your move:") },
		AfterResult: func() app.UI { return &befriend{book: &s.owner.Friends, session: s.session} },
	}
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
		return ui.Div("online-trouble", ui.Notice(ui.Warning, narrate.PassingTrouble(passing)))
	}
	return ui.Div("online-trouble")
}
