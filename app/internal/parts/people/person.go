package people

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// Row returns a line of a list: a person's picture and name, a detail below that, and buttons.
func Row(person friends.Person, detail string, buttons ...app.UI) app.HTMLElem {
	return ui.El("li", "person", Picture(person.Contact),
		ui.Div("person-words", ui.Text("bdi", "", person.Called()), ui.Span("hint", detail)),
		ui.Div("person-buttons", buttons...))
}

// Scores words the score with a person, a line for each game: "SyncChess 3½–½", the player's points first.
func Scores(person friends.Person) string {
	var lines []string
	for _, score := range person.Scores() {
		name := score.Game
		if variant, err := engine.VariantByID(score.Game); err == nil {
			name = variant.Name
		}
		lines = append(lines, name+" "+points(score.Won, score.Drawn)+"–"+points(score.Lost, score.Drawn))
	}
	return strings.Join(lines, "\n")
}

func points(wins, draws int) string {
	whole, half := wins+draws/2, draws%2 == 1
	return ui.Pick(whole == 0 && half, "", strconv.Itoa(whole)) + ui.Pick(half, "½", "")
}

// ChallengeButton leads to the form on which a friend is challenged.
func ChallengeButton(friend friends.Person) app.UI {
	href := "#/new/friend?" + url.Values{"to": {string(friend.Contact)}}.Encode()
	return ui.Button("small primary", "Challenge", func(app.Context) { nav.Go(href) }).Aria("description", friend.Called())
}

// Do returns the action of work that blocks. A toast tells of its failure.
func Do(work func() error) ui.Action {
	return func(app.Context) {
		go func() {
			if err := work(); err != nil {
				ui.Toast(narrate.Sentence(err.Error()))
			}
		}()
	}
}

// Asking returns the row of a person who has offered to stay friends.
func Asking(book *friends.Book, person friends.Person, more app.UI) app.UI {
	return Row(person, "Wants to stay friends",
		ui.Button("small primary", "Accept", Do(func() error { return book.Befriend(person.Contact) })).Aria("description", person.Called()),
		ui.Button("small", "Decline", Do(func() error { return book.Remove(person.Contact) })).Aria("description", person.Called()), more)
}
