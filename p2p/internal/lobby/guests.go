package lobby

import (
	"errors"
	"slices"

	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// departure ends a guest's joins up to and including one attempt.
type departure struct {
	attempt wire.Round
	byHost  bool
}

// lineOf is a guest's place among those who wait, or -1.
func (l *Lobby) lineOf(key wire.PublicKey) int {
	return slices.IndexFunc(l.joins, func(a applicant) bool { return a.Key == key })
}

func (l *Lobby) nextJoin() wire.Round {
	if left, known := l.departures[l.signer.Public]; known {
		return left.attempt + 1
	}
	return 0
}

// takeJoin also takes a join after the roster, from a guest who is on it: one who left too late for the host to know, and is back.
func (l *Lobby) takeJoin(m wire.Message) bool {
	r := wire.NewReader(m.Body)
	guest := readApplicant(r)
	guest.attempt = m.Round
	left, hasLeft := l.departures[guest.Key]
	line := l.lineOf(guest.Key)
	outdated := hasLeft && left.attempt >= guest.attempt || line >= 0 && l.joins[line].attempt >= guest.attempt
	hasRoom := l.roster == nil && len(l.joins) < maxJoins && len(l.messages) < maxMessages
	returning := guest.Key == l.signer.Public && l.place() > 0
	if r.Close() != nil || guest.Key == l.host.Key || outdated || !hasRoom && !returning || !l.signedBy(m, guest.Key) {
		return false
	}
	if !l.restoring {
		if _, err := l.pairCipher(guest.exchange); err != nil {
			return false
		}
	}
	if line >= 0 {
		l.joins[line] = guest
	} else {
		l.joins = append(l.joins, guest)
	}
	return true
}

// takeLeave takes a guest's own leave, or the host's for anyone.
// One that names the host cancels the game, which after the roster any player on it may do.
func (l *Lobby) takeLeave(m wire.Message) bool {
	r := wire.NewReader(m.Body)
	key := wire.PublicKey(r.Hash())
	if r.Close() != nil {
		return false
	}
	byHost := l.scheme.Authentic(m, l.context, l.host.Key)
	if key == l.host.Key {
		signedBy := func(p record.Player) bool { return l.scheme.Authentic(m, l.context, p.Key) }
		cancels := byHost || slices.ContainsFunc(l.roster, signedBy)
		if cancels {
			l.err = ErrCancelled
		}
		return cancels
	}
	earlier, known := l.departures[key]
	if known && earlier.attempt >= m.Round || !byHost && (len(l.messages) >= maxMessages || !l.scheme.Authentic(m, l.context, key)) {
		return false
	}
	l.departures[key] = departure{m.Round, byHost}
	l.joins = slices.DeleteFunc(l.joins, func(a applicant) bool { return a.Key == key && a.attempt <= m.Round })
	return true
}

// Leave gives up this device's seat, or cancels the game if it hosts or the roster is closed. It returns the message that
// says so, which Take has too, and false if there was nothing to give up.
func (l *Lobby) Leave() (wire.Message, bool) {
	if !l.Joined() {
		return wire.Message{}, false
	}
	if l.place() >= 0 {
		return l.signLeave(l.host.Key), true
	}
	return l.signLeave(l.signer.Public), true
}

// Remove frees a guest's seat. Only the host can, and only until the seats are all taken.
func (l *Lobby) Remove(guest wire.PublicKey) error {
	switch {
	case !l.Hosting():
		return errors.New("only the host can remove a guest")
	case l.roster != nil:
		return errors.New("every seat is taken, and the game is starting")
	case l.lineOf(guest) >= 0:
		l.signLeave(guest)
	}
	return nil
}

func (l *Lobby) signLeave(key wire.PublicKey) wire.Message {
	var attempt wire.Round
	if line := l.lineOf(key); line >= 0 {
		attempt = l.joins[line].attempt
	}
	m := l.signer.Sign(wire.Leave, attempt, key[:])
	l.Receive(m)
	return m
}

// Removed reports whether the host has taken this device's seat away.
func (l *Lobby) Removed() bool { return !l.Joined() && l.departures[l.signer.Public].byHost }

// Involved reports whether this device has ever hosted or joined, and so has something to store.
func (l *Lobby) Involved() bool {
	_, left := l.departures[l.signer.Public]
	return left || l.Joined()
}
