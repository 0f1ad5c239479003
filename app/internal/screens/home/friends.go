package home

import (
	"slices"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/sound"
	"sealedmove/app/internal/parts/ui"
)

var lapses = map[friends.Lapse]string{friends.Declined: "Declined your challenge", friends.Expired: "Did not answer your challenge in time"}

// letters returns a row for each thing that another player has said, and that waits to be answered or seen.
func (w *waiting) letters() (rows []app.UI) {
	book := &w.owner.Friends
	for _, person := range book.People() {
		for _, challenge := range person.Challenges(time.Now()) {
			rows = append(rows, w.challenge(person, challenge))
		}
		switch relation := person.Relation(); {
		case relation == friends.Asking:
			rows = append(rows, people.Asking(book, person, nil))
		case relation == friends.Friend && person.Lapse != "":
			rows = append(rows, people.Row(person, lapses[person.Lapse],
				ui.IconButton("close", "Dismiss", people.Do(func() error { return book.ClearLapse(person.Contact) }))))
		}
	}
	return rows
}

func (w *waiting) challenge(friend friends.Person, challenge friends.Challenge) app.UI {
	terms, what := challenge.Terms(), "a game that needs a newer version of the app"
	if terms.Variant != nil {
		what = terms.Variant.Name + ", " + narrate.Lower(narrate.Pace(terms.Clock, challenge.Days))
	}
	accept := func(ctx app.Context) {
		if w.accepting != "" {
			return
		}
		w.accepting = challenge.ID()
		time.AfterFunc(time.Second, sound.Wake)
		people.Do(func() error {
			href, err := w.owner.Accept(friend.Contact, challenge)
			if w.life.Later(func() { w.accepting = "" }); href != "" && nav.Current().Name == "" {
				nav.Go(href)
			}
			return err
		})(ctx)
	}
	decline := people.Do(func() error { return w.owner.Friends.Answer(friend.Contact, challenge.ID(), false) })
	return people.Row(friend, "Challenges you to "+what+". It expires in "+narrate.Until(time.UnixMilli(challenge.Expires), time.Now())+".",
		ui.Button("small primary", "Accept", accept).Attr("disabled", w.accepting != "").Aria("description", friend.Called()),
		ui.Button("small", "Decline", decline).Attr("disabled", w.accepting != "").Aria("description", friend.Called()),
	).Class("wide")
}

// company lists the friends last played, to be challenged again.
type company struct {
	app.Compo
	owner *games.Owner
	life  ui.Life
}

func (c *company) OnMount(ctx app.Context) {
	c.life.Begin(ctx)
	c.life.Until(c.owner.Friends.Watch(c.life.RedrawSoon))
}

func (c *company) OnDismount() { c.life.End() }

func (c *company) Render() app.UI {
	all := slices.DeleteFunc(slices.Clone(c.owner.Friends.People()), func(p friends.Person) bool { return p.Relation() != friends.Friend })
	if len(all) == 0 {
		return ui.Div("").Hidden(true)
	}
	var rows []app.UI
	for _, friend := range all[:min(len(all), few)] {
		mostPlayed, _, _ := strings.Cut(people.Scores(friend), "\n")
		rows = append(rows, people.Row(friend, mostPlayed, people.ChallengeButton(friend)))
	}
	return ui.El("section", "section home-unfinished",
		ui.Div("row", ui.Text("h2", "grow", "Friends"), ui.When(len(all) > few, ui.Link("", "All friends", "#/friends"))), ui.El("ul", "list", rows...))
}
