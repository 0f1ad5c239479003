//go:build !js

package p2p

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// firstRelease is what each game in testdata/first-release comes to. That release wrote them, and they are never rewritten.
var firstRelease = map[string]struct {
	outcome   engine.Outcome
	standing  Standing
	corrected bool
}{
	"two-proved":       {outcome: win(1, engine.Resignation), standing: Proved},
	"two-agreed":       {outcome: win(1, engine.Resignation), standing: Agreed},
	"two-claimed":      {outcome: win(0, engine.Abandonment), standing: Claimed},
	"two-disputed":     {standing: Disputed},
	"four-proved":      {outcome: win(2, engine.Forfeit), standing: Proved},
	"four-agreed":      {outcome: win(1, engine.Resignation), standing: Agreed},
	"four-claimed":     {outcome: win(2, engine.Abandonment), standing: Claimed},
	"four-disputed":    {standing: Disputed},
	"overturned-mate":  {win(1, engine.Checkmate), Proved, true},
	"claim-after-mate": {win(1, engine.Checkmate), Proved, true},
}

func TestRecordsOfTheFirstReleaseVerify(t *testing.T) {
	for name, want := range firstRelease {
		data, err := os.ReadFile("testdata/first-release/" + name + ".record.json")
		require.NoError(t, err)
		v, err := Verify(data)
		require.NoError(t, err, name)
		assert.Equal(t, want.outcome, v.Game.Outcome(), name)
		assert.Equal(t, want.standing, v.Standing, name)
		assert.Equal(t, want.corrected, v.Corrected, name)
		assert.Equal(t, want.standing >= Claimed, len(v.Accounts) > 0, name)
	}
}

func TestJournalsOfTheFirstReleaseOpen(t *testing.T) {
	t.Parallel()
	config := newMailbox(t).relayed()
	for name, want := range firstRelease {
		if name == "claim-after-mate" {
			continue // Only its record was kept.
		}
		config.Store = storeFrom(t, "testdata/first-release/"+name+".journal.json")
		p := opened(t)(Resume(t.Context(), config, idOf(wire.Secret{})))
		v := awaitPhase(t, p, Over)
		assert.Equal(t, want.outcome, v.Game.Outcome(), name)
		assert.Equal(t, want.standing, v.Standing, name)

		record, err := p.Record()
		require.NoError(t, err)
		verified, err := Verify(record)
		require.NoError(t, err, name)
		assert.Equal(t, want.outcome, verified.Game.Outcome(), name)
		assert.False(t, verified.Corrected, name)
		p.Close()
	}
}

func TestAJournalOfARematchKeepsTheChatAndTheGameBefore(t *testing.T) {
	t.Parallel()
	p := opened(t)(Resume(t.Context(), Config{Store: storeFrom(t, "testdata/journal-v1-rematch.json")}, "459c852abae30616"))
	assert.Equal(t, []Line{{1, "well played"}}, p.View().Chat)
	assert.Equal(t, 2, p.View().Round)
	p.Close()
	assert.NotNil(t, p.session.previous())
}
