package rules

import (
	"slices"
	"strings"

	"sealedmove/engine"
)

// example is a position and a few rounds that show one rule.
type example struct {
	games                             games
	position, rounds, claims, caption string
}

func readExample(line string, within games) example {
	fields := strings.Split(line, " | ")
	return example{within.narrow(fields[0]), fields[1], fields[2], fields[3], fields[4]}
}

// performance is an example as the engine played it.
type performance struct {
	game *engine.Game
	// rounds has one more than the game has steps if the engine refused the last.
	rounds  []engine.Round
	refusal error
}

// on returns the example as a game's page shows it. An example drawn for the small board serves
// the large one too, played by a game of the same family.
func (e example) on(page *engine.Variant) (performance, bool) {
	if !slices.Contains(e.games, page) {
		return performance{}, false
	}
	for _, variant := range append(games{page}, e.games...) {
		if variant.Family != page.Family {
			continue
		}
		if played, err := e.play(variant); err == nil {
			return played, true
		}
	}
	return performance{}, false
}

func (e example) play(variant *engine.Variant) (performance, error) {
	start := variant.Start()
	if e.position != "start" {
		var err error
		if start, err = variant.ParsePosition(e.position); err != nil {
			return performance{}, err
		}
	}
	played := performance{game: engine.NewGame(start)}
	for text := range strings.SplitSeq(e.rounds, "; ") {
		var round engine.Round
		position := played.game.Position()
		movers := slices.Collect(position.Movers().All())
		for i, word := range strings.Fields(text) {
			move, err := engine.ParseMove(word)
			if err != nil {
				return performance{}, err
			}
			round[movers[i]] = move
			if played.refusal == nil {
				played.refusal = position.Check(movers[i], move)
			}
		}
		played.rounds = append(played.rounds, round)
		if played.refusal != nil {
			break
		}
		if _, err := played.game.Play(round); err != nil {
			return performance{}, err
		}
	}
	return played, nil
}
