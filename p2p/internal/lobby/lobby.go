// Package lobby takes a game from an invitation to a set-up: terms, joins, the roster, the coin toss.
//
//	host                              guest
//	Terms  (game, clock, host's key) →
//	                                 ← Join (name, keys, sealed coin)
//	Leave                            ⇄ Leave       frees a guest's seat, or cancels the game
//	Roster (players, a new secret sealed for each guest) →
//	Coin                             ⇄ Coin        only if seats or start are random
//
// Whoever has the link can read and write here, so nothing secret stands in the clear. Like a
// match, a Lobby owns no socket or clock: its caller stores what Take returns, and then sends it.
package lobby

import (
	"crypto/ecdh"
	"errors"
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

var (
	// ErrFull reports that the roster is closed without this device.
	ErrFull = errors.New("the game is full")
	// ErrCancelled reports that the game was given up before it began.
	ErrCancelled = errors.New("the game was cancelled before it began")
)

// maxJoins guests may wait at once, and maxMessages bounds what a crowd with the link can make a visitor keep.
const maxJoins, maxMessages = 16, 256

// Lobby is one device's view of an invitation.
type Lobby struct {
	scheme wire.Scheme
	seed   wire.Hash
	// context is what lobby messages are signed for, since there is no game id yet.
	context wire.Hash
	signer  wire.Signer

	terms *record.Terms
	host  applicant
	// joins are the guests who wait, in the order in which they came.
	joins []applicant
	// departures holds each guest's latest leave.
	departures map[wire.PublicKey]departure
	roster     []record.Player
	secret     wire.Secret
	// coins holds each coin that has been shown, by its seal.
	coins map[wire.Hash]wire.Hash
	cards map[wire.PublicKey]card
	err   error

	messages          []wire.Message
	taken             int
	restoring, seated bool
}

// applicant is a player with the key to which the match's secret is sealed.
type applicant struct {
	record.Player
	exchange *ecdh.PublicKey
	// attempt counts a guest's joins from zero. A leave names the attempt that it ends.
	attempt wire.Round
}

// New returns a lobby that knows nothing yet.
func New(scheme wire.Scheme, id journal.Identity) *Lobby {
	context := wire.Hash(id.Invite.Derive("lobby", len(wire.Hash{})))
	return &Lobby{scheme: scheme, seed: id.Seed, context: context, signer: scheme.Signer(id.Seed, context, 0),
		coins: map[wire.Hash]wire.Hash{}, cards: map[wire.PublicKey]card{}, departures: map[wire.PublicKey]departure{}}
}

func (l *Lobby) coin() wire.Hash { return wire.Sum("coin", l.seed[:]) }

func (l *Lobby) application(name string) wire.Writer {
	player := record.Player{Name: wire.CleanText(name, record.MaxName), Key: l.signer.Public, CoinSeal: record.SealCoin(l.coin())}
	return player.Append(nil).Fixed(l.exchangeKey().PublicKey().Bytes())
}

func readApplicant(r *wire.Reader) applicant {
	player, key := record.ReadPlayer(r), r.Hash()
	exchange, err := ecdh.X25519().NewPublicKey(key[:])
	r.Require(err == nil)
	return applicant{Player: player, exchange: exchange}
}

// Host makes this device the host of the given terms, which the caller has validated.
func (l *Lobby) Host(terms record.Terms, name string) {
	l.Receive(l.signer.Sign(wire.Terms, 0, terms.Append(nil).Fixed(l.application(name))))
}

// Join asks for a seat, for the first time or after leaving.
func (l *Lobby) Join(name string) error {
	switch {
	case l.err != nil:
		return l.err
	case l.terms == nil:
		return errors.New("the terms have not arrived yet")
	case !l.Joined() && !l.Receive(l.signer.Sign(wire.Join, l.nextJoin(), l.application(name))):
		return ErrFull
	}
	return nil
}

// Receive takes a message, and reports whether it was new and sound.
func (l *Lobby) Receive(m wire.Message) bool {
	id := m.ID()
	if slices.ContainsFunc(l.messages, func(known wire.Message) bool { return known.ID() == id }) {
		return false
	}
	var accepted bool
	switch {
	case m.Kind == wire.Terms:
		accepted = l.terms == nil && l.err == nil && l.takeTerms(m)
	case l.terms == nil:
	case m.Kind == wire.Join:
		accepted = l.takeJoin(m)
	case m.Kind == wire.Leave:
		accepted = l.takeLeave(m)
	case m.Kind == wire.Roster:
		accepted = l.roster == nil && l.takeRoster(m)
	case m.Kind == wire.Coin:
		accepted = l.takeCoin(m)
	case m.Kind == wire.LobbyCard:
		accepted = l.takeCard(m)
	}
	if accepted {
		l.messages = append(l.messages, m)
	}
	return accepted
}

// Restore takes the messages that were stored, which Take then leaves out. They were checked when they came, and a
// device may open dozens of games at once, so they are not checked again. A game that is seated has its secret already.
func (l *Lobby) Restore(messages []wire.Message, seated bool) {
	l.restoring, l.seated = true, seated
	for _, m := range messages {
		l.Receive(m)
	}
	l.restoring = false
	l.Take()
}

func (l *Lobby) signedBy(m wire.Message, key wire.PublicKey) bool {
	return l.restoring || l.scheme.Authentic(m, l.context, key)
}

func (l *Lobby) takeTerms(m wire.Message) bool {
	r := wire.NewReader(m.Body)
	terms, err := record.ReadTerms(r)
	if err != nil {
		l.err = err
		return false
	}
	host := readApplicant(r)
	if r.Close() != nil || !l.signedBy(m, host.Key) {
		return false
	}
	l.terms, l.host = &terms, host
	return true
}

// A coin needs no signature of its own: the roster or a join holds its seal.
func (l *Lobby) takeCoin(m wire.Message) bool {
	r := wire.NewReader(m.Body)
	coin := r.Hash()
	seal := record.SealCoin(coin)
	listed := int(m.Seat) < len(l.roster) && l.roster[m.Seat].CoinSeal == seal
	early := l.guestShowsFirst() && len(l.messages) < maxMessages && slices.ContainsFunc(l.joins, func(a applicant) bool { return a.CoinSeal == seal })
	if _, known := l.coins[seal]; known || r.Close() != nil || !listed && !early {
		return false
	}
	l.coins[seal] = coin
	return true
}

// guestShowsFirst saves a game of two over days a visit: the guest shows its coin with its join.
// The host's is sealed by then, and no third player could choose one to suit.
func (l *Lobby) guestShowsFirst() bool { return l.terms.OverDays() && l.terms.Variant.Seats() == 2 }

// React signs what is due: the host's roster once the seats are taken, and each player's coin after that.
func (l *Lobby) React() {
	if l.err != nil || !l.Joined() {
		return
	}
	if l.Hosting() && l.roster == nil && len(l.joins) >= l.terms.Variant.Seats()-1 {
		l.Receive(l.signRoster())
	}
	place, coin := l.place(), l.coin()
	if l.guestShowsFirst() && !l.Hosting() {
		place = 1
	}
	if _, shown := l.coins[record.SealCoin(coin)]; !shown && place >= 0 && l.terms.NeedsToss() {
		l.Receive(l.signer.At(engine.Seat(place)).Sign(wire.Coin, 0, coin[:]))
	}
}

// place is this device's line in the roster, or -1.
func (l *Lobby) place() int {
	return slices.IndexFunc(l.roster, func(p record.Player) bool { return p.Key == l.signer.Public })
}

// Take returns the messages accepted since the last call.
func (l *Lobby) Take() []wire.Message {
	fresh := l.messages[l.taken:]
	l.taken = len(l.messages)
	return fresh
}

// Own picks the lobby messages that this device signed.
func (l *Lobby) Own(messages []wire.Message) []wire.Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m wire.Message) bool {
		return m.Kind < wire.Terms || !l.scheme.Authentic(m, l.context, l.signer.Public)
	})
}

