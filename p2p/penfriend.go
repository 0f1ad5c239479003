package p2p

import (
	"errors"
	"slices"
	"sync"
	"time"

	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// MaxLetter is the size of the largest letter, in bytes.
const MaxLetter = 8 << 10

// Penfriend exchanges letters with another identity, through two boxes that only the two of them
// can find or open. A box holds the latest letter for 30 days, so each letter should say all that
// still holds, and carry a number by which an older one is known.
type Penfriend struct {
	in, out *mail.Courier

	mu     sync.Mutex
	letter []wire.Message
}

// PenfriendHandlers must not block.
type PenfriendHandlers struct {
	// Letter gets each letter that is found, the one that lies there at the start too.
	Letter func([]byte)
	// Posted is called once the latest letter is in the mailbox. A post that fails is tried again.
	Posted func()
}

// NewPenfriend starts to read what another identity writes to that of config, until Close.
func NewPenfriend(config Config, other Contact, on PenfriendHandlers) (*Penfriend, error) {
	if config.Identity == nil {
		return nil, errors.New("a guest has no penfriends")
	}
	public, err := other.public()
	if err != nil {
		return nil, err
	}
	outSecret, inSecret, err := config.Identity.keys.Boxes(public)
	if err != nil {
		return nil, errBadContact
	}
	p, hub, inbox := &Penfriend{}, config.Connections.hub(config.Mailbox), wire.NewBox(inSecret)
	p.out = mail.NewLastingCourier(hub, wire.NewBox(outSecret), "", mail.Handlers{Lost: func() {}, Trouble: func(error) {}, Idle: on.Posted})
	p.out.Keep(1)
	p.in = mail.NewLastingCourier(hub, inbox, "", mail.Handlers{
		Trouble: func(error) {},
		Lost:    p.postLetter, // The other box is likely gone as well.
		Frames: func(frames [][]byte) {
			for _, m := range slices.Backward(openAll(inbox, frames)) {
				if m.Kind == wire.Letter && len(m.Body) <= MaxLetter {
					on.Letter(m.Body)
					return
				}
			}
		},
	})
	p.in.SetNeed(mail.Need{Active: time.Now().Add(-time.Hour)})
	p.in.Poll(true)
	return p, nil
}

// Write replaces the letter in the other's box. It does not block.
func (p *Penfriend) Write(letter []byte) error {
	if len(letter) > MaxLetter {
		return errors.New("the letter is larger than 8 KiB")
	}
	// Only the two can seal a frame for this box, and only one of them writes there. So a letter is not signed, and
	// proves nothing to a third party. The signature's place tells it from other letters in the queue.
	m := wire.Message{Kind: wire.Letter, Body: letter}
	id := m.ID()
	copy(m.Signature[:], id[:])
	p.mu.Lock()
	p.letter = []wire.Message{m}
	p.mu.Unlock()
	p.postLetter()
	return nil
}

func (p *Penfriend) postLetter() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.out.Post(p.letter)
}

// Close stops the reading at once, and gives the last letter a minute to go out. It does not block.
func (p *Penfriend) Close() {
	p.in.Close(0)
	go p.out.Close(farewell)
}
