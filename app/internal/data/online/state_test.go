//go:build !js

package online

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// playing is the first seat's view of a game's first round, with every link direct.
func playing(t *testing.T, id string) p2p.View {
	t.Helper()
	variant, err := engine.VariantByID(id)
	require.NoError(t, err)
	view := p2p.View{Phase: p2p.Playing, Terms: p2p.Terms{Variant: variant}, Game: engine.NewGame(variant.Start())}
	for range variant.Seats() {
		view.Seats = append(view.Seats, p2p.SeatView{Link: p2p.Direct, RTT: 24 * time.Millisecond})
	}
	return view
}

func TestEachSeatHasItsLinkAndItsSeal(t *testing.T) {
	view := playing(t, "guess4")
	view.Seats[2].Link, view.Seats[2].Sealed = p2p.Relayed, true
	view.Seats[3].Link = p2p.Reconnecting
	const rtt = 24 * time.Millisecond
	assert.Equal(t, [engine.MaxSeats]table.Seat{
		{Status: table.Thinking},
		{Status: table.Thinking, Link: table.Direct, RTT: rtt},
		{Status: table.Sealed, Link: table.Relayed, RTT: rtt},
		{Status: table.Thinking, Link: table.Reconnecting},
	}, stateOf(view, noon).Seats)
}

func TestARevealIsAtHandOnlyOverDirectLinks(t *testing.T) {
	view := playing(t, "sync")
	view.Seats[0].Sealed = true
	assert.False(t, stateOf(view, noon).Revealing)
	view.Seats[1].Sealed = true
	assert.True(t, stateOf(view, noon).Revealing)
	view.Seats[1].Link = p2p.Relayed
	assert.False(t, stateOf(view, noon).Revealing)
}

func TestAClaimIsPossibleOnlyAfterItsCountdown(t *testing.T) {
	view := playing(t, "sync")
	view.Seats[0].Sealed = true
	view.Claim = p2p.Claim{Seats: engine.SeatsOf(1), Reason: engine.Abandonment, At: noon}
	assert.Equal(t, table.NoNeed, stateOf(view, noon.Add(-time.Second)).Need())
	assert.Equal(t, table.ClaimDue, stateOf(view, noon).Need())
	view.Claim.Pending = true
	assert.False(t, stateOf(view, noon).Can.Has(table.MakeClaim))
}

func TestEachStandingIsKeptAndADisputeHasNoWinner(t *testing.T) {
	view := playing(t, "sync")
	_, err := view.Game.Play(engine.Round{}, engine.Exit{Seat: 1, Reason: engine.Resignation})
	require.NoError(t, err)
	view.Phase = p2p.Over
	for standing, want := range map[p2p.Standing]table.Standing{
		p2p.Proved: table.Proved, p2p.Agreed: table.Agreed, p2p.Claimed: table.Claimed, p2p.Disputed: table.Disputed,
	} {
		view.Standing = standing
		result := stateOf(view, noon).Result
		assert.Equal(t, want, result.Standing)
		assert.Equal(t, want != table.Disputed, result.Outcome.Over())
	}
}

func TestALostMailboxIsATroubleOnlyWhenTheGameNeedsIt(t *testing.T) {
	view := playing(t, "sync")
	view.Err, view.MissedFrom = p2p.ErrMailbox, noon
	assert.Empty(t, stateOf(view, noon).Troubles)
	view.Seats[1].Link = p2p.Relayed
	view.Claim = p2p.Claim{Seats: engine.SeatsOf(1), Reason: engine.Abandonment, At: noon}
	state := stateOf(view, noon)
	assert.Equal(t, []table.Trouble{{Kind: table.CutOff, Cause: p2p.ErrMailbox, Until: noon}}, state.Troubles)
	assert.Zero(t, state.Claim, "a player who is cut off cannot tell who is absent")
}

func TestAPlayerWhoHasResignedIsOfferedNoDraw(t *testing.T) {
	view := playing(t, "sync")
	view.Seats[1].OffersDraw = true
	assert.Equal(t, table.DrawOffered, stateOf(view, noon).Need())
	view.Resigning = true
	assert.False(t, stateOf(view, noon).Can.Has(table.Draw))
}
