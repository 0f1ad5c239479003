package narrate

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/gametest"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/p2p"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func onlyNotice(t *testing.T, state table.State, now time.Time) Notice {
	t.Helper()
	notices := Notices(state, now)
	require.Len(t, notices, 1)
	return notices[0]
}

func TestARevealThatCannotComeIsNotAnnounced(t *testing.T) {
	state := table.State{Game: gametest.Play(t, "sync", "")}
	state.Seats[0].Status, state.Seats[1].Status = table.Sealed, table.Sealed
	assert.Equal(t, "Your move is sealed. Revealing…", Prompt(state))
	state.Seats[1].Link = table.Reconnecting
	assert.Equal(t, "Your move is sealed. Waiting for Black to reveal.", Prompt(state))
}

func TestAClaimCountsDownAndIsThenOffered(t *testing.T) {
	state := table.State{Game: gametest.Play(t, "guess4", ""), Claim: table.Claim{Seats: engine.SeatsOf(1, 3), At: noon}}
	assert.Equal(t, Notice{Text: "Blue and Green are not answering. You may play on without them in", Warning: true, Until: noon}, onlyNotice(t, state, noon))
	state.Claim.Seats = engine.SeatsOf(1, 2, 3)
	state.Offer(table.MakeClaim, true)
	assert.Equal(t, "Claim the game", onlyNotice(t, state, noon).Answer)
}

func TestAPlayerWhoIsCutOffSeesTheirOwnCountdown(t *testing.T) {
	state := table.State{Game: gametest.Play(t, "sync", ""), Troubles: []table.Trouble{{Kind: table.CutOff, Cause: p2p.ErrMailbox, Until: noon}}}
	notice := onlyNotice(t, state, noon.Add(-time.Second))
	assert.Regexp(t, "^The mailbox cannot be reached.* Black may claim the game in$", notice.Text)
	assert.Equal(t, noon, notice.Until)
	assert.Contains(t, onlyNotice(t, state, noon).Text, "Black may claim the game at any moment.")
}

func TestAResultGivesItsGrounds(t *testing.T) {
	state := table.State{Game: gametest.Play(t, "sync", ""), Forfeits: []table.Forfeit{{Seat: 1, Cause: "revealed a move that does not match its seal"}}}
	state.Result = &table.Result{Outcome: engine.Outcome{Winners: engine.SeatsOf(0), Reason: engine.Forfeit}, Standing: table.Proved}
	assert.Equal(t, "White wins by forfeit. Black revealed a move that does not match its seal. The signed record proves it.", Reason(state))
	state.Forfeits, state.Result = nil, &table.Result{Standing: table.Disputed, Accounts: []string{"One account.", "The other."}}
	assert.Equal(t, "Nobody wins. One account. The other.", Reason(state))
}

func TestARecordedResultNamesItsStanding(t *testing.T) {
	for standing, want := range map[string]string{
		"proved":   "Proved: White wins by resignation.",
		"claimed":  "Claimed, not proved: White wins by resignation. One account.",
		"disputed": "Disputed, so nobody wins. One account.",
	} {
		game := pgn.New(gametest.Play(t, "chess", "", "e2e4", "e7e5"))
		_, err := game.Play.Play(engine.Round{}, engine.Exit{Seat: 1, Reason: engine.Resignation})
		require.NoError(t, err)
		game.SetStanding(standing, []string{"One account."})
		assert.Equal(t, want, Result(game))
		assert.Equal(t, "1 move", Length(game.Play), "a resignation is no move")
	}
}