// Terms returns the host's terms, or nil before they arrive.
func (l *Lobby) Terms() *record.Terms { return l.terms }

// Hosting reports whether the terms are this device's.
func (l *Lobby) Hosting() bool { return l.terms != nil && l.host.Key == l.signer.Public }

// Joined reports whether this device hosts, or has asked for a seat and not left it.
func (l *Lobby) Joined() bool { return l.Hosting() || l.lineOf(l.signer.Public) >= 0 }

// Players lists the host and those who have joined, as far as there are seats.
func (l *Lobby) Players() []record.Player {
	switch {
	case l.terms == nil:
		return nil
	case l.roster != nil:
		return l.roster
	}
	players := []record.Player{l.host.Player}
	for _, guest := range l.joins[:min(len(l.joins), l.terms.Variant.Seats()-1)] {
		players = append(players, guest.Player)
	}
	return players
}

// Err says why this device cannot play: the game is full or cancelled, or its terms are of another version or unsound.
func (l *Lobby) Err() error { return l.err }

// Seating returns the match's secret and set-up once the roster and the coins are in.
func (l *Lobby) Seating() *journal.Seating {
	if l.err != nil || !l.Joined() || l.place() < 0 {
		return nil
	}
	var coins []wire.Hash
	for place := 0; l.terms.NeedsToss() && place < len(l.roster); place++ {
		coin, shown := l.coins[l.roster[place].CoinSeal]
		if !shown {
			return nil
		}
		coins = append(coins, coin)
	}
	setup, err := record.NewSetup(*l.terms, l.roster, coins)
	if l.err = err; err != nil {
		return nil
	}
	return &journal.Seating{Secret: l.secret, Setup: setup.Encoded}
}
