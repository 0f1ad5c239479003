package p2p

import (
	"encoding/base64"
	"errors"

	"sealedmove/engine"
	"sealedmove/p2p/internal/identity"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Identity is a device's lasting key. It vouches for the keys of its games, so that others know the player again.
type Identity struct{ keys *identity.Keys }

// NewIdentity derives an identity from 32 random bytes, which the caller keeps secret and safe.
func NewIdentity(seed [32]byte) *Identity { return &Identity{identity.FromSeed(wire.Ed25519(), seed)} }

// Contact is the public half of an identity, as URL-safe text.
type Contact string

// Contact returns what others know the identity by.
func (i *Identity) Contact() Contact { return contactOf(i.keys.Public) }

func contactOf(public identity.Public) Contact {
	return Contact(base64.RawURLEncoding.EncodeToString(public.Append(nil)))
}

func contactAt(r *record.Record, seat engine.Seat) Contact {
	if public, vouched := r.Vouchers.Identity(seat); vouched {
		return contactOf(public)
	}
	return ""
}

var errBadContact = errors.New("the other player's key cannot be used")

func (c Contact) public() (identity.Public, error) {
	data, err := base64.RawURLEncoding.Strict().DecodeString(string(c))
	r := wire.NewReader(data)
	public := identity.Read(r)
	if err != nil || r.Close() != nil {
		return public, errBadContact
	}
	return public, nil
}
