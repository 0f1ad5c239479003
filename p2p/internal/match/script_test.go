package match_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/tabletest"
	"sealedmove/p2p/internal/wire"
)

// TestScripts plays the races in testdata, whose README has the commands.
func TestScripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Contains(t, string(text), "\nexpect ")
			s := script{T: t}
			for i, line := range strings.Split(string(text), "\n") {
				s.place = path + ":" + strconv.Itoa(i+1)
				command, _, _ := strings.Cut(line, "#")
				s.run(command)
			}
		})
	}
}

type script struct {
	*testing.T
	table *tabletest.Table
	place string
	// stalling are away, but their heartbeats arrive.
	stalling engine.SeatSet
}

func (s *script) run(line string) {
	head, facts, _ := strings.Cut(line, ":")
	words := strings.Fields(head)
	if len(words) == 0 {
		return
	}
	switch args := words[1:]; words[0] {
	case "game":
		s.table = tabletest.New(s.T, args[0], strings.Join(args[1:], " "))
	case "seated":
		s.table = tabletest.Unready(s.T, args[0], strings.Join(args[1:], " "))
	case "away":
		s.table.Away, s.stalling = s.seats(args...), 0
	case "stalling":
		s.table.Away, s.stalling = s.table.Away|s.seats(args...), s.seats(args...)
	case "carry":
		for _, to := range args[1:] {
			s.table.Carry(s.seat(args[0]), s.seat(to))
		}
	case "exchange":
		s.table.Exchange()
	case "wait":
		s.wait(s.span(args[0]))
	case "pass":
		s.table.Pass(s.span(args[0]))
	case "lock":
		s.table.Lock(s.seat(args[0]), args[1])
	case "play":
		for seat, move := range args {
			if move != "-" {
				s.table.Lock(engine.Seat(seat), move)
			}
		}
		s.table.Exchange()
	case "forge":
		s.forge(args)
	case "restart":
		s.restart(s.seat(args[0]))
	case "refused":
		require.Error(s, s.press(args[0], s.seat(args[1])), s.place)
	case "expect":
		s.expect(args, facts)
	default:
		require.NoError(s, s.press(words[0], s.seat(args[0])), s.place)
	}
}

func (s *script) press(button string, seat engine.Seat) error {
	m := s.table.Seats[seat]
	press, known := map[string]func() error{"claim": m.Claim, "resign": m.Resign, "draw": m.OfferDraw}[button]
	require.True(s, known, "%s: unknown command %q", s.place, button)
	err := press()
	s.table.Carry(seat, seat)
	return err
}

func (s *script) wait(span time.Duration) {
	for range span / time.Second {
		s.table.Wait(time.Second)
		for seat := range s.stalling.All() {
			for _, m := range s.table.Seats {
				m.Heard(seat)
			}
		}
	}
}

var (
	forgeries = map[string]wire.Kind{"drop": wire.Drop, "keep": wire.Keep, "resign": wire.Resign, "flag": wire.Flag, "agree": wire.Agree, "commit": wire.Commit}
	grounds   = map[string]record.Ground{"absent": record.NoAction, "late": record.OutOfTime, "no-echo": record.NoEcho, "no-reveal": record.NoReveal}
)

// forge signs what an honest seat would not, and hands it to the seat itself or to those named.
func (s *script) forge(args []string) {
	seat, kind := s.seat(args[0]), forgeries[args[1]]
	own := s.table.Seats[seat].Record
	round, receivers := own.Tip().Round, engine.SeatsOf(seat)
	statement := record.Statement{Seal: wire.Sum("forged seal", []byte(s.place))}
	for _, option := range args[2:] {
		name, value, _ := strings.Cut(option, "=")
		switch name {
		case "round":
			number, err := strconv.Atoi(value)
			require.NoError(s, err, s.place)
			round = wire.Round(number)
		case "to":
			receivers = s.seats(value)
		case "gone":
			statement.Motion.Gone = s.seats(value)
		case "silent":
			statement.Motion.Silent = s.seats(value)
		default:
			statement.Motion.Ground, statement.Motion.Missing = grounds[name], s.seats(value)
		}
	}
	statement.Prev = own.State(round).Prev
	act, err := s.table.Setup.Parse(s.table.Signer(seat).Sign(kind, round, statement.Body(kind, len(s.table.Seats))))
	require.NoError(s, err, s.place)
	for receiver := range receivers.All() {
		if m := s.table.Seats[receiver]; m.Record.Admits(act) {
			m.Receive(act)
		}
	}
}

