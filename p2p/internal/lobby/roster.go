package lobby

import (
	"crypto/cipher"
	"crypto/ecdh"
	"errors"

	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

var errUnsoundRoster = errors.New("the host sent a roster that cannot be used")

func (l *Lobby) exchangeKey() *ecdh.PrivateKey {
	seed := wire.Sum("exchange key", l.seed[:])
	key, err := ecdh.X25519().NewPrivateKey(seed[:])
	if err != nil {
		panic(err) // Any 32 bytes are an X25519 key.
	}
	return key
}

// pairCipher is what this device shares with one other, and no other holder of the link.
func (l *Lobby) pairCipher(other *ecdh.PublicKey) (cipher.AEAD, error) {
	shared, err := l.exchangeKey().ECDH(other)
	key := wire.Sum("pair key", append(shared, l.context[:]...))
	return wire.NewCipher(key[:]), err
}

func (l *Lobby) hostSecret() wire.Secret {
	sum := wire.Sum("match secret", l.seed[:])
	return wire.Secret(sum[:len(wire.Secret{})])
}

// signRoster lists the guests in the order in which they joined, each with the match's secret sealed for it.
func (l *Lobby) signRoster() wire.Message {
	var w wire.Writer
	secret := l.hostSecret()
	for _, guest := range l.joins[:l.terms.Variant.Seats()-1] {
		pair, _ := l.pairCipher(guest.exchange) // takeJoin has tried the key.
		w = guest.Append(w).Bytes(pair.Seal(nil, nil, secret[:], nil))
	}
	return l.signer.Sign(wire.Roster, 0, w)
}

func (l *Lobby) takeRoster(m wire.Message) bool {
	r, roster := wire.NewReader(m.Body), []record.Player{l.host.Player}
	var sealedSecret []byte
	for len(roster) < l.terms.Variant.Seats() {
		guest, sealed := record.ReadPlayer(r), r.Bytes()
		if roster = append(roster, guest); guest.Key == l.signer.Public {
			sealedSecret = sealed
		}
	}
	if r.Close() != nil || !l.signedBy(m, l.host.Key) {
		return false
	}
	l.roster = roster
	switch place := l.place(); {
	case l.err != nil || l.seated:
	case place < 0:
		l.err = ErrFull
	case place == 0:
		l.secret = l.hostSecret()
	case roster[place].CoinSeal != record.SealCoin(l.coin()):
		l.err = errUnsoundRoster // A host that chose the guest's coin would choose the toss.
	case l.guestShowsFirst() && l.Joined() && roster[place] != l.joins[l.lineOf(l.signer.Public)].Player:
		l.err = errUnsoundRoster // So would one that has seen the coin, and chose the guest's name.
	default:
		l.secret, l.err = l.openSecret(sealedSecret)
	}
	return true
}

func (l *Lobby) openSecret(sealed []byte) (wire.Secret, error) {
	pair, err := l.pairCipher(l.host.exchange)
	if err != nil {
		return wire.Secret{}, errUnsoundRoster
	}
	secret, err := pair.Open(nil, nil, sealed, nil)
	if err != nil || len(secret) != len(wire.Secret{}) {
		return wire.Secret{}, errUnsoundRoster
	}
	return wire.Secret(secret), nil
}
