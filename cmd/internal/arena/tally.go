package arena

import (
	"fmt"
	"math"

	"sealedmove/engine"
)

// tally is one player's results. A draw's point is split among those who share it.
type tally struct {
	wins, draws, losses int
	points              float64
}

func (t *tally) add(outcome engine.Outcome, seat engine.Seat) {
	switch {
	case !outcome.Winners.Has(seat):
		t.losses++
		return
	case outcome.Draw():
		t.draws++
	default:
		t.wins++
	}
	t.points += 1 / float64(outcome.Winners.Count())
}

// interval returns the score with its 95% Wilson interval, which stays honest near 100%. Draws only
// narrow the true spread, so it errs on the wide side.
func (t tally) interval() (score, low, high float64) {
	const z = 1.96
	n := float64(t.wins + t.draws + t.losses)
	score = t.points / n
	centre, spread := score+z*z/(2*n), z*math.Sqrt(score*(1-score)/n+z*z/(4*n*n))
	return score, max(0, centre-spread) / (1 + z*z/n), (centre + spread) / (1 + z*z/n)
}

func (t tally) String() string {
	score, low, high := t.interval()
	return fmt.Sprintf("+%d =%d -%d, %.1f%% (95%%: %.1f to %.1f)", t.wins, t.draws, t.losses, 100*score, 100*low, 100*high)
}

// balance is a match's results by seat, whichever player sat there.
type balance struct {
	variant *engine.Variant
	wins    [engine.MaxSeats]int
	draws   int
}

func (b *balance) add(outcome engine.Outcome) {
	if outcome.Draw() {
		b.draws++
		return
	}
	for seat := range outcome.Winners.All() {
		b.wins[seat]++
	}
}

func (b balance) String() (text string) {
	for seat, wins := range b.wins[:b.variant.Seats()] {
		text += fmt.Sprintf("%s %d, ", b.variant.SeatName(engine.Seat(seat)), wins)
	}
	return text + fmt.Sprintf("draws %d", b.draws)
}
