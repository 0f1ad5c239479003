// Package app is the interface. Everything compiles natively too, so that the site builder can
// prerender the home page.
//
// Under internal stand three floors, each of which imports only those below it: screens, parts and data.
package app

import (
	goapp "github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/moving"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/screens"
	"sealedmove/app/internal/screens/home"
)

// Run shows the app in the page that the site builder made. In a browser it never returns.
func Run() {
	owner := games.NewOwner()
	if goapp.IsClient {
		// A device that the player has left connects no game and writes to nobody.
		if moving.Start(); !moving.Left() {
			start(owner)
		}
	}
	goapp.Route("/", func() goapp.Composer { return screens.NewFrame(owner, nav.Current()) })
	goapp.RunWhenOnBrowser()
}

// start has the owner do no more before the first paint than the first screen needs.
func start(owner *games.Owner) {
	switch {
	case nav.Current().Name != "":
		owner.Start()
	case home.ShowsCopy():
		owner.Start()
		owner.AwaitLists()
	default:
		dom.AfterPaint(owner.Start)
	}
}

// Prerender returns the home page's HTML, which the browser shows while the WASM loads.
func Prerender() string { return goapp.HTMLString(screens.NewFrame(games.NewOwner(), nav.Route{})) }
