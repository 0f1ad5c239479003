package library

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"sealedmove/engine/pgn"
)

const backupFormat = "sealedmove-library"

// backupHead is a backup's first line. Each later line is a game as it is stored, so that a large
// backup is read in small steps, and a damaged line costs one game.
type backupHead struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	Settings json.RawMessage `json:"settings"`
}

// isBackup knows a backup whose first line is damaged, or has been respaced or reordered by a JSON tool.
func isBackup(data []byte) bool {
	const longestHead = 16 << 10
	first, _, _ := bytes.Cut(data[:min(len(data), longestHead)], []byte("\n"))
	var head backupHead
	return bytes.HasPrefix(first, []byte(`{"format":"`+backupFormat+`"`)) ||
		json.Unmarshal(first, &head) == nil && head.Format == backupFormat
}

func (im *importer) readBackup(data []byte) error {
	first, lines, _ := bytes.Cut(data, []byte("\n"))
	var head backupHead
	if err := json.Unmarshal(first, &head); err != nil {
		return fmt.Errorf("the backup's first line is damaged: %w", err)
	}
	if head.Version > version {
		return errors.New("a newer version of Sealed Move made this backup; update, then try again")
	}
	im.settings = head.Settings
	number, read := 0, len(first)
	for line := range bytes.Lines(lines) {
		if read += len(line); len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		number++
		game, err := decodeGame(line)
		if err == nil && !im.ids[game.ID] {
			game, err = game.checked()
		}
		if err != nil {
			im.refuse(fmt.Errorf("game %d of the backup: %w", number, err))
		} else {
			im.add(game, false)
		}
		if err := im.step(read, len(data)); err != nil {
			return err
		}
	}
	return nil
}

// checked trusts nothing of a game that comes from a file.
func (g Game) checked() (Game, error) {
	const (
		idCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
		longestID    = 128
		timeLimit    = 1e14 // A place has 14 digits.
	)
	if g.ID == "" || len(g.ID) > longestID || strings.Trim(g.ID, idCharacters) != "" || g.Saved >= timeLimit {
		return g, errors.New("its id or its time is not valid")
	}
	parsed, err := pgn.Parse(g.PGN)
	if err != nil || g.Record == nil {
		return g, err
	}
	return g.judged(parsed)
}
