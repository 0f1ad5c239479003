// Package referee is the subcommand that judges games given as JSON lines, for other programs to
// check their rules against. It touches only its streams.
package referee

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/engine"
	"sealedmove/engine/bot"
)

// maxRequest bounds one line. The longest possible game takes less than a tenth of it.
const maxRequest = 4 << 20

type request struct {
	Variant  string      `json:"variant"`
	Position string      `json:"position"`
	Rounds   [][]string  `json:"rounds"`
	Suggest  *suggestion `json:"suggest"`
}

// suggestion asks for the bot's move. Without a seed it is drawn at random.
type suggestion struct {
	Seat         engine.Seat `json:"seat"`
	Level        *bot.Level  `json:"level"`
	Milliseconds uint32      `json:"ms"`
	Seed         *int64      `json:"seed"`
}

// Reply is the referee's judgement of a game.
type Reply struct {
	Position string        `json:"position"`
	Legal    [][]string    `json:"legal"`
	Result   string        `json:"result"`
	Reason   engine.Reason `json:"reason"`
	Move     string        `json:"move,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
}

type failure struct {
	Error string `json:"error"`
}

// ReplyFor judges a game as it stands.
func ReplyFor(game *engine.Game) Reply {
	position, outcome := game.Position(), game.Outcome()
	reply := Reply{Position: position.String(), Result: game.Variant().Result(outcome), Reason: outcome.Reason}
	for seat := range engine.Seat(game.Variant().Seats()) {
		moves := []string{}
		if game.Movers().Has(seat) {
			for _, m := range position.Legal(seat) {
				moves = append(moves, m.String())
			}
		}
		reply.Legal = append(reply.Legal, moves)
	}
	return reply
}

// Run answers each line of the input with one line, until the input ends.
func Run(ctx context.Context, args []string, std cli.Streams) error {
	if _, err := cli.Parse(flag.NewFlagSet("referee", flag.ContinueOnError), args, std); err != nil {
		return err
	}
	in, out := bufio.NewReaderSize(std.In, maxRequest), json.NewEncoder(std.Out)
	for {
		line, tooLong, err := readLine(in)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("reading a request: %w", err)
		}
		var reply Reply
		if tooLong {
			err = fmt.Errorf("the request is longer than %d MiB", maxRequest>>20)
		} else {
			reply, err = answer(ctx, line)
		}
		if err != nil {
			err = out.Encode(failure{err.Error()})
		} else {
			err = out.Encode(reply)
		}
		if err != nil {
			return fmt.Errorf("writing a reply: %w", err)
		}
	}
}

// readLine skips a line that does not fit the reader's buffer.
func readLine(in *bufio.Reader) (line []byte, tooLong bool, err error) {
	line, tooLong, err = in.ReadLine()
	for more := tooLong; more && err == nil; {
		_, more, err = in.ReadLine()
	}
	if tooLong && errors.Is(err, io.EOF) {
		err = nil
	}
	return line, tooLong, err
}

func parseRequest(line []byte) (req request, err error) {
	const byteOrderMark = "\ufeff"
	err = json.Unmarshal(bytes.TrimPrefix(line, []byte(byteOrderMark)), &req)
	var mismatch *json.UnmarshalTypeError
	switch {
	case !errors.As(err, &mismatch):
		return req, err
	case mismatch.Field == "":
		return req, errors.New("it must be a JSON object")
	}
	return req, fmt.Errorf("%s cannot be this %s", mismatch.Field, mismatch.Value)
}

func answer(ctx context.Context, line []byte) (Reply, error) {
	req, err := parseRequest(line)
	if err != nil {
		return Reply{}, fmt.Errorf("the request is not valid: %w", err)
	}
	game, err := req.play()
	if err != nil {
		return Reply{}, err
	}
	reply := ReplyFor(game)
	if req.Position != "" {
		reply.Warnings = game.Variant().PositionWarnings(req.Position)
	}
	if req.Suggest != nil {
		move, err := req.Suggest.move(ctx, game)
		if err != nil {
			return Reply{}, fmt.Errorf("suggest: %w", err)
		}
		reply.Move = move.String()
	}
	return reply, nil
}

func (s *suggestion) move(ctx context.Context, game *engine.Game) (engine.Move, error) {
	options := bot.Options{Level: bot.MaxLevel, Time: time.Duration(s.Milliseconds) * time.Millisecond, Seed: rand.Uint64(), Now: time.Now}
	if s.Level != nil {
		options.Level = *s.Level
	}
	if s.Seed != nil {
		options.Seed = uint64(*s.Seed)
	}
	if options.Level < bot.MinLevel {
		return engine.NoMove, fmt.Errorf("the level must be from %d to %d", bot.MinLevel, bot.MaxLevel)
	}
	return bot.Suggest(ctx, game, s.Seat, options)
}

func (req *request) play() (*engine.Game, error) {
	variant, err := engine.VariantByID(req.Variant)
	if err != nil {
		return nil, err
	}
	start := variant.Start()
	if req.Position != "" {
		if start, err = variant.ParsePosition(req.Position); err != nil {
			return nil, fmt.Errorf("position: %w", err)
		}
	}
	game := engine.NewGame(start)
	for i, texts := range req.Rounds {
		if err := playRound(game, texts); err != nil {
			return nil, fmt.Errorf("round %d: %w", i+1, err)
		}
	}
	return game, nil
}

func playRound(game *engine.Game, texts []string) (err error) {
	if seats := game.Variant().Seats(); len(texts) != seats {
		return fmt.Errorf("a round has one move for each of the %d seats, but this one has %d", seats, len(texts))
	}
	var moves engine.Round
	for seat, text := range texts {
		if text == "" {
			continue
		}
		if moves[seat], err = engine.ParseMove(text); err != nil {
			return err
		}
	}
	_, err = game.Play(moves)
	return err
}
