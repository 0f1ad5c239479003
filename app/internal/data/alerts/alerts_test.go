package alerts

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/notify"
	"sealedmove/p2p"
)

func TestVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/card-v1.json")
	require.NoError(t, err)
	c := readCard(data)
	assert.Equal(t, card{1, notify.Address{1, 2, 3}, []mark{markOf(notify.Address{1, 2, 3})}}, c)
	assert.False(t, (&exchange{own: c}).reaches(data), "a dead address is dropped")
	assert.True(t, (&exchange{}).reaches(data))

	data, err = os.ReadFile("testdata/told-v1.json")
	require.NoError(t, err)
	assert.Equal(t, "joined", readTold(data).Stamps["host"])
}

func TestWhatASeatIsToldOf(t *testing.T) {
	now := time.Unix(1769860800, 0)
	told := func(phase p2p.Phase, standing p2p.Standing, own, other p2p.SeatView) notify.Kind {
		view := p2p.View{Phase: phase, Standing: standing, Terms: p2p.Terms{Days: 3}, Seats: []p2p.SeatView{own, other}}
		if latest, matters := newsFor(view, 1, now); matters {
			return latest.kind
		}
		return 0
	}
	owes := func(left time.Duration) p2p.SeatView { return p2p.SeatView{Awaited: true, Deadline: now.Add(left)} }
	idle, wishing := p2p.SeatView{}, p2p.SeatView{WantsRematch: true}
	assert.Zero(t, told(p2p.Playing, p2p.Proved, owes(time.Hour), idle))
	assert.Equal(t, notify.YourMove, told(p2p.Playing, p2p.Proved, idle, owes(19*time.Hour)))
	assert.Equal(t, notify.DeadlineNear, told(p2p.Playing, p2p.Proved, idle, owes(17*time.Hour)))
	assert.Equal(t, notify.DeadlineNear, told(p2p.Playing, p2p.Proved, idle, owes(-time.Hour)))
	assert.Equal(t, notify.Result, told(p2p.Over, p2p.Claimed, idle, idle))
	assert.Zero(t, told(p2p.Over, p2p.Agreed, idle, idle))
	assert.Equal(t, notify.Challenge, told(p2p.Over, p2p.Agreed, wishing, idle))
}
