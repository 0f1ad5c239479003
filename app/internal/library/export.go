package library

import (
	"fmt"
	"strings"

	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/store"
)

// export returns the text of every game, the latest first, after a head.
func export(head []byte, text func(stored []byte) ([]byte, error)) ([]byte, error) {
	all, err := places()
	if err != nil {
		return nil, err
	}
	entries, err := store.List(gamePrefix)
	if err != nil {
		return nil, err
	}
	stored := make(map[string][]byte, len(entries))
	for _, entry := range entries {
		stored[strings.TrimPrefix(entry.Key, gamePrefix)] = entry.Value
	}
	pace := dom.Pace()
	for _, place := range all {
		pace()
		part, err := text(stored[place.id()])
		if err != nil {
			return nil, fmt.Errorf("game %s: %w", place.id(), err)
		}
		head = append(head, part...)
	}
	return head, nil
}

func exportPGN() ([]byte, error) {
	return export(nil, func(stored []byte) ([]byte, error) {
		game, err := decodeGame(stored)
		return []byte(game.upgraded().PGN), err
	})
}

// exportBackup leaves out unfinished games, whose keys and sealed moves must stay on the device.
func exportBackup() ([]byte, error) {
	head := encode(backupHead{Format: backupFormat, Version: version, Settings: settings.Export()})
	return export(append(head, '\n'), func(stored []byte) ([]byte, error) { return append(stored, '\n'), nil })
}
