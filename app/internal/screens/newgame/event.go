package newgame

import (
	"errors"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/events"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// Event is the mode in which an organiser chooses the terms of a club event's games.
const Event Mode = "event"

const usualRounds = 5

func (m Mode) seats() picker.Seats {
	if m == Event {
		return picker.TwoSeats
	}
	return picker.AnySeats
}

// eventFields takes the place of the colour and the name.
func (s *screen) eventFields() []app.UI {
	f := &s.form
	counts := make([]string, p2p.MaxSwissRounds)
	for i := range counts {
		counts[i] = narrate.Count(i+1, "round")
	}
	hint := "Everyone plays everyone once. Best for up to ten players."
	if f.format == p2p.Swiss {
		hint = "Each round pairs players with like scores. Five rounds find a winner among 32."
	}
	return []app.UI{
		ui.Labelled("Name of the event", ui.Input("Name of the event", s.name, func(_ app.Context, text string) { s.name, s.failure = text, nil }).
			Attr("maxlength", p2p.MaxEventName).Attr("placeholder", usualEventName)),
		ui.Div("", ui.Choice("Format", []string{"Swiss", "Round robin"}, int(f.format), func(_ app.Context, i int) { f.format = p2p.EventFormat(i) }), ui.P("hint", hint)),
		ui.Div("", ui.When(f.format == p2p.Swiss, ui.Select("Rounds", counts, f.rounds-1, func(_ app.Context, i int) { f.rounds = i + 1 }))),
	}
}

const usualEventName = "Club night"

func (s *screen) organise(choices Choices) {
	plan := p2p.EventPlan{Name: s.name, Format: s.form.format, Rounds: s.form.rounds,
		Terms: p2p.Terms{Variant: choices.Variant, Position: choices.Position, Shuffled: choices.Shuffled, Clock: choices.Control, Days: p2p.Days(choices.Days)}}
	if strings.TrimSpace(plan.Name) == "" {
		plan.Name = usualEventName
	}
	go func() {
		key, err := s.owner.Events.Organise(plan)
		s.life.Later(func() {
			if err == nil {
				nav.Replace(events.Href(key))
			} else if s.busy, s.failure = false, err; errors.Is(err, p2p.ErrMailbox) {
				s.failure = errors.New("no event was made, since " + err.Error())
			}
		})
	}()
}
