// Package record derives a game from a set of signed messages. Nothing here depends on the order
// in which they came, on the time, or on who is asking, so peers that hold the same messages hold
// the same record. It signs nothing; package match does that. docs/protocol.md is the specification.
package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// RulesVersion names the rules that a game is played by. It is a part of the terms, and so of the game's id.
type RulesVersion uint16

// A new version is added for terms that an earlier release would play differently. Every version stays readable.
const (
	firstRules RulesVersion = 1
	// daysRules adds games over days.
	daysRules RulesVersion = 2
	// companyRules adds games that allow no watchers, and games between strangers.
	companyRules RulesVersion = 3
	// shuffledRules adds the shuffled start to the games other than Synochess.
	shuffledRules RulesVersion = 4
	newestRules                = shuffledRules
)

// MaxName is the length of the longest name, in characters.
const MaxName = 24

// ErrOtherRules reports terms that this release cannot play.
var ErrOtherRules = errors.New("the game was made by another version of Sealed Move")

// Terms are what the host offers.
type Terms struct {
	// Rules is zero in new terms, which are written with the lowest version that can play them.
	// Terms that were read keep theirs.
	Rules   RulesVersion
	Variant *engine.Variant
	// Position is the starting position's text, or empty for the usual one.
	Position string
	Shuffled bool
	Clock    engine.TimeControl
	Days     Days
	// HostSeat counts only without RandomSeats. Later players take the seats after it, in turn.
	HostSeat    engine.Seat
	RandomSeats bool
	Nonce       [16]byte
	// NoWatchers forbids the seats to show the game while it is played.
	NoWatchers bool
	// Strangers marks players who do not know each other. They make no direct link, chat only if all agree, and may have a void game.
	Strangers bool
}

// Days is how long a seat may take over what a round needs of it. It is zero in a live game.
type Days uint8

// MaxDays leaves a seat time to post again before a box that it has asked to last is gone.
const MaxDays Days = 14

// OverDays reports whether the players need never be there together.
func (t Terms) OverDays() bool { return t.Days > 0 }

// Grace is how long a seat may be gone, or withhold a message, before the others may claim.
func (t Terms) Grace() time.Duration {
	const shortest, longest = 20 * time.Second, 2 * time.Minute
	if t.OverDays() {
		return time.Duration(t.Days) * 24 * time.Hour
	}
	if t.Clock.Method == engine.NoClock {
		return longest
	}
	return min(max(t.Clock.Base/4, shortest), longest)
}

// NeedsToss reports whether the seats or the start come from a coin toss.
func (t Terms) NeedsToss() bool { return t.RandomSeats || t.Shuffled }

// Validate says why no game can be played on these terms.
func (t Terms) Validate() error {
	switch {
	case t.Variant == nil:
		return errors.New("no game is chosen")
	case int(t.HostSeat) >= t.Variant.Seats():
		return fmt.Errorf("%s has only %d seats", t.Variant.Name, t.Variant.Seats())
	case t.Shuffled && !t.Variant.CanShuffle():
		return fmt.Errorf("%s has no shuffled start", t.Variant.Name)
	case t.Shuffled && t.Position != "":
		return errors.New("a start cannot be both shuffled and given")
	case t.Days > MaxDays:
		return fmt.Errorf("a round may take at most %d days", MaxDays)
	case t.OverDays() && t.Clock.Method != engine.NoClock:
		return errors.New("a game over days has no clock")
	}
	start, err := t.start(0)
	if err != nil {
		return err
	}
	if engine.NewGame(start).Outcome().Over() {
		return errors.New("the game is already over in the starting position")
	}
	return t.Clock.Validate()
}

func (t Terms) start(toss uint64) (engine.Position, error) {
	switch {
	case t.Shuffled:
		return t.Variant.Shuffled(toss), nil
	case t.Position != "":
		position, err := t.Variant.ParsePosition(t.Position)
		if err != nil {
			return position, err
		}
		// In a game of four, a seat that is beaten in the given position is out from the start.
		return engine.NewGame(position).Start(), nil
	}
	return t.Variant.Start(), nil
}

// Append encodes t.
func (t Terms) Append(w wire.Writer) wire.Writer {
	rules := max(t.Rules, firstRules)
	if t.OverDays() {
		rules = max(rules, daysRules)
	}
	if t.NoWatchers || t.Strangers {
		rules = max(rules, companyRules)
	}
	if t.Shuffled && t.Variant.Family != "Synochess" {
		rules = max(rules, shuffledRules)
	}
	w = w.U16(uint16(rules)).Text(t.Variant.ID).Text(t.Position).Bool(t.Shuffled).
		U8(uint8(t.Clock.Method)).Millis(t.Clock.Base).Millis(t.Clock.Bonus).
		U8(uint8(t.HostSeat)).Bool(t.RandomSeats).Fixed(t.Nonce[:])
	if rules >= daysRules {
		w = w.U8(uint8(t.Days))
	}
	if rules >= companyRules {
		w = w.Bool(t.NoWatchers).Bool(t.Strangers)
	}
	return w
}

