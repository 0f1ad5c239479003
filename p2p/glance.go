package p2p

import (
	"context"
	"encoding/base64"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Opening a game replays its whole journal, which for dozens of games takes seconds. A bookmark holds just
// enough to tell from the box alone what has most often happened: the other seat has moved.

// Bookmark is where a game of two over days stood when this seat had nothing left to do. It holds the
// box's secret and the sealed move, so it must be kept as the journal is.
type Bookmark string

const bookmarkVersion = 1

type bookmark struct {
	secret   wire.Secret
	cursor   mail.Cursor
	seat     engine.Seat
	round    wire.Round
	grace    time.Duration
	position engine.Position
	locked   engine.Move
}

// bookmark is empty unless the game waits for the other seat alone, and the box has all that this one has signed.
func (p *Peer) bookmark() Bookmark {
	n := p.session.node
	tip := n.Record.Tip()
	if len(n.Record.Setup.Seats) > 2 || n.Blind || n.Unsent() || n.Resigning() || !n.Record.Started() || n.Owing() != engine.SeatsOf(1-n.Seat) {
		return ""
	}
	secret, locked := n.Secret(), ""
	if move := n.Locked(); move != engine.NoMove {
		locked = move.String()
	}
	w := wire.Writer(nil).U8(bookmarkVersion).Fixed(secret[:]).Text(n.Cursor()).U8(uint8(n.Seat)).U32(uint32(tip.Round)).
		Millis(n.Record.Setup.Terms.Grace()).Text(tip.Position.Variant().ID).Text(tip.Position.String()).Text(locked)
	return Bookmark(base64.RawURLEncoding.EncodeToString(w))
}

func (b Bookmark) read() (mark bookmark, sound bool) {
	data, _ := base64.RawURLEncoding.DecodeString(string(b))
	r := wire.NewReader(data)
	r.Require(r.U8() == bookmarkVersion)
	mark = bookmark{secret: r.Secret(), cursor: mail.Cursor(r.Text()), seat: engine.Seat(r.U8()), round: wire.Round(r.U32()), grace: r.Millis()}
	variant, err := engine.VariantByID(r.Text())
	if err == nil {
		mark.position, err = variant.ParsePosition(r.Text())
	}
	mark.locked, _ = engine.ParseMove(r.Text()) // A game played in turn has none.
	return mark, err == nil && mark.seat <= 1 && r.Close() == nil
}

// Glimpse says that it is this seat's move again. It is for showing until the game has been opened: only the
// other seat can have written what it rests on, but no signature or seal has been checked.
type Glimpse struct {
	Position engine.Position
	Deadline time.Time
}

// Glance reads the boxes of up to 64 bookmarks in one request, and has a glimpse for each game whose round has been played.
// It signs and stores nothing, and says nothing of a game in which anything else has happened.
func Glance(ctx context.Context, mailbox string, bookmarks []Bookmark) (map[Bookmark]Glimpse, error) {
	type reading struct {
		name Bookmark
		bookmark
		box wire.Box
	}
	var readings []reading
	var places []mail.Place
	for _, name := range bookmarks {
		if mark, sound := name.read(); sound && len(places) < mail.MaxBoxes {
			box := wire.NewBox(mark.secret)
			readings, places = append(readings, reading{name, mark, box}), append(places, mail.Place{Box: box.Name, After: mark.cursor})
		}
	}
	if len(places) == 0 {
		return nil, nil
	}
	pages, err := mail.Client{URL: mailbox}.ReadMany(ctx, places, 0)
	if err != nil {
		return nil, err
	}
	glimpses := map[Bookmark]Glimpse{}
	for i, r := range readings {
		if glimpse, played := r.glimpse(openAll(r.box, pages[i].Frames), time.Now()); played && pages[i].End {
			glimpses[r.name] = glimpse
		}
	}
	return glimpses, nil
}

func (b bookmark) glimpse(messages []wire.Message, now time.Time) (glimpse Glimpse, played bool) {
	var moves engine.Round
	moves[b.seat] = b.locked
	start, setup := now, &record.Setup{Seats: make([]record.Player, 2)}
	for _, m := range messages {
		switch {
		case m.Seat == b.seat && m.Kind.InRecord(), m.Kind.InRecord() && m.Kind != wire.Commit && m.Kind != wire.Reveal:
			return glimpse, false
		case m.Kind == wire.Reveal && m.Round == b.round:
			if reveal, err := setup.Parse(m); err == nil {
				moves[m.Seat], _ = engine.ParseMove(reveal.Move) // Play refuses what is no move.
			}
		case m.Kind == wire.Deadline && m.Round == b.round+1:
			r := wire.NewReader(m.Body)
			if r.U8() == uint8(wire.Commit) {
				start = time.UnixMilli(min(int64(r.U64()), now.UnixMilli()))
			}
		}
	}
	game := engine.NewGame(b.position)
	if _, err := game.Play(moves); err != nil || game.Outcome().Over() || !game.Movers().Has(b.seat) {
		return glimpse, false
	}
	return Glimpse{game.Position(), start.Add(b.grace)}, true
}
