// Package lobby is the screen of the open lobby: the player's own offer, and those of strangers.
package lobby

import (
	"cmp"
	"errors"
	"net/url"
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/lobby"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/options"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/app/internal/parts/sound"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// memory names the last offer's form among the settings.
const memory = "lobby"

// Page returns the screen. Its query may name a game.
func Page(route nav.Route, owner *games.Owner) app.UI {
	s := &screen{route: route, owner: owner, name: settings.Get().Name}
	values, _ := url.ParseQuery(settings.Recall(memory))
	if route.Place != nil {
		values, s.name = route.Place, route.Place.Get("name")
	}
	s.form = readForm(values)
	s.form.game, s.badLink = picker.Open(route, values, picker.TwoSeats)
	if sought := owner.Lobby.State().Sought; sought != nil {
		s.form = formOf(*sought) // A reload makes the offer again from the form, whatever was chosen elsewhere meanwhile.
	}
	return s
}

type screen struct {
	app.Compo
	route nav.Route
	owner *games.Owner
	life  ui.Life

	form form
	name string
	// picking is set while the picker is open, and badLink is why the form does not show the game that its link names.
	picking bool
	badLink error
	// known is the last game that the lobby had given when the screen last looked.
	known filing.Ref
	rows  rowGuards
	// takenRow is the place of the offer that was last accepted.
	takenRow int
	// blocking is the offer whose host the player is asked about.
	blocking *p2p.Offer
}

func (s *screen) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	open := s.owner.Lobby
	state := open.State()
	s.known = state.Game
	s.life.Until(open.Watch(s.follow), s.owner.Friends.Watch(s.life.Redraw), settings.Watch(s.life.Redraw), open.Show())
	if s.route.Place.Get("seeking") == "true" && !state.Used {
		open.Seek(s.form.terms()) // The page was reloaded.
	}
}

func (s *screen) OnDismount() { s.life.End() }

// follow does not wait for the page's goroutine, which runs late in a hidden tab.
func (s *screen) follow() {
	state := s.owner.Lobby.State()
	if state.Game == s.known {
		s.life.Redraw()
		return
	}
	s.known = state.Game
	s.keepPlace(false)
	nav.Go(state.Game.Href())
}

func (s *screen) keepPlace(seeking bool) {
	place := s.form.values()
	place.Set("name", s.name)
	place.Set("seeking", strconv.FormatBool(seeking))
	s.route.Keep(place)
}

// introduce keeps the name, and uses the press to allow the ring when the game begins.
func (s *screen) introduce() {
	settings.Update(func(next *settings.Settings) { next.Name = s.name })
	time.AfterFunc(time.Second, sound.Wake) // It is slow, so the requests go first.
}

func (s *screen) Render() app.UI {
	state := s.owner.Lobby.State()
	if state.Closed != nil {
		return closed(state.Closed)
	}
	if state.Used || s.route.Place.Get("seeking") != "true" {
		s.keepPlace(state.Sought != nil)
	}
	// The guards keep the second tap of a double tap on the home page from posting or accepting an offer.
	return ui.Page("lobby", "The lobby",
		ui.Guarded("", "arrival", s.ownOffer(state)),
		ui.El("section", "section lobby-offers", ui.Text("h2", "", "Open offers"), ui.Guarded("", "arrival", s.offers(state)), ui.Div("lobby-trouble", trouble(state))),
		ui.Div("lobby-notes",
			ui.P("hint", "Strangers never learn your IP address, and the chat is off until you both agree. "+
				"A game that ends before both have moved is void. Everyone here sees the name and picture on your offer."),
			options.Guest()),
		ui.Div("lobby-dialog", s.blockQuestion()), ui.Div("lobby-dialog", s.picker().Dialog(&s.picking)))
}

func closed(cause error) app.UI {
	text := narrate.Sentence(cause.Error()) + " You can still invite a friend by a link."
	if errors.Is(cause, p2p.ErrNoMailbox) {
		text = "This site has no mailbox, through which strangers could meet. Friends on one network can connect by codes."
	}
	return ui.Problem("The lobby is closed", text, ui.Link("button primary", "Play a friend", "#/new/friend"), ui.Link("button", "Play the computer", "#/new/computer"))
}

// trouble says why the last attempt gave no game, or else what holds the lobby up.
func trouble(state lobby.State) app.UI {
	switch failure, passing := state.Failure, cmp.Or(state.SeekErr, state.ReadErr); {
	case errors.Is(failure, p2p.ErrRefused):
		return ui.Notice(ui.Error, narrate.CauseOf(failure, p2p.ErrMailbox)+" Try again in a moment, or accept an offer.")
	case errors.Is(failure, p2p.ErrMailbox):
		return ui.Notice(ui.Error, "The mailbox cannot be reached. Check your connection and try again.")
	case failure != nil:
		return ui.Notice(ui.Warning, narrate.Sentence(failure.Error())+ui.Class(state.Sought != nil, "Your own offer still stands."))
	case passing != nil:
		return ui.Notice(ui.Warning, narrate.PassingTrouble(passing))
	}
	return nil
}
