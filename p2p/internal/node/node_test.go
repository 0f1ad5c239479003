package node

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/tabletest"
	"sealedmove/p2p/internal/wire"
)

// facing returns seat 0 of a started game of two, and the other seat's signer.
func facing(t testing.TB, scheme wire.Scheme) (*Node, wire.Signer) {
	setup := tabletest.Setup(t, "sync", "none")
	first := journal.Entry{Identity: &journal.Identity{Seed: tabletest.Seed(0)}, Seating: &journal.Seating{Setup: setup.Encoded}}
	n, err := Open(scheme, []journal.Entry{first}, 0, true)
	require.NoError(t, err)
	other := scheme.Signer(tabletest.Seed(1), setup.ID, 1)
	n.Receive(Mailbox, []wire.Message{other.Sign(wire.Ready, 0, setup.ID[:])})
	n.Flush()
	require.True(t, n.Record.Started())
	return n, other
}

// credulous keeps real keys, signs nothing, and counts its checks.
func credulous(checks *int, accepts *bool) wire.Scheme {
	return wire.Scheme{
		Key: func(seed wire.Hash) (wire.PublicKey, func([]byte) wire.Signature) {
			public, _ := wire.Ed25519().Key(seed)
			return public, func([]byte) wire.Signature { return wire.Signature{} }
		},
		Verify: func(wire.PublicKey, []byte, wire.Signature) bool {
			*checks++
			return *accepts
		},
	}
}

func TestAFloodOfSignedMessagesIsKeptWithinBounds(t *testing.T) {
	n, other := facing(t, credulous(new(0), new(true)))
	wave := 0
	flood := func() (kept int) {
		for range 40 {
			wave++
			n.Advance(match.Instant(time.Duration(wave) * time.Minute))
			var messages []wire.Message
			for round := range wire.Round(100) {
				s := record.Statement{Prev: wire.Sum("flood", []byte(strconv.Itoa(wave))), Motion: record.Motion{Ground: record.NoAction, Missing: engine.SeatsOf(0)}}
				for kind := wire.Commit; kind <= wire.Result; kind++ {
					messages = append(messages, other.Sign(kind, round+1, s.Body(kind, 2)))
				}
				messages = append(messages, other.Sign(wire.Chat, wire.Round(len(n.Chat()))+round+1, []byte("spam")))
			}
			n.Receive(1, messages)
			if entry := n.Flush().Entry; entry != nil {
				kept += len(entry.Messages)
			}
		}
		return kept
	}
	assert.Less(t, flood(), 1500, "of 44,000 messages")
	assert.Len(t, n.Chat(), maxLines)
	assert.Zero(t, flood(), "once the limits are reached, nothing more is kept")
}

func TestForgeriesCostABoundedNumberOfChecksAndBlockNoOtherRoute(t *testing.T) {
	checks, accepts := 0, true
	n, other := facing(t, credulous(&checks, &accepts))
	line := []wire.Message{other.Sign(wire.Chat, 1, []byte("hello"))}
	checks, accepts = 0, false
	for range 10 * checkBurst {
		n.Receive(1, line)
	}
	assert.Equal(t, checkBurst, checks)
	assert.Empty(t, n.Chat())
	assert.Empty(t, n.Record.Proofs(), "a bad signature proves nothing")

	accepts = true
	n.Receive(Mailbox, line)
	assert.Equal(t, []Line{{1, "hello"}}, n.Chat())
}

func TestChatHasLimitsOfRateAndLength(t *testing.T) {
	n, other := facing(t, wire.Ed25519())
	for range chatBurst {
		require.NoError(t, n.Say("hi"))
	}
	assert.ErrorContains(t, n.Say("hi"), "too many")
	n.Advance(match.Instant(chatEvery))
	assert.ErrorContains(t, n.Say(" \n"), "empty")
	require.NoError(t, n.Say("hi"))

	for _, text := range []string{"two\nlines", string(make([]byte, MaxChat+1)), ""} {
		n.Receive(Mailbox, []wire.Message{other.Sign(wire.Chat, 1, []byte(text))})
	}
	assert.Len(t, n.Chat(), chatBurst+1)
}

// FuzzReceive lets the other seat sign anything at all.
func FuzzReceive(f *testing.F) {
	seed, other := facing(f, credulous(new(0), new(true)))
	seed.Signal(0, Signal{SDP: "v=0"})
	plain := wire.Writer(nil).U16(wire.Version)
	for _, m := range append(seed.fresh, seed.signBeat(), other.Sign(wire.Chat, 1, []byte("hi")), other.Sign(wire.Resign, 1, seed.Record.Setup.ID[:])) {
		m.Seat = 1
		plain = m.Append(plain)
	}
	f.Add([]byte(plain))
	f.Fuzz(func(t *testing.T, plain []byte) {
		messages, _ := wire.ParseFrame(plain)
		n, _ := facing(t, credulous(new(0), new(true)))
		for _, m := range messages {
			if m.Seat != n.Seat {
				n.Receive(Mailbox, []wire.Message{m})
				assert.LessOrEqual(t, len(n.Flush().Post), maxRepair+maxListed)
			}
		}
		for _, proof := range n.Record.Proofs() {
			assert.NotEqual(t, n.Seat, proof.Seat)
		}
	})
}
