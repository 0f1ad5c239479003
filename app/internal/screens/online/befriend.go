package online

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/ui"
)

// befriend is a result's button for each opponent with whom the player could stay friends.
type befriend struct {
	app.Compo
	book    *friends.Book
	session *online.Session
	life    ui.Life
}

func (b *befriend) OnMount(ctx app.Context) {
	b.life.Begin(ctx)
	b.life.Until(b.book.Watch(b.life.Redraw))
}

func (b *befriend) OnDismount() { b.life.End() }

func (b *befriend) Render() app.UI {
	state := b.session.State()
	var buttons []app.UI
	for seat := range state.Others(func(seat table.Seat) bool { return seat.Contact != "" }).All() {
		person := b.book.Find(state.Seats[seat].Contact)
		if _, met := person.Games[state.ID]; !met {
			continue
		}
		with := ui.Class(state.Variant().Seats() > 2, "with "+person.Called())
		agree := people.Do(func() error { return b.book.Befriend(person.Contact) })
		switch person.Relation() {
		case friends.Stranger:
			buttons = append(buttons, ui.Button("small", "Stay friends"+with, agree))
		case friends.Asking:
			buttons = append(buttons, ui.Button("small primary", "Accept friendship"+with, agree))
		case friends.Offered:
			buttons = append(buttons, ui.Button("small", "Friendship offered", nil).Attr("disabled", true))
		case friends.Friend:
			buttons = append(buttons, ui.Link("button small", "Friends"+with, "#/friends"))
		default:
		}
	}
	if b.session.Peer.View().Terms.Strangers {
		buttons = append(buttons, ui.Link("button small", "Back to the lobby", "#/lobby"))
	}
	return ui.Div("online-befriend", buttons...)
}
