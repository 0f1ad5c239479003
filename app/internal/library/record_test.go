//go:build !js

package library

import (
	"bytes"
	"context"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/store"
	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/functions"
	"sealedmove/p2p"
)

// signedMate has two real peers play a mate in one round, and returns the host's record.
func signedMate(t *testing.T) []byte {
	mailbox, err := functions.NewHandler(functions.Config{})
	require.NoError(t, err)
	server := httptest.NewServer(mailbox)
	defer server.Close()
	defer func() { assert.NoError(t, mailbox.Close()) }()
	config := func() p2p.Config {
		return p2p.Config{Mailbox: server.URL + "/api/", Store: p2p.NewMemoryStore(), RelayOnly: true}
	}

	host, err := p2p.Host(t.Context(), config(), p2p.Terms{Variant: engine.Variants()[0], Position: "7k/p4K1p/7P/8/8/8/8/2B5"}, "Ann")
	require.NoError(t, err)
	defer host.Close()
	guest, err := p2p.Visit(t.Context(), config(), host.View().Invite)
	require.NoError(t, err)
	defer guest.Close()
	require.NoError(t, guest.Join("<b>Ben</b>"))
	for peer, move := range map[*p2p.Peer]string{host: "c1b2", guest: "a7a6"} {
		go func() {
			_ = peer.Autoplay(t.Context(), func(context.Context, *engine.Game, engine.Seat) (engine.Move, error) { return engine.ParseMove(move) })
		}()
	}
	require.Eventually(t, func() bool { return host.View().Standing == p2p.Agreed }, time.Minute, 5*time.Millisecond)
	record, err := host.Record()
	require.NoError(t, err)
	return record
}

func TestASignedRecordIsCheckedAndKeptWithItsGame(t *testing.T) {
	emptyStore(t)
	record := signedMate(t)
	outcome := imported(t, record)
	assert.Equal(t, "Every seal, signature and move is sound. The players countersigned the result.", outcome.finding)
	all, err := places()
	require.NoError(t, err)
	require.Len(t, all, 1)
	row := loadRow(all[0])
	assert.Equal(t, []string{"Ann – <b>Ben</b>", "Agreed: White wins by checkmate."}, []string{row.title, row.result})
	assert.Equal(t, record, row.game.Record)
	assert.Equal(t, 1, imported(t, record).known)

	backup, err := exportBackup()
	require.NoError(t, err)
	emptyStore(t)
	assert.Equal(t, 1, imported(t, backup).added)

	other, err := pgn.Parse(`[Variant "sync"] 1. e4 e5 0-1`)
	require.NoError(t, err)
	_, err = checkRecord(record, other)
	require.ErrorContains(t, err, "not the record of these moves")

	emptyStore(t)
	damaged := bytes.Clone(record)
	damaged[len(damaged)-30] ^= 1
	_, err = importFile(t.Context(), damaged, func(report) {})
	require.ErrorContains(t, err, "the signed record is not sound: ")
	all, err = places()
	require.NoError(t, err)
	assert.Empty(t, all)
}

func TestGamesOfTheFirstReleaseShowTheirStandingAndTheRightResult(t *testing.T) {
	backup := fixture(t, "backup-v1-standings.jsonl")
	for name, fill := range map[string]func(){
		"imported": func() { require.Equal(t, 4, imported(t, backup).added) },
		"already on the device": func() {
			for _, line := range bytes.Split(bytes.TrimSpace(backup), []byte("\n"))[1:] {
				game, err := decodeGame(line)
				require.NoError(t, err)
				require.NoError(t, store.Put(game.entries()...))
			}
		},
	} {
		emptyStore(t)
		fill()
		exported, err := exportPGN()
		require.NoError(t, err)
		assert.Equal(t, 1, bytes.Count(exported, []byte(`[Result "1-0"]`)), "%s: only the claim is a win for White", name)

		all, err := places()
		require.NoError(t, err)
		var results []string
		for _, place := range all {
			row := loadRow(place)
			results = append(results, row.result)
			_, err := checkRecord(row.game.Record, row.parsed)
			assert.NoError(t, err)
		}
		assert.ElementsMatch(t, []string{
			"Proved: Black wins by checkmate.",
			"Disputed, so nobody wins. White says that Black stopped answering. Black denies it.",
			"Claimed, not proved: White wins by abandonment. White says that Black stopped answering.",
			"Agreed: Black wins by resignation.",
		}, results, name)
	}
}

func TestAStoredResultIsNeverReplacedByAWeakerOne(t *testing.T) {
	emptyStore(t)
	for _, step := range []struct{ saved, kept string }{
		{"claimed", "claimed"}, {"disputed", "disputed"}, {"proved", "proved"}, {"claimed", "proved"},
		{"disputed", "proved"}, {"agreed", "agreed"}, {"proved", "agreed"},
	} {
		require.NoError(t, Save(Game{ID: "game", PGN: `[Standing "` + step.saved + `"] 1. e4 1-0`}))
		game, err := Load("game")
		require.NoError(t, err)
		assert.Contains(t, game.PGN, step.kept, "after a result that is %s", step.saved)
	}
}
