// Package replay is the subcommand that checks a file of games and prints the referee's reply for
// each. It touches that file and its streams.
package replay

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/referee"
	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/p2p"
)

// Run prints one line for each game of a PGN file or a signed record, or with "-" of the standard input.
// A bad game gets the referee's error reply, so that lines and games stay in step, and makes the command fail.
func Run(_ context.Context, args []string, std cli.Streams) error {
	operands, err := cli.Parse(flag.NewFlagSet("replay", flag.ContinueOnError), args, std, "FILE")
	if err != nil {
		return err
	}
	in := std.In
	if operands[0] != "-" {
		file, err := open(operands[0])
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		in = file
	}
	buffered, out := bufio.NewReader(in), bufio.NewWriter(std.Out)
	if head, _ := buffered.Peek(buffered.Size()); p2p.IsRecord(head) {
		return errors.Join(replayRecord(buffered, json.NewEncoder(out), std.Err), out.Flush())
	}
	return errors.Join(replayPGN(buffered, json.NewEncoder(out), std.Err), out.Flush())
}

// replayRecord also says how far the result can be trusted. A record that convicts a player is sound
// as a file, but holds a bad seal or move, so it fails too.
func replayRecord(in io.Reader, out *json.Encoder, notes io.Writer) error {
	data, err := io.ReadAll(io.LimitReader(in, p2p.MaxRecord+1))
	if err != nil {
		return err
	}
	verified, fault := p2p.Verify(data)
	if fault != nil {
		return errors.Join(fault, replyWithFault(out, fault))
	}
	game := pgn.New(verified.Game)
	game.SetStanding(verified.Standing.String(), verified.Accounts)
	if err := reply(out, game); err != nil {
		return err
	}
	if verified.Corrected {
		fmt.Fprintln(notes, "The result at the top of the file is one that an earlier release got wrong. This is the one that its messages give.")
	}
	if len(verified.Proofs) > 0 {
		proof := verified.Proofs[0]
		return fmt.Errorf("round %d: %s %s", proof.Round, verified.Terms.Variant.SeatName(proof.Seat), proof.Cause)
	}
	fmt.Fprintf(notes, "Every signature, seal and move is sound. The game as it stands is %s.\n", verified.Standing)
	return nil
}

func open(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > pgn.MaxSize {
		return nil, pgn.ErrTooLarge
	}
	return os.Open(path)
}

// replayPGN repeats each warning in the notes, where a person who pipes the replies away still sees it.
func replayPGN(in io.Reader, out *json.Encoder, notes io.Writer) error {
	var firstFault error
	games, bad := 0, 0
	for reader := pgn.NewReader(in); ; games++ {
		game, err := reader.Next()
		var fault *pgn.Error
		switch {
		case errors.Is(err, io.EOF) && bad > 1:
			return fmt.Errorf("%d of %d games are bad, the first being %w", bad, games, firstFault)
		case errors.Is(err, io.EOF):
			return firstFault
		case errors.As(err, &fault):
			if bad++; bad == 1 {
				firstFault = fault
			}
			err = replyWithFault(out, err)
		case err == nil:
			for _, warning := range game.Warnings {
				fmt.Fprintf(notes, "game %d: %s\n", games+1, warning)
			}
			err = reply(out, game)
		}
		if err != nil {
			return err
		}
	}
}

// judgement is the referee's reply, with what qualifies a result that is not proved.
type judgement struct {
	referee.Reply
	Standing string   `json:"standing,omitempty"`
	Accounts []string `json:"accounts,omitempty"`
}

func reply(out *json.Encoder, game *pgn.Game) error {
	judged := judgement{Reply: referee.ReplyFor(game.Play)}
	if standing, accounts := game.Standing(); game.Disputed() || standing == p2p.Claimed.String() || standing == p2p.Void.String() {
		judged.Standing, judged.Accounts = standing, accounts
	}
	judged.Result, judged.Reason = game.Play.Variant().Result(game.Outcome()), game.Outcome().Reason
	if judged.Reason == engine.Unstated {
		judged.Reason = ""
	}
	judged.Warnings = game.Warnings
	return out.Encode(judged)
}

func replyWithFault(out *json.Encoder, fault error) error {
	return out.Encode(map[string]string{"error": fault.Error()})
}
