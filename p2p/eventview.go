package p2p

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"sealedmove/engine"
	"sealedmove/p2p/internal/event"
)

// EventView is all that a screen shows of an event. It never changes; the Event makes a new one.
type EventView struct {
	Key EventKey
	// Plan has no Variant until the event has been found.
	Plan EventPlan
	// Read means that the mailbox has answered since the event was opened, and Unsent that it lacks something of this device's.
	Read, Unsent bool
	// Err is a trouble that the Event keeps retrying, or ErrVersion.
	Err error
	// Stored means that the device organises the event, or has entered it.
	Stored, Organising bool
	Entry              Entry
	// Standings has the first first.
	Standings []Entrant
	Rounds    []EventRound
	// Undecided counts the boards with no score. CanPair means that another round can follow once there are none.
	Undecided int
	CanPair   bool
	Full      bool
	Over      bool
	// Forked means that the organiser has signed two different accounts of the event, so other devices may show other standings.
	Forked bool
}

// Entry is how a player stands with an event.
type Entry uint8

// The states of an entry. Entering waits for the organiser's device.
const (
	NotEntered Entry = iota
	Entering
	Entered
	Withdrawn
	Removed
)

// EntrantNumber is a player's place in the order of entry, from 0.
type EntrantNumber uint8

// Entrant is one line of the standings.
type Entrant struct {
	Number EntrantNumber
	// Name is what the player chose, with a number after it if an earlier entrant has it too.
	Name  string
	Entry Entry
	Mine  bool
	// Rank is from 1, and is shared by those whom no tie-break parts. Buchholz counts only in a Swiss.
	Rank                              int
	Points, Buchholz, SonnebornBerger float64
	Wins                              int
}

// EventRound is the boards of a round, and those who have a bye.
type EventRound struct {
	Boards []Board
	Byes   []EntrantNumber
}

// BoardPlace names a board by its round and its number there, both from 1.
type BoardPlace struct{ Round, Board int }

// Board is one game of an event. Its arrays are in seat order.
type Board struct {
	BoardPlace
	Players [2]EntrantNumber
	Names   [2]string
	// Came means that the player's device has taken its seat.
	Came  [2]bool
	Score Score
	Basis Basis
	// Signed is the basis that the players' own records give, whatever the organiser has ruled. Reason is how they say that it ended.
	Signed Basis
	Reason engine.Reason
	Watch  WatchKey
	// Game is set if this device plays here. It is in the store, for Resume.
	Game ID
}

// Score is the result of a board.
type Score uint8

// The scores.
const (
	NoScore    = Score(event.NoScore)
	FirstWins  = Score(event.FirstWins)
	Drawn      = Score(event.Drawn)
	SecondWins = Score(event.SecondWins)
	BothLose   = Score(event.BothLose)
)

func (s Score) String() string { return [...]string{"", "1–0", "½–½", "0–1", "0–0"}[s] }

// Basis is what a board's score rests on.
type Basis uint8

// The bases. A board that is in play or disputed has no score, and a claim counts until the organiser rules otherwise.
const (
	BoardInPlay   = Basis(event.Open)
	BoardProved   = Basis(event.Proved)
	BoardClaimed  = Basis(event.Claimed)
	BoardDisputed = Basis(event.Disputed)
	BoardRuled    = Basis(event.Ruled)
	BoardNoShow   = Basis(event.NoShow)
)

func (b Basis) String() string {
	return [...]string{"in play", "proved", "claimed", "disputed", "ruled", "no-show"}[b]
}

// OwnBoard returns this device's board in the latest round.
func (v EventView) OwnBoard() (board Board, plays bool) {
	if len(v.Rounds) > 0 {
		for _, board := range v.Rounds[len(v.Rounds)-1].Boards {
			if board.Game != "" {
				return board, true
			}
		}
	}
	return Board{}, false
}

var entries = [...]Entry{event.In: Entered, event.Out: Withdrawn, event.Removed: Removed}

func (e *Event) publish() {
	m := e.member
	v := EventView{Key: e.key, Read: e.read, Unsent: len(e.outbox) > 0 || e.courier.Busy(), Err: errors.Join(e.trouble, e.mailboxErr),
		Stored: e.pages > 0, Organising: m.Organises(), Over: m.Closed, Forked: m.Forked}
	if m.Newer {
		v.Err = ErrVersion
	}
	if c := m.Charter; c != nil {
		v.Plan = EventPlan{c.Name, publicTerms(c.Terms), EventFormat(c.Format), c.Rounds}
		v.Undecided, v.CanPair, v.Full = m.Undecided(), m.CanPair(), !m.HasRoomFor(m.Key())
		e.describePlayers(&v)
	}
	e.view.Store(&v)
	select {
	case e.changes <- struct{}{}:
	default:
	}
}

func (e *Event) describePlayers(v *EventView) {
	m, names := e.member, distinctNames(e.member.Entrants)
	if _, own := m.Find(m.Key()); own != nil && (own.Counts() || own.Presence == event.Removed) {
		v.Entry = entries[own.Presence]
	}
	if wish := m.OpenWish(m.Key()); wish != nil && !m.Closed {
		v.Entry = [...]Entry{event.In: Entering, event.Out: Withdrawn}[wish.Presence]
	}
	for _, line := range m.Standings() {
		entrant := m.Entrants[line.Number]
		v.Standings = append(v.Standings, Entrant{EntrantNumber(line.Number), names[line.Number], entries[entrant.Presence], entrant.Key == m.Key(),
			line.Rank, float64(line.Halves) / 2, float64(line.Buchholz) / 2, float64(line.Berger) / 4, line.Wins})
	}
	for _, round := range m.Rounds {
		var shown EventRound
		for _, number := range round.Byes {
			shown.Byes = append(shown.Byes, EntrantNumber(number))
		}
		for _, b := range round.Boards {
			shown.Boards = append(shown.Boards, e.describeBoard(b, names))
		}
		v.Rounds = append(v.Rounds, shown)
	}
}

func (e *Event) describeBoard(b *event.Board, names []string) Board {
	result, notes := b.Result(), e.notesOf(b)
	shown := Board{BoardPlace: BoardPlace(b.Place), Score: Score(result.Score), Basis: Basis(result.Basis),
		Signed: Basis(b.Signed.Basis), Reason: b.Signed.Reason, Watch: notes.watch}
	for seat, number := range b.Players {
		shown.Players[seat], shown.Names[seat], shown.Came[seat] = EntrantNumber(number), names[number], b.Came(engine.Seat(seat))
	}
	if seat, plays := e.member.SeatAt(b); plays && b.Came(seat) {
		shown.Game = notes.game
	}
	return shown
}

// distinctNames keeps anyone from posing as an earlier entrant by their name alone.
func distinctNames(entrants []*event.Entrant) []string {
	names, taken := make([]string, len(entrants)), map[string]bool{}
	for i, entrant := range entrants {
		chosen := cmp.Or(entrant.Name, "Anonymous")
		names[i] = chosen
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = chosen + " (" + strconv.Itoa(n) + ")"
		}
		taken[strings.ToLower(names[i])] = entrant.Counts()
	}
	return names
}
