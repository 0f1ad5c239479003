package narrate

import (
	"errors"
	"strings"

	"sealedmove/p2p"
)

// PassingTrouble words an error that does not stop the peer.
func PassingTrouble(err error) string {
	switch {
	case errors.Is(err, p2p.ErrRemoved):
		return Sentence(err.Error())
	case errors.Is(err, p2p.ErrRefused):
		return MailboxRefusal(err) + " This page keeps trying."
	case errors.Is(err, p2p.ErrMailbox):
		return "The mailbox cannot be reached. Check your connection; this page keeps trying."
	case errors.Is(err, p2p.ErrStorage):
		return "Nothing is sent until the game can be saved. " + CauseOf(err, p2p.ErrStorage)
	}
	return Sentence(err.Error()) + " This page keeps trying."
}

// MailboxRefusal words an ErrRefused, with the mailbox's own reason.
func MailboxRefusal(err error) string {
	return "The mailbox takes no messages now. " + CauseOf(err, p2p.ErrMailbox)
}

// CauseOf returns, as a sentence, what an error adds to the one that it wraps.
func CauseOf(err, kind error) string {
	return Sentence(strings.TrimPrefix(strings.TrimPrefix(err.Error(), kind.Error()), ": "))
}
