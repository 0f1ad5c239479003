package lobby

import (
	"net/url"
	"strconv"
	"time"

	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// pace is a clock, or days for each round.
type pace struct {
	clock engine.TimeControl
	days  p2p.Days
}

func minutes(base, bonusSeconds int) pace {
	clock := engine.TimeControl{Method: engine.Standard, Base: time.Duration(base) * time.Minute}
	if bonusSeconds > 0 {
		clock.Method, clock.Bonus = engine.Increment, time.Duration(bonusSeconds)*time.Second
	}
	return pace{clock: clock}
}

// paces are few, so that two who come at the same time are likely to want the same.
func paces() []pace {
	return []pace{minutes(3, 2), minutes(5, 0), minutes(10, 0), minutes(15, 10), minutes(30, 0), {days: 1}, {days: 3}, {days: 7}, {days: 14}}
}

func (p pace) label() string { return narrate.Pace(p.clock, table.Days(p.days)) }

// key names the pace in a remembered form.
func (p pace) key() string {
	if p.days > 0 {
		return strconv.Itoa(int(p.days)) + "d"
	}
	return p.clock.String()
}

// form is the player's own offer.
type form struct {
	game picker.Choice
	pace pace
}

// readForm keeps the default of what is missing or not on offer.
func readForm(values url.Values) form {
	f := form{picker.Read(values, picker.TwoSeats), minutes(10, 0)}
	for _, pace := range paces() {
		if pace.key() == values.Get("time") {
			f.pace = pace
		}
	}
	return f
}

// formOf returns the form that made an offer.
func formOf(terms p2p.Terms) form {
	game := picker.Choice{}.WithGame(terms.Variant)
	if terms.Shuffled {
		game = game.WithStart(picker.Shuffled)
	}
	return form{game, pace{terms.Clock, terms.Days}}
}

func (f form) values() url.Values {
	values := f.game.Values()
	values.Set("time", f.pace.key())
	return values
}

func (f form) terms() p2p.Terms {
	return p2p.Terms{Variant: f.game.Game(), Shuffled: f.game.Start() == picker.Shuffled, Clock: f.pace.clock, Days: f.pace.days, RandomSeats: true}
}

// describe words all of the terms that an offer can have: "SyncChess · 10 min".
func describe(terms p2p.Terms) string {
	text := terms.Variant.Name + " · " + pace{terms.Clock, terms.Days}.label()
	if terms.Shuffled {
		text += " · shuffled start"
	}
	if !terms.RandomSeats {
		text += " · you play " + picker.Side(terms.Variant, 1-terms.HostSeat)
	}
	return text
}
