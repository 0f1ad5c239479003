//go:build webkit && linux

package e2e

import (
	"image/color"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
	"sealedmove/web/internal/webkit"
)

// layoutFaults lists what is wrong with a screen on a phone. iOS zooms in on a field whose text is under 16px.
const layoutFaults = `[
	document.documentElement.scrollWidth > innerWidth && "the page scrolls sideways",
	...probe.all("[data-square]").slice(0, 1).map((square) => square.getBoundingClientRect())
		.map(({ width, height }) => (width < 5 || Math.abs(width - height) > 1) && "a square is " + width + " by " + height),
	...probe.all("input:not([type=radio], [type=checkbox], [type=range], [type=file]), select, textarea").map((field) =>
		parseFloat(getComputedStyle(field).fontSize) < 16 && field.ariaLabel + " has small text" ||
		field.matches("textarea") && (field.spellcheck || field.getAttribute("autocapitalize") !== "off") && field.ariaLabel + " gets corrected" ||
		field.offsetHeight < 44 && field.ariaLabel + " is too low for a finger"),
	...probe.all(".settings legend").map((legend) =>
		legend.getBoundingClientRect().top - legend.parentNode.getBoundingClientRect().top < 8 && legend.innerText + " touches its border"),
].filter(Boolean)`

// tour takes a phone through some screens.
type tour struct {
	anyPage
	t    *testing.T
	site string
	// stop checks the screen that shows, and saves its screenshots.
	stop func(name string)
}

// visit stops at a route, once it shows a text.
func (p tour) visit(name, hash, text string) {
	p.Go(hash)
	p.WaitText(text)
	p.stop(name)
}

// TestWebKitShowsEveryScreen takes Chromium on the same tours if SHOTS names a folder, for comparison.
func TestWebKitShowsEveryScreen(t *testing.T) {
	t.Parallel()
	for name, walk := range map[string]func(tour){"pages": tourPages, "games": tourGames, "online": tourOnline} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := serveWebKit(t)
			p := webkit.New(t, stillPhone).Open(site)
			walk(tour{p, t, site, func(name string) {
				assert.Empty(t, webkit.Eval[[]string](p, layoutFaults), name)
				p.Shots("webkit-" + name)
			}})
			if os.Getenv("SHOTS") != "" {
				site := serveSite(t)
				p := browser.New(t, browser.Options{Screen: browser.Phone, Still: true}).Open(site)
				walk(tour{p, t, site, func(name string) { p.Shots("chromium-" + name) }})
			}
		})
	}
}

func tourPages(p tour) {
	p.stop("home")
	p.visit("form", "#/new/friend", "Create invite")
	p.Press("14 days")
	p.WaitText("Safari may delete the game")
	p.stop("form-days")
	p.visit("rules", "#/rules/sync", "swerve")
	p.visit("lessons", "#/learn", "SyncChess")
	p.visit("lesson", "#/learn/synochess", "Synochess")
	p.visit("editor", "#/editor", "Position text")
	p.visit("friends", "#/friends", "Friends")
	p.visit("settings", "#/settings", "Your name")
	p.visit("moving", "#/move", "another device")

	p.Go("#/library")
	p.Press("Import")
	p.WaitFor("dialog")
	p.stop("import")
	p.Upload("game.pgn", []byte(sampleGame(p.t, engine.Variants()[0], 1, 6).String()))
	p.WaitText("Imported 1 game.")
	p.stop("library")
	p.Press("More about")
	p.WaitFor("dialog")
	p.stop("saved-game")
	p.Press("Replay and analyse")
	p.PressOn(`.analysis-moves [data-step="2"]`)
	p.WaitFor(".analysis-payoffs")
	p.stop("analysis")
}

