// Package identity is a device's lasting key: it vouches for the key of each game, and gives two
// devices a box that only they know.
package identity

import (
	"crypto/ecdh"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// Public is what others know of an identity.
type Public struct {
	Signing  wire.PublicKey
	Exchange [32]byte
}

// Append encodes p.
func (p Public) Append(w wire.Writer) wire.Writer { return w.Fixed(p.Signing[:]).Fixed(p.Exchange[:]) }

// Read decodes the start of a voucher, or a Public by itself.
func Read(r *wire.Reader) Public { return Public{wire.PublicKey(r.Hash()), r.Hash()} }

// Keys are an identity with its secrets.
type Keys struct {
	Public   Public
	sign     func([]byte) wire.Signature
	exchange *ecdh.PrivateKey
}

// FromSeed derives an identity.
func FromSeed(scheme wire.Scheme, seed wire.Hash) *Keys {
	exchangeSeed := wire.Sum("identity exchange key", seed[:])
	exchange, err := ecdh.X25519().NewPrivateKey(exchangeSeed[:])
	if err != nil {
		panic(err) // Any 32 bytes are an X25519 key.
	}
	signing, sign := scheme.Key(wire.Sum("identity signing key", seed[:]))
	return &Keys{Public{signing, [32]byte(exchange.PublicKey().Bytes())}, sign, exchange}
}

// Place is a seat of one game, with the key that signs for it.
type Place struct {
	Game wire.Hash
	Seat engine.Seat
	Key  wire.PublicKey
}

func (p Place) statement(by Public) []byte {
	sum := wire.Sum("voucher", by.Append(wire.Writer(nil).Fixed(p.Game[:]).U8(uint8(p.Seat)).Fixed(p.Key[:])))
	return sum[:]
}

// Vouch returns the body of a voucher, which says that the place is this identity's.
func (k *Keys) Vouch(place Place) []byte {
	signature := k.sign(place.statement(k.Public))
	return k.Public.Append(nil).Fixed(signature[:])
}

// Vouches reports whether body is a voucher for the place.
func Vouches(scheme wire.Scheme, body []byte, place Place) bool {
	r := wire.NewReader(body)
	by, signature := Read(r), wire.Signature(r.Fixed(len(wire.Signature{})))
	return r.Close() == nil && scheme.Verify(by.Signing, place.statement(by), signature)
}

// Boxes returns the secrets of the box in which this identity writes to another, and of the one in which it reads.
func (k *Keys) Boxes(other Public) (out, in wire.Secret, err error) {
	key, err := ecdh.X25519().NewPublicKey(other.Exchange[:])
	if err != nil {
		return out, in, err
	}
	shared, err := k.exchange.ECDH(key)
	between := func(from, to Public) wire.Secret {
		sum := wire.Sum("letter box", to.Append(from.Append(wire.Writer(nil).Fixed(shared))))
		return wire.Secret(sum[:len(wire.Secret{})])
	}
	return between(k.Public, other), between(other, k.Public), err
}
