//go:build !js

package p2p

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/rtc"
	"sealedmove/p2p/internal/wire"
)

// The fixtures are what a release stored, and are never rewritten.

func TestARecordOfVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/record-v1.json")
	require.NoError(t, err)
	require.True(t, IsRecord(data))
	v, err := Verify(data)
	require.NoError(t, err)
	assert.Equal(t, win(1, engine.Checkmate), v.Game.Outcome())
	assert.Equal(t, Agreed, v.Standing)
	assert.Equal(t, []string{"Host", "Guest"}, v.Names)
	assert.Equal(t, "increment 300+2", v.Terms.Clock.String())
}

func storeFrom(t testing.TB, path string) *memoryStore {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	store := &memoryStore{}
	require.NoError(t, json.Unmarshal(data, &store.values))
	return store
}

// storeOfVersion1 holds a finished game, and its rematch with a sealed move and a wish to resign.
func storeOfVersion1(t testing.TB) (store *memoryStore, finished, rematch ID) {
	return storeFrom(t, "testdata/journal-v1.json"), "f23f6ecc4f54ba83", "bfa1572da84d9e82"
}

func TestAJournalOfVersion1Opens(t *testing.T) {
	t.Parallel()
	config := newMailbox(t).relayed()
	store, finished, rematch := storeOfVersion1(t)
	config.Store = store
	p := opened(t)(Resume(t.Context(), config, finished))
	v := await(t, p, "the finished game leads on", func(v View) bool { return v.ID == rematch })
	assert.Equal(t, Playing, v.Phase)
	assert.Equal(t, engine.Round{move(t, "e2e4"), move(t, "c7c5")}, v.Game.Steps()[0].Moves)
	assert.Equal(t, move(t, "g8f6"), v.Locked)
	assert.True(t, v.Resigning)
	assert.Equal(t, 303995*time.Millisecond, v.Seats[v.Seat].Left)
	assert.Equal(t, []Line{{0, "your move"}}, v.Chat)
}

func TestAJournalThatCannotBeReadIsLeftAlone(t *testing.T) {
	t.Parallel()
	for cause, edit := range map[string]func([]byte) []byte{
		"part 3 of the saved game is damaged": func(entry []byte) []byte { return entry[:len(entry)-1] },
		ErrVersion.Error():                    func(entry []byte) []byte { return append([]byte{2}, entry[1:]...) },
	} {
		store, _, id := storeOfVersion1(t)
		key, size := journal.Key(string(id), 2), len(store.values)
		store.values[key] = edit(store.values[key])
		_, err := Resume(t.Context(), Config{Store: store}, id)
		assert.ErrorContains(t, err, cause)
		assert.Len(t, store.values, size)
	}
}

func FuzzJournal(f *testing.F) {
	store, _, _ := storeOfVersion1(f)
	for _, entry := range store.values {
		f.Add(entry)
	}
	first := journal.Entry{Identity: &journal.Identity{}}.Encode()
	f.Fuzz(func(t *testing.T, data []byte) {
		if entries, err := journal.Decode([][]byte{first, data}); err == nil {
			again, err := journal.Decode([][]byte{first, entries[1].Encode()})
			require.NoError(t, err)
			require.Equal(t, entries, again)
		}
	})
}

func TestAnInviteOfAnotherVersionIsExplainedBeforeJoin(t *testing.T) {
	t.Parallel()
	box, secret := newMailbox(t), randomSecret()
	name := wire.NewBox(secret).Name
	frame := wire.NewCipher(secret.Derive("key", 32)).Seal(nil, nil, wire.Writer(nil).U16(wire.Version+1).Text("anything"), []byte(name))
	require.NoError(t, mail.Client{URL: box.url}.Post(t.Context(), name, frame))
	_, err := Visit(t.Context(), box.relayed(), inviteOf(secret))
	assert.ErrorIs(t, err, ErrVersion)
	assert.ErrorContains(t, err, "protocol version 2")
}

// FuzzCode gives the bytes a right checksum, so that they reach what lies behind it.
func FuzzCode(f *testing.F) {
	description, err := rtc.Shrink("a=ice-ufrag:abcd\na=ice-pwd:secret\na=fingerprint:sha-256 " + strings.Repeat("AB:", 31) + "AB\n" +
		"a=candidate:1 1 udp 1 192.168.0.2 5000 typ host\n")
	require.NoError(f, err)
	f.Add([]byte(description.Append(wire.Writer(nil).U8(wire.Version).Bool(false).Fixed(make([]byte, len(wire.Secret{}))))))
	f.Fuzz(func(t *testing.T, data []byte) {
		sum := wire.Sum("code", data)
		text := base64.RawURLEncoding.EncodeToString(slices.Concat(data, sum[:checksumSize]))
		if c, err := parseCode(text, false); err == nil {
			require.Equal(t, text, c.String())
			require.Equal(t, 1, strings.Count(c.description.SDP(), "\na=fingerprint:"), "a code cannot add lines")
		}
	})
}
