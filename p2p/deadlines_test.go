//go:build !js

package p2p

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
)

func TestADeadlineIsAnInstantThatBothSeatsShow(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		white.plays("e2e4")
		black.plays("e7e5")
		due := white.plays("d2d4").Seats[1].Deadline
		assert.WithinDuration(t, time.Now().Add(3*day), due, time.Minute)

		time.Sleep(2 * day)
		assert.WithinDuration(t, due, black.visit().Seats[1].Deadline, 2*time.Second, "Black has only two days less to go by coming late")
		early := white.visit(func(p *Peer) { assert.Error(t, p.Claim()) })
		assert.Equal(t, due, early.Seats[1].Deadline)

		time.Sleep(day + time.Minute)
		assert.Equal(t, win(0, engine.Timeout), white.visit(white.does((*Peer).Claim)).Game.Outcome())
		late := black.visit()
		assert.Equal(t, Claimed, late.Standing, "a seat that was late denies nothing")
		assert.Equal(t, win(0, engine.Timeout), late.Game.Outcome())
	})
}

func TestALostBoxIsNoProofOfHavingBeenInTime(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		white.plays("e2e4")
		black.plays("e7e5")
		white.plays("d2d4")
		time.Sleep(4 * day)
		white.visit(white.does((*Peer).Claim))
		box.restart(t, functions.Config{})
		black.visit()
		white.visit()
		assert.Equal(t, Claimed, black.visit().Standing)
	})
}

func TestAClaimOverDaysReadsTheBoxFirst(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		white.plays("e2e4")
		time.Sleep(4 * day)
		black.plays("e7e5")
		box.down.Store(true)
		p := opened(t)(Attend(t.Context(), white.config, white.id))
		require.NoError(t, p.Claim())
		time.Sleep(time.Minute)
		assert.Equal(t, Playing, p.View().Phase)
		box.down.Store(false)
		v := settle(t, p)
		assert.Equal(t, Playing, v.Phase)
		assert.Equal(t, 2, v.Round)
	})
}

func TestMoreTimeMovesTheDeadlineForBoth(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		due := white.plays("e2e4").Seats[1].Deadline
		granted := white.visit(white.does((*Peer).Grant))
		assert.Equal(t, due.Add(3*day), granted.Seats[1].Deadline)
		assert.False(t, granted.Days.MayGrant)
		time.Sleep(4 * day)
		white.visit(func(p *Peer) { assert.Error(t, p.Claim()) })
		assert.WithinDuration(t, due.Add(3*day), black.visit().Seats[1].Deadline, time.Minute)
	})
}

func TestAMoveThatTheMailboxLostIsPostedAgain(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		white.plays("e2e4")
		black.plays("e7e5")
		box.restart(t, functions.Config{})
		time.Sleep(5 * day)
		v := white.visit(func(p *Peer) { assert.Error(t, p.Claim()) })
		assert.WithinDuration(t, time.Now().Add(3*day), v.Seats[1].Deadline, time.Minute)
		time.Sleep(2 * day)
		black.visit()
		assert.Equal(t, 2, white.plays("d2d4").Round)
		assert.False(t, black.plays("d7d5").Days.InDoubt)
		assert.Equal(t, 3, white.visit().Round)
	})
}

func TestAnOldCopyOpensTheCommitThatItFindsInTheBox(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		old := white.backup()
		white.plays("e2e4")
		black.plays("e7e5")
		white.visit(func(p *Peer) { lock(t, p, "d2d4") }, func(p *Peer) { require.NoError(t, p.Say("one")) })
		white.config.Store = old

		box.down.Store(true)
		p := opened(t)(Attend(t.Context(), white.config, white.id))
		lock(t, p, "a2a3")
		box.down.Store(false)
		assert.Equal(t, move(t, "d2d4"), settle(t, p).Locked)
		require.NoError(t, p.Say("two"))
		settle(t, p)
		p.Close()

		assert.Equal(t, []Line{{0, "one"}, {0, "two"}}, black.plays("d7d5").Chat)
		v := white.visit()
		assert.Equal(t, 3, v.Round)
		assert.Empty(t, v.Proofs)
	})
}

func TestAnOldCopyOnALostBoxWaitsForTheOtherSeat(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		old := white.backup()
		white.plays("e2e4")
		black.visit()
		white.config.Store = old
		box.restart(t, functions.Config{})
		assert.True(t, white.plays("a2a3").Days.InDoubt)
		black.plays("e7e5")
		white.visit()
		black.visit()
		v := white.visit()
		assert.Empty(t, v.Proofs)
		assert.Equal(t, move(t, "e2e4"), v.Game.Steps()[0].Moves[0])
	})
}
