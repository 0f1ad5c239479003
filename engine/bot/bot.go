// Package bot plays and analyses every game of package engine. A simultaneous round is a matrix
// game, so the bot solves it for a mix of moves and draws from that: a fixed best move would be
// read and beaten. It is pure: the time and the randomness come in through Options.
package bot

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// Style picks the bot itself, or one of the sparring partners that it is measured against.
type Style uint8

// The styles. The sparring partners ignore Level.
const (
	Normal Style = iota
	Random       // any legal move
	Greedy       // the most material after one round, on average over the other seats' moves
	UCT          // decoupled UCT; this and the next two are only for simultaneous games of two seats
	Reader       // asks the bot for the other seat's move under six other seeds, and answers those one round deep
	Blind        // the Reader's control: it answers the mix of the analysis
)

// MaxTime is the longest that the bot may be asked to think.
const MaxTime = time.Minute

// Options say how the bot thinks.
type Options struct {
	Level Level         // 0 means MaxLevel
	Time  time.Duration // the longest that it thinks; 0 means one second
	// Seed draws the move from the mix. Against a real opponent it must be secret and random.
	Seed uint64
	// Now is the clock, usually time.Now. With nil, work counts as time at a fixed rate, so that
	// equal options always give the same answer.
	Now   func() time.Time
	Style Style
	// Library has the learned weights and the solved endings. With nil a native program uses those that
	// it carries, and one in a browser plays without.
	Library *Library
}

// Suggest returns a move for a seat. It sees only the game's resolved rounds. If ctx ends first, it
// returns the context's error.
func Suggest(ctx context.Context, game *engine.Game, seat engine.Seat, options Options) (engine.Move, error) {
	job, err := newJob(game, seat, options)
	switch {
	case err != nil:
		return engine.NoMove, err
	case game.Outcome().Over():
		return engine.NoMove, engine.ErrGameOver
	case !game.Movers().Has(seat):
		return engine.NoMove, errors.New("that seat is not to move")
	case options.Style >= UCT && (!game.Variant().Simultaneous() || game.Variant().Seats() != 2):
		return engine.NoMove, errors.New([...]string{"UCT", "the reader", "the blind reader"}[options.Style-UCT] + " plays only simultaneous games of two seats")
	case options.Style >= Reader:
		return outguess(ctx, job, game, seat, options)
	}
	move := choose(ctx, job, game, seat, options)
	if err := ctx.Err(); err != nil {
		return engine.NoMove, err
	}
	return move, nil
}

func choose(ctx context.Context, job *search.Job, game *engine.Game, seat engine.Seat, options Options) engine.Move {
	legal := game.Position().Legal(seat)
	switch {
	case len(legal) == 1, options.Style == Random:
		return legal[job.Rand.IntN(len(legal))]
	case options.Style == Greedy:
		return job.Greedy(ctx, seat)
	case options.Style == UCT:
		return job.UCT(ctx, seat)
	}
	level := cmp.Or(options.Level, MaxLevel)
	skills[level].limit(job)
	if level == MaxLevel {
		job.Exploiter, job.Past = engine.SeatsOf(seat), precedents(game)
	} else if job.Endings = nil; job.Rand.Float64() < skills[level].heedless {
		job.Judge.Knows = eval.KnowsPlacement
		return job.Heedless(seat)
	}
	return search.Draw(job.Run(ctx).Mixes[seat], job.Rand)
}

func precedents(game *engine.Game) (past []search.Precedent) {
	steps := game.Steps()
	for i := max(0, len(steps)-search.Precedents); i < len(steps); i++ {
		past = append(past, search.Precedent{Position: gridOf(&steps[i].Before), Moves: steps[i].Moves})
	}
	return past
}

// newJob checks the options and prepares a search at full strength.
func newJob(game *engine.Game, seat engine.Seat, options Options) (*search.Job, error) {
	switch {
	case options.Level < 0 || options.Level > MaxLevel:
		return nil, errors.New("the level must be from 1 to 8")
	case options.Time < 0 || options.Time > MaxTime:
		return nil, errors.New("the thinking time must be from 0 to 60 seconds")
	case options.Style > Blind:
		return nil, errors.New("unknown style")
	}
	position, steps := game.Position(), game.Steps()
	job := &search.Job{
		Position: gridOf(&position), Time: cmp.Or(options.Time, time.Second), Now: options.Now,
		// Each seat and round gets its own stream, so one seed can serve a whole game.
		Rand: rand.New(rand.NewPCG(options.Seed, uint64(len(steps))*engine.MaxSeats+uint64(seat))),
	}
	for i := max(0, len(steps)-job.Position.Reversible()); i < len(steps); i++ {
		job.History = append(job.History, gridOf(&steps[i].Before))
	}
	skills[MaxLevel].limit(job)
	equip(job, game.Variant(), cmp.Or(options.Library, builtIn))
	return job, nil
}

// equip gives a job its files. On a clock, the wait for them comes out of its time, and so does a
// margin for the work between two looks at the clock.
func equip(job *search.Job, variant *engine.Variant, library *Library) {
	if job.Now != nil {
		begun := job.Now()
		defer func() { job.Time = max(job.Time/2, job.Time-job.Time/50-job.Now().Sub(begun), 1) }()
	}
	job.Judge.Network, job.Endings = library.network(variant), library.shelf(variant, job.Position)
}

func gridOf(p *engine.Position) *core.Grid { return (*core.Opaque)(p).Grid() }

// Answer serves one message of package botmsg, with the files that the program carries.
func Answer(ctx context.Context, message string, now func() time.Time) string {
	return builtIn.Answer(ctx, message, now)
}

// Answer serves one message of package botmsg with this library's files, as the bot's Web Worker does.
func (l *Library) Answer(ctx context.Context, message string, now func() time.Time) string {
	request, err := botmsg.DecodeRequest(message)
	reply := botmsg.Reply{ID: request.ID}
	options := Options{Level: request.Level, Time: request.Time, Seed: request.Seed, Now: now, Library: l}
	switch {
	case err != nil:
	case request.Task == botmsg.Suggest:
		reply.Move, err = Suggest(ctx, request.Game, request.Seat, options)
	case request.Task == botmsg.Analyse:
		reply.Analysis, err = Analyse(ctx, request.Game, request.Played, options)
	default:
		err = errors.New("unknown task")
	}
	if err != nil {
		reply.Error = err.Error()
	}
	return reply.Encode()
}
