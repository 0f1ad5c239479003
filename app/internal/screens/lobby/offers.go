package lobby

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/lobby"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// rowGuards holds the first offer that each row has shown. When one above it goes, a row gets another, and a press
// that was on its way must not accept that.
type rowGuards []string

// purposes returns what ui.Guarded takes for each row: nothing for its first offer, and then each later one's id.
func (first *rowGuards) purposes(ids []string) []string {
	kept := min(len(*first), len(ids))
	*first = append((*first)[:kept], ids[kept:]...)
	purposes := make([]string, len(ids))
	for i, id := range ids {
		purposes[i] = ui.Pick(id != (*first)[i], id, "")
	}
	return purposes
}

func (s *screen) offers(state lobby.State) app.UI {
	offers := state.Offers
	// The host withdraws an offer as it is accepted, but its row stays until that has come to something.
	if taking := state.Accepting; taking != nil && !slices.Contains(offers, *taking) {
		offers = slices.Insert(offers, min(s.takenRow, len(offers)), *taking)
	}
	ids := make([]string, len(offers))
	for i, offer := range offers {
		ids[i] = string(offer.Invite)
	}
	rows := make([]app.UI, len(offers))
	for i, purpose := range s.rows.purposes(ids) {
		rows[i] = s.row(offers[i], i, purpose, state.Accepting)
	}
	switch {
	case len(rows) > 0:
		return ui.El("ul", "list", rows...).Aria("label", "Open offers")
	case !state.Read:
		return ui.Div("card", ui.P("muted", "Reading the offers…"))
	case state.Sought != nil:
		return ui.Div("card", ui.P("", "Nobody else is looking for a game right now."), ui.P("hint", "It may be a long wait."))
	}
	return ui.Div("card", ui.P("", "Nobody is looking for a game right now."), ui.P("hint", "Make an offer, and play the computer while you wait."))
}

func hostOf(offer p2p.Offer) string { return cmp.Or(offer.Name, "Anonymous") }

func (s *screen) row(offer p2p.Offer, place int, purpose string, accepting *p2p.Offer) app.UI {
	picture := app.UI(ui.Div("picture lobby-guest", ui.Icon("user")))
	block := ui.Div("lobby-no-block")
	if offer.Contact != "" {
		picture = people.Picture(table.Contact(offer.Contact))
		block = ui.IconButton("block", "Block "+hostOf(offer), func(app.Context) { s.blocking = &offer })
	}
	accept := ui.Button("small primary", ui.Pick(accepting != nil && *accepting == offer, "Starting…", "Accept"), func(app.Context) {
		s.introduce()
		s.takenRow = place
		s.owner.Lobby.Accept(offer)
	})
	game, rest, _ := strings.Cut(describe(offer.Terms), " · ") // A narrow row breaks between the two.
	return ui.El("li", "person", picture,
		ui.Div("person-words",
			ui.Div("lobby-host", ui.Text("bdi", "", hostOf(offer)), ui.When(offer.Bot, ui.Span("lobby-bot", "Bot"))),
			ui.El("span", "hint", ui.Span("", game+" ·"), app.Text(" "), ui.Span("", rest))),
		ui.Guarded("person-buttons", purpose, accept.Attr("disabled", accepting != nil).Aria("description", hostOf(offer)+", "+describe(offer.Terms)), block))
}

func (s *screen) blockQuestion() app.UI {
	offer := s.blocking
	if offer == nil {
		return nil
	}
	dismiss := func(app.Context) { s.blocking = nil }
	return ui.Confirm("Block "+hostOf(*offer)+"?", "Their offers are hidden, and they cannot take yours. You can undo it on the Friends page.", "Block", dismiss,
		func(ctx app.Context) {
			dismiss(ctx)
			people.Do(func() error { return s.owner.BlockStranger(table.Contact(offer.Contact), offer.Name) })(ctx)
		})
}
