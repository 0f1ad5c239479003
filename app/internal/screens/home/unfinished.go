package home

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
)

// few is how many unfinished games show at first, so that they do not bury the rest of the page.
// Those that need the player all show.
const few = 3

// unfinished lists the games that the player can go on with.
type unfinished struct {
	app.Compo
	owner *games.Owner
	life  ui.Life

	games      []games.Listed
	all        bool
	discarding *filing.Entry
	failure    error
	// atRisk is set if only a backup can keep the library safe.
	atRisk bool
}

func (u *unfinished) OnMount(ctx app.Context) {
	u.life.Begin(ctx)
	u.life.Until(u.owner.Watch(u.life.RedrawSoon))
	u.owner.Refresh()
	go func() {
		if library.AtRisk() {
			u.life.Later(func() { u.atRisk = true })
		}
	}()
}

func (u *unfinished) OnDismount() { u.life.End() }

func (u *unfinished) Render() app.UI {
	u.games, u.failure = u.owner.List()
	if len(u.games) == 0 && u.failure == nil && !u.atRisk {
		return ui.Div("").Hidden(true)
	}
	var problem, risk app.UI
	if u.failure != nil {
		problem = ui.Notice(ui.Error, narrate.Sentence(u.failure.Error()))
	}
	if u.atRisk {
		risk = ui.El("p", "hint", app.Text("This browser may delete your saved games. "), ui.Link("", "Keep a backup", "#/library"))
	}
	return ui.El("section", "section home-unfinished", u.list(), ui.Div("", problem, risk), u.question())
}

func (u *unfinished) list() app.UI {
	if len(u.games) == 0 {
		return ui.Div("").Hidden(true)
	}
	var rows []app.UI
	for i, game := range u.games {
		if i >= few && game.Need == table.NoNeed && !u.all {
			rows = append(rows, ui.El("li", "", ui.Button("quiet small grow", "Show all "+strconv.Itoa(len(u.games)), func(app.Context) { u.all = true })))
			break
		}
		title := ui.El("strong", "", app.Text(game.Title+" "), ui.When(game.Need != table.NoNeed, ui.Span("home-need", narrate.Need(game.Need))))
		rows = append(rows, ui.El("li", "entry",
			ui.El("a", "grow", title, ui.Span("hint", game.Detail+timeLeft(game.Entry))).Attr("href", game.Href),
			ui.IconButton("trash", "Discard "+game.Title, func(app.Context) { u.discarding = &game.Entry }),
		))
	}
	return ui.Div("section", ui.Text("h2", "", "Unfinished games"), ui.El("ul", "list", rows...))
}

// timeLeft is how long the others still have in a game over days.
func timeLeft(game filing.Entry) string {
	if game.Deadline == 0 {
		return ""
	}
	return " · " + narrate.Left(time.UnixMilli(game.Deadline), time.Now())
}

func (u *unfinished) question() app.UI {
	game := u.discarding
	if game == nil {
		return nil
	}
	keep := func(app.Context) { u.discarding = nil }
	return ui.Confirm("Discard this game?", game.Title+ui.Pick(game.Over, ". The library keeps it.", ". It cannot be brought back.")+ui.Class(game.InPlay, "The others can claim the win."),
		"Discard", keep, func(ctx app.Context) {
			keep(ctx)
			go func() {
				if err := u.owner.Discard(*game); err != nil {
					ui.Toast(narrate.Sentence(err.Error()))
				}
			}()
		})
}
