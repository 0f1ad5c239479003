package sim

import (
	"container/heap"
	"math/rand/v2"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// firstOverDays begins the seeds of games over days, whose players come for a visit and go again.
const firstOverDays seed = 2_000_000_000

// season is a world in which the game is played over days.
type season struct {
	*world
	box      lastingBox
	visitors []*visitor
	// happened names the faults that have struck.
	happened map[string]bool
}

// noBox is the cursor of a box that does not exist.
const noBox = "0 0"

// lastingBox is a box of the mailbox. Its posts before first have been trimmed away.
type lastingBox struct {
	life, first int
	posts       [][]wire.Message
}

// visitor is a player who is mostly away.
type visitor struct {
	*seat
	// longest is the most time between two visits.
	longest time.Duration
	// restored is set until the first visit with an old copy.
	restored bool
	rogue    *rogue
}

func newSeason(n seed) *season {
	w := &world{Rand: rand.New(rand.NewPCG(uint64(n), 1)), scheme: standIn(), witness: newWitness(), trace: func(string, ...any) {}}
	if n%25 == 0 {
		w.scheme = wire.Ed25519()
	}
	terms := w.drawTerms(n)
	terms.Clock, terms.Days = engine.TimeControl{}, pick(w, []record.Days{1, 3, 7, 14})
	identities := w.seatPlayers(terms)
	s := &season{world: w, happened: map[string]bool{}}
	for _, seat := range w.seats {
		v := &visitor{seat: seat, longest: w.grace() / 4}
		seat.disk.crashes = pick(w, []float64{0, 0, 0.1})
		if w.chance(0.12) {
			v.longest = 3 * w.grace()
			seat.lapse(w.grace())
		} else if w.chance(0.07) {
			seat.vanishAt = 1 + w.someRound()
		}
		s.visitors = append(s.visitors, v)
		w.after(w.upTo(v.longest), func() { s.visit(v) })
	}
	if w.chance(0.35) {
		v := pick(w, s.visitors)
		v.rogue = s.drawRogue(v, identities[v.Seat])
	}
	s.planMishaps()
	return s
}

func (s *season) planMishaps() {
	span := time.Duration(s.lastRound) * s.grace() / 4
	s.calm = span
	at := func(name string, times int, strike func()) {
		for range times {
			s.after(s.upTo(span), func() {
				s.trace("%s", name)
				s.happened[name] = true
				strike()
			})
		}
	}
	losses := pick(s.world, []int{0, 0, 1, 3})
	at("lost box", losses, s.loseBox)
	if v := pick(s.world, s.visitors); s.chance(0.3) {
		at("wrong clock", 1+s.IntN(2), func() { s.setClock(v) })
	}
	// An old copy on a box that is lost or cut short has only the others to tell it what it has signed. docs/trust.md names the limit.
	dependable := !slices.ContainsFunc(s.visitors, func(v *visitor) bool { return v.troubled > 0 || v.vanishAt != 0 || !v.honest() })
	cut := slices.ContainsFunc(s.visitors, func(v *visitor) bool { return !v.honest() && v.cheat.trick == cutBox })
	if v := pick(s.world, s.visitors); v.honest() && (losses == 0 && !cut || dependable) && s.chance(0.5) {
		at("old copy", 1, func() { s.restore(v, losses > 0) })
	}
}

func (s *season) loseBox() {
	s.box = lastingBox{life: s.box.life}
	// What nobody else has read is as good as never sent.
	for at, signature := range s.sent {
		known := slices.ContainsFunc(s.seats, func(other *seat) bool {
			return other.Seat != at.seat && slices.ContainsFunc(s.held[other.Seat][at.round], func(a *record.Act) bool { return a.Signature == signature })
		})
		if !known {
			delete(s.sent, at)
		}
	}
}

func (s *season) setClock(v *visitor) {
	jump := pick(s.world, []time.Duration{-400 * 24 * time.Hour, -2 * s.grace(), -time.Hour, time.Hour, 2 * s.grace(), 400 * 24 * time.Hour})
	if jump > time.Hour && s.happened["old copy"] && s.happened["lost box"] {
		return
	}
	v.disk.skew, v.disk.leapt = v.disk.skew+jump, v.disk.leapt || jump > time.Hour
	if jump < -time.Hour {
		v.lapses += 2 // Its countdowns stood still, so its vote may come late.
	}
}

func (s *season) restore(v *visitor, withLosses bool) {
	// The copy was made after the box was first read, at any step: more often a recent one.
	first := slices.IndexFunc(must(journal.Decode(v.disk.entries)), func(e journal.Entry) bool {
		return e.Visit != nil && len(e.Visit.Cursor) > 0 && e.Visit.Cursor != noBox
	})
	if first < 0 || withLosses && v.disk.leapt {
		return
	}
	lost := s.IntN(min(len(v.disk.entries)-first, pick(s.world, []int{6, 1000})))
	v.disk.entries, v.disk.kept = slices.Clone(v.disk.entries[:len(v.disk.entries)-lost]), nil
	v.restored, s.shown[v.Seat] = true, nil
	v.lapses += 2
	if s.happened["old copy on a lost box"] = withLosses; withLosses && s.chance(0.5) {
		s.loseBox()
	}
}

func (s *season) run() *violation {
	limit := s.calm + time.Duration(s.lastRound+6)*20*s.grace()
	for rested := s.now; s.broken == nil && len(s.events) > 0 && s.now < limit; {
		e := heap.Pop(&s.events).(event)
		s.now = e.at
		e.run()
		if s.now < s.calm || !s.atRest() {
			rested = s.now
		} else if s.now-rested > s.grace()/2 {
			break
		}
	}
	s.judgeEnd()
	s.judgeClaim()
	return s.broken
}

// judgeClaim requires of a game of two that a just claim stands, and that one against a punctual player is denied.
func (s *season) judgeClaim() {
	tabs, _ := s.present()
	if len(s.seats) > 2 || len(tabs) == 0 || s.happened["wrong clock"] || s.happened["old copy"] {
		return
	}
	r, honest := tabs[0].node.Record, s.seats[0].honest() && s.seats[1].honest()
	s.require(!honest || r.Standing() != record.Disputed, live, "a just claim is denied: %s", account(r))
	for _, claim := range r.Claims() {
		for seat := range claim.Missing.All() {
			punctual := s.seats[seat].honest() && s.seats[seat].troubled == 0 && !s.happened["lost box"]
			s.require(!punctual || r.Standing() == record.Disputed, fair, "seat %d was in time, and lets a claim stand", seat)
		}
	}
}

func (s *season) features() []string {
	features := s.world.features()
	for name, happened := range s.happened {
		if happened {
			features = append(features, "fault: "+name)
		}
	}
	return features
}
