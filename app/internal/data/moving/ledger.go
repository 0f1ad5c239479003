package moving

import (
	"cmp"
	"context"
	"strings"

	"sealedmove/p2p"
)

// A move has two boxes. The ledger is a short list of notes that is never cut, so that the mailbox's
// order settles who has the move. A note is a verb, a space and a token.
type (
	verb string
	// token is a random name for one offer, or for one device's claim.
	token string
)

const (
	// offered says that all parts are in their box.
	offered verb = "offered"
	claimed verb = "claimed"
	// withdrawn takes the move back unless a claim came first.
	withdrawn verb = "withdrawn"
	// revoked takes it back whatever came first. The player has been warned.
	revoked verb = "revoked"
	arrived verb = "arrived"
)

// ledger is what the notes come to.
type ledger struct {
	notes int
	// offer is the first one. If it is not the one that the first device saw, the box was lost in between.
	offer token
	// holder is the first claim, unless the move was withdrawn before.
	holder             token
	takenBack, arrived bool
}

func ledgerOf(notes [][]byte) ledger {
	l := ledger{notes: len(notes)}
	for _, note := range notes {
		said, by, _ := strings.Cut(string(note), " ")
		switch open := l.holder == "" && !l.takenBack; verb(said) {
		case offered:
			l.offer = cmp.Or(l.offer, token(by))
		case claimed:
			if open {
				l.holder = token(by)
			}
		case withdrawn:
			l.takenBack = l.takenBack || open
		case revoked:
			l.takenBack = true
		case arrived:
			l.arrived = true
		}
	}
	return l
}

func (m Mailbox) ledgerBox(code Code) p2p.ParcelBox {
	return p2p.NewParcelBox(string(m), code.secret(), "move ledger")
}

// atOnce is for a read that does not wait for news.
const atOnce = -1

// ledger reads the notes. If they number as many as known, it first waits a while for another.
func (m Mailbox) ledger(ctx context.Context, code Code, known int) (ledger, error) {
	notes, err := m.ledgerBox(code).Read(ctx, known)
	return ledgerOf(notes), err
}

// note adds a note, and returns the ledger as it stands afterwards.
func (m Mailbox) note(ctx context.Context, code Code, said verb, by token) (ledger, error) {
	if err := m.ledgerBox(code).Post(ctx, []byte(string(said)+" "+string(by))); err != nil {
		return ledger{}, err
	}
	return m.ledger(ctx, code, atOnce)
}
