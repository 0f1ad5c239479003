package online

import (
	"errors"
	"sealedmove/app/internal/data/online"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// problem says why a game cannot be opened, and what to do instead.
func (s *screen) problem(err error) app.UI {
	own := ui.Link("button primary", "Start your own game", "#/new/friend")
	again := ui.Button("primary", "Try again", s.connect)
	switch {
	case errors.Is(err, p2p.ErrBadInvite):
		return ui.Problem("This invite link is broken",
			"It may have been cut short on the way. Ask your friend to send the whole link again.", own, homeLink())
	case errors.Is(err, p2p.ErrExpired):
		return ui.Problem("This invite has expired",
			"An invite lasts a day, and this one is gone or was mistyped. Ask your friend to open the game again, or to send a new link.",
			own, ui.Button("", "Try again", s.connect))
	case errors.Is(err, p2p.ErrFull):
		return ui.Problem("This game is full",
			"Every seat has been taken. If one is yours, open the link in the browser in which you joined.", own, homeLink())
	case errors.Is(err, p2p.ErrCancelled):
		return ui.Problem("This game was cancelled", "It was called off before it began, so nobody has lost. Ask your friend for a new link.", own, homeLink())
	case errors.Is(err, p2p.ErrNoMailbox):
		return ui.Problem("This site has no mailbox",
			"An invite link cannot work without one. If you are on one network, your friend can start a game that connects by codes.",
			ui.Link("button primary", "Enter a code", "#/code"), homeLink())
	case errors.Is(err, p2p.ErrRefused):
		return ui.Problem("The mailbox is busy", narrate.CauseOf(err, p2p.ErrMailbox), again, homeLink())
	case errors.Is(err, p2p.ErrVersion):
		return ui.Problem("You have different versions",
			"You and your friend run different versions of Sealed Move. Nobody has lost anything. "+
				"Both of you should go to the home page, which updates the app, and then try a new invite.")
	case errors.Is(err, p2p.ErrMailbox):
		return ui.Problem("The mailbox cannot be reached",
			"This page needs it to find your friend. Check your connection and try again. "+
				"If you are on one network, your friend can start a game that connects by codes instead.",
			again, ui.Link("button", "Enter a code", "#/code"))
	case errors.Is(err, p2p.ErrUnknownGame):
		return ui.Problem("This game is not on this device",
			"This address opens a game only in the browser that plays it. To join one, ask your friend for the invite link.", own, homeLink())
	case errors.Is(err, online.ErrHidden):
		show := func(ctx app.Context) {
			settings.Update(func(next *settings.Settings) { next.HideIP = false })
			s.connect(ctx)
		}
		return ui.Problem("Your IP address is hidden", narrate.Sentence(err.Error())+" Nothing was sent. An invite link can keep it hidden.",
			ui.Button("primary", "Stop hiding it, and connect", show), homeLink())
	case errors.Is(err, p2p.ErrBadCode):
		return ui.Problem("This code does not work", narrate.Sentence(err.Error())+" Ask your friend to send it again.",
			ui.Link("button primary", "Enter a code", "#/code"), homeLink())
	}
	return ui.Problem("This game cannot be opened", narrate.Sentence(err.Error()), again, homeLink())
}
