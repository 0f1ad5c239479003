// Package watch is the screen of a watch link: somebody else's game at a table, or for a projector.
package watch

import (
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/watched"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/projector"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// projectorArg follows the key in the route of the projector view.
const projectorArg = "projector"

// Page returns the screen of "#/watch/KEY".
func Page(route nav.Route, owner *games.Owner) app.UI {
	key, err := p2p.ParseWatchKey(route.Arg(0))
	if err != nil {
		return ui.Problem("This watch link is broken", "It may have been cut short on the way. Ask a player to send the whole link again.")
	}
	return &screen{key: key, projected: route.Arg(1) == projectorArg, games: owner.Watched()}
}

type screen struct {
	app.Compo
	key       p2p.WatchKey
	projected bool
	games     *watched.Set
	game      *watched.Game
	life      ui.Life
}

func (s *screen) OnInit() { s.game = s.games.Follow(s.key)[0] }

func (s *screen) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	s.life.Until(s.game.Watch(s.follow), s.games.Close)
	s.follow()
}

func (s *screen) OnDismount() { s.life.End() }

// follow takes a projector, at which nobody stands, on to the rematch.
func (s *screen) follow() {
	s.life.Later(func() {
		if next := s.game.View().Rematch; s.projected && next != "" {
			nav.Replace(nav.Watch(string(next)) + "/" + projectorArg)
		}
	})
}

// Render implements app.Composer.
func (s *screen) Render() app.UI { return ui.Div("online", s.content()) }

func (s *screen) content() app.UI {
	view, href := s.game.View(), nav.Watch(string(s.key))
	switch {
	case view.Game == nil:
		return absent(view)
	case s.projected:
		state := s.game.State()
		return &projector.View{Title: state.Variant().Name, Back: href,
			Boards: []projector.Board{{Table: s.game, Caption: narrate.Pace(state.Control, state.Days)}}}
	}
	table := &play.View{Table: s.game, Key: string(s.key),
		Extra: &play.Extra{Icon: "screen", Label: "Projector view", Press: func(app.Context) { nav.Go(href + "/" + projectorArg) }}}
	if view.Rematch != "" {
		table.Next = nav.Watch(string(view.Rematch))
	}
	return table
}

// absent says why there is no game to show. The screen goes on waiting for one.
func absent(view p2p.WatchView) app.UI {
	home := ui.Link("button", "Go to the home page", "#/")
	switch {
	case errors.Is(view.Err, p2p.ErrVersion):
		return ui.Problem("The players have another version", "This version of Sealed Move cannot read their game. Go to the home page, which updates the app, and open the link again.")
	case errors.Is(view.Err, p2p.ErrNoMailbox):
		return ui.Problem("This site has no mailbox", "A watch link cannot work without one.")
	case view.Err != nil:
		return ui.Problem("The game cannot be fetched", narrate.PassingTrouble(view.Err), home)
	case view.Read:
		return ui.Problem("Nothing to watch yet", "The game shows here as soon as its players have it open. "+
			"If it ended more than a day ago, or a month for a game over days, the link has expired.", home)
	}
	return ui.Page("problem", "Opening the game", ui.P("online-waiting", "Checking every round…").Role("status"), ui.Div("row", home))
}
