package event

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// hall is an event whose members share one copy of it. The first organises.
type hall struct {
	t       testing.TB
	members []*Member
	posted  []wire.Message
}

func newHall(t testing.TB, players int) *hall {
	seed := func(i int) wire.Hash { return wire.Sum("test", []byte{byte(i)}) }
	secret, charter, err := Found(wire.Ed25519(), seed(0), Charter{Name: "Test", Rounds: 6, Terms: record.Terms{Variant: engine.Variants()[0]}})
	h, e := &hall{t: t}, New(secret)
	for i := range players {
		h.members = append(h.members, NewMember(e, wire.Ed25519(), seed(i)))
	}
	h.post([]wire.Message{charter}, err)
	for i, m := range h.members {
		h.post(m.Ask(In, strconv.Itoa(i)))
		h.post(h.members[0].Answer())
	}
	return h
}

func (h *hall) post(messages []wire.Message, err error) {
	h.t.Helper()
	require.NoError(h.t, err)
	require.Equal(h.t, messages, h.members[0].Receive(wire.Ed25519(), messages))
	h.posted = append(h.posted, messages...)
}

// resigned returns the record of a board at which one seat resigns after that many rounds of moves by lot, unless the game ends sooner.
func (h *hall) resigned(b *Board, loser engine.Seat, rounds int) *record.Record {
	setup := h.members[0].Setup(b)
	var seats [2]*match.Match
	for seat := range engine.Seat(2) {
		seats[seat] = match.New(setup, seat, wire.Ed25519().Signer(h.members[b.Players[seat]].seed, setup.ID, seat))
		seats[seat].React()
	}
	exchange := func() {
		for turn := range 6 {
			for _, act := range seats[turn%2].Take().Acts {
				seats[1-turn%2].Receive(act)
			}
			seats[1-turn%2].React()
		}
	}
	random, own := rand.New(rand.NewPCG(uint64(b.Round), uint64(b.Board))), seats[loser].Record
	for exchange(); int(own.Tip().Round) <= rounds && !own.Finished(); exchange() {
		tip := own.Tip()
		for seat := range tip.Movers.All() {
			moves := tip.Position.Legal(seat)
			require.NoError(h.t, seats[seat].Lock(tip.Round, moves[random.IntN(len(moves))], wire.Hash{}))
		}
	}
	if !own.Finished() {
		require.NoError(h.t, seats[loser].Resign())
		exchange()
	}
	return seats[loser].Record
}

func playedHall(t testing.TB) *hall {
	h := newHall(t, 7)
	organiser := h.members[0]
	for round := 1; round <= 3; round++ {
		h.post(organiser.StartRound(round))
		for i, b := range organiser.Rounds[round-1].Boards {
			winner := engine.Seat((round + i) % 2)
			h.post(h.members[b.Players[winner]].Arrive(b, winner), nil)
			if h.post(organiser.Rule(b.Place, Ruling{Score: Drawn})); i > 0 {
				h.post(h.members[b.Players[winner]].Report(b, winner, h.resigned(b, 1-winner, i-1)))
				require.Equal(t, 2, b.Result().Score.Halves(winner), "a proved end outranks a ruling")
			}
		}
	}
	h.post(organiser.Close())
	return h
}

func TestEveryOrderOfMessagesGivesTheSameEvent(t *testing.T) {
	h := playedHall(t)
	want := h.members[0].Event
	for seed := range uint64(20) {
		e, messages := New(want.Secret), slices.Repeat(h.posted, 2)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
		for batch := range slices.Chunk(messages, 1+int(seed)) {
			e.Receive(wire.Ed25519(), batch)
		}
		require.Equal(t, want.Standings(), e.Standings())
		require.Equal(t, want.Messages(), e.Messages())
		require.False(t, e.Forked)
	}
}