func tourGames(p tour) {
	p.Go(newLocal("device", "sync", "4k3/1P5p/8/3n4/8/8/7P/3RK3") + "&minutes=30")
	p.Press("Start")
	p.Press("White is ready")
	p.Move("b7", "b8")
	p.WaitFor(".board-promotions")
	p.stop("promotion")
	p.Press("Queen")
	p.Move("d1", "d5")
	p.stop("chosen")
	p.Press("Lock in")
	p.WaitFor(".play-cover")
	p.stop("hand-over")
	p.Press("Black is ready")
	p.Move("d5", "f4")
	p.Press("Lock in")
	p.WaitText("swerve")
	p.stop("reveal")

	p.Go(newLocal("computer", "guess4", ""))
	p.Press("Start")
	sealInRound(p, 1, "h2h4")
	awaitTurn(p, 2)
	p.stop("four")
	p.visit("regular", "#/", "Unfinished games")
}

func tourOnline(p tour) {
	p.Go("#/new/friend?seat=0&minutes=30")
	p.Press("Create invite")
	link := p.Value("Invite link")
	p.stop("invite")
	black := joinNatively(p.t, p.site, link, p2p.NewMemoryStore())
	lockNatively(p.t, black, "f7f6")
	require.NoError(p.t, black.Say("Good luck"))
	sealInRound(p, 1, "e2e4")
	awaitTurn(p, 2)
	p.Press("Chat")
	p.WaitText("Good luck")
	p.stop("chat")
	p.Press("Close Chat")
	awaitNativeRound(p.t, black, 2)
	lockNatively(p.t, black, "g7g5")
	sealInRound(p, 2, "d1h5")
	awaitWhiteMates(p)
	p.stop("result")

	host, err := p2p.Host(p.t.Context(), nativeConfig(p.site, p2p.NewMemoryStore()), p2p.Terms{Variant: engine.Variants()[0], Days: 3}, "Ben")
	require.NoError(p.t, err)
	defer host.Close()
	p.visit("terms", "#/join/"+string(host.View().Invite), "Ben invites you")
	p.Press("Join game")
	awaitTurn(p, 1)
	p.stop("days")
	p.visit("your-move", "#/", "With Ben, round 1")

	seekNatively(p.t, nativeStranger(p.site, "Ada"), "sync", 0)
	p.visit("lobby", "#/lobby", "Ada")

	projector, _ := showGames(p.t, p.site, 2, 3)
	p.Go(projector)
	p.Wait("probe.all(%q).length === 2", ".projector "+boardAt(4))
	p.stop("projector")
	table, _, _ := strings.Cut(projector, "/projector")
	p.visit("watching", table, "Alexandra")

	p.Go("#/new/event")
	p.Press("Create event")
	p.Fill("Your name", "ann")
	p.Press("Play too")
	p.WaitText("You are in.")
	p.stop("event")
}

// On a phone a square is no whole number of pixels, so on the b-file one in four is a pixel wider than high.
func TestWebKitDrawsEachPieceInTheMiddleOfItsSquare(t *testing.T) {
	t.Parallel()
	p := webkit.New(t, stillPhone).Open(serveWebKit(t) + "#/editor?position=" + url.QueryEscape("4k3/1p6/1p6/1p6/1p6/8/8/4K3"))
	for _, square := range []string{"b7", "b6", "b5", "b4"} {
		p.WaitFor(pieceOn("bP", square))
		middle := webkit.Eval[browser.Point](p, "probe.middle(probe.all(%q)[0], true)", browser.Square(square))
		var sum, inked float64
		p.Until("the pawn on "+square, func() bool {
			// The line through the pawn's foot, and the grey below which a pixel is not the square's.
			const reach, foot, ink = 22, 15, 110
			picture := p.Picture()
			for x := int(middle.X) - reach; x <= int(middle.X)+reach; x++ {
				if color.GrayModel.Convert(picture.At(x, int(middle.Y)+foot)).(color.Gray).Y < ink {
					sum, inked = sum+float64(x)+0.5, inked+1
				}
			}
			return inked > 0
		})
		assert.InDelta(t, middle.X, sum/inked, 1.5, square)
	}
}
