// Package outside runs somebody else's engine: a program that reads the referee's requests, one on a
// line, and answers each with a line that has a move. It touches that program's process and nothing
// else, and it trusts nothing that the program writes. docs/bots.md describes the lines.
package outside

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/google/shlex"

	"sealedmove/cmd/internal/cli"
	"sealedmove/engine"
)

// Options are the flags that choose an engine.
type Options struct {
	// Command is empty if no engine was chosen.
	Command string
	// Grace is how long an answer may take beyond the time that its question gives.
	Grace time.Duration
}

// Define adds the flags. purpose ends the sentence "the command of a program that".
func (o *Options) Define(flags *flag.FlagSet, purpose string) {
	flags.StringVar(&o.Command, "engine", "", "the `command` of a program that "+purpose+"; it reads the referee's requests and answers with moves")
	flags.DurationVar(&o.Grace, "engine-grace", 10*time.Second, "the `time` that its answer may be overdue where no clock runs")
}

// Check reports a wrong command line, such as a program that does not exist.
func (o Options) Check() error {
	_, err := o.words()
	return err
}

func (o Options) words() ([]string, error) {
	words, err := shlex.Split(o.Command)
	switch {
	case o.Grace < 0:
		return nil, fmt.Errorf("%w: -engine-grace cannot be negative", cli.ErrUsage)
	case err != nil:
		return nil, fmt.Errorf("%w: -engine has a quote or a backslash that is left open", cli.ErrUsage)
	case len(words) == 0:
		return nil, fmt.Errorf("%w: -engine must name a program", cli.ErrUsage)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("%w: -engine: %w", cli.ErrUsage, err)
	}
	return words, nil
}

// Engine is a running program. It takes one question at a time.
type Engine struct {
	words []string
	grace time.Duration
	log   io.Writer
	// process is nil from a question that got no move until the next question.
	process *process
	asked   int
}

// Start runs the program, and copies its standard error to log as plain text until Close.
func Start(options Options, log io.Writer) (*Engine, error) {
	words, err := options.words()
	if err != nil {
		return nil, err
	}
	e := &Engine{words: words, grace: options.Grace, log: log}
	if e.process, err = startProcess(words, log); err != nil {
		return nil, err
	}
	return e, nil
}

// Err says how the program ended, if it has ended by itself. It is nil otherwise.
func (e *Engine) Err() error {
	if e.process == nil {
		return nil
	}
	return e.process.ending(0)
}

// Move returns the program's answer, which is a legal move. If there is none, because the program
// failed or ctx ended, the program is killed, and the next question starts it afresh. So an answer
// that comes too late can never be taken for the next one.
func (e *Engine) Move(ctx context.Context, question Question) (move engine.Move, err error) {
	if e.process == nil {
		if e.process, err = startProcess(e.words, e.log); err != nil {
			return engine.NoMove, err
		}
	}
	if move, err = e.ask(ctx, question); err != nil {
		e.process.stop(0)
		e.process = nil
	}
	return move, err
}

func (e *Engine) ask(ctx context.Context, question Question) (engine.Move, error) {
	limit := question.timeGiven() + e.grace
	late := fmt.Errorf("the engine did not answer within %s, which includes -engine-grace", limit.Round(time.Millisecond))
	ctx, cancel := context.WithTimeoutCause(ctx, limit, late)
	defer cancel()

	e.asked++
	line, err := json.Marshal(question.request(e.asked))
	if err == nil {
		line, err = e.process.exchange(ctx, line)
	}
	if err != nil {
		return engine.NoMove, err
	}
	move, err := parseAnswer(line, e.asked)
	if err != nil {
		return engine.NoMove, err
	}
	if err := question.Game.Position().Check(question.Seat, move); err != nil {
		return engine.NoMove, fmt.Errorf("the engine's move %s is illegal: %w", move, err)
	}
	return move, nil
}

// Close ends the program's input, gives it a moment to exit, and kills it with all that it started.
func (e *Engine) Close() {
	if e.process != nil {
		e.process.stop(timeToExit)
		e.process = nil
	}
}
