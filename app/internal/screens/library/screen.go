// Package library is the screen that lists, imports and exports the player's finished games.
package library

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/ui"
)

const pageGames = 25

// Page returns the screen.
func Page(route nav.Route, owner *games.Owner) app.UI {
	first, _ := strconv.Atoi(route.Place.Get("first"))
	return &screen{route: route, owner: owner, intake: &owner.Intake, first: max(first, 0)}
}

type screen struct {
	app.Compo
	route  nav.Route
	owner  *games.Owner
	intake *library.Intake
	life   ui.Life

	loaded bool
	// first is the index of the first row among total games.
	first, total int
	rows         []*row
	// atRisk is set if the browser may evict the games, and offered while a backup's settings wait for an answer.
	atRisk, offered bool
	exporting       bool
	failure         error
	// dialog renders the open dialog, if any.
	dialog func() app.UI
}

func (s *screen) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	s.life.Until(s.intake.Watch(func() { s.life.Later(s.followImport) }))
	s.followImport()
	if _, running := s.intake.Status(); running {
		s.reload()
	}
}

func (s *screen) OnDismount() { s.life.End() }

func (s *screen) reload() { s.do(func() error { return nil }) }

// do closes the dialog, runs blocking work, and then shows the library as it is.
func (s *screen) do(work func() error) {
	s.dialog = nil
	first := s.first
	go func() {
		failure := work()
		all, err := library.IDs()
		first = min(first, max(len(all)-1, 0)/pageGames*pageGames)
		var rows []*row
		for _, id := range all[first:min(first+pageGames, len(all))] {
			rows = append(rows, loadRow(id))
		}
		atRisk, offered := library.AtRisk(), library.SettingsOffered()
		s.life.Later(func() {
			s.loaded, s.first, s.total, s.rows, s.failure = true, first, len(all), rows, cmp.Or(failure, err)
			s.atRisk, s.offered = atRisk, offered
			s.route.Keep(url.Values{"first": {strconv.Itoa(first)}})
		})
	}()
}

func (s *screen) opener(dialog func() app.UI) ui.Action {
	return func(app.Context) { s.dialog = dialog }
}

func (s *screen) close(app.Context) { s.dialog = nil }

func (s *screen) Render() app.UI {
	var problem, dialog app.UI
	if s.failure != nil {
		problem = ui.Notice(ui.Error, narrate.Sentence(s.failure.Error()))
	}
	_, importing := s.intake.Status()
	if s.dialog != nil {
		dialog = s.dialog()
	}
	// go-app matches elements by position, so each part keeps its place whether or not it shows.
	return ui.Div("page library",
		ui.Div("row", ui.Text("h1", "grow", "Library"),
			action("", "upload", "Import", s.opener(s.importDialog)).Attr("disabled", importing),
			action("", "download", "Export", s.opener(s.exportDialog)).Attr("disabled", s.exporting),
		),
		ui.Div("library-slot", problem),
		ui.Div("library-slot stack", s.importStatus()...),
		ui.Div("library-slot stack", s.notices()...),
		s.games(),
		ui.Div("library-slot", dialog),
	)
}

func action(class, icon, label string, press ui.Action) app.HTMLElem {
	return ui.Pressable("button "+class, press, ui.Icon(icon), app.Text(label))
}

func (s *screen) games() app.UI {
	if !s.loaded {
		return ui.Div("")
	}
	if s.total == 0 {
		return ui.Div("card library-empty", ui.Icon("library"), ui.Text("h2", "", "No games yet"),
			ui.P("muted", "Every game that you finish is saved here, on this device. You can also import PGN."),
			ui.Link("button primary", "Start a game", "#/"))
	}
	items := make([]app.UI, len(s.rows))
	for i, row := range s.rows {
		items[i] = ui.El("li", "entry",
			ui.El("a", "grow", ui.Text("strong", "", row.title), ui.Span("library-result", row.result), ui.Span("hint", row.detail)).
				Attr("href", row.href()),
			ui.IconButton("more", "More about "+row.title, s.opener(func() app.UI { return s.gameDialog(row) })),
		)
	}
	count, pager := narrate.Count(s.total, "game"), ui.Div("")
	if s.total > pageGames {
		count = strconv.Itoa(s.first+1) + "–" + strconv.Itoa(s.first+len(s.rows)) + " of " + count
		pager.Body(s.turn("back", "Newer games", s.first-pageGames), s.turn("next", "Older games", s.first+pageGames))
	}
	return ui.Div("section",
		ui.Div("row", ui.P("grow muted", count), pager, ui.Button("quiet small danger", "Delete all", s.opener(s.clearDialog))),
		ui.El("ul", "list", items...),
	)
}

func (s *screen) turn(icon, label string, first int) app.UI {
	return ui.IconButton(icon, label, func(app.Context) {
		s.first = first
		s.reload()
	}).Attr("disabled", first < 0 || first >= s.total)
}

func (s *screen) clearDialog() app.UI {
	return ui.Confirm("Delete "+narrate.Count(s.total, "game")+"?", "They cannot be brought back, unless you have exported them.",
		"Delete all", s.close, func(app.Context) { s.do(s.owner.DeleteAllSaved) })
}

func (s *screen) notices() []app.UI {
	answer := func(take bool) ui.Action {
		return func(app.Context) {
			s.offered = false
			s.do(func() error { return library.AnswerOffer(take) })
			if take {
				ui.Toast("Settings imported")
			}
		}
	}
	var shown []app.UI
	if s.offered {
		shown = append(shown, ui.Notice(ui.Info, "The backup also has settings.",
			ui.Button("small", "Use them", answer(true)), ui.IconButton("close", "Keep my settings", answer(false))))
	}
	if s.exporting {
		shown = append(shown, ui.Notice(ui.Info, "Exporting…"))
	}
	if s.atRisk {
		shown = append(shown, ui.P("hint library-risk",
			"This browser may delete these games when space runs low, and Safari does after seven days without a visit. "+
				"A backup is the only safety: press Export, then Everything."))
	}
	return shown
}
