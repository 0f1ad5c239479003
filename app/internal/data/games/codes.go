package games

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// A code's link often opens in a new tab, while the half-made connection lives in the tab that
// shows a code of its own. These channels pass codes to that tab.
const (
	codeChannel = "sealedmove-reply"
	// takenChannel repeats a code that a tab has used.
	takenChannel = "sealedmove-code-taken"
)

// ErrPassedOn ends the opening of a code or a reply that has gone to another tab.
var ErrPassedOn = errors.New("another tab has taken the code")

// Answer opens the game of a friend's code, and returns the reply for them, if one is needed.
func (o *Owner) Answer(ctx context.Context, code string) (session *online.Session, reply string, err error) {
	config, err := online.CodesConfig()
	if err != nil {
		return nil, "", err
	}
	for _, open := range o.serverless() {
		if reply, err = open.Peer.EnterCode(ctx, code); !errors.Is(err, p2p.ErrUnknownGame) {
			return open, reply, err
		}
	}
	if passOn(code) {
		return nil, "", ErrPassedOn
	}
	peer, reply, err := p2p.AnswerCode(ctx, config, code)
	if err != nil {
		return nil, "", err
	}
	return o.begin(peer, config, table.ID(peer.View().ID)), reply, nil
}

// AcceptReply gives a reply to the game whose code it answers, in this tab or else in another.
func (o *Owner) AcceptReply(reply string) (refuser *online.Session, refusal error) {
	for _, open := range o.serverless() {
		if !open.Offered() {
			continue
		}
		err := open.Peer.AcceptReply(reply)
		if err == nil {
			return open, nil
		}
		refuser, refusal = cmp.Or(refuser, open), cmp.Or(refusal, err)
	}
	platform.Broadcast(codeChannel, reply)
	return refuser, cmp.Or(refusal, ErrPassedOn)
}

func (o *Owner) serverless() []*online.Session {
	return slices.DeleteFunc(o.sessions(), func(session *online.Session) bool { return !session.Peer.View().Serverless })
}

// passOn reports whether another tab has used a first code.
func passOn(code string) bool {
	const patience = 500 * time.Millisecond
	answered, taken := context.WithTimeout(context.Background(), patience)
	defer taken()
	defer platform.Hear(takenChannel, func(text string) {
		if text == code {
			taken()
		}
	})()
	platform.Broadcast(codeChannel, code)
	<-answered.Done()
	return errors.Is(answered.Err(), context.Canceled)
}

// HearCodes gives use, in a goroutine of its own, each code that another tab passes on. use reports
// whether the code was for it.
func HearCodes(use func(code string) bool) (stop func()) {
	return platform.Hear(codeChannel, func(code string) {
		go func() {
			if use(code) {
				platform.Broadcast(takenChannel, code)
			}
		}()
	})
}
