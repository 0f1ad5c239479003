package friends

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/ui"
)

// editing is the state of the dialog about one person. With no contact it is closed.
type editing struct {
	contact table.Contact
	name    string
	asking  question
}

type question uint8

const (
	removal question = iota + 1
	blocking
)

func (s *screen) dialog() app.UI {
	if s.editing.contact == "" {
		return nil
	}
	person := s.book.Find(s.editing.contact)
	dismiss := func(app.Context) { s.editing = editing{} }
	finish := func(work func() error) ui.Action {
		return func(ctx app.Context) {
			dismiss(ctx)
			people.Do(work)(ctx)
		}
	}
	switch s.editing.asking {
	case removal:
		return ui.Confirm("Remove "+person.Called()+"?", "Neither of you can challenge the other until you have played again by a link. Open games go on.",
			"Remove", dismiss, finish(func() error { return s.book.Remove(person.Contact) }))
	case blocking:
		return ui.Confirm("Block "+person.Called()+"?", "Their offers and challenges never reach you again. They are not told that it is a block. Open games go on.",
			"Block", dismiss, finish(func() error { return s.owner.Block(person.Contact) }))
	}
	rename := func(ctx app.Context) {
		name := s.editing.name
		finish(func() error { return s.book.Rename(person.Contact, name) })(ctx)
	}
	field := ui.Input("Name", s.editing.name, func(_ app.Context, text string) { s.editing.name = text }).
		Attr("maxlength", settings.MaxName).Attr("placeholder", person.Name)
	ask := func(q question) ui.Action { return func(app.Context) { s.editing.asking = q } }
	return ui.Dialog(person.Called(), dismiss,
		ui.On(ui.El("form", "", ui.Labelled("Your name for them", field)), "submit", func(ctx app.Context, event app.Event) {
			event.PreventDefault()
			rename(ctx)
		}),
		ui.When(person.Nickname != "" && person.Name != "", ui.P("hint", "They call themselves "+person.Name+".")),
		ui.Button("primary", "Rename", rename),
		ui.Div("dialog-actions",
			ui.Button("danger", "Block", ask(blocking)),
			ui.Button("danger", ui.Pick(person.Relation() == friends.Offered, "Take offer back", "Remove"), ask(removal))))
}
