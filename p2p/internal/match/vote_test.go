package match_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/tabletest"
)

// deniedClaim plays a round in which Green moves to drop Red and Blue, who have not revealed. Yellow agrees,
// but vanishes before its vote is out. Red and Blue come back, and deny Green's claim against all three.
func deniedClaim(t *testing.T) *tabletest.Table {
	t.Helper()
	table := tabletest.New(t, "guess4", "none")
	for seat, move := range fourOpening {
		table.Lock(engine.Seat(seat), move)
		table.Carry(engine.Seat(seat), green)
	}
	for _, seat := range []engine.Seat{red, blue} {
		table.Carry(green, seat)
		table.Carry(seat, yellow)
	}
	table.Away = engine.SeatsOf(red, blue)
	table.Wait(grace + time.Second)
	claim(t, table, green)
	table.Carry(green, yellow)
	require.Equal(t, engine.SeatsOf(yellow, green), table.Seats[yellow].Record.Tip().Live)

	table.Away = engine.SeatsOf(yellow)
	table.Wait(grace)
	require.EqualValues(t, 1, table.Seats[green].Record.Tip().Round, "Yellow's vote may be on its way")
	claim(t, table, green)
	table.Exchange()
	return table
}

func requireLive(t *testing.T, table *tabletest.Table, standing record.Standing, live ...engine.Seat) {
	t.Helper()
	for seat := range (table.Setup.All() &^ table.Away).All() {
		r := table.Seats[seat].Record
		require.Equal(t, engine.SeatsOf(live...), r.Tip().Live, "seat %d", seat)
		require.Equal(t, standing.String(), r.Standing().String(), "seat %d", seat)
	}
}

func TestADeniedClaimReleasesItsMoverFromAVoteThatNeverEnds(t *testing.T) {
	table := deniedClaim(t)
	table.Play("g2g3", "b8c8", "", "m7l7")
	table.Wait(grace)
	claim(t, table, green)
	table.Exchange()
	requireLive(t, table, record.Proved, red, blue, green)

	// Yellow had built on its own resolution, and brings that back too late to undo anything.
	table.Lock(yellow, "h13h12")
	table.Away = 0
	table.Wait(time.Second)
	requireLive(t, table, record.Proved, red, blue, green)
	assert.False(t, table.Seats[red].Record.Finished())
}

func TestALateVoteCountsUntilItsMoverHasPlayedOn(t *testing.T) {
	table := deniedClaim(t)
	table.Away = 0
	table.Wait(time.Second)
	requireLive(t, table, record.Disputed, yellow, green)

	table = deniedClaim(t)
	table.Play("", "", "", "m7l7")
	table.Away = 0
	table.Wait(time.Second)
	requireLive(t, table, record.Proved, red, blue, yellow, green)
}

func TestVotersThatPlayedOnApartGetNoResult(t *testing.T) {
	table := deniedClaim(t)
	table.Play("", "", "", "m7l7")
	table.Lock(yellow, "h13h12")
	table.Away = 0
	table.Wait(time.Second)
	table.RequireEnd(record.Disputed, "")
	assert.True(t, table.Seats[green].Record.Finished())
}

func TestTheLastVoterLeftInTheGameWaitsForNobody(t *testing.T) {
	table := tabletest.New(t, "guess4", "none")
	table.Away = engine.SeatsOf(blue)
	require.NoError(t, table.Seats[green].Resign())
	table.Play("h2h3", "", "g13g12")
	table.Away = engine.SeatsOf(red, blue)
	table.Wait(grace)
	claim(t, table, green)
	table.Exchange()
	require.True(t, table.Seats[yellow].Record.Tip().Holds(yellow))

	table.Away = engine.SeatsOf(red)
	table.Wait(time.Second)
	table.Play("", "b7c7")
	table.Wait(grace)
	claim(t, table, blue)
	table.Exchange()
	requireLive(t, table, record.Proved, blue, yellow)
}

func TestVotersGetTheGraceAgainWhenTheirVoteFails(t *testing.T) {
	table := tabletest.New(t, "guess4", "none")
	table.Away = engine.SeatsOf(red)
	table.Play("", "b7c7", "g13g12", "m8l8")
	table.Away = engine.SeatsOf(red, green)
	table.Wait(grace)
	claim(t, table, blue)
	table.Exchange()
	table.Away = engine.SeatsOf(green)
	table.Wait(time.Second)
	table.Play("h2h3")
	table.Wait(2 * grace)

	table.Carry(red, green)
	table.Carry(green, red)
	require.False(t, table.Seats[red].Record.Tip().Holds(blue))
	assert.Error(t, table.Seats[red].Claim(), "Blue and Yellow have had no time to echo")
	table.Pass(grace)
	assert.NoError(t, table.Seats[red].Claim())
}
