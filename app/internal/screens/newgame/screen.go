package newgame

import (
	"cmp"
	"maps"
	"net/url"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/botclient"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/options"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// Page returns the screen of #/new/MODE. Its query may name a game and a position, and a friend to challenge.
func Page(route nav.Route, owner *games.Owner) app.UI {
	mode := Mode(route.Arg(0))
	if headings[mode] == "" {
		return ui.NotFound()
	}
	s := &screen{route: route, owner: owner, mode: mode, name: settings.Get().Name}
	if mode == Friend {
		s.to = table.Contact(route.Query.Get("to"))
	}
	if mode == Event {
		s.name = "" // It is the event's.
	}
	values, _ := url.ParseQuery(settings.Recall(s.memory()))
	if route.Query.Has("minutes") || route.Place != nil {
		values.Del("days") // A clock that is named outranks days that are remembered.
	}
	game, badLink := picker.Open(route, values, mode.seats())
	maps.Copy(values, route.Query)
	maps.Copy(values, route.Place)
	maps.Copy(values, game.Values())
	s.form, s.badLink = readForm(mode, values), badLink
	if place := route.Place; place != nil {
		s.name, s.form.custom = place.Get("name"), place.Get("custom") == "true"
	}
	s.opened = s.place().Encode()
	return s
}

type screen struct {
	app.Compo
	route nav.Route
	owner *games.Owner
	mode  Mode
	// to is the friend who is challenged, if any.
	to   table.Contact
	life ui.Life

	// opened is the place as the screen opened, until the player changes something.
	opened  string
	form    form
	name    string
	busy    bool
	failure error
	// badLink is why the form does not show the game that its link names.
	badLink error
}

var headings = map[Mode]string{Friend: "Play a friend", Computer: "Play the computer", Device: "Play on one device", Event: "New event"}

var levelHints = [table.MaxLevel]string{
	"A beginner can beat it.", "It sees a capture, and little more.", "A casual player.", "A steady player.",
	"It punishes mistakes.", "A hard opponent.", "A very hard opponent.", "The best that it can do in a second.",
}

func (s *screen) memory() string { return "newgame." + string(s.mode) }

// place is all that the player has entered, for Back to bring back.
func (s *screen) place() url.Values {
	place := s.form.values()
	place.Set("position", s.form.position)
	place.Set("positioned", strconv.FormatBool(s.form.game.Start() == picker.Given))
	place.Set("custom", strconv.FormatBool(s.form.custom))
	place.Set("name", s.name)
	return place
}

func (s *screen) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	s.life.Until(s.owner.Friends.Watch(s.life.Redraw))
	if s.mode == Computer {
		botclient.Warm()
	}
}

func (s *screen) OnDismount() { s.life.End() }

// Render gives every part its place whether or not it shows, because go-app matches elements by position.
func (s *screen) Render() app.UI {
	if place := s.place(); place.Encode() != s.opened {
		s.route.Keep(place)
		s.opened = ""
	}
	_, invalid := s.form.choices()
	var extra app.UI
	if s.mode == Friend && invalid == nil {
		extra = s.otherWays()
	}
	heading, label := headings[s.mode], ui.Pick(s.mode == Friend, "Create invite", "Start")
	if s.mode == Event {
		label = "Create event"
	}
	if s.to != "" {
		heading, label = "Challenge "+s.owner.Friends.Find(s.to).Called(), "Challenge"
	}
	return ui.Page("newgame", heading,
		ui.Div("newgame-form",
			ui.Div("", problem(s.badLink)), s.picker(), ui.Div("", s.opponents()...), ui.Div("", s.clock()...),
			ui.Div("newgame-go", ui.Div("", problem(cmp.Or(invalid, s.failure))),
				ui.Button("primary big", label, s.create).Attr("disabled", invalid != nil || s.busy).Aria("busy", s.busy)),
			ui.Div("", extra),
		),
		s.preview(),
	)
}

func problem(err error) app.UI {
	if err == nil {
		return nil
	}
	return ui.Notice(ui.Error, narrate.Sentence(err.Error()))
}

func (s *screen) opponents() []app.UI {
	f := &s.form
	if s.mode == Event {
		return []app.UI{ui.Div("stack", s.eventFields()...)}
	}
	var who, strength app.UI
	switch {
	case s.mode != Device:
		colours := []string{"Random"}
		for seat := range engine.Seat(f.variant().Seats()) {
			colours = append(colours, picker.Side(f.variant(), seat))
		}
		who = ui.Choice("Your colour", colours, f.seat+1, func(_ app.Context, i int) { f.seat = i - 1 }).Class("newgame-sides")
	case f.variant().Seats() > 2:
		who = ui.Choice("People at this device (the computer takes the other seats)", []string{"Two", "Three", "Four"}, f.people-2,
			func(_ app.Context, i int) { f.people = i + 2 })
	}
	switch {
	case s.mode == Friend:
		strength = options.Name(&s.name)
	case s.mode == Computer || f.people < f.variant().Seats():
		strength = ui.Div("", options.Level("Level", &f.level), ui.P("hint", levelHints[f.level-1]))
	}
	return []app.UI{ui.Div("", who), ui.Div("", strength)}
}
