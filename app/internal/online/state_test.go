//go:build !js

package online

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

var (
	noon        = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	succeed     = func() error { return nil }
	allCommands = commands{succeed, succeed, succeed, succeed, succeed, succeed}
)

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

func onlyNotice(t *testing.T, view p2p.View, now time.Time) table.Notice {
	t.Helper()
	notices := stateOf(view, now, allCommands).Notices
	require.Len(t, notices, 1)
	return notices[0]
}

func TestEachSeatShowsItsLinkAndItsSeal(t *testing.T) {
	view := playing(t, "guess4")
	view.Seats[2].Link, view.Seats[2].Sealed = p2p.Relayed, true
	view.Seats[3].Link = p2p.Reconnecting
	assert.Equal(t, [engine.MaxSeats]table.Seat{
		{Status: table.Thinking},
		{Status: table.Thinking, Link: "direct · 24 ms"},
		{Status: table.Sealed, Link: "relayed · 24 ms"},
		{Status: table.Thinking, Link: "reconnecting", LinkDown: true},
	}, stateOf(view, noon, allCommands).Seats)
}

func TestARevealThatCannotComeIsNotAnnounced(t *testing.T) {
	view := playing(t, "sync")
	view.Seats[0].Sealed, view.Seats[1].Sealed = true, true
	assert.Empty(t, stateOf(view, noon, allCommands).Prompt)
	view.Seats[1].Link = p2p.Reconnecting
	assert.Equal(t, "Your move is sealed. Waiting for Black to reveal.", stateOf(view, noon, allCommands).Prompt)
}

func TestAClaimIsOfferedOnlyAfterItsCountdown(t *testing.T) {
	view := playing(t, "sync")
	view.Claim = p2p.Claim{Seats: engine.SeatsOf(1), Reason: engine.Abandonment, At: noon}

	counting := onlyNotice(t, view, noon.Add(-time.Second))
	assert.Equal(t, noon, counting.Until)
	assert.Empty(t, counting.Actions)
	assert.Equal(t, "Claim the game", onlyNotice(t, view, noon).Actions[0].Label)
	view.Claim.Pending = true
	assert.Empty(t, onlyNotice(t, view, noon).Actions)

	four := playing(t, "guess4")
	four.Claim = p2p.Claim{Seats: engine.SeatsOf(1, 3), Reason: engine.Abandonment, At: noon}
	assert.Equal(t, "Blue and Green are not answering. You may wait, or play on without them.", onlyNotice(t, four, noon).Text)
}

func TestAForfeitShowsItsReason(t *testing.T) {
	view := playing(t, "sync")
	_, err := view.Game.Play(engine.Round{}, engine.Exit{Seat: 1, Reason: engine.Forfeit})
	require.NoError(t, err)
	view.Phase, view.Standing = p2p.Over, p2p.Proved
	view.Proofs = []p2p.Proof{{Seat: 1, Cause: "revealed a move that does not match its seal"}}

	result := stateOf(view, noon, allCommands).Result
	assert.Equal(t, engine.Forfeit, result.Outcome.Reason)
	assert.Equal(t, "Black revealed a move that does not match its seal. The signed record proves it.", result.Detail)
}

func TestWhatIsNotProvedNeverShowsAsAgreed(t *testing.T) {
	view := playing(t, "sync")
	view.Phase = p2p.Over
	for standing, want := range map[p2p.Standing]table.Standing{
		p2p.Proved: table.Agreed, p2p.Agreed: table.Agreed, p2p.Claimed: table.Claimed, p2p.Disputed: table.Disputed,
	} {
		view.Standing = standing
		assert.Equal(t, want, stateOf(view, noon, allCommands).Result.Standing)
	}
}

func TestALostMailboxIsNewsOnlyWhenTheGameNeedsIt(t *testing.T) {
	view := playing(t, "sync")
	view.Err = p2p.ErrMailbox
	assert.Empty(t, stateOf(view, noon, allCommands).Notices)
	view.Seats[1].Link = p2p.Reconnecting
	assert.Contains(t, onlyNotice(t, view, noon).Text, "The mailbox cannot be reached")
}

func TestAPlayerWhoIsCutOffSeesTheirOwnCountdown(t *testing.T) {
	view := playing(t, "sync")
	view.Err, view.MissedFrom, view.Seats[1].Link = p2p.ErrMailbox, noon, p2p.Relayed
	view.Claim = p2p.Claim{Seats: engine.SeatsOf(1), Reason: engine.Abandonment, At: noon}
	notice := onlyNotice(t, view, noon.Add(-time.Second))
	assert.Contains(t, notice.Text, "Black may claim the game in")
	assert.Equal(t, noon, notice.Until)
	assert.Contains(t, onlyNotice(t, view, noon).Text, "Black may claim the game at any moment.")
}

func TestADisputedGameShowsBothAccountsAndNoWinner(t *testing.T) {
	view := playing(t, "sync")
	_, err := view.Game.Play(engine.Round{}, engine.Exit{Seat: 1, Reason: engine.Resignation})
	require.NoError(t, err)
	view.Phase, view.Standing, view.Accounts = p2p.Over, p2p.Disputed, []string{"One account.", "The other."}
	result := stateOf(view, noon, allCommands).Result
	assert.Zero(t, result.Outcome)
	assert.Equal(t, "Nobody wins. One account. The other.", result.Detail)
}

func TestAPlayerWhoHasResignedIsOfferedNoDraw(t *testing.T) {
	view := playing(t, "sync")
	view.Resigning, view.Seats[1].OffersDraw = true, true
	state := stateOf(view, noon, allCommands)
	assert.Empty(t, state.Notices)
	assert.Nil(t, state.Actions[0].Do)
}
