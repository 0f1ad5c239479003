package match_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/tabletest"
	"sealedmove/p2p/internal/wire"
)

func requireLeft(t *testing.T, table *tabletest.Table, seconds ...int) {
	t.Helper()
	for _, m := range table.Seats {
		for seat, want := range seconds {
			require.Equal(t, time.Duration(want)*time.Second, m.Clock(engine.Seat(seat)).Left, "seat %d as seat %d sees it", seat, m.Seat)
		}
	}
}

func TestEachClockChargesARound(t *testing.T) {
	for clock, left := range map[string][]int{
		"standard 60": {57, 50}, "regular 60": {60, 53}, "delay 60+5": {60, 55}, "increment 60+2": {59, 52},
	} {
		t.Run(clock, func(t *testing.T) {
			table := tabletest.New(t, "sync", clock)
			table.Wait(3 * time.Second)
			table.Play("e2e4", "")
			table.Wait(7 * time.Second)
			table.Play("", "e7e5")
			requireLeft(t, table, left...)
		})
	}
}

func TestOnlyTheMoversClockRunsInATurnBasedGame(t *testing.T) {
	table := tabletest.New(t, "synochess", "regular 60")
	table.Wait(4 * time.Second)
	assert.False(t, table.Seats[white].Clock(black).Running)
	table.Play("e2e4", "")
	requireLeft(t, table, 56, 60)
}

func TestLagIsNotCharged(t *testing.T) {
	table := tabletest.New(t, "sync", "standard 60")
	table.Wait(time.Second)
	table.Lock(white, "e2e4")
	table.Lock(black, "e7e5")
	table.Pass(9 * time.Second)
	table.Exchange()
	requireLeft(t, table, 59, 59)
}

func TestTheRegularClockStartsByItselfAfterTheIdleLimit(t *testing.T) {
	table := tabletest.New(t, "sync", "regular 60")
	table.Wait(record.IdleLimit + 10*time.Second)
	table.Play("e2e4", "e7e5")
	requireLeft(t, table, 50, 50)
}

func TestFlagsRankByExpiryNotByArrival(t *testing.T) {
	table := tabletest.New(t, "sync", "standard 60")
	table.Play("", "e7e5")
	table.Wait(time.Second)
	table.Play("e2e4", "")
	table.Pass(time.Minute)
	table.Carry(black, white)
	table.Exchange()
	table.RequireEnd(record.Agreed, engine.Timeout, black)
}

func TestFlagsThatFallTogetherDraw(t *testing.T) {
	table := tabletest.New(t, "sync", "standard 60")
	table.Wait(time.Minute)
	table.RequireEnd(record.Agreed, engine.Timeout, white, black)
}

func TestUnreportedTimeDrainsTheLagBudgetAndPermitsAClaim(t *testing.T) {
	table := tabletest.New(t, "sync", "standard 30")
	table.Play("e2e4", "")
	table.Pass(25 * time.Second)
	salt := wire.Hash{1}
	commit := table.Forge(black, wire.Commit, record.Statement{Seal: table.Setup.Seal(1, black, table.Setup.ID, "e7e5", salt)})
	table.Seats[black].Restore(table.Now, match.Changes{Acts: []*record.Act{commit}, Sealed: []match.Sealed{{Round: 1, Move: table.Move("e7e5"), Salt: salt}}})
	table.Exchange()
	requireLeft(t, table, 30, 30)

	table.Away = engine.SeatsOf(black)
	table.Play("g1f3", "")
	const allowed = 30 + 20 + 1 - 25 // its clock, the budget and one refill, less what it hid
	for range allowed {
		require.Error(t, table.Seats[white].Claim())
		table.Wait(time.Second)
		table.Seats[white].Heard(black)
	}
	claim(t, table, white)
	table.RequireEnd(record.Claimed, engine.Timeout, white)
}

func TestAClockThatStopsUnsealedStaysWhereItStood(t *testing.T) {
	table := tabletest.New(t, "sync", "standard 116")
	table.Wait(34 * time.Second)
	require.NoError(t, table.Seats[black].Resign())
	table.Exchange()
	table.Wait(time.Minute)
	requireLeft(t, table, 82, 82)

	table = tabletest.New(t, "guess4", "standard 60")
	table.Wait(10 * time.Second)
	require.NoError(t, table.Seats[red].Resign())
	table.Exchange()
	table.Wait(5 * time.Second)
	table.Play("", "b7c7", "g13g12", "m8l8")
	requireLeft(t, table, 50, 45, 45, 45)
}

func TestTheSeatThatIsLastToBeReadyKeepsItsWholeClock(t *testing.T) {
	table := tabletest.Unready(t, "sync", "standard 30")
	table.Away = engine.SeatsOf(black)
	table.Wait(10 * time.Minute)
	table.Away = 0
	table.Seats[black].Advance(table.Now)
	table.Exchange()
	table.Play("e2e4", "")
	table.Wait(29 * time.Second)
	require.Error(t, table.Seats[white].Claim())
	table.Play("", "e7e5")
	requireLeft(t, table, 30, 1)
}
