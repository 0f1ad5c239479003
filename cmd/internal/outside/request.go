package outside

import (
	"time"

	"sealedmove/cmd/internal/referee"
	"sealedmove/engine"
	"sealedmove/engine/bot"
)

// Question asks for one seat's move. It holds resolved rounds only, so no sealed move can leak.
type Question struct {
	Game *engine.Game
	Seat engine.Seat
	// Think is the time that the engine is advised to take.
	Think time.Duration
	// Level and Seed are passed on unless they are zero.
	Level bot.Level
	Seed  uint32
	// Clock is zero in a game without one. Otherwise Left has each seat's time.
	Clock engine.TimeControl
	Left  []time.Duration
}

// timeGiven is the longest that the engine could think by the rules of its clock, or else Think.
func (q Question) timeGiven() time.Duration {
	if q.Clock.Method == engine.NoClock {
		return q.Think
	}
	return q.Left[q.Seat] + q.Clock.Bonus
}

// request is one that the referee accepts. The referee ignores ID, Now and Clock.
type request struct {
	ID       int        `json:"id"`
	Variant  string     `json:"variant"`
	Position string     `json:"position"`
	Rounds   [][]string `json:"rounds"`
	Suggest  suggestion `json:"suggest"`
	// Now spares a simple engine from knowing the rules.
	Now   referee.Reply `json:"now"`
	Clock *clock        `json:"clock,omitempty"`
}

type suggestion struct {
	Seat         engine.Seat `json:"seat"`
	Milliseconds int64       `json:"ms"`
	Level        bot.Level   `json:"level,omitempty"`
	Seed         uint32      `json:"seed,omitempty"`
}

type clock struct {
	Method string  `json:"method"`
	Bonus  int64   `json:"bonus_ms"`
	Left   []int64 `json:"left_ms"`
}

func (q Question) request(id int) request {
	start, rounds := history(q.Game)
	r := request{ID: id, Variant: q.Game.Variant().ID, Position: start.String(), Rounds: rounds, Now: referee.ReplyFor(q.Game),
		// To the referee, no time at all would mean its default of a second.
		Suggest: suggestion{q.Seat, max(q.Think.Milliseconds(), 1), q.Level, q.Seed}}
	if q.Clock.Method != engine.NoClock {
		r.Clock = &clock{Method: q.Clock.Method.String(), Bonus: q.Clock.Bonus.Milliseconds()}
		for _, left := range q.Left {
			r.Clock.Left = append(r.Clock.Left, left.Milliseconds())
		}
	}
	return r
}

// history writes a game as the referee reads it. Its rounds cannot say that a seat resigned or ran out
// of time, so where the others played on, the history begins after the last such round.
func history(game *engine.Game) (start engine.Position, rounds [][]string) {
	start, rounds = game.Start(), [][]string{}
	for _, step := range game.Steps() {
		if len(step.Exits) > 0 {
			start, rounds = step.After, rounds[:0]
			continue
		}
		moves := make([]string, game.Variant().Seats())
		for seat := range moves {
			moves[seat] = step.Moves[seat].String()
		}
		rounds = append(rounds, moves)
	}
	return start, rounds
}
