package p2p

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/broadcast"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// WatchView is all that a screen shows of a watched game. It never changes; the watcher makes a new one.
type WatchView struct {
	// Phase is Connecting until a seat has posted the game, and then Starting, Playing or Over.
	Phase Phase
	// Read means that the box has been read to its end. A game that is still Connecting then has not begun, or has expired.
	Read bool
	// Err is a trouble that the watcher keeps retrying: an ErrMailbox, or ErrVersion.
	Err error

	// The rest is set from Starting on, and means what it does in View.

	Terms Terms
	// Seats have no more than Name, Sealed, Leaving, OffersDraw and the clock.
	Seats    []SeatView
	Game     *engine.Game
	Round    int
	Standing Standing
	Proofs   []Proof
	Accounts []string
	// Rematch is the key of the game that, by the word of one seat, has followed this one.
	Rematch WatchKey
}

// Watcher follows a game without a seat at it. It checks every signature, seal and move itself, and posts and stores
// nothing. Its methods may be called from any goroutine.
type Watcher struct {
	box     wire.Box
	courier *mail.Courier
	// turn lets one of a program's watchers catch up at a time.
	turn    *sync.Mutex
	view    atomic.Pointer[WatchView]
	changes chan struct{}

	mu           sync.Mutex
	receiver     *broadcast.Receiver
	mailboxErr   error
	read, closed bool
}

// Watch follows the game of a key, from config.Mailbox and through config.Connections. It returns at once, and waits
// for a game that no seat has posted yet. ctx bounds the call; the watcher runs until Close.
func Watch(ctx context.Context, config Config, key WatchKey) (*Watcher, error) {
	decoded, err := key.decode()
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	w := &Watcher{box: decoded.Box(), turn: new(sync.Mutex), changes: make(chan struct{}, 1), receiver: broadcast.NewReceiver(wire.Ed25519(), decoded)}
	if config.Connections != nil {
		w.turn = &config.Connections.catchingUp
	}
	w.view.Store(&WatchView{})
	w.courier = mail.NewCourier(config.Connections.hub(config.Mailbox), w.box, "", mail.Handlers{
		Whole:   w.take,
		Trouble: func(err error) { w.change(func() { w.mailboxErr = err }) },
	})
	w.courier.SetNeed(mail.Need{Active: time.Now(), Spare: true})
	w.courier.Poll(true)
	return w, nil
}

// View returns the game as it stands.
func (w *Watcher) View() WatchView { return *w.view.Load() }

// Changes has a value whenever View has changed, and is closed by Close. It serves one reader.
func (w *Watcher) Changes() <-chan struct{} { return w.changes }

// Close stops the watcher.
func (w *Watcher) Close() {
	w.courier.Close(0)
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		w.closed = true
		close(w.changes)
	}
}

// Record returns the signed record so far, which Verify reads. It has no vouchers.
func (w *Watcher) Record() ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.receiver.Record == nil {
		return nil, errors.New("the game has not started")
	}
	return w.receiver.Record.Export()
}

const (
	// A browser draws nothing while signatures are checked, so a backlog is taken in parts, with a pause after each.
	framesAtOnce, backlogPause = 16, time.Millisecond
	// junkPause keeps a flood of junk from using up the requests of the watcher's address.
	junkPause = 250 * time.Millisecond
)

func (w *Watcher) take(reading mail.Reading) {
	var news bool
	if len(reading.Frames) > framesAtOnce {
		news = w.checkBacklog(reading.Frames)
	} else {
		news = w.check(reading.Frames)
	}
	w.change(func() {
		w.receiver.Settle(time.Now())
		w.read = true
	})
	if !news && len(reading.Frames) > 0 {
		time.Sleep(junkPause)
	}
}

func (w *Watcher) checkBacklog(frames [][]byte) (news bool) {
	w.turn.Lock()
	defer w.turn.Unlock()
	for part := range slices.Chunk(frames, framesAtOnce) {
		news = w.check(part) || news
		time.Sleep(backlogPause)
	}
	return news
}

func (w *Watcher) check(frames [][]byte) (news bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, frame := range frames {
		if messages, err := w.box.Open(frame); err == nil && !w.closed {
			news = w.receiver.Read(messages) || news
		}
	}
	return news
}

// change makes a new view after edit, and tells the reader of Changes if it differs.
func (w *Watcher) change(edit func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	edit()
	v := w.describe()
	if old := w.view.Load(); w.closed || old.Game == v.Game && reflect.DeepEqual(old, &v) {
		return
	}
	w.view.Store(&v)
	select {
	case w.changes <- struct{}{}:
	default:
	}
}

func (w *Watcher) describe() WatchView {
	v, r := WatchView{Read: w.read, Err: w.mailboxErr}, w.receiver.Record
	if w.receiver.OtherRules {
		v.Err = ErrVersion
	}
	if r == nil {
		return v
	}
	tip := r.Tip()
	v.Phase, v.Terms, v.Game, v.Round = phaseOf(r), publicTerms(r.Setup.Terms), r.Game(), int(tip.Round)
	v.Standing, v.Proofs, v.Accounts = Standing(r.Standing()), proofsOf(r), accountsOf(r)
	for seat := range r.Setup.All().All() {
		shown, clock := seatViewOf(r, seat), w.receiver.Clock(seat)
		shown.Left, shown.RunsFrom, shown.OffersDraw = clock.Left, clock.RunsFrom, !r.Finished() && tip.Signed(wire.Draw).Has(seat)
		v.Seats = append(v.Seats, shown)
	}
	if next := w.receiver.Rematch; next != nil && r.Finished() {
		v.Rematch = encodeWatchKey(*next)
	}
	return v
}