// restart rebuilds a seat from all that it has learned and done, as if that had been stored in one entry just now.
func (s *script) restart(seat engine.Seat) {
	restarted := match.New(s.table.Setup, seat, s.table.Signer(seat))
	restarted.Restore(s.table.Now, s.table.Seats[seat].Take())
	s.table.Seats[seat] = restarted
}

func (s *script) expect(names []string, facts string) {
	seats := s.table.Setup.All() &^ s.table.Away
	if names[0] != "all" {
		seats = s.seats(names...)
	}
	for seat := range seats.All() {
		known := s.facts(s.table.Seats[seat])
		for fact := range strings.SplitSeq(facts, ",") {
			fact, denied := strings.CutPrefix(strings.TrimSpace(fact), "not ")
			require.Equal(s, !denied, slices.Contains(known, fact), "%s: %q, but %s has: %s", s.place, fact, s.names(engine.SeatsOf(seat)), strings.Join(known, ", "))
		}
	}
}

func (s *script) facts(m *match.Match) []string {
	tip, outcome := m.Record.Tip(), m.Record.Game().Outcome()
	facts := []string{fmt.Sprint("round ", tip.Round), "live " + s.names(tip.Live), m.Record.Standing().String()}
	switch {
	case outcome.Draw():
		facts = append(facts, "draw by "+string(outcome.Reason))
	case outcome.Over():
		facts = append(facts, s.names(outcome.Winners)+" wins by "+string(outcome.Reason))
	case m.Record.Finished():
		facts = append(facts, "nobody wins")
	}
	for round := range tip.Round + 1 {
		if m.Record.Find(m.Seat, round, wire.Reveal) != nil {
			facts = append(facts, fmt.Sprint("has revealed in round ", round))
		}
	}
	if tip.Holds(m.Seat) {
		facts = append(facts, "waits for a vote")
	}
	if countdown := m.Countdown(); countdown.Seats != 0 && !countdown.Pending && countdown.At <= s.table.Now {
		facts = append(facts, "may claim", "may claim against "+s.names(countdown.Seats))
	}
	if clock := m.Clock(m.Seat); clock.Running {
		facts = append(facts, "has "+(clock.Left-s.table.Now.Sub(clock.From)).String())
	}
	return facts
}

func (s *script) span(text string) time.Duration {
	span, err := time.ParseDuration(text)
	require.NoError(s, err, s.place)
	return span
}

func (s *script) seat(name string) engine.Seat {
	for seat := range s.table.Setup.All().All() {
		if s.table.Setup.Terms.Variant.SeatName(seat) == name {
			return seat
		}
	}
	require.FailNow(s, "unknown seat", "%s: %q", s.place, name)
	return 0
}

func (s *script) seats(names ...string) (seats engine.SeatSet) {
	for name := range strings.FieldsFuncSeq(strings.Join(names, ","), func(char rune) bool { return char == ',' }) {
		if name != "nobody" {
			seats = seats.With(s.seat(name))
		}
	}
	return seats
}

func (s *script) names(seats engine.SeatSet) string {
	var names []string
	for seat := range seats.All() {
		names = append(names, s.table.Setup.Terms.Variant.SeatName(seat))
	}
	return strings.Join(names, " ")
}
