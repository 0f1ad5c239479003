package moving

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/store"
)

// Stage is how far a move has come, as the first device sees it.
type Stage uint8

// The stages.
const (
	// Unsent has had no code shown.
	Unsent Stage = iota
	// Offered waits in the mailbox.
	Offered
	// Lost was offered, and the mailbox no longer has it. It may have been taken before that.
	Lost
	// Claimed is being taken by a device that has not finished.
	Claimed
	Arrived
	// Withdrawn can no longer be taken, but this device was interrupted before it opened its store.
	Withdrawn
)

// Progress is where the move from this device stands.
type Progress struct {
	Stage Stage
	// Code is empty until it may be shown.
	Code Code
	// Filed is set once a file has been handed out.
	Filed bool
	// Trouble says why the stage may be out of date.
	Trouble error
}

// Send puts the move in the mailbox, or what the mailbox lacks of it. Follow then gives its code.
func (m Mailbox) Send(ctx context.Context) error {
	d, err := loadDeparture()
	if err != nil {
		return err
	}
	move, err := d.move()
	if err != nil {
		return err
	}
	if err := m.postParts(ctx, move); err != nil {
		return err
	}
	l, err := m.note(ctx, d.Code, offered, token(platform.NewID()))
	if err != nil {
		return err
	}
	if l.offer == "" {
		return errors.New("the mailbox lost the move at once. Try again")
	}
	return updateDeparture(func(d *departure) { d.Offer = cmp.Or(d.Offer, l.offer) })
}

// WriteFile writes the move as a file, which may be handed to the player only if this succeeds.
func WriteFile(to io.Writer) error {
	d, err := loadDeparture()
	if err != nil {
		return err
	}
	move, err := d.move()
	if err != nil {
		return err
	}
	if err := move.write(to); err != nil {
		return err
	}
	return updateDeparture(func(d *departure) { d.Filed = true })
}

// handedOut reports whether any other device can have the move.
func (d departure) handedOut() bool { return d.Offer != "" || d.Filed }

func (d departure) progress(l ledger) Progress {
	p := Progress{Filed: d.Filed}
	if d.Offer != "" {
		p.Code = d.Code
	}
	switch {
	case d.Arrived || l.arrived:
		p.Stage = Arrived
	case l.takenBack:
		p.Stage = Withdrawn
	case l.holder != "":
		p.Stage = Claimed
	case d.Offer == "":
		p.Stage = Unsent
	case l.offer == "":
		p.Stage = Lost
	default:
		p.Stage = Offered
	}
	return p
}

// Follow reports the progress at once and at each change, until ctx ends or there can be no news.
// After Send or WriteFile it must be started anew.
func (m Mailbox) Follow(ctx context.Context, report func(Progress)) {
	d, err := loadDeparture()
	if err != nil {
		report(Progress{Trouble: err})
		return
	}
	l := ledger{notes: atOnce, offer: d.Offer}
	report(d.progress(l))
	for d.handedOut() && !d.Arrived {
		next, err := m.ledger(ctx, d.Code, l.notes)
		if ctx.Err() != nil {
			return
		}
		pause := time.Second / 2
		if err == nil {
			l = next
		} else {
			l.notes, pause = atOnce, 4*time.Second
		}
		d.Arrived = l.arrived && m.noteArrival(ctx, d.Code) == nil
		now := d.progress(l)
		if now.Stage != Arrived && d.Offer != "" { // A file needs no mailbox.
			now.Trouble = err
		}
		report(now)
		time.Sleep(pause)
	}
}

func (m Mailbox) noteArrival(ctx context.Context, code Code) error {
	_ = m.partsBox(code).Clear(ctx) // The second device does so too, and the box expires anyway.
	return updateDeparture(func(d *departure) { d.Arrived = true })
}

// The refusals of TakeBack.
var (
	ErrArrived = errors.New("the move has arrived on the other device, so it cannot be taken back. You can move from there to here")
	// The other three give way if the player insists.
	ErrClaimed = errors.New("another device has begun to take the move")
	ErrFiled   = errors.New("you have saved a file, and this device cannot know whether it was used")
	ErrUnsure  = errors.New("the mailbox cannot show that no device has taken the move")
)

// TakeBack lets this device play on if no other can have taken the move. Every tab then reloads.
func (m Mailbox) TakeBack(ctx context.Context) error {
	d, err := loadDeparture()
	if err != nil {
		return err
	}
	if d.handedOut() {
		// It looks first, so that a player who heeds the warning still has a code and a file that work.
		l, err := m.ledger(ctx, d.Code, atOnce)
		if err := d.doubt(l, err); err != nil {
			return err
		}
		if err := d.doubt(m.note(ctx, d.Code, withdrawn, "")); err != nil {
			return err
		}
		_ = m.partsBox(d.Code).Clear(ctx) // The box expires anyway.
	}
	return d.end(store.Change{}, true)
}

// doubt says why another device may have the move, or returns nil.
func (d departure) doubt(l ledger, unread error) error {
	switch {
	case d.Arrived || l.arrived:
		return ErrArrived
	case l.holder != "":
		return ErrClaimed
	case d.Filed:
		return ErrFiled
	case unread != nil || l.offer != d.Offer:
		return ErrUnsure
	}
	return nil
}

// InsistOnTakingBack is TakeBack on the player's word that no other device has the move.
func (m Mailbox) InsistOnTakingBack(ctx context.Context) error {
	d, err := loadDeparture()
	if err != nil {
		return err
	}
	// With no mailbox to tell, the player's word is all there is.
	l, untold := m.note(ctx, d.Code, revoked, "")
	if d.Arrived || l.arrived {
		return ErrArrived
	}
	if untold == nil {
		_ = m.partsBox(d.Code).Clear(ctx) // The box expires anyway.
	}
	return d.end(store.Change{}, true)
}
