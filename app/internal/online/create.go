package online

import (
	"context"
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/newgame"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/sound"
	"sealedmove/app/internal/ui"
	"sealedmove/p2p"
)

// noInvite says why the mailbox took no invite, and what to do.
func noInvite(err error) error {
	const codes = "Two players on one network can choose Connect by codes instead"
	switch {
	case errors.Is(err, p2p.ErrNoMailbox):
		return errors.New("this site has no mailbox, so an invite link cannot work. " + codes)
	case errors.Is(err, p2p.ErrRefused):
		return errors.New("no invite was made. " + refusal(err) + " " + codes)
	}
	return errors.New("the mailbox cannot be reached, so no invite was made. Check your connection and try again. " + codes)
}

// New returns the screen on which an invite's terms are chosen.
func New(route nav.Route) app.UI {
	return &newgame.Screen{Mode: newgame.Friend, Query: route.Query, Extra: otherWays, Create: func(choices newgame.Choices) error {
		return host(playerConfig(), choices)
	}}
}

func host(config p2p.Config, choices newgame.Choices) error {
	sound.Wake() // while the press still allows it, for the ring when the game begins
	peer, err := p2p.Host(context.Background(), config, p2p.Terms{
		Variant: choices.Variant, Position: choices.Position, Shuffled: choices.Shuffled,
		Clock: choices.Control, HostSeat: choices.Seat, RandomSeats: choices.RandomSeat,
	}, choices.Name)
	if errors.Is(err, p2p.ErrMailbox) {
		if codes := dom.Query(".online-other"); codes.Truthy() {
			codes.Call("scrollIntoView", map[string]any{"block": "center"})
		}
		return noInvite(err)
	}
	if err != nil {
		return err
	}
	begin(peer, config)
	nav.Replace(gameHref(peer.View().ID))
	return nil
}

func otherWays(choices newgame.Choices) app.UI {
	byCodes := func(app.Context) {
		go func() {
			config, err := codesConfig()
			if err == nil {
				err = host(config, choices)
			}
			if err != nil {
				ui.Toast(narrate.Sentence(err.Error()))
			}
		}()
	}
	return ui.Div("stack", hideIPToggle(), ui.When(choices.Variant.Seats() == 2, ui.Div("online-other",
		ui.P("hint grow", "No server? Two devices on one network can connect by exchanging two codes."),
		ui.Button("small", "Connect by codes", byCodes))))
}

func hideIPToggle() app.UI {
	return ui.Toggle("Hide my IP address", "Plays through the mailbox alone, a little slower.", settings.Get().HideIP,
		func(_ app.Context, on bool) { settings.Update(func(s *settings.Settings) { s.HideIP = on }) })
}
