// Package analysis is the screen that replays a game, lets the player try other moves for every
// seat, and shows what the bot makes of each round. It opens saved games, links and bare positions.
// An online game reaches the library only when it is over, so none in progress can be opened here,
// and while one goes on the bot judges nothing.
//
// It reads the library and talks to the bot's worker. It stores nothing unless asked to save.
package analysis

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine"
	"sealedmove/engine/pgn"
)

// study is a game, one line of the player's own that branches from it, and a place in them.
type study struct {
	source *pgn.Game
	// line is what the screen steps through: the source's game, or the branch.
	line *engine.Game
	// shared counts the steps that line has in common with the source, and at those played on the board.
	shared, at int
}

func newStudy(source *pgn.Game) study {
	return study{source: source, line: source.Play, shared: len(source.Play.Steps())}
}

func (s *study) steps() []engine.Step { return s.line.Steps() }

func (s *study) branched() bool { return s.line != s.source.Play }

func (s *study) goTo(at int) { s.at = min(max(at, 0), len(s.steps())) }

// rejoin drops the branch, and goes back to where it left the game.
func (s *study) rejoin() {
	at := min(s.at, s.shared)
	*s = newStudy(s.source)
	s.at = at
}

// before returns the game after n steps, ready for another. A resignation, an agreed draw or a
// result with no reason ends nothing on the board, so it is taken back.
func (s *study) before(n int) *engine.Game {
	steps, reason := s.steps(), s.line.Outcome().Reason
	switch {
	case n > 0 && steps[n-1].Moves == (engine.Round{}):
		return s.line.Upto(n - 1)
	case n < len(steps) || reason != engine.Agreement && reason != engine.Unstated:
		return s.line.Upto(n)
	case n == 0:
		return engine.NewGame(s.line.Start())
	}
	game := s.line.Upto(n - 1)
	if _, err := game.Play(steps[n-1].Moves, steps[n-1].Exits...); err != nil {
		return s.line.Upto(n)
	}
	return game
}

// played returns the moves that the line has after n steps. It is empty at the end.
func (s *study) played(n int) engine.Round {
	if n < len(s.steps()) {
		return s.steps()[n].Moves
	}
	return engine.Round{}
}

// play follows the line or the game if the round is theirs, and otherwise branches off.
func (s *study) play(round engine.Round) error {
	if main := s.source.Play.Steps(); s.at <= s.shared && s.at < len(main) && round != s.played(s.at) && round == main[s.at].Moves {
		s.rejoin()
	}
	if round == s.played(s.at) {
		s.goTo(s.at + 1)
		return nil
	}
	game := s.before(s.at)
	if _, err := game.Play(round); err != nil {
		return err
	}
	s.line, s.at = game, len(game.Steps())
	s.shared = min(s.shared, s.at-1)
	return nil
}

// place returns the player's own line and where the board stands, for goBackTo.
func (s *study) place() url.Values {
	place := url.Values{"at": {strconv.Itoa(s.at)}, "from": {strconv.Itoa(s.shared)}}
	for _, step := range s.steps()[s.shared:] {
		moves := make([]string, len(step.Moves))
		for seat, move := range step.Moves {
			if move != engine.NoMove {
				moves[seat] = move.String()
			}
		}
		place.Add("round", strings.Join(moves, ","))
	}
	return place
}

// goBackTo plays the line again, as far as it still fits the game.
func (s *study) goBackTo(place url.Values) {
	from, _ := strconv.Atoi(place.Get("from"))
	at, _ := strconv.Atoi(place.Get("at"))
	s.goTo(from)
	for _, text := range place["round"] {
		var round engine.Round
		for seat, move := range strings.SplitN(text, ",", len(round)) {
			round[seat], _ = engine.ParseMove(move) // A seat with no move has no text.
		}
		if s.play(round) != nil {
			break
		}
	}
	s.goTo(at)
}

func (s *study) comment() string {
	if s.at > s.shared {
		return ""
	}
	return withoutCommands(s.source.Comments[s.at])
}

// export returns the line as a game. A branch keeps the players, but not how their game ended.
func (s *study) export() *pgn.Game {
	if !s.branched() {
		return s.source
	}
	game := &pgn.Game{Tags: slices.Clone(s.source.Tags), Play: s.line, Comments: maps.Clone(s.source.Comments)}
	maps.DeleteFunc(game.Comments, func(after int, _ string) bool { return after > s.shared })
	game.SetTag("Event", "Analysis")
	game.SetTag("Termination", "")
	game.SetTag("PlyCount", "")
	game.SetStanding("", nil)
	return game
}
