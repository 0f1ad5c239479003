//go:build !js

package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

func newEvent(organiser *browser.Page, site, terms string) (link string) {
	organiser.Open(site + "#/new/event?" + terms)
	organiser.Press("Create event")
	return organiser.Value("Event link")
}

func enterEvent(player *browser.Page, link, name string) {
	player.Open(link).Fill("Your name", name)
	player.Press("Enter the event")
	player.WaitText("You are in.")
}

// standingsOf returns each row's cells, with "|" between them.
func standingsOf(player *browser.Page) []string {
	return browser.Eval[[]string](player, `[...document.querySelectorAll(".event-standings tbody tr")].map((row) => [...row.cells].map((cell) => cell.textContent).join("|"))`)
}

func playShortMate(t *testing.T, white, black *browser.Page) {
	playRounds(white, black, 1, shortMate...)
	assertResult(t, "white", "checkmate", white, black)
}

func TestFourProfilesFinishAnEventWithADisputeAndAReloadOfTheOrganiser(t *testing.T) {
	t.Parallel()
	// While they are parted, Ben reaches a mailbox that the others do not.
	var parted atomic.Bool
	shared, other, routes := newMailbox(t), newMailbox(t), http.NewServeMux()
	routes.Handle("/", siteFiles())
	routes.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		if parted.Load() && r.UserAgent() == "Ben" {
			other.ServeHTTP(w, r)
		} else {
			shared.ServeHTTP(w, r)
		}
	})
	const markup = "=<b>Cat</b>"
	ann, cat, dan := newPlayer(t), browser.New(t, browser.Options{Still: true, Screen: browser.Phone}), newPlayer(t)
	ben := browser.New(t, browser.Options{Still: true, UserAgent: "Ben", Script: "delete window.RTCPeerConnection"})

	link := newEvent(ann, serve(t, routes), "rounds=2&"+shortGrace)
	ann.Fill("Your name", "Ann")
	ann.Press("Play too")
	enterEvent(ben, link, "Ben")
	enterEvent(cat, link, markup)
	enterEvent(dan, link, "Dan")
	cat.Go("#/rules")
	ann.Shots("event-organiser")
	ann.Accessible()
	wall := ann.NewTab().Open(link)
	wall.Press("Projector")
	wall.WaitText("Scan to enter")
	wall.Shots("event-projector-before")
	ann.Press("Start round 1")

	awaitRound(1, dan, ben)
	playRounds(ann, cat, 1, shortMate[0])
	wall.WaitFor(`.projector-tile [data-piece="wP"][data-at="e4"]`)
	assert.Equal(t, 2, wall.Count(".projector-tile"))
	wall.Shots("event-projector")
	parted.Store(true)
	playRounds(ann, cat, 2, shortMate[1])
	assertResult(t, "white", "checkmate", ann, cat)
	assert.NotContains(t, cat.Text(".play"), "Rematch")
	cat.Shots("event-result")
	for _, player := range []*browser.Page{dan, ben} {
		player.WaitText("Claim the game")
	}
	for _, player := range []*browser.Page{dan, ben} {
		player.Press("Claim the game")
		player.WaitText("Result claimed")
	}
	parted.Store(false)
	ben.Reload()
	ann.Press("Back to the event")
	ann.WaitText("Dan – Ben is disputed.")
	ann.Reload()
	ann.WaitText("Dan – Ben is disputed.")
	ann.WaitFor(`.projector-overview [data-piece="wQ"][data-at="h5"]`)
	ann.Shots("event-disputed")
	ann.Accessible()
	ann.Press("Rule")
	ann.WaitText("Black says that White stopped answering.")
	ann.Shots("event-ruling")
	ann.Press("Ben wins")
	wall.WaitText("Round 1 is complete")
	wall.Shots("event-projector-between")
	wall.Close()

	ann.Press("Start round 2")
	playShortMate(t, ben, ann)
	playShortMate(t, cat, dan)
	ann.Press("Back to the event")
	ann.Press("End the event")
	ann.Press("Yes, end it")
	for _, player := range []*browser.Page{ben, cat, dan} {
		player.Press("Back to the event")
	}
	for _, player := range []*browser.Page{ann, ben, cat, dan} {
		player.WaitText("Final standings")
		assert.Equal(t, []string{"1|Ben|2|1|1", "2|Ann|1|3|1", "3|" + markup + "|1|1|0", "4|Dan|0|3|0"}, standingsOf(player))
	}
	cat.WaitText("You came 3rd of 4.")
	cat.Shots("event-over")
	assert.Contains(t, string(dan.Download("Standings as CSV")), "\r\n3,'"+markup+",1,")
	games := string(dan.Download("Games as PGN"))
	assert.Equal(t, 4, strings.Count(games, `[Event "Club night"]`))
	assert.Contains(t, games, `[Ruling "0-1 (ruled)"]`)
}

