package arena

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/engine"
)

type uciOptions struct {
	path, variants string
	depth          int
	timed          bool
}

// uci is an outside engine that searches to a fixed depth, or for the match's time.
type uci struct {
	in    io.WriteCloser
	out   *bufio.Scanner
	limit string // the words after "go"
}

func startUCI(ctx context.Context, variant *engine.Variant, options uciOptions, think time.Duration) (player, error) {
	if variant.Simultaneous() {
		return player{}, fmt.Errorf("%w: a UCI engine plays only turn-based games", cli.ErrUsage)
	}
	process := exec.CommandContext(ctx, options.path)
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return player{}, err
	}
	if err := process.Start(); err != nil {
		return player{}, fmt.Errorf("starting the UCI engine: %w", err)
	}
	u, name := &uci{in, bufio.NewScanner(out), fmt.Sprint("depth ", options.depth)}, filepath.Base(options.path)
	if options.timed {
		u.limit = fmt.Sprint("movetime ", think.Milliseconds())
	} else {
		name += " at " + u.limit
	}
	p := player{name, u.move, func() error {
		return errors.Join(in.Close(), process.Wait())
	}}
	setup := "uci\n"
	if options.variants != "" {
		setup += "setoption name VariantPath value " + options.variants + "\nsetoption name UCI_Variant value " + variant.ID + "\n"
	}
	if err := u.handshake(setup, variant); err != nil {
		return player{}, errors.Join(err, p.close())
	}
	return p, nil
}

// handshake makes sure that the engine plays the same game, by counting two turns from the start.
func (u *uci) handshake(setup string, variant *engine.Variant) error {
	count, err := u.ask(setup+"position startpos\ngo perft 2", "Nodes searched: ")
	if want := variant.Start().Perft(2); err == nil && count != strconv.FormatUint(want, 10) {
		return fmt.Errorf("the UCI engine does not play %s: its perft 2 is %s, not %d; see -uci-variants", variant.ID, count, want)
	}
	return err
}

// ask sends commands, and returns the first word after the prefix of the answer.
func (u *uci) ask(commands, prefix string) (string, error) {
	if _, err := fmt.Fprintln(u.in, commands); err != nil {
		return "", fmt.Errorf("writing to the UCI engine: %w", err)
	}
	for u.out.Scan() {
		if rest, found := strings.CutPrefix(u.out.Text(), prefix); found {
			word, _, _ := strings.Cut(rest, " ")
			return word, nil
		}
	}
	return "", errors.Join(errors.New("the UCI engine stopped answering"), u.out.Err())
}

func (u *uci) move(_ context.Context, game *engine.Game, seat engine.Seat, _ uint64) (engine.Move, error) {
	var commands strings.Builder
	if len(game.Steps()) <= openingTurns+1 {
		commands.WriteString("ucinewgame\n")
	}
	commands.WriteString("position startpos moves")
	for _, step := range game.Steps() {
		commands.WriteString(" " + step.Moves[0].String() + step.Moves[1].String()) // one of them is empty
	}
	// Fairy-Stockfish 11 would castle through a square that faces the other king.
	commands.WriteString("\ngo " + u.limit + " searchmoves")
	for _, m := range game.Position().Legal(seat) {
		commands.WriteString(" " + m.String())
	}
	text, err := u.ask(commands.String(), "bestmove ")
	if err != nil {
		return engine.NoMove, err
	}
	return engine.ParseMove(text)
}
