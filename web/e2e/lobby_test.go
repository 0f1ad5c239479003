//go:build !js

package e2e

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

// countLinks is an Options.Script. It counts the connections that could show the device's address.
const countLinks = `
	window.links = 0;
	window.RTCPeerConnection = new Proxy(RTCPeerConnection, { construct: (real, args) => (links++, new real(...args)) });`

const offerRows = `[aria-label="Open offers"] li`

// pick chooses an option of a drop-down list by typing its label.
func pick(p *browser.Page, list, option string) {
	p.Wait("probe.named(%q)", list)
	p.Run("probe.named(%q).focus()", list)
	p.Keys(option)
}

// seek posts the lobby's form, and waits until the offer stands.
func seek(p *browser.Page) {
	p.Press("Find an opponent")
	p.WaitText("Waiting for an opponent")
}

// byColour waits for the first round, and returns the players in seat order.
func byColour(one, other *browser.Page) (white, black *browser.Page) {
	if awaitRound(1, one, other); one.Attr("[data-seat]", "data-seat") == "white" {
		return one, other
	}
	return other, one
}

// listedOffers counts what the mailbox lists.
func listedOffers(t testing.TB, site string) int {
	answer, err := http.Get(site + "api/offers")
	require.NoError(t, err)
	defer func() { _ = answer.Body.Close() }()
	var list struct{ Offers []string }
	require.NoError(t, json.NewDecoder(answer.Body).Decode(&list))
	return len(list.Offers)
}

// nativeStranger returns a seeker outside any browser. One with no name is a guest.
func nativeStranger(site, name string) p2p.Seeker {
	seeker := p2p.Seeker{Config: p2p.Config{Mailbox: site + "api/", Store: p2p.NewMemoryStore()}, Name: name}
	if name != "" {
		seeker.Config.Identity = p2p.NewIdentity([32]byte{name[0]})
	}
	return seeker
}

// seekNatively keeps an offer in the lobby until it has a game, or the test ends.
func seekNatively(t *testing.T, seeker p2p.Seeker, game string, days p2p.Days) {
	terms := p2p.Terms{Days: days, RandomSeats: true}
	var err error
	terms.Variant, err = engine.VariantByID(game)
	require.NoError(t, err)
	if days == 0 {
		terms.Clock = engine.TimeControl{Method: engine.Increment, Base: 3 * time.Minute, Bonus: 2 * time.Second}
	}
	go func() {
		if peer, _ := new(p2p.OpenLobby).Seek(t.Context(), seeker, terms); peer != nil {
			context.AfterFunc(t.Context(), peer.Close)
		}
	}()
}

func TestTwoStrangersMeetInTheLobbyAndFinishAGame(t *testing.T) {
	t.Parallel()
	const markup = "<b>Ann</b>"
	site := serveSite(t)
	ann := browser.New(t, browser.Options{Still: true, Screen: browser.SmallPhone, Script: countLinks}).Open(site)
	ben := browser.New(t, browser.Options{Still: true, Screen: browser.Window, Script: countLinks}).Open(site + "#/lobby")
	ann.Shots("lobby-home")
	ann.Run(`new MutationObserver(() => {
		const post = document.querySelector(".lobby-form .primary");
		window.tookNoTap ||= post && getComputedStyle(post).pointerEvents == "none";
	}).observe(document.body, { subtree: true, attributeFilter: ["data-guarded"] })`)
	ann.Press("Find an opponent")
	ann.WaitText("Nobody is looking for a game right now")
	ann.Wait("window.tookNoTap")
	ann.Shots("lobby-empty")
	ann.Fill("Your name", markup)
	seek(ann)
	ann.Shots("lobby-waiting")
	ann.Press("Play the computer")
	ann.Press("Start")
	awaitRound(1, ann)
	ann.WaitFor(".seeking")
	ann.Shots("lobby-meanwhile")

	assert.Contains(t, ben.Text(offerRows), markup)
	assert.Contains(t, ben.Text(offerRows), "SyncChess · 10 min")
	ben.Accessible()
	ben.Fill("Your name", "Ben")
	ben.Press("Accept")
	ann.WaitText("Your game with Ben has begun")
	ann.Shots("lobby-called")
	ann.Press("Your game with Ben has begun")
	awaitLink("relayed", ann, ben)
	white, black := byColour(ann, ben)

	ben.Press("Chat")
	ben.Press("Ask to chat")
	ann.WaitFor(`[data-unread="1"]`)
	ann.Press("Chat")
	ann.WaitText("Your opponent would like to chat")
	ann.Shots("lobby-chat")
	assert.Zero(t, ben.Count(".chat-entry"))
	ann.Press("Allow chat")
	ben.Fill("Chat message", "Good luck")
	ben.Press("Send")
	ann.WaitText("Good luck")
	ann.Press("Close Chat")
	ben.Press("Close Chat")

	playRounds(white, black, 1, shortMate...)
	assertResult(t, "white", "checkmate", white, black)
	ann.Shots("lobby-result")
	for _, player := range []*browser.Page{ann, ben} {
		assert.Zero(t, browser.Eval[int](player, "links"))
	}
	ben.Press("Back to the lobby")
	ben.WaitText("Nobody is looking for a game right now")
}

