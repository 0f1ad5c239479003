package record_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/tabletest"
	"sealedmove/p2p/internal/wire"
)

// opened returns a table after four rounds.
func opened(t testing.TB) *tabletest.Table {
	table := tabletest.New(t, "sync", "standard:60")
	for _, file := range []string{"a", "b", "c", "h"} {
		table.Wait(time.Second)
		table.Play(file+"2"+file+"3", file+"7"+file+"6")
	}
	return table
}

func abridged(t *testing.T, r *record.Record) *record.Abridged {
	t.Helper()
	a, err := record.ReadAbridged(r.Setup, wire.Ed25519(), r.Abridge())
	require.NoError(t, err)
	return a
}

func claimAgainst(t *testing.T, table *tabletest.Table, absent engine.Seat) {
	table.Away = engine.SeatsOf(absent)
	table.Wait(25 * time.Second)
	require.NoError(t, table.Seats[1-absent].Claim())
	table.Exchange()
}

func TestAnAbridgedRecordGivesTheSameEnd(t *testing.T) {
	ends := map[string]func(*tabletest.Table){
		"resignation": func(table *tabletest.Table) { require.NoError(t, table.Seats[0].Resign()) },
		"concession": func(table *tabletest.Table) {
			table.Lock(1, "e7e5")
			require.NoError(t, table.Seats[1].Resign())
			table.Wait(4 * time.Second)
		},
		"draw": func(table *tabletest.Table) {
			require.NoError(t, table.Seats[0].OfferDraw())
			require.NoError(t, table.Seats[1].OfferDraw())
		},
		"flag": func(table *tabletest.Table) {
			table.Lock(0, "e2e4")
			table.Wait(time.Minute)
		},
		"claim": func(table *tabletest.Table) { claimAgainst(t, table, 1) },
	}
	for name, end := range ends {
		table := opened(t)
		end(table)
		table.Exchange()
		whole := table.Seats[0].Record
		require.True(t, whole.Finished(), name)
		short := abridged(t, whole).Record(table.Setup)
		assert.True(t, short.SameEnd(whole), name)
		assert.Equal(t, whole.Game().Steps(), short.Game().Steps(), name)
		assert.Less(t, len(whole.Abridge()), 1200, name)
	}
}

func TestATurnBasedMateIsAbridgedBeforeAndAfterItIsCountersigned(t *testing.T) {
	table := tabletest.New(t, "chess", "none")
	table.Play("f2f3")
	table.Play("", "e7e5")
	table.Play("g2g4")
	table.Lock(1, "d8h4")
	for range 2 {
		table.Seats[1].React()
		outcome := abridged(t, table.Seats[1].Record).Record(table.Setup).Game().Outcome()
		assert.Equal(t, engine.Outcome{Winners: engine.SeatsOf(1), Reason: engine.Checkmate}, outcome)
		table.Exchange()
	}
}

func TestAnAbridgedRecordHoldsNoMoveOfAnOpenRound(t *testing.T) {
	table := opened(t)
	table.Lock(0, "e2e4")
	table.Lock(1, "d7d5")
	table.Carry(1, 0)
	require.NotNil(t, table.Seats[0].Record.Find(0, 5, wire.Reveal))
	assert.NotContains(t, string(table.Seats[0].Record.Abridge()), "e2e4")
}

func TestNoByteOfAnAbridgedRecordCanBeChanged(t *testing.T) {
	table := opened(t)
	require.NoError(t, table.Seats[0].Resign())
	table.Exchange()
	data := table.Seats[1].Record.Abridge()
	for i := range data {
		data[i] ^= 1
		_, err := record.ReadAbridged(table.Setup, wire.Ed25519(), data)
		require.Error(t, err, "byte %d", i)
		data[i] ^= 1
	}
}

func TestTwoClaimsCombineToADispute(t *testing.T) {
	table := opened(t)
	claimAgainst(t, table, 1)
	claimAgainst(t, table, 0)
	first, second := abridged(t, table.Seats[0].Record), abridged(t, table.Seats[1].Record)
	assert.Equal(t, record.Claimed, record.Combine(table.Setup, first, &record.Abridged{}).Standing())
	assert.Equal(t, record.Disputed, record.Combine(table.Setup, first, second).Standing())
}

func TestALoserCannotAcceptAnOldOfferOfADraw(t *testing.T) {
	table, copied := opened(t), opened(t)
	require.NoError(t, table.Seats[0].OfferDraw())
	table.Play("d2d3", "d7d6")
	table.Play("e2e3", "e7e6")
	require.NoError(t, table.Seats[1].Resign())
	table.Exchange()

	copied.Away = engine.SeatsOf(0)
	require.NoError(t, copied.Seats[0].OfferDraw())
	copied.Carry(0, 1)
	require.NoError(t, copied.Seats[1].OfferDraw())
	copied.Exchange()
	forged, honest := abridged(t, copied.Seats[1].Record), abridged(t, table.Seats[0].Record)
	require.True(t, forged.Record(table.Setup).Game().Outcome().Draw())

	won := engine.Outcome{Winners: engine.SeatsOf(0), Reason: engine.Resignation}
	assert.Equal(t, won, record.Combine(table.Setup, honest, forged).Game().Outcome())
	assert.Equal(t, won, record.Combine(table.Setup, forged, honest).Game().Outcome())
}

func FuzzReadAbridged(f *testing.F) {
	table := opened(f)
	f.Add(table.Seats[0].Record.Abridge())
	require.NoError(f, table.Seats[0].Resign())
	table.Exchange()
	seed := table.Seats[0].Record.Abridge()
	f.Add(seed)
	honest, err := record.ReadAbridged(table.Setup, wire.Ed25519(), seed)
	require.NoError(f, err)
	anySignature := wire.Scheme{Verify: func(wire.PublicKey, []byte, wire.Signature) bool { return true }}
	f.Fuzz(func(t *testing.T, data []byte) {
		if a, err := record.ReadAbridged(table.Setup, anySignature, data); err == nil {
			assert.NotNil(t, record.Combine(table.Setup, honest, a).Game())
		}
	})
}
