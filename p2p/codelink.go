package p2p

import (
	"context"
	"errors"
	"fmt"

	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/rtc"
	"sealedmove/p2p/internal/wire"
)

// exchange is what has passed by codes for a link's current attempt.
type exchange struct {
	// offer is this device's first code, if it made one. tag is that of the description that it got in return.
	offer *rtc.Compact
	tag   string
}

// codeLinks are the links of a game that connects by codes, which has two seats.
func (p *Peer) codeLinks() *links {
	if n := p.session.node; n != nil {
		return &p.links[1-n.Seat]
	}
	return &p.pair
}

// codeInvite names the game in a code. Until a rematch has started, the other device may know only the game before it.
func (s *session) codeInvite() wire.Secret {
	if previous := s.previous(); previous != nil && !s.node.Record.Started() {
		return previous.Invite
	}
	return s.identity.Invite
}

func (s *session) isNamedBy(c code) bool {
	previous := s.previous()
	return c.invite == s.identity.Invite || previous != nil && c.invite == previous.Invite
}

// makeCode starts a link, as an offer or as the answer to one, and returns its code.
func (p *Peer) makeCode(ctx context.Context, offer *code) (string, error) {
	if !p.View().Serverless {
		return "", errors.New("this game connects through its mailbox, not by codes")
	}
	if p.config.RelayOnly {
		return "", errors.New("codes make a direct link, which shows this device's IP address")
	}
	var made code
	var offered string
	if offer != nil {
		made, offered = offer.replyWith(rtc.Compact{}), offer.description.SDP()
	}
	link, sdp, err := rtc.Dial(ctx, p.linkOptions(nil), offered)
	if err != nil {
		return "", err
	}
	if made.description, err = rtc.Shrink(sdp); err == nil {
		err = p.do(func() error {
			l := p.codeLinks()
			if l.setAttempt(link, 0); offer == nil {
				made.invite, l.codes.offer = p.session.codeInvite(), &made.description
			}
			return nil
		})
	}
	if err != nil {
		retire(link)
		return "", err
	}
	if offer != nil {
		go link.KeepTrying()
	}
	return made.String(), nil
}

// OfferCode returns the first of the two codes that connect a game with no mailbox. The other
// device gives it to AnswerCode, and its reply comes back to AcceptReply. After a reload either
// side offers a new code. Both devices must be on one network, or able to reach each other.
func (p *Peer) OfferCode(ctx context.Context) (string, error) { return p.makeCode(ctx, nil) }

// AnswerCode takes a code from OfferCode, and returns the reply for the other device. Once that is
// accepted, the peer is Invited, or back in its game if the store has it.
func AnswerCode(ctx context.Context, config Config, text string) (p *Peer, reply string, err error) {
	offer, err := parseCode(text, false)
	if err != nil {
		return nil, "", err
	}
	if p, err = Resume(ctx, config, idOf(offer.invite)); errors.Is(err, ErrUnknownGame) {
		p, err = start(config, newSession(journal.Identity{Invite: offer.invite, Seed: randomHash(), Serverless: true}), "")
	}
	if err != nil {
		return nil, "", err
	}
	if reply, err = p.makeCode(ctx, &offer); err != nil {
		p.Close()
		return nil, "", err
	}
	return p, reply, nil
}

// AcceptReply completes the link that the last OfferCode began.
func (p *Peer) AcceptReply(text string) error {
	reply, err := parseCode(text, true)
	if err != nil {
		return err
	}
	return p.do(func() error {
		offer := p.codeLinks().codes.offer
		switch {
		case offer == nil || !p.session.isNamedBy(reply):
			return fmt.Errorf("%w: it answers another code", ErrBadCode)
		case reply.answers != "" && reply.answers != tagOf(*offer):
			return fmt.Errorf("%w: it answers an earlier code, so send your friend the one shown now", ErrBadCode)
		}
		return p.codeLinks().accept(reply.description)
	})
}

// accept completes the offered attempt. The same description may come twice: as a crossed code, and as its reply.
func (l *links) accept(description rtc.Compact) error {
	if tag := tagOf(description); tag != l.codes.tag {
		if l.codes.tag != "" || l.attempt.Accept(description.SDP()) != nil {
			return fmt.Errorf("%w: a reply to this code was already entered, so make a new one", ErrBadCode)
		}
		l.codes.tag = tag
		go l.attempt.KeepTrying()
	}
	return nil
}

// EnterCode takes whichever code the other device of this game has sent. For a first code it returns a
// reply to send back. If each device enters the other's first code, they connect with no reply.
// A first code of another game gives ErrUnknownGame, and is for AnswerCode.
func (p *Peer) EnterCode(ctx context.Context, text string) (reply string, err error) {
	theirs, err := readCode(text)
	if err != nil {
		return "", err
	}
	if theirs.reply {
		return "", p.AcceptReply(text)
	}
	err = p.do(func() (err error) {
		if !p.session.isNamedBy(theirs) {
			return ErrUnknownGame
		}
		reply, err = p.codeLinks().cross(theirs)
		return err
	})
	if err != nil || reply != "" {
		return reply, err
	}
	return p.makeCode(ctx, &theirs)
}

// cross takes the other device's first code as the answer to this one's, which the other may do in
// turn. The reply is this device's offer again, so either text completes the same link. It is empty if no offer waits.
func (l *links) cross(theirs code) (reply string, err error) {
	own, tag := l.codes.offer, tagOf(theirs.description)
	switch {
	case own != nil && tagOf(*own) == tag:
		return "", fmt.Errorf("%w: this is your own code, which is for your friend to enter", ErrBadCode)
	case own == nil || l.codes.tag != "" && l.codes.tag != tag:
		return "", nil
	}
	if err := l.accept(theirs.description.Answering(*own)); err != nil {
		return "", err
	}
	return theirs.replyWith(own.Answering(theirs.description)).String(), nil
}