func TestLongARoundRobinTakesANoShowAWithdrawalALateEntryAndASecondTab(t *testing.T) {
	t.Parallel()
	organiser, ann, ben, cat := newPlayer(t), newPlayer(t), newPlayer(t), newPlayer(t)
	organiser.Open(serveSite(t)).Press("New event")
	organiser.Fill("Name of the event", "Thursday <i>blitz</i>")
	organiser.Press("Guess Chess")
	assert.NotContains(t, organiser.Text(".newgame-form"), "Four players", "the game for four is not offered")
	organiser.Press("SyncChess")
	organiser.Shots("event-new")
	organiser.Accessible()
	organiser.Press("Round robin")
	organiser.Press("Create event")
	link := organiser.Value("Event link")

	ann.Open(link).Press("Enter the event")
	ann.WaitText("Give a name")
	ann.Shots("event-enter")
	enterEvent(ann, link, "Ann")
	enterEvent(ben, link, "Ben")
	ben.Load("about:blank")
	second := organiser.NewTab().Open(link)
	second.Press("Start round 1")
	ann.WaitText("You play White against Ben")
	ann.Shots("event-waiting")
	enterEvent(cat, link, "Cat")
	second.Close()
	organiser.WaitText("Ben has not come yet")
	organiser.Press("Rule on Ann – Ben")
	organiser.Shots("event-no-show")
	organiser.Press("Ben did not come")
	ann.WaitText("you are taken to your board when round 2 starts")
	ann.Go("#/")
	ann.WaitText("Round 1 is complete")
	assert.NotContains(t, ann.Text("main"), "Unfinished games")
	ann.Shots("event-home")

	ben.Open(link).WaitText("You did not come to your board")
	ben.Press("Enter again")
	ben.WaitText("You are in.")
	ben.Press("Withdraw")
	ben.Press("Yes, withdraw")
	organiser.Until("Ben has withdrawn", func() bool {
		return ben.Count(".event-own .primary") == 1 && strings.Contains(standingsOf(organiser)[1], "withdrawn")
	})
	organiser.Press("Start round 2")
	playShortMate(t, cat, ann)
	organiser.WaitText("All who are in have met.")

	ann.Go("#/")
	ann.Press("Forget Thursday <i>blitz</i>")
	ann.Press("Forget")
	ann.WaitGone(`[aria-label="Events"]`)
	ann.Open(link[:len(link)-2]).WaitText("The event's link is broken or cut short.")
	ann.Open(link[:len(link)-22] + strings.Repeat("A", 22)).WaitText("No event is at this link")
}

func TestLongAnEventOverDaysIsPlayedByVisitsAndMovesWithItsOrganiser(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	first, second, ann, ben := newPlayer(t), newPlayer(t), newPlayer(t), newPlayer(t)
	link := newEvent(first, site, "format=1&days=3")
	for i, player := range []*browser.Page{ann, ben} {
		enterEvent(player, link, []string{"Ann", "Ben"}[i])
		player.Load("about:blank")
	}
	leaveDevice(first)
	second.Open(moveLink(first))
	takeMove(second)
	second.Go("#/")
	second.PressOn(`a[href^="#/event/"]`)
	second.Press("Start round 1")
	second.WaitText("Neither has come yet")

	visit := func(player *browser.Page, round int, move string) {
		player.Open(site).PressOn(yourMoves)
		awaitRound(round, player)
		lockIn(player, move)
		player.WaitFor(".play-main.sealed, .play-result")
		player.WaitFor(safeToClose)
		player.Load("about:blank")
	}
	visit(ann, 1, "e2e4")
	visit(ben, 1, "f7f6")
	visit(ann, 2, "d1h5")
	visit(ben, 2, "g7g5")
	ann.Open(site).WaitText("Ended")
	ann.WaitFor(safeToClose)
	ann.Load("about:blank")
	second.WaitText("All who are in have met.")
	assert.Equal(t, []string{"1|Ann|1|0", "2|Ben|0|0"}, standingsOf(second))
}
