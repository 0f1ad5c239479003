package play

import (
	"slices"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/options"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// controls draws the table's acts as buttons, asks before those that cannot be taken back, and
// knows which dialog or panel is open.
type controls struct {
	table     table.Table
	state     *table.State
	reconnect string

	menuOpen, panelOpen, connectionOpen bool
	asking                              *question
}

type question struct {
	label, text string
	yes         ui.Action
}

// roundActs stand in the toolbar and in the menu while the game goes on.
var roundActs = []table.Act{table.Undo, table.Hint, table.Draw, table.Resign, table.Cancel}

var icons = map[table.Act]string{table.Undo: "undo", table.Hint: "hint", table.Draw: "draw", table.Resign: "flag", table.Cancel: "close"}

// buttons returns one for each of the acts that the table has.
func (c *controls) buttons(acts ...table.Act) (buttons []app.UI) {
	for _, act := range acts {
		if c.state.Has.Has(act) {
			buttons = append(buttons, c.button("small", act))
		}
	}
	return buttons
}

func (c *controls) button(class string, act table.Act) app.UI {
	label, _ := narrate.Act(*c.state, act)
	return c.control(class, label, act, c.press(act))
}

func (c *controls) control(class, label string, act table.Act, press ui.Action) app.UI {
	if act == table.Reconnect {
		return ui.Link("button "+class, label, c.reconnect)
	}
	return ui.Button(class, label, press).Attr("disabled", !c.state.Can.Has(act))
}

func (c *controls) tools() (tools []app.UI) {
	for _, act := range roundActs {
		if label, _ := narrate.Act(*c.state, act); c.state.Has.Has(act) && c.state.Result == nil {
			tools = append(tools, tool("", icons[act], label, c.state.Can.Has(act), c.press(act)))
		}
	}
	return tools
}

// press does an act, after its question if it has one.
func (c *controls) press(act table.Act) ui.Action {
	label, text := narrate.Act(*c.state, act)
	do := c.do(act)
	if text == "" {
		return do
	}
	return func(app.Context) { c.menuOpen, c.asking = false, &question{label, text, do} }
}

func (c *controls) do(act table.Act) ui.Action {
	game := c.state.Game
	return func(app.Context) {
		c.menuOpen = false
		go func() {
			var err error
			if act == table.SaveRecord {
				err = saveRecord(c.table, game.Variant())
			} else {
				err = c.table.Do(act, game)
			}
			if err != nil {
				ui.Toast(narrate.Sentence(err.Error()))
			}
		}()
	}
}

func saveRecord(from table.Table, variant *engine.Variant) error {
	record, err := from.Record()
	if err == nil {
		dom.Download(variant.ID+"-"+time.Now().Format(time.DateOnly)+".sealed.json", "application/json", record)
	}
	return err
}

func (c *controls) dialog(flip ui.Action, extra *Extra) app.UI {
	dismiss := func(app.Context) { c.menuOpen, c.connectionOpen, c.asking = false, false, nil }
	if asked := c.asking; asked != nil {
		return ui.Confirm(asked.label, asked.text, "Yes, "+narrate.Lower(asked.label), dismiss, func(ctx app.Context) {
			if c.asking == asked {
				dismiss(ctx)
				asked.yes(ctx)
			}
		})
	}
	if c.connectionOpen {
		return c.connection(dismiss)
	}
	if !c.menuOpen {
		return nil
	}
	variant, plays := c.state.Variant(), !c.state.Watching
	quick := options.Setting("Premove", "", func(s *settings.Settings) *bool { return &s.Premove })
	if variant.Simultaneous() {
		quick = options.Setting("Lock in on release", "", func(s *settings.Settings) *bool { return &s.LockOnRelease })
	}
	return ui.Dialog(variant.Name, dismiss,
		ui.P("muted", variant.Summary+" "+narrate.Pace(c.state.Control, c.state.Days)+"."),
		ui.Div("play-buttons", append(c.buttons(append(slices.Clip(roundActs), table.Grant)...),
			extra.menuButton(dismiss),
			ui.Button("small", "Flip board", func(ctx app.Context) { flip(ctx); dismiss(ctx) }),
			ui.When(c.elsewhere() != 0, ui.Button("small", "Connection", c.showConnection)),
			ui.Link("button small", "Rules", "#/rules/"+variant.ID).Attr("target", "_blank"),
			ui.Link("button small", "Home", "#/"))...),
		ui.Div("",
			options.Setting("Sound", "", func(s *settings.Settings) *bool { return &s.Sound }),
			ui.When(plays, quick),
			ui.When(plays, options.Setting("Always promote to a queen", "", func(s *settings.Settings) *bool { return &s.AutoQueen })),
			ui.When(plays && variant.Seats() > 2,
				ui.Div("play-zooms", options.Setting("Zoom in on a touched piece", "", func(s *settings.Settings) *bool { return &s.AutoZoom }))),
			options.Setting("Coordinates", "", func(s *settings.Settings) *bool { return &s.Coordinates }),
			ui.When(plays, options.Setting("Type moves", "", func(s *settings.Settings) *bool { return &s.TypedMoves })),
		),
		ui.P("small muted play-keys", ui.Pick(plays, keyHelp, watcherKeyHelp)),
	)
}
