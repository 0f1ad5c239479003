package people

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/notify"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/ui"
)

// putOff remembers that the player has answered the offer with Not now. The switch is still there.
const putOff = "notifications/later"

// Offer asks, once, whether to turn notifications on. A screen shows it where they have just become useful.
func Offer(notifier *notify.Notifier, text string) app.UI {
	return &notifications{notifier: notifier, Offer: text}
}

// Switch turns notifications on and off, or says why it cannot.
func Switch(notifier *notify.Notifier) app.UI { return &notifications{notifier: notifier} }

type notifications struct {
	app.Compo
	// Offer is its text, and empty for the switch.
	Offer string

	notifier *notify.Notifier
	life     ui.Life
	prepared bool
}

func (n *notifications) wanted() bool {
	return n.Offer == "" || n.notifier.Permission() == notify.Unasked && settings.Recall(putOff) == ""
}

func (n *notifications) OnMount(ctx app.Context) {
	n.life.Begin(ctx)
	n.life.Until(n.notifier.Watch(n.life.Redraw))
	if n.wanted() {
		go func() {
			err := n.notifier.Prepare(context.Background())
			n.life.Later(func() { n.prepared = err == nil })
		}()
	}
}

func (n *notifications) OnDismount() { n.life.End() }

func (n *notifications) Render() app.UI {
	ask := Do(func() error { return n.notifier.Ask(context.Background()) })
	if n.Offer == "" {
		return ui.Div("", n.toggle(ask))
	}
	if !n.wanted() || !n.prepared {
		return ui.Div("").Hidden(true)
	}
	return ui.Div("notify-offer", ui.P("", n.Offer), ui.Button("small", "Notify me", ask),
		ui.IconButton("close", "Not now", func(app.Context) { settings.Remember(putOff, "1") }).Class("small"))
}

func (n *notifications) toggle(ask ui.Action) app.UI {
	switch permission := n.notifier.Permission(); permission {
	case notify.Unavailable:
		return ui.P("hint", "Notifications are not to be had in this browser or on this site. On an iPhone they need the app on the Home Screen.")
	case notify.Denied:
		return ui.P("hint", "Notifications are blocked in this browser's settings for the site.")
	default:
		return ui.Toggle("Notifications", "Of your move in a game over days, a challenge, a deadline and a result.", permission == notify.Granted, func(ctx app.Context, on bool) {
			if on {
				ask(ctx)
			} else {
				Do(func() error { return n.notifier.TurnOff(context.Background()) })(ctx)
			}
		})
	}
}
