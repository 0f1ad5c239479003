package train

import (
	"fmt"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/endings"
)

// Files is where a game's endings are kept, by names such as "guess.white-q.ending.gz".
type Files struct {
	// Read returns a file that Write got earlier, or nil.
	Read  func(name string) ([]byte, error)
	Write func(name string, file []byte) error
}

// Endings solves those of a game's three-piece endings that files does not have yet.
func Endings(game *engine.Variant, files Files) error {
	rules, solved := rulesOf(game), map[endings.Material]*endings.Table{}
	for _, material := range endings.All(rules) {
		name := material.FileName(game.ID)
		file, err := files.Read(name)
		if err == nil && file == nil {
			file = endings.Solve(rules, material, func(m endings.Material) *endings.Table { return solved[m] })
			err = files.Write(name, file)
		}
		if err == nil {
			solved[material], err = endings.Decode(file, rules)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
