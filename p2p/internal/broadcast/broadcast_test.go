package broadcast

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/tabletest"
	"sealedmove/p2p/internal/wire"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// shown returns a game after two rounds, and its set-up and messages as a seat would post them.
func shown(t testing.TB) (*tabletest.Table, []wire.Message) {
	table := tabletest.New(t, "sync", "standard:300")
	table.Play("e2e4", "e7e5")
	table.Play("g1f3", "b8c6")
	return table, senderAt(table).Due()
}

func senderAt(table *tabletest.Table) *Sender {
	sender, r := NewSender(table.Setup), table.Seats[0].Record
	for _, a := range r.Sorted(0, r.Last()) {
		sender.Hold(Item{a.Message, Post})
	}
	return sender
}

func receiverAt(table *tabletest.Table) *Receiver {
	return NewReceiver(wire.Ed25519(), Key{Game: TagOf(table.Setup.ID)})
}

func TestWhateverTheBoxHoldsOneRefillGivesAWatcherTheWholeGame(t *testing.T) {
	table, genuine := shown(t)
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		sender, receiver := senderAt(table), receiverAt(table)
		sender.StartOver()
		for range random.IntN(30) {
			var frame []wire.Message
			for range 1 + random.IntN(4) {
				m := genuine[random.IntN(len(genuine))]
				switch random.IntN(8) {
				case 0:
					m.Signature[random.IntN(len(m.Signature))]++
				case 1:
					m.Kind = wire.Kind(random.IntN(int(wire.Terms)))
				}
				frame = append(frame, m)
			}
			sender.Read(frame)
			receiver.Read(frame)
		}
		sender.Settle()
		receiver.Read(sender.Due())
		receiver.Settle(noon)
		require.Equal(t, table.Seats[0].Record.Game().Position(), receiver.Record.Game().Position(), "seed %d", seed)
		require.Empty(t, receiver.Record.Proofs(), "seed %d", seed)
	}
}

func TestAWithheldRevealIsNotPostedEvenToAnEmptyBox(t *testing.T) {
	table, genuine := shown(t)
	sender, reveal := NewSender(table.Setup), genuine[len(genuine)-1]
	sender.Hold(Item{reveal, Withhold})
	sender.StartOver()
	assert.True(t, sender.Settle())
	assert.Equal(t, genuine[:1], sender.Due())
}

func TestAFrameOfForgeriesCostsOneCheck(t *testing.T) {
	table, genuine := shown(t)
	scheme, checks := wire.Ed25519(), 0
	scheme.Verify = func(wire.PublicKey, []byte, wire.Signature) bool { checks++; return false }
	receiver := NewReceiver(scheme, Key{Game: TagOf(table.Setup.ID)})
	receiver.Read(genuine)
	assert.Equal(t, 1, checks)
}

func TestAWatchersClocksAllowForAPlayersWrongWallClock(t *testing.T) {
	for _, wrongBy := range []time.Duration{0, time.Hour, -time.Hour} {
		table, genuine := shown(t)
		receiver, last := receiverAt(table), len(genuine)-1
		receiver.Read(genuine[:last])
		receiver.Settle(noon)
		sent := noon.Add(wrongBy)
		clocks := Clocks{Round: 3, Seats: []Clock{{5 * time.Minute, sent.Add(-10 * time.Second)}, {5 * time.Minute, sent.Add(3 * time.Second)}}}
		receiver.Read([]wire.Message{genuine[last], clocks.Sign(table.Signer(1), sent)})
		receiver.Settle(noon)
		assert.Equal(t, Clock{290 * time.Second, noon}, receiver.Clock(0))
		assert.Equal(t, Clock{5 * time.Minute, noon.Add(3 * time.Second)}, receiver.Clock(1), "a delay")
	}
}

func TestClocksCountOnlyIfASeatSignedThem(t *testing.T) {
	table, genuine := shown(t)
	receiver := receiverAt(table)
	forged := Clocks{Round: 3, Seats: []Clock{{time.Second, noon}, {time.Second, noon}}}.Sign(table.Signer(1).At(0), noon)
	receiver.Read(append(genuine, forged))
	receiver.Settle(noon)
	assert.Equal(t, Clock{Left: 5 * time.Minute}, receiver.Clock(0))
}

func TestASetUpOfAnotherVersionIsNamedUntilTheRightOneComes(t *testing.T) {
	table, genuine := shown(t)
	receiver := receiverAt(table)
	receiver.Read([]wire.Message{{Kind: wire.Setup, Body: slices.Concat([]byte{0xff}, table.Setup.Encoded[1:])}})
	assert.True(t, receiver.OtherRules)
	receiver.Read(genuine)
	assert.False(t, receiver.OtherRules)
}

// FuzzFrame takes every signature as good, so that the bytes reach what lies behind that check.
func FuzzFrame(f *testing.F) {
	table, genuine := shown(f)
	clocks := Clocks{Round: 3, Seats: []Clock{{time.Minute, noon}, {}}}.Sign(table.Signer(0), noon)
	frame := wire.Writer(nil).U16(wire.Version)
	for _, m := range append(genuine, clocks, table.Signer(0).Sign(wire.Sequel, 3, make([]byte, len(GameTag{})))) {
		frame = m.Append(frame)
	}
	f.Add([]byte(frame))
	scheme := wire.Scheme{Verify: func(wire.PublicKey, []byte, wire.Signature) bool { return true }}
	f.Fuzz(func(t *testing.T, data []byte) {
		messages, _ := wire.ParseFrame(data)
		senderAt(table).Read(messages)
		receiver := NewReceiver(scheme, Key{Game: TagOf(table.Setup.ID)})
		receiver.Read(messages)
		if receiver.Settle(noon); receiver.Record == nil {
			return
		}
		require.Equal(t, table.Setup.ID, receiver.Record.Setup.ID)
		for seat := range engine.Seat(2) {
			require.LessOrEqual(t, receiver.Clock(seat).Left, table.Setup.Terms.Clock.Base)
		}
	})
}
