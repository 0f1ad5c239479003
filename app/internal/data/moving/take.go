package moving

import (
	"context"
	"encoding/json"
	"errors"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/store"
	"sealedmove/p2p"
)

// The reasons for which a device cannot take a move.
var (
	ErrNotThere  = errors.New("the mailbox does not have this move. It keeps one for a day. On the first device, send it again")
	ErrTaken     = errors.New("another device has taken this move, and only one can. To play here, move on from that device")
	ErrTakenBack = errors.New("this move was taken back on the first device. Start a new one there")
	ErrSpent     = errors.New("this move has been used already, and what is on this device is newer. Nothing was changed")
)

// refusal says why a device with a claim, or none, cannot have the move, or returns nil.
func (l ledger) refusal(claim token) error {
	switch {
	case l.arrived:
		return ErrTaken
	case l.takenBack:
		return ErrTakenBack
	case l.holder != "" && l.holder != claim:
		return ErrTaken
	}
	return nil
}

// Fetch reads a move from the mailbox, and changes nothing.
func (m Mailbox) Fetch(ctx context.Context, code Code) (Move, error) {
	if store.HasPrefix(spentPrefix + code.id()) {
		return Move{}, ErrSpent
	}
	claim, err := store.Get(claimPrefix + code.id())
	if err != nil {
		return Move{}, err
	}
	l, err := m.ledger(ctx, code, atOnce)
	if err != nil {
		return Move{}, err
	}
	if err := l.refusal(token(claim)); err != nil {
		return Move{}, err
	}
	return m.fetchParts(ctx, code)
}

// Source is how a move has come.
type Source uint8

// The sources.
const (
	ByCode Source = iota
	ByFile
)

// Take claims a move and stores it in one transaction. Every tab then reloads.
func (m Mailbox) Take(ctx context.Context, move Move, source Source) error {
	if _, err := move.Plan(); err != nil {
		return err
	}
	if err := m.claim(ctx, move.Code, source); err != nil {
		return err
	}
	plan, err := move.Plan() // The claim took time, in which this device went on playing.
	if err != nil {
		return err
	}
	change := plan.change
	change.Delete = append(change.Delete, claimPrefix+move.Code.id())
	change.Put = append(change.Put, store.Entry{Key: spentPrefix + move.Code.id()}, arrival{version, move.Code, move.settings}.entry())
	return store.Renew(change)
}

// claim stores its token before it posts it, so that after an interruption this device knows the claim as its own.
func (m Mailbox) claim(ctx context.Context, code Code, source Source) error {
	held, err := store.Add(store.Entry{Key: claimPrefix + code.id(), Value: []byte(platform.NewID())})
	if err != nil {
		return err
	}
	own := token(held[0].Value)
	l, err := m.note(ctx, code, claimed, own)
	switch {
	case err != nil && source == ByFile:
		return nil // A file must work with no mailbox.
	case err != nil:
		return err
	case l.refusal(own) != nil:
		return l.refusal(own)
	case source == ByCode && (l.offer == "" || l.holder != own):
		return ErrNotThere // The box was lost, perhaps with a claim or a withdrawal in it.
	}
	return nil
}

// arrival is what the second device has yet to do after its transaction, in its stored form.
type arrival struct {
	Version int  `json:"version"`
	Code    Code `json:"code"`
	// Settings wait here, because localStorage cannot join the transaction.
	Settings string `json:"settings,omitempty"`
}

func (a arrival) entry() store.Entry {
	data, _ := json.Marshal(a) // Strings and integers cannot fail.
	return store.Entry{Key: arrivalKey, Value: data}
}

// settleIn takes the settings of a move that has arrived. It returns the move's code while the first device has not been told.
func settleIn() Code {
	var a arrival
	data, _ := store.Get(arrivalKey) // What cannot be read now is found at the next start.
	if json.Unmarshal(data, &a) != nil || a.Version > version {
		return ""
	}
	if a.Settings != "" {
		settings.Import([]byte(a.Settings))
		settings.MergeLessons([]byte(a.Settings))
		// If this fails, the settings are taken once more.
		_ = store.ApplyEvenIfClosed(store.Change{If: store.Entry{Key: arrivalKey, Value: data}, Put: []store.Entry{arrival{Version: version, Code: a.Code}.entry()}})
	}
	return a.Code
}

// tellArrival tells the first device, and empties the box of parts. What fails is tried at the next start.
func (m Mailbox) tellArrival(ctx context.Context, code Code) {
	_, err := m.note(ctx, code, arrived, "")
	if err == nil {
		err = m.partsBox(code).Clear(ctx)
	}
	if err == nil || errors.Is(err, p2p.ErrNoMailbox) {
		_ = store.ApplyEvenIfClosed(store.Change{If: arrival{Version: version, Code: code}.entry(), Delete: []string{arrivalKey}})
	}
}