// ReadTerms decodes and validates terms.
func ReadTerms(r *wire.Reader) (Terms, error) {
	rules, id := RulesVersion(r.U16()), r.Text()
	if !r.More() {
		return Terms{}, wire.ErrMalformed
	}
	variant, err := engine.VariantByID(id)
	if rules < firstRules || rules > newestRules || err != nil {
		return Terms{}, ErrOtherRules
	}
	t := Terms{Rules: rules, Variant: variant, Position: r.Text(), Shuffled: r.Bool(),
		Clock:    engine.TimeControl{Method: engine.ClockMethod(r.U8()), Base: r.Millis(), Bonus: r.Millis()},
		HostSeat: engine.Seat(r.U8()), RandomSeats: r.Bool()}
	t.Nonce = [16]byte(r.Fixed(len(t.Nonce)))
	if rules >= daysRules {
		t.Days = Days(r.U8())
	}
	if rules >= companyRules {
		t.NoWatchers, t.Strangers = r.Bool(), r.Bool()
	}
	return t, t.Validate()
}

// Player is one line of the roster.
type Player struct {
	Name string
	Key  wire.PublicKey
	// CoinSeal binds the player to its coin before any coin is shown.
	CoinSeal wire.Hash
}

// Append encodes p.
func (p Player) Append(w wire.Writer) wire.Writer {
	return w.Text(p.Name).Fixed(p.Key[:]).Fixed(p.CoinSeal[:])
}

// ReadPlayer decodes a player.
func ReadPlayer(r *wire.Reader) Player {
	p := Player{Name: r.Text(), Key: wire.PublicKey(r.Hash()), CoinSeal: r.Hash()}
	r.Require(p.Name == wire.CleanText(p.Name, MaxName))
	return p
}

// SealCoin returns what a player publishes in place of its coin.
func SealCoin(coin wire.Hash) wire.Hash { return wire.Sum("coin seal", coin[:]) }

// Setup is all that is fixed before the first round.
type Setup struct {
	Terms Terms
	// ID is the hash of terms and roster. Every signature of the game covers it.
	ID    wire.Hash
	Start engine.Position
	// Seats holds the players in seat order.
	Seats []Player
	// Encoded is what ParseSetup reads.
	Encoded []byte
}

// NewSetup seats a roster, whose first player is the host. It needs the players' coins, in the
// roster's order, if the terms need a toss, and none otherwise.
func NewSetup(terms Terms, roster []Player, coins []wire.Hash) (*Setup, error) {
	w := terms.Append(nil)
	for _, p := range roster {
		w = p.Append(w)
	}
	for _, coin := range coins {
		w = w.Fixed(coin[:])
	}
	return ParseSetup(w)
}

// ParseSetup decodes and checks terms, roster and coins.
func ParseSetup(data []byte) (*Setup, error) {
	r := wire.NewReader(data)
	terms, err := ReadTerms(r)
	if err != nil {
		return nil, err
	}
	roster, identity := make([]Player, terms.Variant.Seats()), terms.Append(nil)
	for i := range roster {
		roster[i] = ReadPlayer(r)
		identity = roster[i].Append(identity)
		for _, earlier := range roster[:i] {
			r.Require(earlier.Key != roster[i].Key)
		}
	}
	for i := 0; terms.NeedsToss() && i < len(roster); i++ {
		r.Require(SealCoin(r.Hash()) == roster[i].CoinSeal)
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	toss := wire.Sum("toss", data)
	start, err := terms.start(binary.BigEndian.Uint64(toss[:]))
	if err != nil {
		return nil, err
	}
	return &Setup{Terms: terms, ID: wire.Sum("game", identity), Start: start, Encoded: data,
		Seats: seat(terms, roster, binary.BigEndian.Uint64(toss[8:]))}, nil
}

func seat(terms Terms, roster []Player, toss uint64) []Player {
	seats := make([]Player, len(roster))
	if !terms.RandomSeats {
		for i, p := range roster {
			seats[(int(terms.HostSeat)+i)%len(seats)] = p
		}
		return seats
	}
	copy(seats, roster)
	for n := uint64(len(seats)); n > 1; n-- {
		seats[n-1], seats[toss%n] = seats[toss%n], seats[n-1]
		toss /= n
	}
	return seats
}

// All returns every seat of the game.
func (s *Setup) All() engine.SeatSet { return engine.SeatSet(1<<len(s.Seats) - 1) }

// SeatOf finds the seat that signs with key.
func (s *Setup) SeatOf(key wire.PublicKey) (engine.Seat, bool) {
	for i, p := range s.Seats {
		if p.Key == key {
			return engine.Seat(i), true
		}
	}
	return 0, false
}

// Clock is the time control as it applies to this game.
func (s *Setup) Clock() engine.TimeControl { return s.Terms.Clock.For(s.Terms.Variant) }

// Authentic reports whether the seat that m names signed it for this game.
func (s *Setup) Authentic(scheme wire.Scheme, m wire.Message) bool {
	return int(m.Seat) < len(s.Seats) && scheme.Authentic(m, s.ID, s.Seats[m.Seat].Key)
}
