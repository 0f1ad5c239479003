package screens

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/sound"
	"sealedmove/app/internal/parts/ui"
)

// calls is the bar that shows, on every screen, which other game needs the player, and leads there.
type calls struct {
	app.Compo
	// Leads is set while a game that begins may take the player from the screen.
	Leads bool
	// Visit changes with the screen.
	Visit int

	games *games.Owner
	life  ui.Life
	shown []table.Call
	// heard holds each game's last call that was rung for.
	heard map[table.ID]table.Call
}

func (c *calls) OnMount(ctx app.Context) {
	c.life.Begin(ctx)
	c.heard = map[table.ID]table.Call{}
	c.life.Until(c.games.Watch(c.follow))
}

func (c *calls) OnUpdate(app.Context) { c.shown = c.elsewhere() }

func (c *calls) OnDismount() { c.life.End() }

// href leads to a call's game, or to the home page, where a challenge is answered.
func href(call table.Call) string {
	if call.Need == table.Challenged {
		return "#/"
	}
	return filing.Ref{Kind: filing.Online, ID: call.ID}.Href()
}

// elsewhere leaves out the game that the address names, whose screen may still be opening it, and the challenges where they show anyway.
func (c *calls) elsewhere() []table.Call {
	route := nav.Current()
	return slices.DeleteFunc(c.games.Calls(), func(call table.Call) bool {
		return route.Name == "game" && route.Arg(0) == string(call.ID) || route.Name == "" && call.Need == table.Challenged
	})
}

// betweenGames reports whether the screen shows the lobby, or a board at which nobody waits for the player.
func (c *calls) betweenGames() bool {
	route := nav.Current()
	session := c.games.Running(table.ID(route.Arg(0)))
	return route.Name == "lobby" || route.Name == "local" || route.Name == "watch" || route.Name == "game" && (session == nil || session.State().Phase == table.Over)
}

// follow does not wait for the page's goroutine, which runs late in a hidden tab.
func (c *calls) follow() {
	if id := c.games.TakeSummons(); id != "" && (c.Leads || c.betweenGames()) {
		sound.Ring()
		nav.Go(filing.Ref{Kind: filing.Online, ID: id}.Href())
	}
	now := c.elsewhere()
	for _, call := range now {
		news := c.heard[call.ID] != call && call.Unseen
		if c.heard[call.ID] = call; !news || c.games.Running(call.ID) == nil && call.Need != table.Challenged {
			continue // The tab that holds a game rings for it.
		}
		sound.Ring()
		if call.Fresh && c.Leads {
			c.Leads = false
			nav.Go(href(call))
		}
	}
	if !slices.Equal(now, c.shown) {
		c.life.Later(func() { c.shown = c.elsewhere() })
	}
}

func (c *calls) Render() app.UI {
	bar := ui.Div("calls").Role("status")
	if len(c.shown) == 0 {
		return bar
	}
	var more app.UI
	if others := len(c.shown) - 1; others > 0 {
		more = ui.Link("calls-more", "+"+strconv.Itoa(others), "#/").Aria("label", narrate.Count(others, "more game"))
	}
	first := c.shown[0]
	return bar.Body(ui.Div("calls-bar",
		ui.El("a", "calls-first", ui.Span("", narrate.Call(first)), ui.Icon("next")).Attr("href", href(first)),
		more,
		ui.IconButton("close", "Not now", func(app.Context) { c.games.Dismiss() })))
}
