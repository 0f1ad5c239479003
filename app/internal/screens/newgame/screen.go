package newgame

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/botclient"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/options"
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
	maps.Copy(values, route.Query)
	maps.Copy(values, route.Place)
	s.form = readForm(mode, values)
	s.positioned = s.form.position != ""
	if place := route.Place; place != nil {
		s.name, s.positioned, s.form.custom = place.Get("name"), place.Get("positioned") == "true", place.Get("custom") == "true"
	} else if route.Query.Has("game") {
		_, s.failure = engine.VariantByID(route.Query.Get("game"))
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
	opened     string
	form       form
	name       string
	positioned bool // the position's field is open
	busy       bool
	failure    error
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
	place.Set("positioned", strconv.FormatBool(s.positioned))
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
	var problem, extra app.UI
	if err := cmp.Or(invalid, s.failure); err != nil {
		problem = ui.Notice(ui.Error, narrate.Sentence(err.Error()))
	}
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
			s.families(), ui.Div("", s.variations()...), ui.Div("", s.opponents()...), ui.Div("", s.clock()...), ui.Div("", s.start()...),
			ui.Div("newgame-go", ui.Div("", problem),
				ui.Button("primary big", label, s.create).Attr("disabled", invalid != nil || s.busy).Aria("busy", s.busy)),
			ui.Div("", extra),
		),
		s.preview(),
	)
}

func (s *screen) preview() app.UI {
	start, err := s.form.start()
	if err != nil {
		start = s.form.variant.Start()
	}
	view := board.Show(start)
	view.Bottom, view.Label = engine.Seat(max(s.form.seat, 0)), "The starting position"
	return ui.Div("newgame-preview"+ui.Class(s.form.position != "", "custom"), &board.Board{Scene: view})
}

func (s *screen) choose(variant *engine.Variant) {
	s.form.variant, s.failure = variant, nil
	if s.form.seat >= variant.Seats() {
		s.form.seat = randomSeat
	}
}

func family(name string) []*engine.Variant {
	return slices.DeleteFunc(engine.Variants(), func(v *engine.Variant) bool { return v.Family != name })
}

// families draws a card for each of the four families. Classical chess, which is
// only what they build on, gets a line below them.
func (s *screen) families() app.UI {
	var cards []app.UI
	for _, first := range engine.Variants() {
		if family(first.Family)[0] != first {
			continue
		}
		radio := ui.El("input", "").Attr("type", "radio").Attr("name", "family").
			Attr("checked", first.Family == s.form.variant.Family).Aria("label", first.Family).Aria("description", first.Summary)
		ui.On(radio, "change", func(app.Context, app.Event) { s.choose(first) })
		emblem := board.Emblem(first)
		cards = append(cards, ui.El("label", "newgame-family"+ui.Class(emblem == nil, "plain"), radio,
			emblem, ui.Text("strong", "", first.Family), ui.Span("hint", first.Summary)))
	}
	return ui.El("fieldset", "field", ui.Text("legend", "sr-only", "Game"), ui.Div("newgame-families", cards...))
}

func (s *screen) variations() []app.UI {
	chosen := s.form.variant
	members := slices.DeleteFunc(family(chosen.Family), func(v *engine.Variant) bool { return !s.mode.offers(v) })
	var picker app.UI
	if len(members) > 1 {
		names := make([]string, len(members))
		for i, member := range members {
			names[i] = member.Name
		}
		picker = ui.Choice("Variation", names, slices.Index(members, chosen), func(_ app.Context, i int) { s.choose(members[i]) })
	}
	return []app.UI{picker, ui.El("p", "hint", app.Text(ui.Class(picker != nil, chosen.Summary+" ")),
		ui.Link("", "Rules of "+chosen.Name, "#/rules/"+chosen.ID))}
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
		for seat := range engine.Seat(f.variant.Seats()) {
			colours = append(colours, narrate.Seat(f.variant, seat))
		}
		who = ui.Choice("Your colour", colours, f.seat+1, func(_ app.Context, i int) { f.seat = i - 1 })
	case f.variant.Seats() > 2:
		who = ui.Choice("People at this device (the computer takes the other seats)", []string{"Two", "Three", "Four"}, f.people-2,
			func(_ app.Context, i int) { f.people = i + 2 })
	}
	switch {
	case s.mode == Friend:
		strength = options.Name(&s.name)
	case s.mode == Computer || f.people < f.variant.Seats():
		strength = ui.Div("", options.Level("Level", &f.level), ui.P("hint", levelHints[f.level-1]))
	}
	return []app.UI{ui.Div("", who), ui.Div("", strength)}
}

func (s *screen) start() []app.UI {
	f := &s.form
	editor := url.Values{"game": {f.variant.ID}}
	if _, err := f.start(); err == nil && f.position != "" {
		editor.Set("position", f.position)
	}
	return []app.UI{
		ui.Div("", ui.When(f.variant.CanShuffle() && !s.positioned,
			ui.Toggle("Shuffled start", "One random back rank for both sides. Nobody castles.", f.shuffled, func(_ app.Context, on bool) { f.shuffled = on }))),
		ui.Toggle("Start from a position", "", s.positioned, func(_ app.Context, on bool) { s.positioned, f.position = on, "" }),
		ui.When(s.positioned, ui.Div("",
			ui.Verbatim(ui.Input("Position", f.position, func(_ app.Context, text string) { f.position = text })).Attr("placeholder", "Paste a position (FEN)"),
			ui.Div("", ui.Warnings(f.variant.PositionWarnings(f.position))),
			ui.El("p", "hint", ui.Link("", "Set it up in the editor", "#/editor?"+editor.Encode())))),
	}
}
