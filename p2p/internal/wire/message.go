package wire

import (
	"bytes"
	"crypto/ed25519"

	"sealedmove/engine"
)

// Kind says what a message is. The numbers are on the wire and never change.
type Kind uint8

// The kinds that make up a game's record.
const (
	Ready Kind = 1 + iota
	Commit
	Resign
	Flag
	Agree
	Echo
	Reveal
	Draw
	Drop
	Keep
	Result
)

// The kinds that pass between seats outside the record.
const (
	Beat Kind = 32 + iota
	Chat
	Signal
	Rematch
	CallOff
	Voucher
	Card
	Deadline
	Grant
	Stock
)

// The kinds of a game that has watchers. Shown passes between its seats, and the others go to its watch box.
const (
	Shown Kind = 48 + iota
	Setup
	Clocks
	Sequel
)

// The kinds of the lobby.
const (
	Terms Kind = 64 + iota
	Join
	Roster
	Coin
	Leave
	LobbyCard
)

// Letter is the one kind that passes between two identities, outside any game.
const Letter Kind = 96

// The kinds of a club event.
const (
	EventCharter Kind = 120 + iota
	EventDecree
	EventWish
	EventReport
	EventCall
)

// InRecord reports whether messages of this kind belong to a game's record.
func (k Kind) InRecord() bool { return Ready <= k && k <= Result }

func (k Kind) String() string {
	if !k.InRecord() {
		return "message"
	}
	return [...]string{"ready", "commit", "resignation", "flag", "agreement", "echo", "reveal", "draw offer",
		"vote to drop", "vote to keep", "countersignature"}[k-Ready]
}

// Round numbers the rounds of a game from 1. Kinds outside the record use it as a counter.
type Round uint32

// PublicKey is an Ed25519 public key.
type PublicKey [ed25519.PublicKeySize]byte

// Signature is an Ed25519 signature.
type Signature [ed25519.SignatureSize]byte

// MaxBody bounds a message's body, so that any message fits a frame.
const MaxBody = 12 << 10

// MaxCard is the size of the largest card, and MaxCards how often a player may change it in a lobby or a game.
const MaxCard, MaxCards = 2 << 10, 200

// Message is one signed statement of a seat. Anyone may forward it.
type Message struct {
	Kind      Kind
	Seat      engine.Seat
	Round     Round
	Body      []byte
	Signature Signature
}

func (m Message) appendContent(w Writer) Writer {
	return w.U8(uint8(m.Kind)).U8(uint8(m.Seat)).U32(uint32(m.Round)).Bytes(m.Body)
}

// Append encodes m.
func (m Message) Append(w Writer) Writer { return m.appendContent(w).Fixed(m.Signature[:]) }

// Size is the length of m's encoding.
func (m Message) Size() int { return 8 + len(m.Body) + len(m.Signature) }

// ID names a message within its game. It leaves the signature out, so that signing the same
// statement twice does not make two messages.
func (m Message) ID() Hash { return Sum("id", m.appendContent(make(Writer, 0, usualSize))) }

// Message reads one message, with a body of its own so that keeping it does not keep a whole frame.
func (r *Reader) Message() Message {
	m := Message{Kind: Kind(r.U8()), Seat: engine.Seat(r.U8()), Round: Round(r.U32()), Body: bytes.Clone(r.Bytes())}
	m.Signature = Signature(r.Fixed(len(m.Signature)))
	r.Require(m.Seat < engine.MaxSeats && len(m.Body) <= MaxBody)
	return m
}

// Scheme signs and verifies. The product uses Ed25519; long simulations put in a faster stand-in.
type Scheme struct {
	// Key derives a key pair from a seed.
	Key    func(seed Hash) (PublicKey, func(data []byte) Signature)
	Verify func(key PublicKey, data []byte, signature Signature) bool
}

// Ed25519 returns the protocol's signature scheme.
func Ed25519() Scheme {
	return Scheme{
		Key: func(seed Hash) (PublicKey, func([]byte) Signature) {
			private := ed25519.NewKeyFromSeed(seed[:])
			return PublicKey(private[ed25519.SeedSize:]), func(data []byte) Signature {
				return Signature(ed25519.Sign(private, data))
			}
		},
		Verify: func(key PublicKey, data []byte, signature Signature) bool {
			return ed25519.Verify(key[:], data, signature[:])
		},
	}
}

// Signer signs for one seat of one game.
type Signer struct {
	Public PublicKey
	game   Hash
	seat   engine.Seat
	sign   func([]byte) Signature
}

// Signer returns the signer whose key comes from seed.
func (s Scheme) Signer(seed, game Hash, seat engine.Seat) Signer {
	public, sign := s.Key(Sum("signing key", seed[:]))
	return Signer{Public: public, game: game, seat: seat, sign: sign}
}

// At returns the signer with the same key for another seat.
func (s Signer) At(seat engine.Seat) Signer {
	s.seat = seat
	return s
}

// Sign makes a message.
func (s Signer) Sign(kind Kind, round Round, body []byte) Message {
	m := Message{Kind: kind, Seat: s.seat, Round: round, Body: body}
	m.Signature = s.sign(m.signed(s.game))
	return m
}

// Authentic reports whether key signed m for this game.
func (s Scheme) Authentic(m Message, game Hash, key PublicKey) bool {
	return s.Verify(key, m.signed(game), m.Signature)
}

func (m Message) signed(game Hash) []byte {
	return m.appendContent(make(Writer, 0, usualSize).domain("message").Fixed(game[:]))
}
