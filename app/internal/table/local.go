package table

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/botmsg"
)

// Level is the strength of the bot in a seat, from 1 to MaxLevel.
type Level int

// Human is the Level of a seat that a person fills.
const (
	Human    Level = 0
	MaxLevel       = Level(botmsg.MaxLevel)
)

// Lineup is what a local game begins from.
type Lineup struct {
	Start   engine.Position
	Control engine.TimeControl
	Levels  [engine.MaxSeats]Level
}

// Humans returns the seats that people fill.
func (s Lineup) Humans() engine.SeatSet {
	var humans engine.SeatSet
	for seat := range s.Start.Alive().All() {
		if s.Levels[seat] == Human {
			humans = humans.With(seat)
		}
	}
	return humans
}

// World is all that a local table needs from outside itself.
type World struct {
	Now func() time.Time
	// After calls wake from another goroutine after a delay, unless it is stopped.
	After func(delay time.Duration, wake func()) (stop func() bool)
	// Suggest asks the bot. It gets the resolved rounds only, so it cannot see a
	// sealed move.
	Suggest func(ctx context.Context, game *engine.Game, seat engine.Seat, level Level, limit time.Duration) (engine.Move, error)
	// Save keeps the game. Calls come one at a time, and the last has the latest state.
	Save func(Snapshot) error
	// Rematch opens a new game.
	Rematch func(Lineup) error
}

// Local is a table whose seats are all at this device: one person against the
// bot, or several who pass the device round. Its clocks run from [Local.Open] to
// [Local.Close].
type Local struct {
	id     string
	lineup Lineup
	world  World

	mu      sync.Mutex
	game    *engine.Game
	banks   []timeBank // banks[n] is the time that each seat had after n steps
	round   round
	me      engine.Seat
	open    bool
	changed func()
	alarm   func() bool // stops the timer that waits for the next flag

	saving, unsaved, archived bool
	saveFailure               error
}

type timeBank [engine.MaxSeats]time.Duration

// round is what is known of the round in progress.
type round struct {
	moves  engine.Round
	exits  []engine.Exit
	clocks [engine.MaxSeats]Clock
	// seated is set once the chooser has taken the device.
	seated bool
	hint   engine.Move
	// asked holds the seats for which the bot is thinking, and cancel stops it.
	asked      engine.SeatSet
	thinking   context.Context
	cancel     context.CancelFunc
	botFailure error
}

// ErrTooLate refuses an act whose round is over, or whose seat has acted.
var ErrTooLate = errors.New("that round is over")

// NewLocal sets up a game. id is its name in the library.
func NewLocal(id string, lineup Lineup, world World) *Local {
	l := &Local{id: id, lineup: lineup, world: world, game: engine.NewGame(lineup.Start)}
	var bank timeBank
	for seat := range lineup.Start.Alive().All() {
		bank[seat] = lineup.Control.Base
	}
	l.banks = []timeBank{bank}
	l.me, _ = first(lineup.Humans())
	l.newRound()
	return l
}

func first(seats engine.SeatSet) (engine.Seat, bool) {
	for seat := range seats.All() {
		return seat, true
	}
	return 0, false
}

// Watch implements [Table].
func (l *Local) Watch(changed func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.changed = changed
}

// Open starts the clocks and the bot.
func (l *Local) Open() {
	_ = l.change(func() error {
		l.open = true
		return nil
	})
}

// Close stops the clocks and the bot, and saves the game.
func (l *Local) Close() {
	_ = l.change(func() error {
		l.open, l.round.seated = false, false
		l.stopThinking()
		now := l.world.Now()
		for seat, clock := range l.round.clocks {
			l.round.clocks[seat] = Clock{Left: clock.At(now)}
		}
		return nil
	})
}

// Flush saves the clocks as they are now, for a page that may be about to go.
func (l *Local) Flush() { _ = l.change(func() error { return nil }) }

// Lock implements [Table].
func (l *Local) Lock(steps int, move engine.Move) error {
	return l.change(func() error {
		if steps != len(l.game.Steps()) || !l.choosing(l.me) {
			return ErrTooLate
		}
		return l.seal(l.me, move)
	})
}

