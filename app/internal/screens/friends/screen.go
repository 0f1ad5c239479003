// Package friends is the screen of the player's friends, and of the identity by which they know the player.
package friends

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/identity"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/options"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/ui"
)

// Page returns the screen.
func Page(_ nav.Route, owner *games.Owner) app.UI { return &screen{owner: owner, book: &owner.Friends} }

type screen struct {
	app.Compo
	owner *games.Owner
	book  *friends.Book
	life  ui.Life

	own     table.Contact
	failure error
	editing editing
}

func (s *screen) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	s.life.Until(s.book.Watch(s.life.Redraw), settings.Watch(s.life.Redraw))
	go func() {
		own, err := identity.Get()
		s.life.Later(func() {
			if s.failure = err; err == nil {
				s.own = table.Contact(own.Contact())
			}
		})
	}()
}

func (s *screen) OnDismount() { s.life.End() }

func (s *screen) Render() app.UI {
	rows := map[friends.Relation][]app.UI{}
	for _, person := range s.book.People() {
		if relation := person.Relation(); relation != friends.Stranger || !person.Dismissed {
			rows[relation] = append(rows[relation], s.row(person))
		}
	}
	var problem, none, offer app.UI
	if err := cmp.Or(s.failure, s.book.Err()); err != nil {
		problem = ui.Notice(ui.Error, narrate.Sentence(err.Error()))
	}
	if len(rows[friends.Friend]) == 0 {
		none = ui.Div("card stack", ui.P("", "After an online game, either player can offer to stay friends. From then on you can challenge each other with no link."),
			ui.Link("button primary", "Play a friend", "#/new/friend"))
	} else {
		offer = people.Offer(s.owner.Notifier, "Hear of a challenge while the app is closed?")
	}
	return ui.Page("friends", "Friends",
		ui.Div("stack friends-lead", problem, none, offer),
		group("", append(rows[friends.Asking], rows[friends.Friend]...)),
		group("Recent opponents", append(rows[friends.Offered], rows[friends.Stranger]...)),
		group("Blocked", rows[friends.Blocked]),
		s.self(),
		s.dialog(),
	)
}

func group(heading string, rows []app.UI) app.UI {
	if len(rows) == 0 {
		return ui.Div("").Hidden(true)
	}
	return ui.El("section", "section", ui.When(heading != "", ui.Text("h2", "", heading)), ui.El("ul", "list", rows...).Aria("label", cmp.Or(heading, "Friends")))
}

func (s *screen) row(person friends.Person) app.UI {
	contact := person.Contact
	more := ui.IconButton("more", "More for "+person.Called(), func(app.Context) { s.editing = editing{contact: contact, name: person.Called()} })
	button := func(label string, work func() error) app.UI {
		return ui.Button("small", label, people.Do(work)).Aria("description", person.Called())
	}
	switch person.Relation() {
	case friends.Friend:
		return people.Row(person, people.Scores(person), people.ChallengeButton(person), more)
	case friends.Asking:
		return people.Asking(s.book, person, more)
	case friends.Offered:
		return people.Row(person, "You have offered to stay friends", more)
	case friends.Blocked:
		return people.Row(person, "", button("Unblock", func() error { return s.book.Block(contact, false) }))
	default:
		return people.Row(person, people.Scores(person), button("Stay friends", func() error { return s.book.Befriend(contact) }), more)
	}
}

func (s *screen) self() app.UI {
	if s.own == "" {
		return ui.Div("")
	}
	return ui.El("section", "section", ui.Text("h2", "", "You"),
		ui.El("ul", "list", people.Row(friends.Person{Contact: s.own, Name: settings.Get().Name}, "Friends know you by this picture.")),
		ui.Div("list", options.Guest()),
		ui.P("hint", "There is no account. If this device is lost or its browser's data is cleared, your identity, friends and open games are gone, "+
			"and so is the library unless you have a backup. Nobody can bring them back."),
		ui.Link("button", "Move to another device", "#/move"))
}
