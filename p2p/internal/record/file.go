package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

const (
	fileFormat  = "sealed-move-record"
	fileVersion = 1
	// MaxFile is the size of the largest record that Import reads.
	MaxFile = 32 << 20
)

// file is a record as it is downloaded. The summary is for people; Import derives it again and compares.
// Its result is the claimed one even in a disputed game, since that is what the first release compares it with.
type file struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	summary
	Setup    []byte   `json:"setup"`
	Messages [][]byte `json:"messages"`
	// Vouchers stand apart, where the first release does not look.
	Vouchers [][]byte `json:"vouchers,omitempty"`
}

type summary struct {
	Game     string   `json:"game"`
	Players  []string `json:"players"`
	Rounds   int      `json:"rounds"`
	Result   string   `json:"result"`
	Reason   string   `json:"reason"`
	Standing string   `json:"standing"`
}

func (r *Record) summary() summary {
	variant, outcome := r.Setup.Terms.Variant, r.gameAsClaimed().Outcome()
	if r.void() {
		outcome = engine.Outcome{}
	}
	s := summary{Game: variant.ID, Rounds: len(r.rounds) - 1, Result: variant.Result(outcome),
		Reason: string(outcome.Reason), Standing: r.Standing().String()}
	for _, p := range r.Setup.Seats {
		s.Players = append(s.Players, p.Name)
	}
	return s
}

// Sorted returns the acts of the rounds from and to, both included, in the order of play.
func (r *Record) Sorted(from, to wire.Round) []*Act {
	var acts []*Act
	for round := from; round <= min(to, r.last); round++ {
		acts = append(acts, r.acts[round]...)
	}
	slices.SortStableFunc(acts, func(a, b *Act) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Seat, b.Seat))
	})
	return acts
}

// Export writes every message of the set. Salts, keys and unrevealed moves are in no message.
func (r *Record) Export() ([]byte, error) {
	f := file{Format: fileFormat, Version: fileVersion, summary: r.copyInto(New(r.Setup)).summary(), Setup: r.Setup.Encoded}
	for _, a := range r.Sorted(0, r.last) {
		f.Messages = append(f.Messages, a.Append(nil))
	}
	for _, voucher := range r.Vouchers {
		if voucher != nil {
			f.Vouchers = append(f.Vouchers, voucher.Append(nil))
		}
	}
	data, err := json.MarshalIndent(f, "", " ")
	return append(data, '\n'), err
}

// copyInto gives an empty record every message of this one, and returns it.
func (r *Record) copyInto(empty *Record) *Record {
	for _, a := range r.Sorted(0, r.last) {
		empty.Add(a)
	}
	empty.Review()
	return empty
}

// IsFile reports whether data is meant as a record, sound or not. Its first kilobyte is enough.
// PGN may open with a brace too, and a JSON tool may have put the format after the long messages.
func IsFile(data []byte) bool {
	head, braced := bytes.CutPrefix(bytes.TrimSpace(withoutBOM(data[:min(len(data), 1<<10)])), []byte("{"))
	if !braced {
		return false
	}
	firstKey, _, _ := bytes.Cut(head, []byte(":"))
	switch string(bytes.TrimSpace(firstKey)) {
	case `"version"`, `"game"`, `"players"`, `"rounds"`, `"result"`, `"reason"`, `"standing"`, `"setup"`, `"messages"`, `"vouchers"`:
		return true
	}
	return bytes.Contains(head, []byte(`"`+fileFormat+`"`))
}

func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// maxActsPerRound is beyond what Admits lets into a round, and bounds the work of judging a file.
const maxActsPerRound = 4096

