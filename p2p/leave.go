package p2p

import (
	"context"
	"encoding/hex"
	"errors"

	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// Guest names a guest of one invite. Unlike a name, no other guest has it.
type Guest string

func guestOf(key wire.PublicKey) Guest { return Guest(hex.EncodeToString(key[:])) }

// Remove frees a guest's seat, which the host can do until the seats are all taken. The guest is told, and may join again.
func (p *Peer) Remove(guest Guest) error {
	return p.do(func() error {
		for _, player := range p.session.lobby.Players() {
			if guestOf(player.Key) == guest {
				return p.session.lobby.Remove(player.Key)
			}
		}
		return nil // The guest has left already.
	})
}

// Leave gives up a game that has not begun, and tells the others. A guest's seat is free again, and
// the peer is Invited. If the host leaves, or anyone once the seats are all taken, the game is off
// for all, with ErrCancelled. After ErrMailbox this device has left, but the others do not know.
func (p *Peer) Leave(ctx context.Context) error {
	type notice struct {
		box     wire.Box
		message wire.Message
	}
	var notices []notice
	err := p.do(func() error {
		s := p.session
		if s.node != nil {
			callOff, err := s.node.CallOff()
			if err != nil {
				return err
			}
			notices = append(notices, notice{s.matchBox, callOff})
		}
		if leave, left := s.lobby.Leave(); left {
			notices = append(notices, notice{s.lobbyBox, leave})
		}
		return nil
	})
	if err != nil || p.View().Serverless {
		return err
	}
	// The courier posts these too, but the caller is about to close the peer and must know that they are out.
	for _, n := range notices {
		frame := n.box.Seal([]wire.Message{n.message})[0]
		err = errors.Join(err, mail.Client{URL: p.config.Mailbox}.PostWith(ctx, n.box.Name, frame, mail.PostOptions{Lasting: p.View().Terms.Days > 0}))
	}
	return err
}
