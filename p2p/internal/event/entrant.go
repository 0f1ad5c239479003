package event

import (
	"slices"

	"sealedmove/p2p/internal/identity"
	"sealedmove/p2p/internal/pairing"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

const (
	// MaxEntrants counts those who are in, and those who have left after they were paired.
	MaxEntrants = pairing.MaxPlayers
	// maxApplicants bounds all who ever ask, and maxWishes how often each can come and go.
	maxApplicants, maxWishes = 255, 32
)

// Applicant is who an entrant is. Key signs in the event and in all of its games, and Box gives each game its secret.
type Applicant struct {
	Name string
	Key  wire.PublicKey
	Box  identity.Public
}

func (a Applicant) append(w wire.Writer) wire.Writer {
	return a.Box.Append(w.Text(a.Name).Fixed(a.Key[:]))
}

func readApplicant(r *wire.Reader) Applicant {
	a := Applicant{Name: r.Text(), Key: wire.PublicKey(r.Hash()), Box: identity.Read(r)}
	r.Require(a.Name == wire.CleanText(a.Name, record.MaxName))
	return a
}

// Presence says whether an entrant is paired in the next round.
type Presence uint8

// The presences. One who is Out may come back, and one who is Removed may not.
const (
	In Presence = iota
	Out
	Removed
)

// Entrant is an applicant whom the organiser has admitted.
type Entrant struct {
	Applicant
	Presence Presence
	// Paired is set once a round has had a board or a bye for the entrant.
	Paired bool
	// answered is the number of the last wish that the organiser has answered.
	answered wire.Round
}

// Counts reports whether the entrant holds one of the event's places, and has a line in its standings.
func (e *Entrant) Counts() bool { return e.Presence == In || e.Paired }

// Find returns the entrant with a key, or nil.
func (e *Event) Find(key wire.PublicKey) (pairing.Number, *Entrant) {
	if i := slices.IndexFunc(e.Entrants, func(entrant *Entrant) bool { return entrant.Key == key }); i >= 0 {
		return pairing.Number(i), e.Entrants[i]
	}
	return 0, nil
}

// HasRoomFor reports whether the holder of a key can be let in.
func (e *Event) HasRoomFor(key wire.PublicKey) bool {
	places, known := MaxEntrants, false
	for _, entrant := range e.Entrants {
		if known = known || entrant.Key == key; entrant.Counts() && entrant.Key != key {
			places--
		}
	}
	return places > 0 && (known || len(e.Entrants) < maxApplicants)
}

// Wish is the latest that an applicant has asked: to be in, or out.
type Wish struct {
	Applicant
	Presence Presence
	message  wire.Message
}

func (e *Event) wishOf(key wire.PublicKey) *Wish {
	if i := slices.IndexFunc(e.wishes, func(wish *Wish) bool { return wish.Key == key }); i >= 0 {
		return e.wishes[i]
	}
	return nil
}

// OpenWish returns what the holder of a key has asked and the organiser has not answered, or nil.
func (e *Event) OpenWish(key wire.PublicKey) *Wish {
	if wish := e.wishOf(key); wish != nil && !e.answered(wish) {
		return wish
	}
	return nil
}

func (e *Event) answered(wish *Wish) bool {
	_, entrant := e.Find(wish.Key)
	if entrant == nil {
		return wish.Presence == Out
	}
	return entrant.answered >= wish.message.Round || entrant.Presence == Removed
}

func (e *Event) takeWish(c checker, m wire.Message) error {
	r := wire.NewReader(m.Body)
	wish := &Wish{Applicant: readApplicant(r), Presence: Presence(r.U8()), message: m}
	r.Require(wish.Presence <= Out && m.Round <= maxWishes)
	known := e.wishOf(wish.Key)
	switch {
	case known != nil && known.message.Round >= m.Round, known == nil && len(e.wishes) >= maxApplicants:
		return errKnown
	case r.Close() != nil || !c.authentic(m, e.id, wish.Key):
		return wire.ErrMalformed
	case known != nil:
		*known = *wish
	default:
		e.wishes = append(e.wishes, wish)
	}
	return nil
}
