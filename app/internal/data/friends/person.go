// Package friends keeps the people whom the player has met in online games, and exchanges letters with
// them: offers to stay friends, and challenges. docs/formats.md describes what it stores and sends.
package friends

import (
	"cmp"
	"slices"
	"time"

	"sealedmove/app/internal/data/table"
)

// Result is how a game went for the player against one other person.
type Result string

// The results.
const (
	Won   Result = "won"
	Drawn Result = "drawn"
	Lost  Result = "lost"
	// Void is a game that does not count, such as a disputed one.
	Void Result = ""
)

// Played is one finished game with a person.
type Played struct {
	// Game is the id of its rules.
	Game   string `json:"game"`
	Result Result `json:"result"`
}

// Person is someone whose identity has vouched for a seat at one of the player's games, in the stored form.
type Person struct {
	Version int           `json:"version"`
	Contact table.Contact `json:"contact"`
	// Name is what they call themselves, and Nickname what the player calls them.
	Name     string `json:"name"`
	Nickname string `json:"nickname,omitempty"`
	// Met is when their last game ended, in Unix milliseconds.
	Met   int64               `json:"met"`
	Games map[table.ID]Played `json:"games"`

	// Dismissed means that their letters are not read until the next game, and Blocked that they never are.
	Dismissed bool `json:"dismissed,omitempty"`
	Blocked   bool `json:"blocked,omitempty"`
	// Sent is the player's latest letter, and Received theirs.
	Sent     Letter `json:"sent"`
	Received Letter `json:"received"`
	// Posted is the number of the last letter that reached the mailbox, and PostedAt when.
	Posted   int64 `json:"posted"`
	PostedAt int64 `json:"postedAt"`
	// Accepted are those of their challenges that the player has taken up.
	Accepted []table.ID `json:"accepted,omitempty"`
	// Lapse is how the player's last challenge came to nothing, until they have seen that.
	Lapse Lapse `json:"lapse,omitempty"`
}

// Lapse is why a challenge was not played.
type Lapse string

// The lapses.
const (
	Declined Lapse = "declined"
	Expired  Lapse = "expired"
)

// Relation is where the player stands with a person.
type Relation uint8

// The relations.
const (
	Stranger Relation = iota
	Offered           // the player has offered to stay friends
	Asking            // the person has
	Friend
	Blocked
)

// Relation returns where the player stands with the person.
func (p Person) Relation() Relation {
	switch {
	case p.Blocked:
		return Blocked
	case p.Sent.Friend && p.Received.Friend:
		return Friend
	case p.Sent.Friend:
		return Offered
	case p.Received.Friend && !p.Dismissed:
		return Asking
	}
	return Stranger
}

// Called returns the name to show.
func (p Person) Called() string { return cmp.Or(p.Nickname, p.Name, "Anonymous") }

// Score is the player's tally against a person in one kind of game.
type Score struct {
	// Game is the id of its rules.
	Game             string
	Won, Drawn, Lost int
}

// Scores returns a score for each kind of game that they have played, the most played first.
func (p Person) Scores() (scores []Score) {
	for _, played := range p.Games {
		if played.Result == Void {
			continue
		}
		i := slices.IndexFunc(scores, func(s Score) bool { return s.Game == played.Game })
		if i < 0 {
			i, scores = len(scores), append(scores, Score{Game: played.Game})
		}
		switch played.Result {
		case Won:
			scores[i].Won++
		case Lost:
			scores[i].Lost++
		default:
			scores[i].Drawn++
		}
	}
	slices.SortFunc(scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Won+b.Drawn+b.Lost, a.Won+a.Drawn+a.Lost), cmp.Compare(a.Game, b.Game))
	})
	return scores
}

// Challenges returns those of a friend's challenges that wait for an answer.
func (p Person) Challenges(now time.Time) (open []Challenge) {
	for _, c := range p.Received.Challenges {
		answered := slices.Contains(p.Accepted, c.ID()) || slices.Contains(p.Sent.Declined, c.ID())
		if p.Relation() == Friend && !answered && !c.Expired(now) {
			open = append(open, c)
		}
	}
	return open
}

// offerWindow is how long after a game an opponent's offer is listened for. Someone who is no friend by then is forgotten.
const offerWindow = 30 * 24 * time.Hour

func (p Person) recent(now time.Time) bool { return now.Sub(time.UnixMilli(p.Met)) < offerWindow }

// HasPosted reports whether a challenge of the player's has reached the mailbox.
func (p Person) HasPosted(id table.ID) bool { return p.Sent.challenges(id) && !p.unposted() }

func (p Person) unposted() bool { return p.Posted < p.Sent.Number }