func TestNobodySpeaksForAnother(t *testing.T) {
	h := newHall(t, 4)
	organiser, ben := h.members[0], h.members[1]
	h.post(organiser.StartRound(1))
	first, second := organiser.Board(Place{1, 1}), organiser.Board(Place{1, 2})
	ruling, err := organiser.Rule(first.Place, Ruling{Score: FirstWins})
	require.NoError(t, err)
	othersGame := second.append(nil).Fixed(h.resigned(first, 0, 1).Abridge())
	for what, m := range map[string]wire.Message{
		"a ruling":                ben.signer.Sign(wire.EventDecree, ruling[0].Round, ruling[0].Body),
		"a withdrawal":            ben.signer.Sign(wire.EventWish, 2, organiser.Entrants[2].append(nil).U8(uint8(Out))),
		"a seat at another board": ben.Arrive(first, 0)[0],
		"another game's record":   ben.signer.At(1).Sign(wire.EventReport, 1, othersGame),
	} {
		assert.Empty(t, organiser.Receive(wire.Ed25519(), []wire.Message{m}), what)
	}
}

func TestAForgeryThatCameEarlyIsCheckedWhoeverLengthensTheLog(t *testing.T) {
	h := newHall(t, 4)
	organiser, ben := h.members[0], h.members[1]
	forged := ben.Arrive(&Board{Place: Place{1, 1}}, 0)
	assert.Empty(t, organiser.Receive(wire.Ed25519(), forged))
	round, err := organiser.StartRound(1)
	require.NoError(t, err)
	assert.Equal(t, round, organiser.Restore(round))
	assert.Empty(t, organiser.Receive(wire.Ed25519(), nil))
	assert.False(t, organiser.Board(Place{1, 1}).Came(0))
}

func TestALogThatBreaksTheRulesOrForksIsNotFollowed(t *testing.T) {
	h := newHall(t, 2)
	organiser := h.members[0]
	rival, err := organiser.Remove(1)
	require.NoError(t, err)
	h.post(organiser.StartRound(1))
	for _, pair := range [][2]uint8{{1, 0}, {0, 0}, {0, 9}} {
		again, err := organiser.decree(roundDecree.begin().U8(1).U8(pair[0]).U8(pair[1]))
		require.NoError(t, err)
		assert.Empty(t, organiser.Receive(wire.Ed25519(), again), pair)
	}
	assert.False(t, organiser.Forked)
	h.post(rival, nil)
	assert.True(t, organiser.Forked)
	assert.Equal(t, In, organiser.Entrants[1].Presence)
}

func FuzzReceive(f *testing.F) {
	h := playedHall(f)
	for i, m := range h.posted {
		f.Add(uint8(i), []byte(m.Append(nil)))
	}
	f.Fuzz(func(t *testing.T, known uint8, data []byte) {
		e := New(h.members[0].Secret)
		e.Restore(h.posted[:min(1+int(known), len(h.posted))])
		if r := wire.NewReader(data); len(data) > 0 {
			if m := r.Message(); r.Close() == nil {
				e.Restore([]wire.Message{m}) // With any signature, as the organiser or a player could sign it.
			}
		}
		e.Review()
		assert.LessOrEqual(t, len(e.Standings()), MaxEntrants)
		_, _ = readCharter(data)
	})
}

func FuzzReadPage(f *testing.F) {
	f.Add(Page{Cursor: "1-2", Messages: newHall(f, 2).posted}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if page, err := ReadPage(data); err == nil {
			assert.Equal(t, data[1:], page.Encode()[1:])
		}
	})
}

// BenchmarkOpenASwissOf64 derives six rounds, as a newcomer who checks every message and as a device that has stored them.
func BenchmarkOpenASwissOf64(b *testing.B) {
	h := newHall(b, MaxEntrants)
	organiser, rounds := h.members[0], 0
	for round := 1; round <= 6; round++ {
		h.post(organiser.StartRound(round))
		for i, board := range organiser.Rounds[round-1].Boards {
			played := h.resigned(board, engine.Seat(i%2), 60)
			rounds += len(played.Game().Steps())
			for _, seat := range []engine.Seat{engine.Seat(1 - i%2), engine.Seat(i % 2)} {
				player := h.members[board.Players[seat]]
				h.post(player.Arrive(board, seat), nil)
				h.post(player.Report(board, seat, played))
			}
		}
	}
	for name, c := range map[string]checker{"new": {new(wire.Ed25519())}, "stored": {}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				e := New(organiser.Secret)
				e.takeAll(c, h.posted)
				e.Review()
				require.Equal(b, organiser.Standings(), e.Standings())
			}
			b.ReportMetric(float64(len(Page{Messages: h.posted}.Encode()))/1000, "kB")
			b.ReportMetric(float64(rounds)/(6*32), "rounds/game")
		})
	}
}
