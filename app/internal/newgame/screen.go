package newgame

import (
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/board"
	"sealedmove/app/internal/botclient"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/table"
	"sealedmove/app/internal/ui"
	"sealedmove/engine"
)

// Screen is the component.
type Screen struct {
	app.Compo
	Mode Mode
	// Query may name a game and a position.
	Query url.Values
	// Create starts the game. It runs in its own goroutine, and its error is shown.
	Create func(Choices) error
	// Extra, if set, adds to the screen below the button, while the choices are valid.
	Extra func(Choices) app.UI

	form       form
	name       string
	positioned bool // the position's field is open
	busy       bool
	failure    error
}

var headings = map[Mode]string{Friend: "Play a friend", Computer: "Play the computer", Device: "Play on one device"}

// presets are minutes for each player.
var presets = []string{"1", "3", "5", "10", "15", "30", "60"}

var methodHints = [...]string{
	engine.Standard:  "Your clock runs until you lock in.",
	engine.Regular:   "Your clock runs only once another player has locked in.",
	engine.Delay:     "Your clock starts after a delay in each round.",
	engine.Increment: "Each move adds time to your clock.",
}

var levelHints = [table.MaxLevel]string{
	"A beginner can beat it.", "It sees a capture, and little more.", "A casual player.", "A steady player.",
	"It punishes mistakes.", "A hard opponent.", "A very hard opponent.", "The best that it can do in a second.",
}

func (s *Screen) memory() string { return "newgame." + string(s.Mode) }

// OnInit implements app.Initializer.
func (s *Screen) OnInit() {
	values, _ := url.ParseQuery(settings.Recall(s.memory()))
	maps.Copy(values, s.Query)
	s.form, s.name = readForm(s.Mode, values), settings.Get().Name
	s.positioned = s.form.position != ""
	if s.Query.Has("game") {
		_, s.failure = engine.VariantByID(s.Query.Get("game"))
	}
}

// OnMount implements app.Mounter.
func (s *Screen) OnMount(app.Context) {
	if s.Mode == Computer {
		botclient.Warm()
	}
}

func (s *Screen) create(ctx app.Context) {
	choices, err := s.choices()
	if err != nil || s.busy {
		return
	}
	settings.Remember(s.memory(), s.form.String())
	if s.Mode == Friend {
		settings.Update(func(next *settings.Settings) { next.Name = s.name })
	}
	s.busy, s.failure = true, nil
	go func() {
		err := s.Create(choices)
		ctx.Dispatch(func(app.Context) { s.busy, s.failure = false, err })
	}()
}

func (s *Screen) choices() (Choices, error) {
	choices, err := s.form.choices()
	choices.Name = settings.CleanName(s.name)
	return choices, err
}

// Render implements app.Composer. Every part keeps its place whether or not it
// shows, because go-app matches elements by position.
func (s *Screen) Render() app.UI {
	choices, invalid := s.choices()
	var problem, extra app.UI
	switch {
	case invalid != nil:
		problem = ui.Notice(ui.Error, narrate.Sentence(invalid.Error()))
	case s.failure != nil:
		problem = ui.Notice(ui.Error, narrate.Sentence(s.failure.Error()))
	}
	if s.Extra != nil && invalid == nil {
		extra = s.Extra(choices)
	}
	label := "Start"
	if s.Mode == Friend {
		label = "Create invite"
	}
	return ui.Page("newgame", headings[s.Mode],
		ui.Div("newgame-form",
			s.families(), ui.Div("", s.variations()...), ui.Div("", s.opponents()...), ui.Div("", s.clock()...), ui.Div("", s.start()...),
			ui.Div("newgame-go", ui.Div("", problem),
				ui.Button("primary big", label, s.create).Attr("disabled", invalid != nil || s.busy).Aria("busy", s.busy)),
			ui.Div("", extra),
		),
		s.preview(),
	)
}

func (s *Screen) preview() app.UI {
	start, err := s.form.start()
	if err != nil {
		start = s.form.variant.Start()
	}
	view := board.Show(start)
	view.Bottom, view.Label = engine.Seat(max(s.form.seat, 0)), "The starting position"
	return ui.Div("newgame-preview"+ui.Class(s.form.position != "", "custom"), &board.Board{Scene: view})
}

func (s *Screen) choose(variant *engine.Variant) {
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
func (s *Screen) families() app.UI {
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

func (s *Screen) variations() []app.UI {
	chosen := s.form.variant
	members := family(chosen.Family)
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

func (s *Screen) opponents() []app.UI {
	f := &s.form
	var who, strength app.UI
	switch {
	case s.Mode != Device:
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
	case s.Mode == Friend:
		strength = ui.Labelled("Your name", ui.Input("Your name", s.name, func(_ app.Context, text string) { s.name = text }).
			Attr("maxlength", settings.MaxName).Attr("placeholder", "Optional"))
	case s.Mode == Computer || f.people < f.variant.Seats():
		levels := make([]string, table.MaxLevel)
		for i := range levels {
			levels[i] = strconv.Itoa(i + 1)
		}
		strength = ui.Div("", ui.Choice("Level", levels, int(f.level)-1, func(_ app.Context, i int) { f.level = table.Level(i + 1) }),
			ui.P("hint", levelHints[f.level-1]))
	}
	return []app.UI{ui.Div("", who), ui.Div("", strength)}
}

func (s *Screen) clock() []app.UI {
	f := &s.form
	options := []string{"No clock"}
	for _, minutes := range presets {
		options = append(options, minutes+" min")
	}
	options = append(options, "Custom")
	selected := slices.Index(presets, f.minutes) + 1
	if f.custom {
		selected = len(options) - 1
	}
	times := ui.Choice("Time for each player", options, selected, func(_ app.Context, i int) {
		switch f.custom = i == len(options)-1; {
		case i == 0:
			f.minutes = ""
		case !f.custom:
			f.minutes = presets[i-1]
		case f.minutes == "":
			f.minutes = "20"
		}
	}).Class("newgame-times")
	if !f.timed() {
		return []app.UI{times}
	}
	number := func(shown bool, label string, field *string) app.UI {
		return ui.Div("grow", ui.When(shown, ui.Labelled(label,
			ui.Input(label, *field, func(_ app.Context, text string) { *field = text }).Attr("inputmode", "decimal").Attr("maxlength", 8))))
	}
	hint := methodHints[f.method]
	if f.method == engine.Regular && (s.Mode == Device || !f.variant.Simultaneous()) {
		hint = "Here the players choose one after another, so this is the standard clock."
	}
	return []app.UI{
		times,
		ui.Div("", ui.Choice("Clock", []string{"Standard", "Regular", "Delay", "Increment"}, int(f.method-engine.Standard),
			func(_ app.Context, i int) { f.method = engine.Standard + engine.ClockMethod(i) }), ui.P("hint", hint)),
		ui.Div("row", number(f.custom, "Minutes", &f.minutes), number(f.hasBonus(), "Seconds a move", &f.seconds)),
	}
}

func (s *Screen) start() []app.UI {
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
			ui.Input("Position", f.position, func(_ app.Context, text string) { f.position = text }).Attr("placeholder", "Paste a position (FEN)").Attr("spellcheck", false),
			ui.El("p", "hint", ui.Link("", "Set it up in the editor", "#/editor?"+editor.Encode())))),
	}
}
