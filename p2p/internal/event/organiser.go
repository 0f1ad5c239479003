package event

import (
	"errors"

	"sealedmove/engine"
	"sealedmove/p2p/internal/pairing"
	"sealedmove/p2p/internal/wire"
)

// Organises reports whether the member's key is the charter's.
func (m *Member) Organises() bool { return m.Charter != nil && m.Charter.Organiser == m.Key() }

// decree signs the next lines of the log.
func (m *Member) decree(bodies ...wire.Writer) (decrees []wire.Message, err error) {
	if !m.Organises() {
		return nil, errors.New("only the organiser can do that")
	}
	last := m.log[len(m.log)-1]
	for _, body := range bodies {
		previous := last.ID()
		last = m.signer.Sign(wire.EventDecree, last.Round+1, wire.Writer(nil).Fixed(previous[:]).Fixed(body))
		decrees = append(decrees, last)
	}
	return decrees, nil
}

func (kind decreeKind) begin() wire.Writer { return wire.Writer(nil).U8(uint8(kind)) }

func entry(applicant Applicant, presence Presence, answered wire.Round) wire.Writer {
	return applicant.append(entryDecree.begin()).U8(uint8(presence)).U8(uint8(answered))
}

// Answer grants the oldest wish that can be granted, if the member is the organiser.
func (m *Member) Answer() ([]wire.Message, error) {
	for _, wish := range m.wishes {
		if !m.Organises() || m.Closed || m.answered(wish) || wish.Presence == In && !m.HasRoomFor(wish.Key) {
			continue
		}
		if _, _, err := m.keys.Boxes(wish.Box); err == nil { // With such a key no opponent could be seated.
			return m.decree(entry(wish.Applicant, wish.Presence, wish.message.Round))
		}
	}
	return nil, nil
}

// Remove takes an entrant out for good. Their results stand.
func (m *Member) Remove(number pairing.Number) ([]wire.Message, error) {
	if int(number) >= len(m.Entrants) {
		return nil, errors.New("the event has no such player")
	}
	return m.decree(entry(m.Entrants[number].Applicant, Removed, m.Entrants[number].answered))
}

var errUndecided = errors.New("every game needs a result first")

// StartRound pairs the round with that number, from 1. It returns nothing if the round has begun.
func (m *Member) StartRound(number int) ([]wire.Message, error) {
	switch {
	case m.Charter == nil:
		return nil, errUnknown
	case number <= len(m.Rounds):
		return nil, nil
	case m.Closed:
		return nil, errClosed
	case number > len(m.Rounds)+1 || m.Undecided() > 0:
		return nil, errUndecided
	case len(m.present()) < 2:
		return nil, errors.New("a round needs two players")
	case !m.CanPair():
		return nil, errors.New("every round has been played")
	}
	var players []pairing.Player
	for _, line := range m.Standings() {
		if m.Entrants[line.Number].Presence == In {
			players = append(players, pairing.Player{Number: line.Number, Halves: line.Halves})
		}
	}
	pair := pairing.Swiss
	if m.Charter.Format == RoundRobin {
		pair = pairing.RoundRobin
	}
	pairs := pair(players, m.pairings()).Pairs
	body := roundDecree.begin().U8(uint8(len(pairs)))
	for _, pair := range pairs {
		body = body.U8(uint8(pair[0])).U8(uint8(pair[1]))
	}
	return m.decree(body)
}

// Rule gives a score to a board whose end is not proved. One who did not come is withdrawn, and may enter again.
func (m *Member) Rule(place Place, ruling Ruling) ([]wire.Message, error) {
	b := m.Board(place)
	switch {
	case b == nil || ruling.Score == NoScore || ruling.Score > BothLose:
		return nil, errors.New("the event has no such board or result")
	case b.Signed.Basis == Proved:
		return nil, errors.New("the players' signatures prove this game's result, so no ruling can change it")
	case b.Ruling == ruling:
		return nil, nil
	}
	bodies := []wire.Writer{place.append(rulingDecree.begin()).U8(uint8(ruling.Score)).Bool(ruling.NoShow)}
	for seat := range engine.Seat(2) {
		if player := m.Entrants[b.Players[seat]]; ruling.NoShow && ruling.Score.Halves(seat) == 0 && player.Presence == In {
			bodies = append(bodies, entry(player.Applicant, Out, player.answered))
		}
	}
	return m.decree(bodies...)
}

// Close ends the event, after any round.
func (m *Member) Close() ([]wire.Message, error) {
	if m.Closed {
		return nil, nil
	}
	if m.Undecided() > 0 {
		return nil, errUndecided
	}
	return m.decree(closeDecree.begin())
}

// Found returns a new event's secret and first message. The seed gives the organiser's keys.
func Found(scheme wire.Scheme, seed wire.Hash, charter Charter) (wire.Secret, wire.Message, error) {
	charter.Organiser, charter.Name = scheme.Signer(seed, wire.Hash{}, 0).Public, wire.CleanText(charter.Name, MaxName)
	if err := charter.Validate(); err != nil {
		return wire.Secret{}, wire.Message{}, err
	}
	body := charter.Encode()
	secret := SecretOf(body)
	return secret, scheme.Signer(seed, idOf(secret), 0).Sign(wire.EventCharter, 0, body), nil
}
