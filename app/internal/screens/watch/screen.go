// Package watch is the screen of a watch link: somebody else's game at a table, or one or more for a projector.
package watch

import (
	"errors"
	"slices"
	"strconv"
	"strings"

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

const (
	// projectorArg follows the key in the route of the projector view. The keys of further boards may follow it.
	projectorArg = "projector"
	// maxBoards is how many boxes one request to the mailbox can read.
	maxBoards = 64
)

// Page returns the screen of "#/watch/KEY".
func Page(route nav.Route, owner *games.Owner) app.UI {
	s, texts := &screen{set: owner.Watched(), projected: route.Arg(1) == projectorArg}, []string{route.Arg(0)}
	if s.projected {
		texts = append(texts, route.Args[2:]...)
	}
	if len(texts) > maxBoards {
		return ui.Problem("This link has too many games", "The projector view shows at most "+strconv.Itoa(maxBoards)+".")
	}
	for _, text := range texts {
		key, err := p2p.ParseWatchKey(text)
		if err != nil {
			return ui.Problem("This watch link is broken", "It may have been cut short on the way. Ask a player to send the whole link again.")
		}
		s.keys = append(s.keys, key)
	}
	return s
}

func projectorHref(keys []p2p.WatchKey) string {
	var parts []string
	for _, key := range keys {
		parts = append(parts, string(key))
	}
	return nav.Watch(strings.Join(slices.Insert(parts, 1, projectorArg), "/"))
}

type screen struct {
	app.Compo
	keys      []p2p.WatchKey
	projected bool
	set       *watched.Set
	games     []*watched.Game
	life      ui.Life
	// drawn is the first game as of the last render.
	drawn p2p.WatchView
}

func (s *screen) OnInit() { s.games = s.set.Follow(s.keys...) }

func (s *screen) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	s.life.Until(s.set.Close)
	for i, game := range s.games {
		s.life.Until(game.Watch(func() { s.follow(i) }))
		s.follow(i)
	}
}

func (s *screen) OnDismount() { s.life.End() }

// follow leaves the changes within a game to its view. It takes a projector, at which nobody stands, on to a rematch.
func (s *screen) follow(board int) {
	switch next := s.games[board].View().Rematch; {
	case next != "" && s.projected:
		s.life.Later(func() {
			s.keys[board] = next
			nav.Replace(projectorHref(s.keys))
		})
	case len(s.games) == 1 && (s.drawn.Game == nil || s.drawn.Rematch != next):
		s.life.Redraw()
	}
}

// Render implements app.Composer.
func (s *screen) Render() app.UI { return ui.Div("online", s.content()) }

func (s *screen) content() app.UI {
	game, href := s.games[0], nav.Watch(string(s.keys[0]))
	switch s.drawn = game.View(); {
	case len(s.games) > 1:
		boards := make([]projector.Board, len(s.games))
		for i, game := range s.games {
			boards[i] = projector.Board{Table: game, Caption: "Board " + strconv.Itoa(i+1), Href: nav.Watch(string(s.keys[i]))}
		}
		return &projector.View{Title: narrate.Count(len(boards), "game"), Back: "#/", Boards: boards}
	case s.drawn.Game == nil:
		return absent(s.drawn)
	case s.projected:
		state := game.State()
		return &projector.View{Title: state.Variant().Name, Back: href,
			Boards: []projector.Board{{Table: game, Caption: narrate.Pace(state.Control, state.Days)}}}
	}
	table := &play.View{Table: game, Key: string(s.keys[0]),
		Extra: &play.Extra{Icon: "screen", Label: "Projector view", Press: func(app.Context) { nav.Go(projectorHref(s.keys)) }}}
	if s.drawn.Rematch != "" {
		table.Next = nav.Watch(string(s.drawn.Rematch))
	}
	return table
}

// absent says why there is no game to show. The screen goes on waiting for one.
func absent(view p2p.WatchView) app.UI {
	home := ui.Link("button", "Go to the home page", "#/")
	switch {
	case errors.Is(view.Err, p2p.ErrVersion):
		return ui.Problem("The players have another version",
			"This version of Sealed Move cannot read their game. Go to the home page, which updates the app, and open the link again.")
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
