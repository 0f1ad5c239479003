package record

import (
	"sealedmove/engine"
	"sealedmove/p2p/internal/identity"
	"sealedmove/p2p/internal/wire"
)

// Vouchers holds the checked voucher of each seat that is no guest.
type Vouchers [engine.MaxSeats]*wire.Message

// Identity returns who has vouched for a seat.
func (v Vouchers) Identity(seat engine.Seat) (who identity.Public, vouched bool) {
	if v[seat] == nil {
		return who, false
	}
	return identity.Read(wire.NewReader(v[seat].Body)), true
}

// Place is what an identity vouches for.
func (s *Setup) Place(seat engine.Seat) identity.Place {
	return identity.Place{Game: s.ID, Seat: seat, Key: s.Seats[seat].Key}
}

// Vouches reports whether an authentic message is a sound voucher.
func (s *Setup) Vouches(scheme wire.Scheme, m wire.Message) bool {
	return m.Kind == wire.Voucher && identity.Vouches(scheme, m.Body, s.Place(m.Seat))
}
