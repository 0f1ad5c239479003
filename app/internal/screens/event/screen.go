// Package event is the screen of a club event: entering it, its rounds and standings, and the organiser's desk.
// The event goes on when the screen goes.
package event

import (
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/events"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/watched"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/qr"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// link is the event that an address names, for as long as a screen shows it.
type link struct {
	owner   *games.Owner
	text    string
	life    ui.Life
	event   *p2p.Event
	failure error
	watched *watched.Set
}

func (l *link) begin(ctx app.Context) {
	l.life.Begin(ctx)
	gone := make(chan struct{})
	l.watched = l.owner.Watched()
	l.life.Until(l.owner.Events.Watch(l.life.RedrawSoon), l.watched.Close, func() { close(gone) })
	go func() {
		key, err := p2p.ParseEventKey(l.text)
		if err != nil {
			l.life.Later(func() { l.failure = err })
			return
		}
		event, release, err := l.owner.Events.Open(key)
		l.life.Later(func() { l.event, l.failure = event, err })
		if <-gone; err == nil {
			release()
		}
	}()
}

// view returns the event, or else the page that says why it does not show.
func (l *link) view() (v p2p.EventView, instead app.UI) {
	if l.event != nil {
		v = l.event.View()
	}
	switch {
	case l.failure != nil:
		return v, ui.Problem("This event cannot be opened", narrate.Sentence(l.failure.Error()))
	case l.event != nil && !l.owner.Events.Holds(l.event):
		return v, ui.Problem("This event is closed", "It was taken off this device.")
	case v.Plan.Terms.Variant != nil:
		nav.Title(v.Plan.Name)
		return v, nil
	case v.Err != nil:
		return v, ui.Problem("This event cannot be opened", trouble(v.Err))
	case v.Read:
		return v, ui.Problem("No event is at this link", "The link may be cut short, or the event may have been quiet for over 30 days. It shows here as soon as its organiser has the app open.")
	}
	return v, ui.Page("problem", "Opening the event", ui.P("online-waiting", "Connecting…").Role("status"))
}

func trouble(err error) string {
	if errors.Is(err, p2p.ErrVersion) {
		return "This event needs a newer version of Sealed Move. Reload the page to get it."
	}
	return narrate.PassingTrouble(err)
}

// Page returns the screen of #/event/KEY.
func Page(route nav.Route, owner *games.Owner) app.UI {
	return &screen{link: link{owner: owner, text: route.Arg(0)}, name: settings.Get().Name}
}

type screen struct {
	app.Compo
	link
	name string
	// round is the one that the player has chosen to look at, while the event has that many. Otherwise the latest shows.
	round, rounds int
	// switched says that the player wants the boards drawn, or that the organiser does not.
	switched bool
	// question builds the dialog that is open, if any.
	question func(p2p.EventView) app.UI
	// busy is set while a button's work goes on, and refusal is how it last failed.
	busy    bool
	refusal error
}

func (s *screen) OnMount(ctx app.Context) { s.begin(ctx) }

func (s *screen) OnDismount() { s.life.End() }

// work returns a button's action, which runs off the page's goroutine.
func (s *screen) work(do func() error) ui.Action {
	return func(app.Context) {
		if s.question = nil; s.busy {
			return
		}
		s.busy, s.refusal = true, nil
		go func() {
			err := do()
			s.life.Later(func() { s.busy, s.refusal = false, err })
		}()
	}
}

func (s *screen) dismiss(app.Context) { s.question = nil }

// confirm returns an action that asks first.
func (s *screen) confirm(question, detail, verb string, do func() error) ui.Action {
	return func(app.Context) {
		s.question = func(p2p.EventView) app.UI { return ui.Confirm(question, detail, verb, s.dismiss, s.work(do)) }
	}
}

// Render gives every part its place whether or not it shows, because go-app matches elements by position.
func (s *screen) Render() app.UI {
	v, instead := s.view()
	if instead != nil {
		return ui.Div("", instead)
	}
	var question app.UI
	if s.question != nil {
		question = s.question(v)
	}
	first, second := s.standings(v), invitation(v)
	if v.Organising && len(v.Rounds) == 0 {
		first, second = second, first
	}
	return ui.Div("", ui.Page("event", v.Plan.Name,
		ui.El("p", "muted event-plan", app.Text(narrate.Plan(v.Plan)+" · "), ui.Link("", "Rules", "#/rules/"+v.Plan.Terms.Variant.ID)),
		ui.Div("event-column", place(s.notices(v)...), place(s.desk(v)), place(s.ownPlace(v)), place(s.boards(v))),
		ui.Div("event-column", place(first), place(second), place(s.more(v))),
		place(question)))
}

func place(content ...app.UI) app.UI { return ui.Div("event-part", content...) }

func (s *screen) notices(v p2p.EventView) (notices []app.UI) {
	if s.refusal != nil {
		notices = append(notices, ui.Notice(ui.Error, narrate.Sentence(s.refusal.Error())))
	} else if v.Err != nil {
		notices = append(notices, ui.Notice(ui.Warning, trouble(v.Err)))
	}
	if v.Forked {
		notices = append(notices, ui.Notice(ui.Warning, "The organiser has signed two different accounts of this event. Other devices may show other standings."))
	}
	return notices
}

func invitation(v p2p.EventView) app.UI {
	if v.Over {
		return nil
	}
	sharing := qr.Sharing("Event link", nav.Absolute(events.Href(v.Key)), "Anyone with this link can follow the event and enter it, also after it has begun.")
	if v.Organising && len(v.Rounds) == 0 {
		return sharing
	}
	return ui.El("details", "event-invite", ui.Text("summary", "", "Invite players"), sharing)
}

func (s *screen) more(v p2p.EventView) app.UI {
	event, played := s.event, len(v.Rounds) > 0
	return ui.Div("row",
		ui.Link("button small", "Projector", "#/projector/"+string(v.Key)),
		ui.When(played, ui.Button("small", "Standings as CSV", func(app.Context) { dom.Download(v.Plan.Name+".csv", "text/csv", v.CSV()) })),
		ui.When(played, ui.Button("small", "Games as PGN", s.work(func() error {
			games := event.PGN()
			if games == "" {
				return errors.New("no game has ended yet")
			}
			dom.Download(v.Plan.Name+".pgn", "application/x-chess-pgn", []byte(games))
			return nil
		}))))
}
