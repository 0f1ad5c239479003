//go:build !js

package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

// An iPhone on its side has its notch at one end, and takes a swipe up from the bottom for itself.
func TestBoardsAndButtonsKeepClearOfAPhonesNotchAndHomeBar(t *testing.T) {
	t.Parallel()
	const side, bottom = 47, 21
	site := serveSite(t)
	p := browser.New(t, browser.Options{Still: true, Screen: browser.Screen{Width: 844, Height: 390, Touch: true}})
	browser.Call(p, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{
		Insets: &emulation.SafeAreaInsets{Left: new(int64(side)), Right: new(int64(side)), Bottom: new(int64(bottom))},
	})
	covered := func() []string {
		return browser.Eval[[]string](p, `probe.all(".board, .button").filter((element) => {
			const box = element.getBoundingClientRect();
			return box.left < %[1]d || box.right > innerWidth - %[1]d || box.bottom > innerHeight - %[2]d;
		}).map((element) => element.ariaLabel ?? element.className)`, side, bottom)
	}
	startLocal(p.Open(site), newLocal("device", "chess", ""))
	assert.Empty(t, covered(), "a game")

	projector, _ := showGames(t, site, 1, 1)
	p.Go(projector)
	p.WaitFor(".projector " + boardAt(2))
	assert.Empty(t, covered(), "the projector view")
}
