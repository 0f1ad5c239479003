package node

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

const (
	// MaxChat is the length of the longest line, in characters.
	MaxChat = 280
	// A seat may say chatBurst lines at once, then one in every chatEvery, and maxLines in a game.
	chatBurst = 5
	chatEvery = 2 * time.Second
	maxLines  = 500
)

// Line is one line of chat.
type Line struct {
	Seat engine.Seat
	Text string
}

type chat struct {
	// said holds each seat's messages, numbered from 1, and lines all of them as they arrived.
	said  [engine.MaxSeats][]wire.Message
	lines []Line
	// awaited are the strangers who have not agreed to chat.
	awaited   engine.SeatSet
	ownRate   bucket
	heardRate [engine.MaxSeats]bucket
}

func (c *chat) expects(m wire.Message) bool {
	text := string(m.Body)
	return int(m.Round) == len(c.said[m.Seat])+1 && m.Round <= maxLines && text != "" && text == wire.CleanText(text, MaxChat) && c.permits(m)
}

func (c *chat) add(m wire.Message) {
	if c.said[m.Seat] = append(c.said[m.Seat], m); !c.awaited.Has(m.Seat) {
		c.lines = append(c.lines, Line{m.Seat, string(m.Body)})
	}
	c.awaited = c.awaited.Without(m.Seat)
}

// Say sends a line to every seat.
func (n *Node) Say(text string) error {
	text, said := wire.CleanText(text, MaxChat+2), len(n.chat.said[n.Seat])
	switch {
	case !n.ChatOpen():
		return errChatClosed
	case text == "":
		return errors.New("the message is empty")
	case utf8.RuneCountInString(text) > MaxChat:
		return fmt.Errorf("a message may have at most %d characters", MaxChat)
	case said >= maxLines:
		return fmt.Errorf("a player may send at most %d messages in a game", maxLines)
	case !n.chat.ownRate.take(n.now, chatBurst, chatEvery):
		return errors.New("too many messages at once: wait a moment")
	}
	m := n.signer.Sign(wire.Chat, wire.Round(said+1), []byte(text))
	n.chat.add(m)
	n.keep(m)
	return nil
}

// Chat returns the lines so far. The caller must not change them.
func (n *Node) Chat() []Line { return slices.Clip(n.chat.lines) }