// change runs an act under the lock and draws its consequences. A flag that has
// fallen comes first, because a hidden tab's timers run late.
func (l *Local) change(act func() error) error {
	l.mu.Lock()
	l.dropFlags()
	err := act()
	l.advance()
	l.save()
	changed := l.changed
	l.mu.Unlock()
	if changed != nil {
		changed()
	}
	return err
}

func (l *Local) shared() bool { return l.lineup.Humans().Count() > 1 }

// secret reports whether moves must be hidden from others at the device.
func (l *Local) secret() bool {
	return l.game.Position().Variant().Simultaneous() && (l.lineup.Humans()&l.game.Position().Alive()).Count() > 1
}

func (l *Local) leavers() engine.SeatSet {
	var seats engine.SeatSet
	for _, exit := range l.round.exits {
		seats = seats.With(exit.Seat)
	}
	return seats
}

// awaited returns the seats that have yet to act in this round.
func (l *Local) awaited() engine.SeatSet {
	seats := l.game.Movers() &^ l.leavers()
	for seat := range seats.All() {
		if l.round.moves[seat] != engine.NoMove {
			seats = seats.Without(seat)
		}
	}
	return seats
}

// choosing reports whether a seat is free to pick its move now.
func (l *Local) choosing(seat engine.Seat) bool {
	if !l.open || !l.awaited().Has(seat) {
		return false
	}
	return l.lineup.Levels[seat] != Human || !l.secret() || seat == l.me && l.round.seated
}

func (l *Local) seal(seat engine.Seat, move engine.Move) error {
	if err := l.game.Position().Check(seat, move); err != nil {
		return err
	}
	l.round.moves[seat] = move
	l.stopClock(seat)
	if seat == l.me {
		l.round.seated, l.round.hint = false, engine.NoMove
	}
	return nil
}

func (l *Local) leave(seat engine.Seat, reason engine.Reason) {
	l.round.moves[seat] = engine.NoMove
	l.round.exits = append(l.round.exits, engine.Exit{Seat: seat, Reason: reason})
	l.round.clocks[seat] = Clock{Left: l.round.clocks[seat].At(l.world.Now())}
	if seat == l.me {
		l.round.seated, l.round.hint = false, engine.NoMove
	}
}

// advance resolves a round that is complete, and sets the next one going.
func (l *Local) advance() {
	l.resolve()
	if next, ok := first(l.awaited() & l.lineup.Humans()); ok && !l.secret() {
		l.me = next
	}
	l.startClocks()
	l.askBots()
}

func (l *Local) resolve() {
	decided := len(l.round.exits) > 0 && (l.game.Position().Alive()&^l.leavers()).Count() <= 1
	if l.game.Outcome().Over() || !decided && l.awaited() != 0 {
		return
	}
	moves := l.round.moves
	if decided {
		moves = engine.Round{}
	}
	next := l.game.Upto(len(l.game.Steps()))
	if _, err := next.Play(moves, l.round.exits...); err != nil {
		// Each move was checked as it was sealed; if the engine disagrees, ask again.
		l.newRound()
		return
	}
	l.game, l.banks = next, append(l.banks, l.bank())
	l.newRound()
}

func (l *Local) newRound() {
	l.stopThinking()
	l.round = round{}
	l.archived = false
	for seat, left := range l.banks[len(l.banks)-1] {
		l.round.clocks[seat].Left = left
	}
}

// lastChoice returns the latest step in which a person moved, or -1.
func (l *Local) lastChoice() int {
	for n, step := range slices.Backward(l.game.Steps()) {
		for seat := range l.lineup.Humans().All() {
			if step.Moves[seat] != engine.NoMove {
				return n
			}
		}
	}
	return -1
}

func (l *Local) undo() error {
	n := l.lastChoice()
	if n < 0 {
		return ErrTooLate
	}
	l.game, l.banks = l.game.Upto(n), l.banks[:n+1]
	l.newRound()
	return nil
}

func (l *Local) agree() error {
	agreed := l.game.Upto(len(l.game.Steps()))
	agreed.Agree()
	l.game, l.banks[len(l.banks)-1] = agreed, l.bank()
	l.newRound()
	return nil
}
