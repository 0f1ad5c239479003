//go:build !js

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

func TestRulesPlayTheirExamples(t *testing.T) {
	t.Parallel()
	p := open(t, "#/rules", browser.Options{Screen: browser.Phone, Still: true})
	p.Accessible()
	p.Shots("rules-index")
	p.PressOn(`[href="#/rules/sync"]`)
	p.WaitText("After castling only the king rests")

	const swerve = `figure:has([aria-description*="but the knight is leaving"]) `
	p.Run(`document.querySelector(%q).scrollIntoView()`, swerve)
	p.WaitFor(swerve + pieceOn("bN", "d5"))
	p.PressOn(swerve + "figcaption button")
	p.WaitFor(swerve + pieceOn("wR", "d5"))
	p.WaitFor(swerve + pieceOn("bN", "f4"))
	assert.Contains(t, p.Text(swerve+"[role=status]"), "swerve")
	p.Shots("rules-example")

	p.PressOn(`button[aria-description*="must wait a round"]`)
	p.WaitText("Refused: This knight moved last round")
	p.Accessible()

	p.Go("#/rules/draughts")
	p.WaitText("No such game")
}

func TestALessonIsPassedAndRemembered(t *testing.T) {
	t.Parallel()
	p := open(t, "#/learn/sync", browser.Options{Screen: browser.Phone, Still: true})
	play := func(from, to, verdict, then string) {
		p.Move(from, to)
		p.Press("Lock in")
		p.WaitText(verdict)
		p.Press(then)
		p.WaitGone(".passed, .missed")
	}
	play("e2", "e4", "Well done", "Next")
	play("g2", "g3", "The queen is safe only if she moves", "Try again")
	p.Press("Hint")
	p.WaitText("Try e3 to h3")
	p.Shots("lesson-hint")
	play("e3", "h3", "Well done", "Next")

	p.Reload()
	p.WaitText("3 of 5")
	play("f3", "d4", "Well done", "Next")
	play("d1", "d5", "Well done", "Next")
	p.Move("a1", "a8")
	p.Press("Lock in")
	p.WaitFor(`[href="#/new/computer?game=sync"]`)
	p.Accessible()
	p.Shots("lesson-done")
	p.Go("#/learn")
	p.WaitText("5 of 5 done")
	p.Accessible()
	p.Shots("lessons")
}

func TestASoldierIsDroppedByKeyboard(t *testing.T) {
	t.Parallel()
	p := open(t, "#/learn/synochess", browser.Options{Screen: browser.Window, Still: true})
	p.WaitFor(".board-hand")
	p.Shots("lesson-drop")
	p.Run(`document.querySelector(".board-hand button, button.board-hand").focus()`)
	p.Keys(kb.Enter)
	p.WaitFor(".board-grid:focus")
	p.Keys(kb.ArrowUp + kb.ArrowUp + kb.Enter)
	p.WaitFor(pieceOn("bS", "d5"))
	p.Press("Next")
	p.WaitText("Fire the cannon")
}

func TestTheEditorBuildsAPositionAndSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	p := open(t, "#/editor", browser.Options{Screen: browser.Phone, Still: true})
	p.Shots("editor")
	put := func(piece, square string) {
		p.Press(piece)
		p.Click(browser.Square(square))
	}
	p.Press("Clear board")
	put("white king", "e1")
	p.WaitText("Black has no king")
	put("black king", "e8")
	p.WaitText("over at once")
	put("white rook", "h2")
	p.Press("Move")
	p.Drag(browser.Square("h2"), browser.Square("h1"))
	p.PressOn(`[aria-label="Rooks that may castle"] button`)
	put("Rest", "e8")
	const built = "4k3/8/8/8/8/8/8/4K2R * K - 0 1 e8"
	p.Until("the position's text", func() bool { return p.Value("Position text") == built })
	p.Accessible()

	p.Reload()
	assert.Equal(t, built, p.Value("Position text"), "the address holds the position")
	p.Fill("Position text", "4k3/8/8/8/8/8/8/K3K3")
	p.WaitText("White has two kings")
	p.Fill("Position text", "4k3/p7/8/8/8/8/8/3QK3")
	p.Press("Analyse")
	p.WaitFor(".analysis " + pieceOn("wQ", "d1"))

	p.Go("#/editor?game=guess4")
	p.WaitFor(pieceOn("gK", "n8"))
	p.Shots("editor-four")
	p.Go("#/editor?game=synochess&position=nonsense")
	assert.Equal(t, "nonsense", p.Value("Position text"), "a bad link keeps its text for mending")
	p.WaitFor(".notice.error")
}
