package record_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/tabletest"
	"sealedmove/p2p/internal/wire"
)

// file is a record as a person with an editor sees it.
type file struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Game     string   `json:"game"`
	Players  []string `json:"players"`
	Rounds   int      `json:"rounds"`
	Result   string   `json:"result"`
	Reason   string   `json:"reason"`
	Standing string   `json:"standing"`
	Setup    []byte   `json:"setup"`
	Messages [][]byte `json:"messages"`
}

// foolsMate returns a record whose messages are two readies, two rounds of two commits and two reveals, and two countersignatures.
func foolsMate(t testing.TB) (*tabletest.Table, []byte) {
	table := tabletest.New(t, "sync", "standard 300")
	table.Play("f2f3", "e7e5")
	table.Play("g2g4", "d8h4")
	data, err := table.Seats[0].Record.Export()
	require.NoError(t, err)
	return table, data
}

func TestImportNamesTheFirstThingThatIsWrong(t *testing.T) {
	table, data := foolsMate(t)
	const whiteReveal = 8
	resigned := func(f *file, move string) {
		a, err := table.Setup.Parse(wire.NewReader(f.Messages[whiteReveal]).Message())
		require.NoError(t, err)
		a.Move = move
		f.Messages[whiteReveal] = table.Signer(0).Sign(wire.Reveal, 2, a.Statement.Body(wire.Reveal, 2)).Append(nil)
	}
	for cause, edit := range map[string]func(*file){
		"not a signed record":                           func(f *file) { f.Format = "other" },
		"format version 2":                              func(f *file) { f.Version = 2 },
		"terms and roster are wrong":                    func(f *file) { f.Setup = f.Setup[:50] },
		"message 1 (white's ready in round 0) has a wr": func(f *file) { f.Setup = bytes.Replace(f.Setup, []byte("Ann"), []byte("Eve"), 1) },
		"message 9 (white's reveal in round 2) has a wrong signature": func(f *file) {
			f.Messages[whiteReveal] = bytes.Replace(f.Messages[whiteReveal], []byte("g2g4"), []byte("g2g3"), 1)
		},
		"round 2: white revealed a move that does not match its seal": func(f *file) { resigned(f, "g2g3") },
		"message 3 is damaged":                                func(f *file) { f.Messages[2] = f.Messages[2][:20] },
		"white is not ready":                                  func(f *file) { f.Messages = f.Messages[1:] },
		"round 1: the commit of black is missing":             func(f *file) { f.Messages = slices.Delete(f.Messages, 3, 4) },
		"round 2: the reveal of white is missing":             func(f *file) { f.Messages = slices.Delete(f.Messages, whiteReveal, whiteReveal+1) },
		`stated as "agreed", but its messages make it proved`: func(f *file) { f.Messages = f.Messages[:11] },
		`states the result "white"`:                           func(f *file) { f.Result = "white" },
		"states 1 rounds":                                     func(f *file) { f.Rounds = 1 },
		"not those that were signed":                          func(f *file) { slices.Reverse(f.Players) },
	} {
		var f file
		require.NoError(t, json.Unmarshal(data, &f))
		edit(&f)
		edited, err := json.Marshal(f)
		require.NoError(t, err)
		_, err = record.Import(edited, wire.Ed25519())
		assert.ErrorContains(t, err, cause)
	}
	_, err := record.Import(data[:len(data)/2], wire.Ed25519())
	assert.ErrorContains(t, err, "cut short")
	_, err = record.Import(make([]byte, record.MaxFile+1), wire.Ed25519())
	assert.ErrorContains(t, err, "larger than 32 MiB")
}

func TestARecordIsKnownWithItsKeysInAnyOrder(t *testing.T) {
	_, data := foolsMate(t)
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(data, &fields))
	for first := range fields {
		var members []string
		for _, key := range slices.Backward(slices.Sorted(maps.Keys(fields))) {
			if key != first {
				members = append(members, fmt.Sprintf("%q : %s", key, fields[key]))
			}
		}
		saved := fmt.Appendf(nil, "{ %q : %s, %s}", first, fields[first], strings.Join(members, ","))
		assert.True(t, record.IsFile(saved), first)
		_, err := record.Import(saved, wire.Ed25519())
		assert.NoError(t, err, first)
	}
}

func TestPGNThatOpensWithACommentIsNoRecord(t *testing.T) {
	for _, text := range []string{`{game: one} 1. e4`, `{"A quote": its author} 1. e4`, `{"game"} 1. e4`, `[Event "sealed-move-record"]`} {
		assert.False(t, record.IsFile([]byte(text)), text)
	}
}

