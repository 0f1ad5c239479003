//go:build !js

package p2p

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
)

// heldStore finishes no write while it is locked.
type heldStore struct {
	Store
	sync.Mutex
}

func (s *heldStore) Add(ctx context.Context, key string, value []byte) (bool, error) {
	s.Lock()
	defer s.Unlock()
	return s.Store.Add(ctx, key, value)
}

func TestTheLastSealShowsAtOnceAndTheRoundOnlyWhenTheOwnRevealIsStored(t *testing.T) {
	t.Parallel()
	mailbox := newMailbox(t)
	configs := []Config{mailbox.config(), mailbox.config()}
	for i := range configs {
		configs[i].Store = &heldStore{Store: configs[i].Store}
	}
	peers := seatAll(t, termsOf(t, "sync"), configs...)
	awaitLinks(t, Direct, peers...)
	white, black := peers[0], peers[1]
	lock(t, white, "e2e4")
	await(t, black, "White's seal", func(v View) bool { return v.Seats[0].Sealed })

	disk := white.config.Store.(*heldStore)
	disk.Lock()
	lock(t, black, "e7e5")
	view := await(t, white, "Black's seal", func(v View) bool { return v.Seats[1].Sealed })
	assert.Empty(t, view.Game.Steps())
	assert.Empty(t, black.View().Game.Steps(), "White's move has not left its device")
	disk.Unlock()
	awaitRound(t, 2, peers...)
}
