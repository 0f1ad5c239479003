package p2p

import (
	"errors"
	"fmt"

	"sealedmove/p2p/internal/identity"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Offer is a game that a stranger offers in the open lobby.
type Offer struct {
	Invite Invite
	Terms  Terms
	// Name and Bot are what the host says of itself.
	Name string
	Bot  bool
	// Contact is the identity that has signed the offer. It is empty for a guest.
	Contact Contact

	// host is the key with which the invite's terms must be signed.
	host wire.PublicKey
}

const offerVersion = 1

// checkForLobby refuses terms that a line of the lobby could not show in full, or that would not protect a stranger.
func checkForLobby(terms Terms) error {
	switch {
	case terms.Variant == nil:
		return errors.New("no game is chosen")
	case terms.Variant.Seats() != 2:
		return fmt.Errorf("the lobby is for games of two, and %s has %d seats", terms.Variant.Name, terms.Variant.Seats())
	case terms.Position != "":
		return errors.New("a game in the lobby cannot start from a set position")
	case !terms.Strangers:
		return errors.New("a game in the lobby must be one between strangers")
	}
	return nil
}

// encode signs the offer with the identity, if there is one.
func (o Offer) encode(by *Identity) []byte {
	secret, _ := o.Invite.secret() // The invite is the peer's own.
	w := o.Terms.withNonce([16]byte{}).Append(wire.Writer(nil).U8(offerVersion).Fixed(secret[:])).Text(o.Name).Fixed(o.host[:]).Bool(o.Bot)
	if by != nil {
		w = w.Fixed(by.keys.Vouch(o.place(w)))
	}
	return w
}

// place is what an identity vouches for: the offer as a game of its own, whose id no real game can have.
func (o Offer) place(signed []byte) identity.Place {
	return identity.Place{Game: wire.Sum("offer", signed), Key: o.host}
}

// voucherSize is that of an identity's two keys and its signature.
const voucherSize = 2*len(wire.PublicKey{}) + len(wire.Signature{})

func decodeOffer(data []byte) (Offer, error) {
	r := wire.NewReader(data)
	r.Require(r.U8() == offerVersion)
	secret := wire.Secret(r.Fixed(len(wire.Secret{})))
	terms, err := record.ReadTerms(r)
	if err != nil {
		return Offer{}, err
	}
	o := Offer{Invite: inviteOf(secret), Terms: publicTerms(terms), Name: r.Text(), host: wire.PublicKey(r.Hash()), Bot: r.Bool()}
	r.Require(o.Name == wire.CleanText(o.Name, MaxName))
	var voucher []byte
	if r.More() {
		voucher = r.Fixed(voucherSize)
	}
	if err := errors.Join(r.Close(), checkForLobby(o.Terms)); err != nil {
		return Offer{}, err
	}
	if voucher != nil {
		if !identity.Vouches(wire.Ed25519(), voucher, o.place(data[:len(data)-voucherSize])) {
			return Offer{}, errors.New("the offer is wrongly signed")
		}
		o.Contact = contactOf(identity.Read(wire.NewReader(voucher)))
	}
	return o, nil
}

// describes reports whether an invite holds the game that the offer has shown.
func (o Offer) describes(v View, host wire.PublicKey) bool {
	return v.Terms == o.Terms && v.Lobby[0] == o.Name && host == o.host
}

// suits reports whether a person who seeks the terms can be given this game unasked.
func (o Offer) suits(terms Terms) bool { return !o.Bot && terms.RandomSeats && o.Terms == terms }
