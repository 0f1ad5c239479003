//go:build !js

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

func TestTheNewGameScreenSetsTheTermsAndRemembersThem(t *testing.T) {
	t.Parallel()
	p := open(t, "#/new/computer", browser.Options{Screen: browser.Phone, Still: true})
	p.WaitFor(".newgame")
	assert.Equal(t, 5, p.Count(".newgame .emblem"), "five families")
	p.Shots("newgame")
	for _, option := range []string{"Synochess", "Black (Dynasty)", "Shuffled start", "Custom", "Increment"} {
		p.Press(option)
	}
	p.Fill("Minutes", "soon")
	p.WaitText("The minutes must be a number")
	p.Accessible()
	p.Shots("newgame-custom")
	p.Fill("Minutes", "7,5")
	p.Press("Start")

	p.WaitFor(`.play [data-seat=black]`)
	p.WaitFor("[data-player=black][data-status=thinking]")
	king := p.Attr("[data-piece=bK]", "data-at")
	p.WaitFor(pieceOn("wK", king[:1]+"1"))
	p.Shots("play-synochess")
	p.Press("Game menu")
	p.WaitText("7.5 min + 3 s a move")
	p.Accessible()
	p.Shots("play-menu")
	p.Press("Resign")
	p.Press("Yes, resign")
	p.WaitText("resigns")
	p.Press("Analyse")
	p.WaitFor(`.analysis [data-seat=black]`)

	p.Go("#/new/computer")
	assert.Equal(t, "7,5", p.Value("Minutes"))
}
