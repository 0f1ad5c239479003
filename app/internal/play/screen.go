// Package play is the one play screen. It draws a [table.Table] and hands it the
// player's moves, whoever fills the other seats.
//
// The screen owns only what no other seat may know or need: the move being
// chosen, a premove, the round being looked at, and which way up the board is.
package play

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/board"
	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/sound"
	"sealedmove/app/internal/table"
	"sealedmove/app/internal/ui"
	"sealedmove/engine"
)

// Screen is the component. It fills its parent and never scrolls. Give it another
// Key with another Table.
type Screen struct {
	app.Compo
	Table table.Table
	Key   string
	Panel *Panel

	// life is the screen's own context. That of an event dies with its element, and takes with it
	// whatever is dispatched later.
	life    app.Context
	state   table.State
	history history
	entry   entry
	at      int  // how many steps of the game the board shows
	animate bool // the board arrived there by a step forward
	turns   int  // how often the player has turned the board
	wipes   int  // how often the device has changed hands
	spoken  string
	typing  bool // the last move was typed, so the focus returns to the field

	menuOpen, panelOpen bool
	asking              *table.Action // waits for its Confirm to be answered
	awake               wakeLock
	stops               []func()
}

// Panel is a side panel, such as a chat. A wide window always shows it, and a
// narrow one has a button for it.
type Panel struct {
	Label string
	// Unread shows on the button. MarkRead is called while the panel is in sight, and must not block.
	Unread   int
	MarkRead func()
	Body     func() app.UI
}

// CompoID implements app.DismountEnforcer.
func (s *Screen) CompoID() string { return s.Key }

// OnInit implements app.Initializer.
func (s *Screen) OnInit() {
	s.state = s.Table.State()
	s.history.follow(s.state.Game)
	s.at = s.steps()
}

// OnMount implements app.Mounter.
func (s *Screen) OnMount(ctx app.Context) {
	s.life = ctx
	s.Table.Watch(func() { ctx.Dispatch(s.refresh) })
	wake := func(app.Value) { sound.Wake() }
	s.stops = []func(){
		prepare(s.state.Game.Start()),
		settings.Watch(func() { ctx.Dispatch(s.refresh) }),
		dom.Listen(dom.Document(), "visibilitychange", func(app.Value) { ctx.Dispatch(s.refresh) }),
		dom.Listen(dom.Document(), "keydown", func(event app.Value) { s.onKey(ctx, event) }),
		dom.Listen(app.Window(), "resize", func(app.Value) { centreMove() }),
		dom.Listen(dom.Document(), "pointerup", wake),
		dom.Listen(dom.Document(), "keyup", wake),
	}
	s.refresh(ctx)
	s.followHandOver(table.State{})
	s.showCurrentMove()
}

// OnDismount implements app.Dismounter.
func (s *Screen) OnDismount() {
	for _, stop := range s.stops {
		stop()
	}
	s.awake.hold(false)
}

func (s *Screen) variant() *engine.Variant { return s.state.Game.Position().Variant() }

func (s *Screen) steps() int { return len(s.state.Game.Steps()) }

func (s *Screen) live() bool { return s.at == s.steps() }

// bottom is the seat drawn nearest to the player. People who take turns at one
// device keep the board as it lies.
func (s *Screen) bottom() engine.Seat {
	seat := s.state.Me
	if s.state.Shared && !s.variant().Simultaneous() {
		seat = 0
	}
	return engine.Seat((int(seat) + s.turns) % s.variant().Seats())
}

// shown returns the position on the board.
func (s *Screen) shown() engine.Position {
	if s.at == 0 {
		return s.state.Game.Start()
	}
	return s.state.Game.Steps()[s.at-1].After
}

// goTo shows the game after that many steps.
func (s *Screen) goTo(at int) {
	at = max(0, min(at, s.steps()))
	if at == s.at {
		return
	}
	s.at, s.animate = at, at == s.at+1
	s.entry.refusal, s.spoken = "", s.account()
	if s.animate {
		playSounds(s.state.Game.Steps()[at-1])
	}
	s.showCurrentMove()
}

// Render implements app.Composer.
func (s *Screen) Render() app.UI {
	variant := s.variant()
	// The hand keeps its room when it is empty, so that the board never shifts.
	drops := len(s.state.Game.Start().Hand(0))+len(s.state.Game.Start().Hand(1)) > 0
	return ui.Div("play-room", ui.Div("play seats-"+strconv.Itoa(variant.Seats())+ui.Class(s.Panel != nil, "with-panel")+ui.Class(drops, "drops"),
		ui.Text("h1", "sr-only", variant.Name),
		ui.Div("play-board", &board.Board{
			Key: strconv.Itoa(s.wipes), Scene: s.view(), OnMove: s.choose, OnRefused: s.refuse, OnSquare: s.touch,
		}, s.cover()),
		ui.Div("play-seats", s.seats()...),
		s.toolbar(),
		ui.Div("play-talk", s.heading(), s.message(), s.moves()),
		s.panel(),
		ui.P("sr-only", s.spoken).Role("status").DataSet("speech", true),
		s.dialog(),
	))
}

func (s *Screen) view() board.Scene {
	view := board.Show(s.shown())
	if s.at > 0 {
		view = board.After(s.state.Game.Steps()[s.at-1])
	}
	if !s.animate {
		view.Events = nil
	}
	view.Bottom = s.bottom()
	if !s.live() || s.state.Result != nil {
		return view
	}
	me := s.state.Me
	switch {
	case s.choosing():
		view.Offer(s.shown(), engine.SeatsOf(me))
	case s.premoving():
		view.Movers, view.Choices = engine.SeatsOf(me), s.entry.premoves(s.shown(), me)
	}
	chosen := board.Chosen
	if s.entry.locking || s.state.Sealed != engine.NoMove {
		chosen = board.Sealed
	}
	view.Arrows = []board.Arrow{
		{Move: s.state.Hint, Seat: me, Tone: board.Suggestion},
		{Move: s.entry.premove, Seat: me, Tone: board.Premove},
		{Move: s.move(), Seat: me, Tone: chosen},
	}
	return view
}

func (s *Screen) panel() app.UI {
	if s.Panel == nil {
		return ui.Div("")
	}
	if s.panelOpen && s.Panel.Unread > 0 {
		s.Panel.MarkRead()
	}
	return ui.El("section", "play-panel"+ui.Class(s.panelOpen, "open"),
		ui.IconButton("close", "Close "+s.Panel.Label, func(app.Context) { s.panelOpen = false }),
		s.Panel.Body(),
	).Aria("label", s.Panel.Label)
}
