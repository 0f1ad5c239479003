// Package moving is the screen on which a player leaves one device and arrives at another.
package moving

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/ui"
)

// Page returns the screen.
func Page(nav.Route) app.UI {
	return ui.Page("moving", "Move to another device", ui.P("", "Your identity, friends, open games and library are kept on this device only."))
}
