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
