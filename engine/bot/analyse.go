package bot

import (
	"context"
	"errors"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/botmsg"
)

// Analyse judges the game's current position at full strength, whatever the level and style.
// played is the round that was played from there, which gets verdicts, or the zero Round.
//
// An analysis is the same on every device and every run: it counts work as time whatever the clock and
// the seed, and it reaches a least depth however short the time.
func Analyse(ctx context.Context, game *engine.Game, played engine.Round, options Options) (botmsg.Analysis, error) {
	options.Now, options.Seed = nil, 0
	job, err := newJob(game, 0, options)
	if err != nil {
		return botmsg.Analysis{}, err
	}
	if game.Outcome().Over() {
		return finished(game), nil
	}
	if err := checkPlayed(game, played); err != nil {
		return botmsg.Analysis{}, err
	}
	job.Explain, job.Played = true, played
	result := job.Run(ctx)
	if err := ctx.Err(); err != nil {
		return botmsg.Analysis{}, err
	}
	judge(&result, played)
	return result.Analysis, nil
}

func finished(game *engine.Game) (analysis botmsg.Analysis) {
	shares := eval.Split(game.Outcome().Winners)
	for seat, share := range shares {
		analysis.Scores[seat] = botmsg.Score(share)
	}
	if game.Variant().Seats() == 2 {
		analysis.Pawns = eval.Pawns(shares[0] - shares[1])
	}
	return analysis
}

// checkPlayed takes a mover without a move as one that resigned, which four seats can play on from.
func checkPlayed(game *engine.Game, played engine.Round) error {
	if played == (engine.Round{}) {
		return nil
	}
	for i, m := range played {
		seat := engine.Seat(i)
		if m == engine.NoMove && (!game.Movers().Has(seat) || game.Variant().Seats() > 2) {
			continue
		}
		if err := game.Position().Check(seat, m); err != nil {
			return errors.New("the played round is not legal: " + err.Error())
		}
	}
	return nil
}

// The swings of score that earn a grade.
const (
	inaccuracy botmsg.Score = 0.05
	mistake    botmsg.Score = 0.10
	blunder    botmsg.Score = 0.20
	fortune    botmsg.Score = 0.05
)

// doubt is the greatest gap between the losses of a move at the last two depths, as a part of the larger,
// that still leaves a sure verdict.
const doubt = 0.5

// judge splits what each seat's score did in the played round into the part that the seat answers
// for, its move against the others' mixes, and the part that it does not.
func judge(result *search.Result, played engine.Round) {
	var unsure [engine.MaxSeats]bool
	someoneErred := false
	for seat, mix := range result.Mixes {
		loss, score, found := lossOf(played[seat], mix)
		if !found {
			continue
		}
		verdict := botmsg.Verdict{Best: mix[0].Move, Loss: loss, Luck: result.Actual[seat] - score}
		if earlier, _, found := lossOf(played[seat], result.Earlier[seat]); found {
			unsure[seat] = max(loss, earlier) >= inaccuracy && min(loss, earlier) < (1-doubt)*max(loss, earlier)
		}
		result.Verdicts[seat], someoneErred = verdict, someoneErred || loss >= inaccuracy || unsure[seat]
	}
	for seat, m := range played {
		if verdict := &result.Verdicts[seat]; m != engine.NoMove && !unsure[seat] {
			verdict.Grade = grade(*verdict, someoneErred)
		}
	}
}

// lossOf returns what a move gives away compared with its seat's mix, and its own score.
func lossOf(move engine.Move, mix []botmsg.Choice) (loss, score botmsg.Score, found bool) {
	var due botmsg.Score
	for _, choice := range mix {
		if due += botmsg.Score(choice.Weight) * choice.Score; choice.Move == move {
			score, found = choice.Score, true
		}
	}
	return max(0, due-score), score, found
}

func grade(v botmsg.Verdict, someoneErred bool) botmsg.Grade {
	switch {
	case v.Loss >= blunder:
		return botmsg.Blunder
	case v.Loss >= mistake:
		return botmsg.Mistake
	case v.Loss >= inaccuracy:
		return botmsg.Inaccuracy
	case v.Luck <= -fortune:
		return botmsg.Unlucky
	case v.Luck >= fortune && !someoneErred: // a gain from another's bad move is no luck
		return botmsg.Lucky
	}
	return botmsg.Sound
}