// Import checks every signature, seal and move of a record, and names the first thing that is wrong.
func Import(data []byte, scheme wire.Scheme) (*Record, error) {
	if len(data) > MaxFile {
		return nil, fmt.Errorf("the record is larger than %d MiB", MaxFile>>20)
	}
	var f file
	if err := json.Unmarshal(withoutBOM(data), &f); err != nil {
		return nil, fmt.Errorf("the record is damaged or cut short: %w", err)
	}
	if f.Format != fileFormat {
		return nil, errors.New("this is not a signed record of Sealed Move")
	}
	if f.Version != fileVersion {
		return nil, fmt.Errorf("the record has format version %d, and this release reads version %d", f.Version, fileVersion)
	}
	setup, err := ParseSetup(f.Setup)
	if err != nil {
		return nil, fmt.Errorf("the record's terms and roster are wrong: %w", err)
	}
	r := New(setup)
	for i, encoded := range f.Messages {
		if err := r.importMessage(encoded, scheme); err != nil {
			return nil, fmt.Errorf("message %d %w", i+1, err)
		}
	}
	for i, encoded := range f.Vouchers {
		reader := wire.NewReader(encoded)
		m := reader.Message()
		if reader.Close() != nil || !setup.Authentic(scheme, m) || !setup.Vouches(scheme, m) || r.Vouchers[m.Seat] != nil {
			return nil, fmt.Errorf("voucher %d is damaged, repeated or wrongly signed", i+1)
		}
		r.Vouchers[m.Seat] = &m
	}
	r.Review()
	if err := r.compare(f.summary); err != nil {
		released := New(setup)
		released.asFirstReleased = true
		if r.Corrected = r.copyInto(released).compare(f.summary) == nil; !r.Corrected {
			return nil, err
		}
	}
	return r, nil
}

func (r *Record) importMessage(encoded []byte, scheme wire.Scheme) error {
	reader := wire.NewReader(encoded)
	m := reader.Message()
	if reader.Close() != nil || !r.Setup.All().Has(m.Seat) {
		return errors.New("is damaged")
	}
	what := fmt.Sprintf("(%s's %s in round %d)", r.Setup.Terms.Variant.SeatName(m.Seat), m.Kind, m.Round)
	if !r.Setup.Authentic(scheme, m) {
		return errors.New(what + " has a wrong signature")
	}
	a, err := r.Setup.Parse(m)
	if err != nil {
		return errors.New(what + " is malformed")
	}
	rivals := 0
	for _, b := range r.acts[a.Round] {
		if b.Seat == a.Seat && Slot(b.Kind) == Slot(a.Kind) && !a.IsVote() {
			rivals++
		}
	}
	if rivals >= 4*perSlotIfCited || len(r.acts[a.Round]) >= maxActsPerRound || a.Round > r.last+MaxFile>>10 {
		return errors.New(what + " is past the limits of a round")
	}
	r.Add(a)
	return nil
}

func (r *Record) compare(stated summary) error {
	derived := r.summary()
	switch {
	case stated.Rounds > derived.Rounds && !r.Finished():
		return r.whyUnresolved()
	case stated.Game != derived.Game || !slices.Equal(stated.Players, derived.Players):
		return errors.New("the game or the players named at the top are not those that were signed")
	case stated.Rounds != derived.Rounds:
		return fmt.Errorf("the record states %d rounds, but its messages give %d", stated.Rounds, derived.Rounds)
	case stated.Result != derived.Result || stated.Reason != derived.Reason:
		return fmt.Errorf("the record states the result %q by %q, but its messages give %q by %q",
			stated.Result, stated.Reason, derived.Result, derived.Reason)
	case stated.Standing != derived.Standing:
		return fmt.Errorf("the record is stated as %q, but its messages make it %s", stated.Standing, derived.Standing)
	}
	return nil
}

func (r *Record) whyUnresolved() error {
	tip := r.Tip()
	if !r.Started() {
		return fmt.Errorf("the game never starts: %s is not ready", r.names(r.Setup.All()&^r.ready))
	}
	for _, p := range r.proofs {
		if p.Round == tip.Round {
			return fmt.Errorf("round %d: %s %s", p.Round, r.names(engine.SeatsOf(p.Seat)), p.Offence)
		}
	}
	slot, owing := tip.Awaits()
	return fmt.Errorf("round %d: the %s of %s is missing", tip.Round, slot, r.names(owing))
}

func (r *Record) names(seats engine.SeatSet) string {
	var names []string
	for seat := range seats.All() {
		names = append(names, r.Setup.Terms.Variant.SeatName(seat))
	}
	return strings.Join(names, " and ")
}