func TestARecordSurvivesAnEditor(t *testing.T) {
	_, data := foolsMate(t)
	saved := append([]byte("\ufeff\r\n"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...)
	require.True(t, record.IsFile(saved))
	r, err := record.Import(saved, wire.Ed25519())
	require.NoError(t, err)
	assert.Equal(t, engine.Checkmate, r.Game().Outcome().Reason)
}

// FuzzImport takes every signature for good, so that changed bytes reach what lies behind that check.
func FuzzImport(f *testing.F) {
	_, data := foolsMate(f)
	f.Add(data)
	credulous := wire.Scheme{Verify: func(wire.PublicKey, []byte, wire.Signature) bool { return true }}
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := record.Import(data, credulous); err == nil {
			requireRoundTrip(t, r, credulous)
		}
	})
}

// FuzzMessages lets every seat of a game of four say anything at all.
func FuzzMessages(f *testing.F) {
	table := tabletest.New(f, "guess4", "standard 60")
	table.Play("h2h3", "b7c7", "g13g12", "m8l8")
	table.Away = engine.SeatsOf(3)
	table.Play("h3h4", "c7d7", "g12g11")
	table.Wait(table.Setup.Terms.Grace())
	require.NoError(f, table.Seats[0].Claim())
	table.Exchange()
	plain := wire.Writer(nil).U16(wire.Version)
	for _, a := range table.Seats[0].Record.Sorted(0, 3) {
		plain = a.Append(plain)
	}
	f.Add([]byte(plain))
	credulous := wire.Scheme{Verify: func(wire.PublicKey, []byte, wire.Signature) bool { return true }}
	f.Fuzz(func(t *testing.T, plain []byte) {
		messages, _ := wire.ParseFrame(plain)
		r := record.New(table.Setup)
		for _, m := range messages {
			if a, err := table.Setup.Parse(m); err == nil && r.Admits(a) {
				require.Equal(t, m.Body, a.Statement.Body(m.Kind, len(table.Seats)), "a statement has one encoding")
				r.Add(a)
				r.Review()
			}
		}
		requireRoundTrip(t, r, credulous)
	})
}

func requireRoundTrip(t *testing.T, r *record.Record, scheme wire.Scheme) {
	data, err := r.Export()
	require.NoError(t, err)
	again, err := record.Import(data, scheme)
	require.NoError(t, err)
	require.Equal(t, r.Tip().Prev, again.Tip().Prev)
}

func TestTheRulesVersionIsAFieldOfTheTerms(t *testing.T) {
	setup := tabletest.Setup(t, "sync", "none")
	parsed, err := record.ParseSetup(setup.Encoded)
	require.NoError(t, err)
	assert.EqualValues(t, 1, parsed.Terms.Rules)
	assert.Equal(t, setup.ID, parsed.ID)

	later := parsed.Terms
	later.Days = 3
	overDays, err := record.ReadTerms(wire.NewReader(later.Append(nil)))
	require.NoError(t, err)
	assert.EqualValues(t, 2, overDays.Rules, "the first release refuses it")
	assert.EqualValues(t, 3, overDays.Days)

	for _, company := range [][2]bool{{true, false}, {false, true}} {
		terms := parsed.Terms
		terms.NoWatchers, terms.Strangers = company[0], company[1]
		read, err := record.ReadTerms(wire.NewReader(terms.Append(nil)))
		require.NoError(t, err)
		terms.Rules = 3
		assert.Equal(t, terms, read)
	}

	for id, want := range map[string]record.RulesVersion{"synochess": 1, "synochess-pychess": 1, "sync": 4, "chess": 4, "tfs-dynasty": 4} {
		terms := tabletest.Setup(t, id, "none").Terms
		terms.Rules, terms.Shuffled = 0, true
		read, err := record.ReadTerms(wire.NewReader(terms.Append(nil)))
		require.NoError(t, err)
		assert.Equal(t, want, read.Rules, "shuffled %s", id)
	}

	later.Rules = 5
	_, err = record.ReadTerms(wire.NewReader(later.Append(nil)))
	assert.ErrorIs(t, err, record.ErrOtherRules)
}

func TestASeatThatIsBeatenInTheGivenPositionIsOutFromTheStart(t *testing.T) {
	usual := tabletest.Setup(t, "tfs-four", "none")
	terms := usual.Terms
	terms.Position = regexp.MustCompile(`b[PNBRQ]`).ReplaceAllString(usual.Start.String(), "1")
	setup, err := record.NewSetup(terms, usual.Seats, nil)
	require.NoError(t, err)
	tip := record.New(setup).Tip()
	assert.Equal(t, engine.SeatsOf(0, 2, 3), tip.Live)
	assert.Equal(t, tip.Live, tip.Position.Alive())
}
