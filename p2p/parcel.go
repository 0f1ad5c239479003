package p2p

import (
	"context"
	"crypto/cipher"
	"encoding/hex"
	"errors"
	"time"

	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// MaxParcel is the size of the largest parcel, in bytes. It leaves room for the seal.
const MaxParcel = wire.MaxFrame - 32

// ParcelBox is a box at the mailbox for what is no game. It holds sealed bytes, which all who know
// its secret read in the same order. Its methods block, and try only once.
type ParcelBox struct {
	client mail.Client
	name   string
	seal   cipher.AEAD
}

// NewParcelBox returns the box that a secret has for one purpose.
func NewParcelBox(mailbox string, secret [16]byte, purpose string) ParcelBox {
	derive := wire.Secret(secret).Derive
	return ParcelBox{
		client: mail.Client{URL: mailbox},
		name:   hex.EncodeToString(derive("parcel box "+purpose, 16)),
		seal:   wire.NewCipher(derive("parcel key "+purpose, 32)),
	}
}

// Post adds a parcel. It is refused before a game's messages when the address nears a limit.
func (b ParcelBox) Post(ctx context.Context, parcel []byte) error {
	return b.client.PostWith(ctx, b.name, b.seal.Seal(nil, nil, parcel, nil), mail.PostOptions{Spare: true})
}

// Clear has the mailbox drop all that the box holds. One of the first release keeps it.
func (b ParcelBox) Clear(ctx context.Context) error {
	return b.client.PostWith(ctx, b.name, []byte{0}, mail.PostOptions{Keep: 1})
}

// Read returns all the parcels. If there are exactly as many as known, it first waits a while for
// another. A negative known never waits.
func (b ParcelBox) Read(ctx context.Context, known int) ([][]byte, error) {
	parcels, end, err := b.readAll(ctx)
	if err != nil || len(parcels) != known {
		return parcels, err
	}
	const wait = 25 * time.Second
	if _, err := b.client.Read(ctx, b.name, end, wait); err != nil {
		return nil, err
	}
	// The box may have been lost meanwhile, and parcels of two lives must not be put in one order.
	parcels, _, err = b.readAll(ctx)
	return parcels, err
}

func (b ParcelBox) readAll(ctx context.Context) (parcels [][]byte, end mail.Cursor, err error) {
	const mostBytes = 16 << 20 // Twice what a box holds.
	for read := 0; read < mostBytes; {
		page, err := b.client.Read(ctx, b.name, end, 0)
		if err != nil || len(page.Frames) == 0 {
			return parcels, page.Cursor, err
		}
		for _, frame := range page.Frames {
			if parcel, err := b.seal.Open(nil, nil, frame, nil); err == nil {
				parcels = append(parcels, parcel)
			}
			read += len(frame) + 1
		}
		end = page.Cursor
	}
	return nil, "", errors.New("the mailbox sends more than a box can hold")
}
