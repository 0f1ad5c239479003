package editor

import (
	"maps"
	"net/url"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/app/internal/parts/share"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// tool is what a press on a square does.
type tool struct {
	mode mode
	// piece is the one that placing puts down.
	piece engine.Piece
}

type mode uint8

const (
	moving mode = iota
	placing
	erasing
	resting
)

type screen struct {
	app.Compo
	route nav.Route
	draft draft
	// kept is the draft as it was last noted, and earlier holds those before it.
	kept    string
	earlier []draft
	tool    tool
	bottom  engine.Seat
	// text is the position's text, or what the player has typed so far, and textFault what is wrong with that.
	text      string
	textFault error
	// switched is set if the text has changed the game.
	switched bool
	// game is the picker's choice, and picking is set while that is open.
	game    picker.Choice
	picking bool
	// edited is the draft from before the latest changes of game, or nil if it has been edited since.
	edited *draft
}

// Page returns the editor, opened on the draft that the player left, the game and position of a link, or the
// game last chosen. A position that cannot be read stays in the text field, to be mended there.
func Page(route nav.Route) app.UI {
	game, err := picker.Open(route, nil, picker.AnySeats)
	if err != nil {
		return ui.Problem("This link cannot be opened", narrate.Sentence(err.Error()), ui.Link("button primary", "Open the editor", "#/editor"))
	}
	text := route.Query.Get("position")
	if text != "" && route.Query.Get("game") == "" {
		// Such a link means the same to everyone, whatever game they chose last.
		game = game.WithGame(append(engine.GamesFitting(text), engine.Variants()[0])[0])
	}
	start := game.Game().Start()
	s := &screen{route: route, game: game, draft: draftOf(start), text: start.String()}
	if drafts := decodeDrafts(route.Place["draft"]); len(drafts) > 0 {
		s.draft, s.earlier = drafts[len(drafts)-1], drafts[:len(drafts)-1]
		s.kept = s.draft.encode()
		s.changed()
		return s
	}
	if text != "" {
		s.read(text)
	}
	s.kept, s.earlier = s.draft.encode(), nil
	return s
}

// read takes a position's text, and changes to a game that it fits if it does not fit this one.
func (s *screen) read(text string) {
	position, err := s.draft.variant.ParsePosition(text)
	if s.switched = false; err != nil {
		if game := gameOf(text, s.draft.variant); game != nil {
			position, err = game.ParsePosition(text)
			s.switched, s.tool, s.bottom = true, tool{}, 0
		}
	}
	if s.text, s.textFault = text, err; err == nil {
		s.draft = draftOf(position)
		s.keep()
	}
}

// changed follows every edit that does not come from the text field.
func (s *screen) changed() {
	s.text, s.textFault, s.switched = "", nil, false
	if position, err := s.draft.position(); err == nil {
		s.text = position.String()
	}
	s.keep()
}

// mostUndone bounds the drafts that Undo can go back through.
const mostUndone = 30

// keep notes a changed draft for Undo, and ties all of them to the page. The address holds the last valid position.
func (s *screen) keep() {
	if now := s.draft.encode(); now != s.kept {
		s.earlier = append(s.earlier[max(len(s.earlier)-mostUndone+1, 0):], decodeDrafts([]string{s.kept})...)
		s.kept, s.edited = now, nil
	}
	if s.game.Game() != s.draft.variant {
		s.game = s.game.WithGame(s.draft.variant)
	}
	if position, err := s.draft.position(); err == nil {
		nav.Rewrite(share.Position("editor", position))
	}
	place := url.Values{}
	for _, earlier := range s.earlier {
		place.Add("draft", earlier.encode())
	}
	place.Add("draft", s.kept)
	s.route.Keep(place)
}

func (s *screen) undo(app.Context) {
	if len(s.earlier) == 0 {
		return
	}
	last := s.earlier[len(s.earlier)-1]
	if last.variant != s.draft.variant {
		s.tool, s.bottom = tool{}, 0
	}
	s.draft, s.earlier, s.kept, s.edited = last, s.earlier[:len(s.earlier)-1], last.encode(), nil
	s.changed()
}

func (s *screen) press(_ app.Context, square engine.Square) {
	switch s.tool.mode {
	case moving:
		return
	case placing:
		s.draft.put(square, s.tool.piece)
	case erasing:
		s.draft.remove(square)
	case resting:
		s.draft.rest(square)
	}
	s.changed()
}

func (s *screen) move(_ app.Context, move engine.Move) {
	s.draft.move(move)
	s.changed()
}

func (s *screen) Render() app.UI {
	return ui.Div("desk editor",
		ui.Div("desk-head stack", ui.Text("h1", "", "Position editor"), s.picker().Button(&s.picking), s.picker().Dialog(&s.picking)),
		ui.Div("desk-board", &board.Board{Scene: s.view(), Key: s.draft.variant.ID, OnSquare: s.press, OnMove: s.move}),
		ui.Div("desk-side stack", s.palette(), s.start(), s.presets(), s.rights(),
			ui.Labelled("Position text", ui.TextArea("Position text", s.text, func(_ app.Context, text string) { s.read(text) }).
				Attr("rows", 3).Attr("placeholder", "Paste a FEN here").Aria("invalid", s.textFault != nil)),
			ui.Div("", fault(ui.Error, s.textFault), ui.Warnings(s.draft.variant.PositionWarnings(s.text)),
				ui.When(s.switched, ui.Notice(ui.Info, "This is a position of "+s.draft.variant.Name+", so the editor has changed to that game."))),
		),
	)
}

func (s *screen) view() board.Scene {
	d := &s.draft
	view := board.Scene{Variant: d.variant, Bottom: s.bottom, Pieces: maps.Clone(d.setup.Pieces), Marks: map[engine.Square]board.Mark{}}
	if d.hasResting() {
		for _, square := range d.setup.Resting {
			view.Marks[square] = board.Resting
		}
	}
	if s.tool.mode != moving {
		return view
	}
	squares := d.squares()
	for from, piece := range d.setup.Pieces {
		view.Movers = view.Movers.With(piece.Seat())
		for _, to := range squares {
			if target := d.setup.Pieces[to]; target == engine.NoPiece || target.Seat() != piece.Seat() {
				view.Choices = append(view.Choices, board.Choice{Move: engine.NewMove(from, to, engine.NoRole), Seat: piece.Seat(), Via: engine.NoSquare})
			}
		}
	}
	return view
}

func (s *screen) picker() picker.Picker {
	return picker.Picker{Choice: s.game, NoStart: true, OnChange: s.switchTo}
}

// switchTo makes one change of several in a row, so that a game that is only passed on the way costs no piece, and one Undo takes all back.
func (s *screen) switchTo(game picker.Choice) {
	edited, again := s.edited, s.edited != nil
	if !again {
		edited = new(s.draft)
	}
	s.game, s.draft, s.tool, s.bottom = game, edited.in(game.Game()), tool{}, 0
	if again {
		s.kept = s.draft.encode()
	}
	s.changed()
	s.edited = edited
	if edited.variant.Armies != s.draft.variant.Armies && !edited.untouched() {
		ui.Toast(s.draft.variant.Name + " has other pieces. Undo brings your position back.")
	}
}

// start offers the ways on, or says why there is none.
func (s *screen) start() app.UI {
	position, _ := s.draft.position()
	if s.textFault != nil {
		return ui.Div("", ui.Notice(ui.Warning, "The position text below cannot be read. Mend it, or go on from the board."))
	}
	if err := s.draft.playable(); err != nil {
		return ui.Div("", fault(ui.Warning, err))
	}
	link := func(class, label, screen string) app.UI {
		return ui.Link("button "+class, label, share.Position(screen, position))
	}
	return ui.Div("stack", ui.Warnings(s.draft.warnings()), ui.Div("editor-start",
		link("primary", "Play the computer", "new/computer"), link("", "Play a friend", "new/friend"),
		link("", "Play on this device", "new/device"), link("", "Analyse", "analysis"),
	))
}

func fault(tone ui.Tone, err error) app.UI {
	if err == nil {
		return nil
	}
	return ui.Notice(tone, narrate.Sentence(err.Error()))
}

func (s *screen) presets() app.UI {
	variant := s.draft.variant
	position, err := s.draft.position()
	return ui.Div("row",
		ui.Button("small", "Starting position", func(app.Context) { s.draft = draftOf(variant.Start()); s.changed() }),
		ui.Button("small", "Clear board", func(app.Context) { s.draft.clear(); s.changed() }),
		ui.Div("row",
			ui.IconButton("undo", "Undo", s.undo).Attr("disabled", len(s.earlier) == 0),
			ui.IconButton("flip", "Turn the board", func(app.Context) { s.bottom = (s.bottom + 1) % engine.Seat(variant.Seats()) }),
			ui.IconButton("share", "Share this position", func(app.Context) { ui.ShareLink(nav.Absolute(share.Position("editor", position))) }).
				Attr("disabled", err != nil)),
	)
}

func (s *screen) palette() app.UI {
	variant := s.draft.variant
	pick := func(t tool, class string, content app.UI) app.HTMLElem {
		return ui.Pressable(class, func(app.Context) { s.tool = t }, content).Aria("pressed", s.tool == t)
	}
	var rows []app.UI
	for seat := range engine.Seat(variant.Seats()) {
		var pieces []app.UI
		for _, role := range variant.Army(seat) {
			piece := engine.NewPiece(seat, role)
			name := narrate.Piece(variant, piece)
			pieces = append(pieces, pick(tool{placing, piece}, "", board.Art(variant, piece)).Aria("label", name).Attr("title", name))
		}
		rows = append(rows, ui.Div("editor-army", pieces...))
	}
	return ui.Div("editor-tools", append(rows, ui.Div("row",
		pick(tool{mode: moving}, "button small grow", app.Text("Move")),
		pick(tool{mode: erasing}, "button small grow", app.Text("Erase")),
		ui.When(s.draft.hasResting(), pick(tool{mode: resting}, "button small grow", app.Text("Rest"))),
	))...).Role("group").Aria("label", "Choose a piece or a tool, then press squares on the board")
}

// rights are the parts of a position that its pieces do not show.
func (s *screen) rights() app.UI {
	d := &s.draft
	var controls []app.UI
	if !d.variant.Simultaneous() {
		controls = append(controls, ui.Choice("To move", []string{picker.Side(d.variant, 0), picker.Side(d.variant, 1)}, int(d.setup.Turn), func(_ app.Context, i int) {
			d.setup.Turn = engine.Seat(i)
			s.changed()
		}))
	}
	if d.variant.Start().Setup().Soldiers > 0 {
		controls = append(controls, ui.Choice("Soldiers in hand", []string{"0", "1", "2"}, d.setup.Soldiers, func(_ app.Context, i int) {
			d.setup.Soldiers = i
			s.changed()
		}))
	}
	boxes := func(title string, possible []engine.Square, chosen *[]engine.Square) app.UI {
		buttons := []app.UI{ui.Span("label", title)}
		for _, square := range possible {
			on := slices.Contains(*chosen, square)
			buttons = append(buttons, ui.Button("small", square.String(), func(app.Context) {
				*chosen = with(*chosen, square, !on)
				s.changed()
			}).Aria("pressed", on))
		}
		return ui.When(len(possible) > 0, ui.Div("row", buttons...).Role("group").Aria("label", title))
	}
	return ui.Div("stack", append(controls,
		boxes("Rooks that may castle", d.possibleCastling(), &d.setup.Castling),
		boxes("En passant on", d.possibleEnPassant(), &d.setup.EnPassant),
	)...)
}
