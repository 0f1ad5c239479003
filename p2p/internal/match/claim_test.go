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

// grace is that of a game with no clock.
const grace = 2 * time.Minute

func claim(t *testing.T, table *tabletest.Table, seat engine.Seat) {
	t.Helper()
	require.NoError(t, table.Seats[seat].Claim())
	table.Carry(seat, seat)
}

func TestASeatThatVanishesLosesAfterTheGrace(t *testing.T) {
	table := tabletest.New(t, "sync", "none")
	table.Away = engine.SeatsOf(black)
	table.Wait(grace / 4)
	assert.Zero(t, table.Seats[white].Countdown(), "a missed heartbeat shows no countdown")
	table.Wait(grace*3/4 - time.Second)
	assert.Equal(t, match.Countdown{Seats: engine.SeatsOf(black), Reason: engine.Abandonment, At: match.Instant(grace)}, table.Seats[white].Countdown())
	require.Error(t, table.Seats[white].Claim())
	table.Wait(time.Second)
	claim(t, table, white)
	table.RequireEnd(record.Claimed, engine.Abandonment, white)

	table.Away = 0
	table.Wait(time.Second)
	table.RequireEnd(record.Claimed, engine.Abandonment, white)
}

func TestASeatThatIsThereMayThinkForAsLongAsItsClockAllows(t *testing.T) {
	table := tabletest.New(t, "sync", "none")
	table.Play("e2e4", "")
	table.Wait(3 * grace)
	assert.Zero(t, table.Seats[white].Countdown())
}

func TestAWithheldRevealLosesThoughHeartbeatsGoOn(t *testing.T) {
	table := tabletest.New(t, "sync", "none")
	table.Lock(black, "e7e5")
	table.Carry(black, white)
	table.Away = engine.SeatsOf(black)
	table.Play("e2e4", "")
	for range grace / time.Second {
		require.Error(t, table.Seats[white].Claim())
		table.Wait(time.Second)
		table.Seats[white].Heard(black)
	}
	claim(t, table, white)
	table.RequireEnd(record.Claimed, engine.Abandonment, white)
}

func TestGraceRestartsAfterTheClaimersOwnSleepOrOutage(t *testing.T) {
	table := tabletest.New(t, "sync", "none")
	table.Away = table.Setup.All()
	table.Pass(2 * grace)
	table.Away = engine.SeatsOf(black)
	table.Wait(grace - time.Second)
	require.Error(t, table.Seats[white].Claim())
	table.Seats[white].Outage()
	table.Wait(grace - time.Second)
	require.Error(t, table.Seats[white].Claim())
	table.Wait(time.Second)
	require.NoError(t, table.Seats[white].Claim())
}

func TestAClaimWaitsForTheMailboxAndYieldsToWhatIsInIt(t *testing.T) {
	table := tabletest.New(t, "sync", "none")
	table.Lock(black, "e7e5")
	table.Pass(grace)
	m := table.Seats[white]
	require.NoError(t, m.Claim())
	m.React()
	require.True(t, m.WantsDrain())
	assert.False(t, hasSigned(table, white, wire.Drop))
	table.Carry(black, white)
	assert.False(t, hasSigned(table, white, wire.Drop))
	assert.False(t, m.WantsDrain())
}

func TestAFalseClaimIsShownAsDisputed(t *testing.T) {
	table := tabletest.New(t, "sync", "none")
	table.Wait(time.Minute)
	motion := record.Motion{Ground: record.NoAction, Missing: engine.SeatsOf(white)}
	table.Seats[black].Receive(table.Forge(black, wire.Drop, record.Statement{Motion: motion}))
	table.Exchange()
	table.RequireEnd(record.Disputed, "")
}

func TestClaimsAgainstEachOtherGiveNoResult(t *testing.T) {
	table := tabletest.New(t, "sync", "none")
	table.Pass(grace)
	claim(t, table, white)
	claim(t, table, black)
	table.Exchange()
	table.RequireEnd(record.Disputed, "")
	assert.True(t, table.Seats[white].Record.Finished())
}

func TestThreeOfFourDropASeatAndPlayTheirSealedMoves(t *testing.T) {
	table := tabletest.New(t, "guess4", "none")
	table.Away = engine.SeatsOf(red)
	table.Play("", "b7c7", "g13g12", "m8l8")
	table.Wait(grace)
	claim(t, table, blue)
	table.Exchange()
	table.Away = 0
	table.Wait(time.Second)
	for _, m := range table.Seats {
		require.Len(t, m.Record.Game().Steps(), 1)
		step := m.Record.Game().Steps()[0]
		assert.Equal(t, []engine.Exit{{Seat: red, Reason: engine.Abandonment}}, step.Exits)
		assert.Equal(t, table.Move("m8l8"), step.Moves[green])
		assert.Equal(t, record.Proved, m.Record.Standing())
	}
}

func TestAnyKeepDefeatsADropAndReleasesItsVoters(t *testing.T) {
	table := tabletest.New(t, "guess4", "none")
	table.Lock(red, "h2h3")
	table.Away = engine.SeatsOf(red)
	table.Play("", "b7c7", "g13g12", "m8l8")
	table.Wait(grace)
	claim(t, table, blue)
	table.Carry(red, blue)
	assert.False(t, hasSigned(table, blue, wire.Echo), "a seat that voted to drop does not use the late commit")
	table.Away = 0
	table.Carry(blue, green)
	assert.True(t, hasSigned(table, green, wire.Keep))
	table.Exchange()
	assert.Equal(t, table.Setup.All(), table.Seats[blue].Record.Tip().Live)
	assert.EqualValues(t, 2, table.Seats[blue].Record.Tip().Round)
}

func TestWithoutAMajorityADropIsOnlyAClaim(t *testing.T) {
	table := tabletest.New(t, "guess4", "none")
	table.Away = engine.SeatsOf(red, blue)
	table.Play("", "", "g13g12", "m8l8")
	table.Wait(grace)
	claim(t, table, green)
	table.Exchange()
	r := table.Seats[yellow].Record
	assert.Equal(t, engine.SeatsOf(yellow, green), r.Tip().Live)
	assert.Equal(t, record.Claimed, r.Standing())
}

func TestOneSeatsWordDoesNotOutweighThree(t *testing.T) {
	table := tabletest.New(t, "guess4", "none")
	table.Wait(time.Minute)
	motion := record.Motion{Ground: record.NoAction, Missing: engine.SeatsOf(red, blue, yellow)}
	table.Seats[green].Receive(table.Forge(green, wire.Drop, record.Statement{Motion: motion}))
	table.Exchange()
	table.Play(fourOpening...)
	assert.Equal(t, table.Setup.All(), table.Seats[red].Record.Tip().Live)
	assert.EqualValues(t, 2, table.Seats[red].Record.Tip().Round)
}
