package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"sealedmove/engine"
)

// snapshotVersion is the stored form's version. docs/formats.md describes the form.
const snapshotVersion = 1

// Snapshot is a local game at one moment.
type Snapshot struct {
	ID     string
	Lineup Lineup
	Game   *engine.Game
	// Data is the stored form, which [Restore] reads.
	Data []byte
}

type storedGame struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	Start   string `json:"start"`
	Clock   string `json:"clock"`
	// Levels has 0 for a person.
	Levels [engine.MaxSeats]Level `json:"levels"`
	Steps  []storedStep           `json:"steps"`
	// Open is the round in progress.
	Open   storedStep `json:"open"`
	Agreed bool       `json:"agreed,omitempty"`
}

type storedStep struct {
	Moves [engine.MaxSeats]string        `json:"moves"`
	Exits [engine.MaxSeats]engine.Reason `json:"exits"`
	// Left is each seat's time after the step, in milliseconds.
	Left [engine.MaxSeats]int64 `json:"left"`
}

func storeStep(moves engine.Round, exits []engine.Exit, bank timeBank) (stored storedStep) {
	for seat, move := range moves {
		if move != engine.NoMove {
			stored.Moves[seat] = move.String()
		}
		stored.Left[seat] = bank[seat].Milliseconds()
	}
	for _, exit := range exits {
		stored.Exits[exit.Seat] = exit.Reason
	}
	return stored
}

func (s storedStep) read() (moves engine.Round, exits []engine.Exit, bank timeBank, err error) {
	for seat := range engine.Seat(engine.MaxSeats) {
		if s.Moves[seat] != "" {
			if moves[seat], err = engine.ParseMove(s.Moves[seat]); err != nil {
				break
			}
		}
		if s.Exits[seat] != "" {
			exits = append(exits, engine.Exit{Seat: seat, Reason: s.Exits[seat]})
		}
		bank[seat] = time.Duration(s.Left[seat]) * time.Millisecond
	}
	return moves, exits, bank, err
}

// Snapshot returns the game as it is now.
func (l *Local) Snapshot() Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	stored := storedGame{
		Version: snapshotVersion, Game: l.lineup.Start.Variant().ID, Start: l.lineup.Start.String(),
		Clock: l.lineup.Control.String(), Levels: l.lineup.Levels,
		Open:   storeStep(l.round.moves, l.round.exits, l.bank()),
		Agreed: l.game.Outcome().Reason == engine.Agreement,
	}
	for n, step := range l.game.Steps() {
		stored.Steps = append(stored.Steps, storeStep(step.Moves, step.Exits, l.banks[n+1]))
	}
	data, _ := json.Marshal(stored) // Strings and integers cannot fail.
	return Snapshot{ID: l.id, Lineup: l.lineup, Game: l.game, Data: data}
}

// Restore returns the game that a [Snapshot] stored, with its clocks standing.
func Restore(id string, data []byte, world World) (*Local, error) {
	var stored storedGame
	if err := json.Unmarshal(data, &stored); err != nil {
		return nil, fmt.Errorf("the saved game is damaged: %w", err)
	}
	if stored.Version > snapshotVersion {
		return nil, errors.New("a newer version of the app saved this game; reload to update")
	}
	lineup, err := stored.lineup()
	if err != nil {
		return nil, fmt.Errorf("the saved game is damaged: %w", err)
	}
	l := NewLocal(id, lineup, world)
	if err := l.replay(stored); err != nil {
		return nil, fmt.Errorf("the saved game is damaged in round %d: %w", len(l.game.Steps())+1, err)
	}
	return l, nil
}

func (s storedGame) lineup() (Lineup, error) {
	variant, err := engine.VariantByID(s.Game)
	if err != nil {
		return Lineup{}, err
	}
	start, err := variant.ParsePosition(s.Start)
	if err != nil {
		return Lineup{}, err
	}
	for _, level := range s.Levels {
		if level < Human || level > MaxLevel {
			return Lineup{}, fmt.Errorf("the computer has no level %d", level)
		}
	}
	control, err := engine.ParseTimeControl(s.Clock)
	return Lineup{Start: start, Control: control, Levels: s.Levels}, err
}

func (l *Local) replay(stored storedGame) error {
	for _, step := range stored.Steps {
		moves, exits, bank, err := step.read()
		if err != nil {
			return err
		}
		if _, err := l.game.Play(moves, exits...); err != nil {
			return err
		}
		l.banks = append(l.banks, bank)
	}
	if stored.Agreed {
		l.game.Agree()
	}
	moves, exits, bank, err := stored.Open.read()
	l.round = round{moves: moves, exits: exits}
	for seat, move := range moves {
		l.round.clocks[seat].Left = bank[seat]
		if move != engine.NoMove && err == nil {
			err = l.game.Position().Check(engine.Seat(seat), move)
		}
	}
	return err
}

// save stores the game in the background, so that a slow disk delays no reveal.
// It needs the lock.
func (l *Local) save() {
	l.unsaved = !l.archived
	if !l.saving && l.unsaved {
		l.saving = true
		go l.keepSaving()
	}
}

func (l *Local) keepSaving() {
	for more := true; more; {
		l.mu.Lock()
		l.unsaved = false
		l.mu.Unlock()
		snapshot := l.Snapshot()
		err := l.world.Save(snapshot)

		l.mu.Lock()
		l.archived = err == nil && snapshot.Game == l.game && l.game.Outcome().Over()
		news, changed := l.archived || err != nil || l.saveFailure != nil, l.changed
		l.saveFailure = err
		more = l.unsaved && !l.archived
		l.saving = more
		l.mu.Unlock()
		if news && changed != nil {
			changed()
		}
	}
}