func TestTheLobbyShowsOffersBlocksAHostAndPairsWithoutAPress(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	bot := nativeStranger(site, "Computer 4")
	bot.Bot = true
	seekNatively(t, bot, "sync", 0)
	seekNatively(t, nativeStranger(site, "Pest with a very long name"), "tfs-xray-interception-dynasty", 0)
	seekNatively(t, nativeStranger(site, ""), "sync", 3)
	p := browser.New(t, browser.Options{Still: true, Screen: browser.Screen{Width: 320, Height: 640, Touch: true}}).Open(site + "#/lobby")
	p.Wait("probe.all(%q).length == 3", offerRows)
	assert.Equal(t, "Bot", p.Text(".lobby-bot"))
	assert.True(t, browser.Eval[bool](p, "document.documentElement.scrollWidth <= innerWidth"))
	p.Shot("lobby-offers-320")
	p.Shots("lobby-offers")
	p.Press("Block Pest")
	p.Press("Block")
	p.Wait("probe.all(%q).length == 2 && !document.body.innerText.includes('Pest')", offerRows)

	pick(p, "Time", "3 d")
	p.Press("Find an opponent")
	awaitRound(1, p)
	p.Press("Game menu")
	p.Press("Resign")
	p.WaitText("that makes it void")
	p.Press("Yes")
	p.WaitText("Game void")
	p.Shots("lobby-void")
	verified, err := p2p.Verify(p.Download("Save record"))
	require.NoError(t, err)
	assert.Equal(t, p2p.Void, verified.Standing)
	assert.EqualValues(t, 3, verified.Terms.Days)
	p.Press("Analyse")
	p.WaitText("Void. It ended before both players had moved")
}

func TestLongAnOfferOutlastsAReloadAndGoesWithItsTab(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	p := newPlayer(t).Open(site + "#/lobby")
	awaitListed := func(count int) { p.Until("the list to change", func() bool { return listedOffers(t, site) == count }) }
	p.WaitText("Nobody is looking")
	at := p.Pressable("Find an opponent")
	p.ClickAt(at)
	p.ClickAt(at)
	p.WaitText("Waiting for an opponent")
	p.Reload()
	p.WaitText("Waiting for an opponent")
	p.WaitText("Nobody else is looking")
	assert.Equal(t, 1, listedOffers(t, site), "the offer from before the reload was withdrawn")

	second := p.NewTab().Open(site + "#/lobby")
	second.WaitText("Nobody is looking")
	seek(second)
	awaitListed(2)
	second.Load("about:blank")
	assert.Eventually(t, func() bool { return listedOffers(t, site) == 1 }, time.Minute, 20*time.Millisecond, "it goes before it could lapse")
	second.Close()

	p.Go("#/rules")
	p.WaitFor(".seeking")
	p.Shots("lobby-elsewhere")
	p.Press("Withdraw the offer")
	awaitListed(0)
	p.Run("history.back()")
	p.WaitText("Nobody is looking")
	for _, entry := range storedEntries(p) {
		assert.NotRegexp(t, "^(online|unfinished)", entry.Key)
	}

	// A player who is only reading is taken to the board.
	seek(p)
	p.Go("#/rules")
	other := newPlayer(t).Open(site + "#/lobby")
	other.Press("Find an opponent")
	white, black := byColour(p, other)
	playRounds(white, black, 1, shortMate[0])
	p.Reload()
	awaitRound(2, white, black)
	other.Run("history.back()")
	other.WaitText("Nobody is looking")
}

func TestLongOfTwoWhoAcceptOneIsToldAndKeepsTheirOwnOffer(t *testing.T) {
	t.Parallel()
	mailbox, routes := newMailbox(t), http.NewServeMux()
	var frozen atomic.Bool
	routes.Handle("/", siteFiles())
	routes.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		// The answer comes late, so that the page still shows an offer that is taken.
		answer := httptest.NewRecorder()
		if mailbox.ServeHTTP(answer, r); r.URL.Path == "/api/offers" && frozen.Load() {
			<-r.Context().Done()
		}
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	})
	site := serve(t, routes)
	seekNatively(t, nativeStranger(site, "Host"), "guess", 0)
	winner, loser := newPlayer(t).Open(site+"#/lobby"), newPlayer(t).Open(site+"#/lobby")
	seek(loser)
	winner.Wait("probe.all(%q).length == 2", offerRows)
	loser.WaitFor(offerRows)
	frozen.Store(true)
	winner.PressOn(`[aria-description^="Host"]`)
	awaitRound(1, winner)
	loser.Press("Accept")
	loser.WaitText("Somebody else was quicker")
	loser.WaitText("Waiting for an opponent")
	loser.Shots("lobby-too-late")
	assert.Zero(t, loser.Count(offerRows))
}

func TestALobbyThatIsSwitchedOffSaysSo(t *testing.T) {
	t.Parallel()
	mailbox, err := functions.NewHandler(functions.Config{NoLobby: true})
	require.NoError(t, err)
	routes := http.NewServeMux()
	routes.Handle("/", siteFiles())
	routes.Handle("/api/", mailbox)
	p := newPlayer(t)
	p.Expect("403")
	p.Open(serve(t, routes) + "#/lobby").WaitText("its operator has switched it off")
	p.Shots("lobby-off")
}
