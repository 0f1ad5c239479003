package bot

import (
	"context"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/botmsg"
)

// readerSamples is the number of other seeds under which the Reader asks the bot for its move.
const readerSamples = 6

// outguess plays the Reader or the Blind: each of its questions to the bot takes a whole thinking time.
func outguess(ctx context.Context, job *search.Job, game *engine.Game, seat engine.Seat, options Options) (engine.Move, error) {
	asked := Options{Time: options.Time, Now: options.Now, Library: options.Library}
	if options.Style == Blind {
		analysis, err := Analyse(ctx, game, engine.Round{}, asked)
		return job.BestAnswer(ctx, seat, analysis.Mixes[seat^1]), err
	}
	var samples []botmsg.Choice
	for range readerSamples {
		asked.Seed = job.Rand.Uint64()
		move, err := Suggest(ctx, game, seat^1, asked)
		if err != nil {
			return engine.NoMove, err
		}
		samples = append(samples, botmsg.Choice{Move: move, Weight: 1.0 / readerSamples})
	}
	return job.BestAnswer(ctx, seat, samples), nil
}
