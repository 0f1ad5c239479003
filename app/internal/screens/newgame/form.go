// Package newgame is the screen on which a game's terms are chosen, for a friend,
// the computer or one device.
package newgame

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/data/local"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// Mode says who the other players are.
type Mode string

// The modes, as they stand in the route.
const (
	Friend   Mode = "friend"
	Computer Mode = "computer"
	Device   Mode = "device"
)

// online reports whether the other players are at other devices.
func (m Mode) online() bool { return m != Computer && m != Device }

// Choices are valid terms for a game.
type Choices struct {
	Variant *engine.Variant
	// Position is the start as text, or "" for the usual or a shuffled one.
	Position string
	Shuffled bool
	Control  engine.TimeControl
	// Days is zero for a live game.
	Days table.Days
	// Seat is the player's, unless RandomSeat is set.
	Seat       engine.Seat
	RandomSeat bool
	NoWatchers bool

	start  engine.Position
	level  table.Level
	people int // at this device
}

// lineup draws the lots for a game on this device.
func (c Choices) lineup() local.Lineup {
	setup := local.Lineup{Start: c.start, Control: c.Control}
	if c.Shuffled {
		setup.Start = c.Variant.Shuffled(rand.Uint64())
	}
	seats := slices.Collect(setup.Start.Alive().All())
	first := max(slices.Index(seats, c.Seat), 0)
	if c.RandomSeat {
		first = rand.IntN(len(seats))
	}
	for i := c.people; i < len(seats); i++ {
		setup.Levels[seats[(first+i)%len(seats)]] = c.level
	}
	return setup
}

const randomSeat = -1

var daysOnOffer = []table.Days{1, 3, 7, 14}

// form is the screen's fields as the player left them, valid or not.
type form struct {
	mode     Mode
	game     picker.Choice
	position string // it counts only for a given start
	method   engine.ClockMethod
	minutes  string // "" for no clock
	custom   bool   // the minutes are typed
	seconds  string
	days     table.Days // a round, in place of a clock
	seat     int
	level    table.Level
	people   int
	// noWatchers is for a game with a friend.
	noWatchers bool
	format     p2p.EventFormat
	rounds     int
}

// readForm fills a form from what values gave, or from a link. What is missing
// or makes no sense keeps its default.
func readForm(mode Mode, values url.Values) form {
	number := func(key string, least, most, otherwise int) int {
		if n, err := strconv.Atoi(values.Get(key)); err == nil && n >= least && n <= most {
			return n
		}
		return otherwise
	}
	f := form{
		mode: mode, game: picker.Read(values, mode.seats()), position: values.Get("position"),
		method:  engine.ClockMethod(number("method", int(engine.Standard), int(engine.Increment), int(engine.Standard))),
		minutes: values.Get("minutes"), seconds: values.Get("seconds"),
		level:  table.Level(number("level", 1, int(table.MaxLevel), int(table.DefaultLevel))),
		people: number("people", 2, engine.MaxSeats, engine.MaxSeats), noWatchers: values.Get("watchers") == "false",
		format: p2p.EventFormat(number("format", 0, int(p2p.RoundRobin), int(p2p.Swiss))), rounds: number("rounds", 1, p2p.MaxSwissRounds, usualRounds),
	}
	if positioned := values.Get("positioned"); positioned == "true" || positioned == "" && f.position != "" {
		f.game = f.game.WithStart(picker.Given)
	}
	f.seat = number("seat", randomSeat, f.variant().Seats()-1, randomSeat)
	if mode == Computer && !values.Has("seat") {
		f.seat = 0
	}
	if mode.online() && !values.Has("minutes") {
		f.minutes = "10"
	}
	if days := table.Days(number("days", 1, 14, 0)); mode.online() && slices.Contains(daysOnOffer, days) {
		f.days = days
	}
	if f.seconds == "" {
		f.seconds = "3"
	}
	f.custom = f.minutes != "" && !slices.Contains(presets, f.minutes)
	return f
}

// values is the form to remember for the next game, which is without its position.
func (f form) values() url.Values {
	values := url.Values{
		"method": {strconv.Itoa(int(f.method))}, "minutes": {f.minutes}, "seconds": {f.seconds}, "seat": {strconv.Itoa(f.seat)},
		"level": {strconv.Itoa(int(f.level))}, "people": {strconv.Itoa(f.people)},
	}
	maps.Copy(values, f.game.Values())
	if f.days > 0 {
		values.Set("days", strconv.Itoa(int(f.days)))
	}
	if f.noWatchers {
		values.Set("watchers", "false")
	}
	if f.mode == Event {
		values.Set("format", strconv.Itoa(int(f.format)))
		values.Set("rounds", strconv.Itoa(f.rounds))
	}
	return values
}

func (f form) variant() *engine.Variant { return f.game.Game() }

func (f form) timed() bool { return f.days == 0 && (f.minutes != "" || f.custom) }

func (f form) hasBonus() bool { return f.method == engine.Delay || f.method == engine.Increment }

func (f form) control() (engine.TimeControl, error) {
	if !f.timed() {
		return engine.TimeControl{}, nil
	}
	control := engine.TimeControl{Method: f.method}
	var ok bool
	if control.Base, ok = readSpan(f.minutes, time.Minute); !ok {
		return control, errors.New("the minutes must be a number, such as 7 or 2.5")
	}
	if f.hasBonus() {
		if control.Bonus, ok = readSpan(f.seconds, time.Second); !ok {
			return control, errors.New("the seconds must be a number, such as 5")
		}
	}
	return control.For(f.variant()), control.Validate()
}

// readSpan takes a decimal comma too, which is all that some phones' keypads have.
func readSpan(text string, unit time.Duration) (time.Duration, bool) {
	const beyondAnyLimit = 1e6
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || math.IsNaN(n) || n < 0 {
		return 0, false
	}
	return time.Duration(min(n, beyondAnyLimit) * float64(unit)).Round(time.Millisecond), true
}

// given returns the text of the player's own start, or "".
func (f form) given() string {
	if f.game.Start() != picker.Given {
		return ""
	}
	return strings.TrimSpace(f.position)
}

// start returns the first position, before any shuffle.
func (f form) start() (engine.Position, error) {
	if f.given() == "" {
		return f.variant().Start(), nil
	}
	position, err := f.variant().ParsePosition(f.given())
	if err != nil {
		return position, errors.New("this is no position of " + f.variant().Name + ": " + err.Error())
	}
	return picker.Playable(position)
}

func (f form) choices() (Choices, error) {
	choices := Choices{Variant: f.variant(), Shuffled: f.game.Start() == picker.Shuffled, Days: f.days, NoWatchers: f.noWatchers, level: f.level, people: 1}
	var err error
	if choices.Control, err = f.control(); err != nil {
		return choices, err
	}
	if choices.start, err = f.start(); err != nil {
		return choices, err
	}
	if f.given() != "" {
		choices.Position = choices.start.String()
	}
	if f.mode == Device {
		choices.people = f.people
		return choices, nil
	}
	choices.Seat, choices.RandomSeat = engine.Seat(max(f.seat, 0)), f.seat == randomSeat
	if !choices.RandomSeat && !choices.start.Alive().Has(choices.Seat) {
		return choices, errors.New(f.variant().SeatName(choices.Seat) + " is out of the game in this position: choose another colour")
	}
	return choices, nil
}
