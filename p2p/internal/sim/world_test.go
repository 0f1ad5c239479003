// Package sim is a deterministic simulation of whole games on the real node, match and record.
// It stands in only for what package p2p adds around them: clocks, storage, links and the player.
// A seed fixes everything, so `go test ./p2p/internal/sim -run Seeds -first N -seeds 1 -v -story` replays a failure.
package sim

import (
	"cmp"
	"container/heap"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

type seed uint64

// firstHarsh begins the seeds that dwell on votes: always four seats, with long faults and many who leave.
const firstHarsh seed = 1_000_000_000

// otherArmies, added to a seed of any kind, draws its game from the simultaneous ones with four seats or the Dynasty.
const otherArmies seed = 500_000_000

// world is one game and all that happens to it.
type world struct {
	*rand.Rand
	harsh  bool
	now    time.Duration
	events queue
	posted int

	scheme wire.Scheme
	setup  *record.Setup
	seats  []*seat
	// lastRound is when the players begin to resign or agree a draw, if the board has not ended the game.
	lastRound wire.Round
	// finish, if any, is what the players play, from a position near the end.
	finish finish
	// patience is how long a player with no clock waits for a round before resigning. It may outlast the time after which a game is idle.
	patience time.Duration
	// calm is when the last fault has ended.
	calm time.Duration
	network
	witness
	trace func(format string, args ...any)
}

// seat is a player: its disk, its habits, and the tabs that run on its behalf.
type seat struct {
	engine.Seat
	disk    *disk
	devices []*device
	habits
	cheat *cheat
	// vanishAt is the round in which the player leaves for good, or zero.
	vanishAt wire.Round
	vanished bool
	// troubled adds up the time for which faults have kept the seat out of touch.
	troubled time.Duration
	// lapses counts the faults that restart the seat's own countdowns.
	lapses int
}

func (s *seat) lapse(outOfTouch time.Duration) {
	s.lapses, s.troubled = s.lapses+1, s.troubled+outOfTouch
}

func (s *seat) honest() bool { return s.cheat == nil }

func newWorld(n seed) *world {
	w := &world{Rand: rand.New(rand.NewPCG(uint64(n), 1)), harsh: n >= firstHarsh, scheme: standIn(),
		witness: newWitness(), trace: func(string, ...any) {}}
	if n%25 == 0 {
		w.scheme = wire.Ed25519()
	}
	identities := w.seatPlayers(w.drawTerms(n))
	w.planNetwork()
	w.planFaults()
	if w.chance(0.6) {
		s := pick(w, w.seats)
		s.cheat = w.drawCheat(s, identities[s.Seat])
	}
	for _, s := range w.seats {
		if w.chanceOr(0.07, 0.15) {
			s.vanishAt = w.someRound()
		}
		w.after(w.upTo(2*time.Second), func() { w.openTab(s) })
	}
	return w
}

func (w *world) tell(trace func(string, ...any)) {
	w.trace = func(format string, args ...any) { trace("%8.3f "+format, append([]any{w.now.Seconds()}, args...)...) }
}

// seatPlayers makes the game's set-up, and a seat with a journal for each player.
func (w *world) seatPlayers(terms record.Terms) []journal.Identity {
	identities := make([]journal.Identity, terms.Variant.Seats())
	roster := make([]record.Player, len(identities))
	for i := range roster {
		identities[i].Seed = w.hash()
		roster[i].Key = w.scheme.Signer(identities[i].Seed, wire.Hash{}, 0).Public
	}
	w.setup = must(record.NewSetup(terms, roster, nil))
	w.lastRound, w.patience = wire.Round(2+w.IntN(8)), pick(w, []time.Duration{time.Minute, 8 * time.Minute, 12 * time.Minute})
	if w.finish != nil {
		w.lastRound = finishRounds + 1
	}
	for i := range identities {
		first := journal.Entry{Identity: &identities[i], Seating: &journal.Seating{Setup: w.setup.Encoded}}
		w.seats = append(w.seats, &seat{Seat: engine.Seat(i), disk: w.newDisk(first), habits: w.drawHabits()})
	}
	return identities
}

func (w *world) drawTerms(n seed) record.Terms {
	pool := usualGames()
	if n%firstHarsh >= otherArmies {
		pool = gamesOfOtherArmies()
	}
	terms := record.Terms{Variant: pick(w, pool.games)}
	if w.chanceOr(0.35, 1) {
		terms.Variant = cmp.Or(pool.forFour, terms.Variant.With(engine.FourArmies))
	}
	if w.chanceOr(0.3, 0.1) {
		w.finish = pick(w, pool.finishes[terms.Variant])
		terms.Position = w.finish[0].Before.String()
	}
	if w.chance(0.05) {
		return terms
	}
	terms.Clock = engine.TimeControl{Method: engine.Standard + engine.ClockMethod(w.IntN(4)), Base: time.Duration(30+w.IntN(60)) * time.Second}
	if terms.Clock.Method >= engine.Delay {
		terms.Clock.Bonus = time.Duration(w.IntN(3)) * time.Second
	}
	return terms
}

// standIn is as good as a signature among seats that do not forge, at a hundredth of the cost.
func standIn() wire.Scheme {
	sign := func(key wire.PublicKey, data []byte) (signature wire.Signature) {
		sum := sha256.Sum256(data)
		copy(signature[copy(signature[:], key[:]):], sum[:])
		return signature
	}
	return wire.Scheme{
		Key: func(seed wire.Hash) (wire.PublicKey, func([]byte) wire.Signature) {
			return wire.PublicKey(seed), func(data []byte) wire.Signature { return sign(wire.PublicKey(seed), data) }
		},
		Verify: func(key wire.PublicKey, data []byte, signature wire.Signature) bool {
			return signature == sign(key, data)
		},
	}
}

// run plays until the honest seats have come to rest, and returns the first promise that was broken.
func (w *world) run() *violation {
	// No game lasts this long once the faults are over: each round can be stalled for a few graces at most.
	limit := w.calm + time.Duration(w.lastRound+6)*(3*w.grace()+w.setup.Terms.Clock.Base)
	var resting time.Duration
	for check := w.calm; w.broken == nil && len(w.events) > 0 && w.now < limit; {
		e := heap.Pop(&w.events).(event)
		w.now = e.at
		e.run()
		if w.now < check {
			continue
		}
		switch check = w.now + time.Second; {
		case !w.atRest():
			resting = 0
		case resting == 0:
			resting = w.now
		case w.now >= w.calm && w.now-resting > w.restNeeded():
			limit = 0
		}
	}
	w.judgeEnd()
	return w.broken
}

func (w *world) restNeeded() time.Duration {
	for _, s := range w.seats {
		if !s.honest() && !s.vanished && s.cheat.undoes() {
			return afterTheEnd
		}
	}
	return 2 * time.Second
}

func (w *world) grace() time.Duration { return w.setup.Terms.Grace() }

func (w *world) chance(p float64) bool { return w.Float64() < p }

func (w *world) chanceOr(usual, harsh float64) bool {
	if w.harsh {
		return w.chance(harsh)
	}
	return w.chance(usual)
}

func (w *world) upTo(d time.Duration) time.Duration { return time.Duration(w.Int64N(int64(d) + 1)) }

func (w *world) someRound() wire.Round { return 1 + wire.Round(w.IntN(int(w.lastRound))) }

func (w *world) someSeats() engine.SeatSet { return engine.SeatSet(w.Uint32()) & w.setup.All() }

func (w *world) hash() wire.Hash { return wire.Sum("simulation", wire.Writer(nil).U64(w.Uint64())) }

func pick[T any](w *world, choices []T) T { return choices[w.IntN(len(choices))] }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w *world) String() string {
	text := fmt.Sprintf("%s, clock %s, last round %d", w.setup.Terms.Variant.ID, w.setup.Terms.Clock, w.lastRound)
	for _, s := range w.seats {
		if !s.honest() {
			text += fmt.Sprintf(", seat %d: %s from round %d", s.Seat, s.cheat.trick, s.cheat.round)
		}
	}
	return text
}

type event struct {
	at    time.Duration
	order int
	run   func()
}

func (w *world) after(delay time.Duration, run func()) {
	w.posted++
	heap.Push(&w.events, event{w.now + delay, w.posted, run})
}

// queue is a heap of events, the earliest first.
type queue []event

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].at < q[j].at || q[i].at == q[j].at && q[i].order < q[j].order
}
func (q *queue) Push(e any) { *q = append(*q, e.(event)) }
func (q *queue) Pop() any {
	e := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return e
}
