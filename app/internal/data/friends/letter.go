package friends

import (
	"encoding/json"
	"slices"
	"time"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

const (
	version = 1
	// MaxChallenges may be open to one friend at a time.
	MaxChallenges = 5
	// A challenge stands for liveFor or, to a game over days, for daysFor.
	liveFor, daysFor = time.Hour, 14 * 24 * time.Hour
)

// Letter is all that one device has to say to another just now. Each takes the place of the one before.
type Letter struct {
	Version int `json:"version"`
	// Number grows with each letter. It is at least the time of writing in Unix milliseconds, so that it grows after a restore too.
	Number int64  `json:"number"`
	Name   string `json:"name,omitempty"`
	// Friend says that the writer wants to stay friends.
	Friend     bool        `json:"friend"`
	Challenges []Challenge `json:"challenges,omitempty"`
	// Declined are those of the reader's challenges that the writer will not play.
	Declined []table.ID `json:"declined,omitempty"`
	// Card is how to notify the writer.
	Card []byte `json:"card,omitempty"`
}

// Challenge is an invite to a friend, with enough of its terms to show.
type Challenge struct {
	Invite p2p.Invite `json:"invite"`
	Game   string     `json:"game"`
	// Clock is as in "increment 180+2".
	Clock string     `json:"clock"`
	Days  table.Days `json:"days,omitempty"`
	// Expires is in Unix milliseconds.
	Expires int64 `json:"expires"`
}

// NewChallenge returns the challenge to a game that the player has just offered.
func NewChallenge(invite p2p.Invite, terms p2p.Terms, now time.Time) Challenge {
	lasts := liveFor
	if terms.Days > 0 {
		lasts = daysFor
	}
	return Challenge{invite, terms.Variant.ID, terms.Clock.String(), table.Days(terms.Days), now.Add(lasts).UnixMilli()}
}

// ID names the challenge's game.
func (c Challenge) ID() table.ID { return table.ID(c.Invite.ID()) }

// Expired reports whether the challenge can no longer be accepted.
func (c Challenge) Expired(now time.Time) bool { return now.UnixMilli() >= c.Expires }

// Terms returns the game that the challenge names. The variant is nil if this release does not know it.
func (c Challenge) Terms() p2p.Terms {
	variant, _ := engine.VariantByID(c.Game)
	clock, _ := engine.ParseTimeControl(c.Clock) // Describes finds a wrong one out.
	return p2p.Terms{Variant: variant, Clock: clock, Days: p2p.Days(c.Days)}
}

// Describes reports whether the challenge tells all that matters of an invite's real terms.
func (c Challenge) Describes(real p2p.Terms) bool {
	named := c.Terms()
	return named.Variant == real.Variant && named.Clock == real.Clock && named.Days == real.Days && real.Position == ""
}

// readLetter keeps what it understands of a letter, which anyone's program may have written. Later versions may only add fields.
func readLetter(data []byte) (letter Letter, sound bool) {
	if json.Unmarshal(data, &letter) != nil || letter.Version < version {
		return Letter{}, false
	}
	letter.Name = settings.CleanName(letter.Name)
	letter.Challenges = slices.DeleteFunc(letter.Challenges, func(c Challenge) bool { return c.ID() == "" })
	letter.Challenges = letter.Challenges[:min(len(letter.Challenges), MaxChallenges)]
	return letter, true
}

func (l Letter) encode() []byte {
	data, _ := json.Marshal(l) // Strings, numbers and bytes cannot fail.
	return data
}

func (l Letter) challenges(id table.ID) bool {
	return slices.ContainsFunc(l.Challenges, func(c Challenge) bool { return c.ID() == id })
}

// receive takes a letter, unless it is an older one.
func (p *Person) receive(letter Letter) {
	if letter.Number <= p.Received.Number {
		return
	}
	if p.Received.Friend && !letter.Friend {
		p.Sent.Friend, p.Sent.Card = false, nil // They have ended it, and it takes two to begin again.
	}
	if p.Received = letter; letter.Name != "" {
		p.Name = letter.Name
	}
	gone := func(id table.ID) bool { return !letter.challenges(id) }
	p.Accepted, p.Sent.Declined = slices.DeleteFunc(p.Accepted, gone), slices.DeleteFunc(p.Sent.Declined, gone)
}
