package newgame

import (
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/local"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/options"
	"sealedmove/app/internal/parts/sound"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// noInvite says why the mailbox took no invite, and what to do.
func noInvite(err error, mayUseCodes bool) error {
	codes := ui.Pick(mayUseCodes, "Two players on one network can choose Connect by codes instead", "This game cannot be played without it")
	switch {
	case errors.Is(err, p2p.ErrNoMailbox):
		return errors.New("this site has no mailbox, so an invite link cannot work. " + codes)
	case errors.Is(err, p2p.ErrRefused):
		return errors.New("no invite was made. " + narrate.MailboxRefusal(err) + " " + codes)
	}
	return errors.New("the mailbox cannot be reached, so no invite was made. Check your connection and try again. " + codes)
}

// Quick starts the default game as White against an easy computer, with no clock. It is a
// route, so that the press counts even before the app runs; the game then takes its place.
func Quick(_ nav.Route, owner *games.Owner) app.UI {
	const easy = 2
	lineup := local.Lineup{Start: engine.Variants()[0].Start()}
	lineup.Levels[1] = easy
	nav.Replace(owner.StartLocal(lineup).Href())
	return ui.Div("")
}

func (s *screen) create(app.Context) { s.begin(false) }

// begin starts the game, whose screen takes the place of this one.
func (s *screen) begin(byCodes bool) {
	choices, err := s.form.choices()
	if err != nil || s.busy {
		return
	}
	settings.Remember(s.memory(), s.form.values().Encode())
	s.form.game.Remember()
	s.busy, s.failure = true, nil
	if s.mode == Event {
		s.organise(choices)
		return
	}
	if s.mode != Friend {
		nav.Replace(s.owner.StartLocal(choices.lineup()).Href())
		return
	}
	settings.Update(func(next *settings.Settings) { next.Name = s.name })
	sound.Wake() // while the press still allows it, for the ring when the game begins
	terms := p2p.Terms{
		Variant: choices.Variant, Position: choices.Position, Shuffled: choices.Shuffled,
		Clock: choices.Control, HostSeat: choices.Seat, RandomSeats: choices.RandomSeat, Days: p2p.Days(choices.Days),
		NoWatchers: choices.NoWatchers,
	}
	host := func() (filing.Ref, error) { return s.owner.Host(terms, settings.Get().Name, byCodes) }
	if s.to != "" {
		host = func() (filing.Ref, error) { return s.owner.Challenge(s.to, terms, settings.Get().Name) }
	}
	go func() {
		game, err := host()
		s.life.Later(func() { s.hosted(game, err) })
	}()
}

func (s *screen) hosted(game filing.Ref, err error) {
	if err == nil {
		nav.Replace(game.Href())
		return
	}
	if s.busy, s.failure = false, err; errors.Is(err, p2p.ErrMailbox) {
		s.failure = noInvite(err, s.mayUseCodes())
		if codes := dom.Query(".online-other"); codes.Truthy() {
			codes.Call("scrollIntoView", map[string]any{"block": "center"})
		}
	}
}

func (s *screen) mayUseCodes() bool {
	return s.form.variant().Seats() == 2 && s.form.days == 0 && s.to == ""
}

func (s *screen) otherWays() app.UI {
	watchers := ui.Toggle("Allow watchers", "Any player can then give out a link to watch the game.", !s.form.noWatchers,
		func(_ app.Context, on bool) { s.form.noWatchers = !on })
	return ui.Div("stack", watchers, ui.Div("", ui.When(s.form.days == 0, options.HideIP())), ui.Div("", ui.When(s.to == "", options.Guest())), ui.When(s.mayUseCodes(), ui.Div("online-other",
		ui.P("hint grow", "No server? Two devices on one network can connect by exchanging two codes."),
		ui.Button("small", "Connect by codes", func(app.Context) { s.begin(true) }))))
}
