//go:build !js

// Command train makes the bot's data from nothing. `make train` runs it.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"sealedmove/engine"
	"sealedmove/engine/bot/train"
)

func main() {
	var plan train.Plan
	out := flag.String("out", "engine/bot/data", "the `folder` of the finished files")
	work := flag.String("work", "bin/train", "the `folder` of the checkpoints, from which a run goes on")
	flag.StringVar(&plan.Game, "game", "", "the `game` whose weights to train")
	flag.Uint64Var(&plan.Seed, "seed", 1, "the `seed` of every draw")
	flag.Float64Var(&plan.Effort, "effort", 1, "the `factor` by which to play more or fewer games")
	solve := flag.Bool("endings", false, "solve the game's three-piece endings instead")
	flag.Parse()
	job := weights
	if *solve {
		job = endings
	}
	if err := job(plan, *work, *out); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func weights(plan train.Plan, work, out string) (err error) {
	path := filepath.Join(work, plan.Game+".checkpoint")
	if plan.Checkpoint, err = readCheckpoint(path); err != nil {
		return err
	}
	plan.Save = func(checkpoint []byte, status string) error {
		log.Printf("%s: %s", plan.Game, status)
		return writeWhole(path, checkpoint)
	}
	file, err := train.Weights(context.Background(), plan)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return writePacked(filepath.Join(out, plan.Game+".weights.gz"), file)
}

func endings(plan train.Plan, work, out string) error {
	game, err := engine.VariantByID(plan.Game)
	if err != nil {
		return err
	}
	return train.Endings(game, train.Files{
		Read: func(name string) ([]byte, error) { return readCheckpoint(filepath.Join(work, name+".checkpoint")) },
		Write: func(name string, file []byte) error {
			log.Print(name)
			if err := writePacked(filepath.Join(out, name), file); err != nil {
				return err
			}
			return writeWhole(filepath.Join(work, name+".checkpoint"), file)
		},
	})
}

// readCheckpoint returns nil if there is none yet.
func readCheckpoint(path string) ([]byte, error) {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file, err
}

func writePacked(path string, data []byte) error {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid, and a buffer cannot fail.
	_, _ = packer.Write(data)
	_ = packer.Close()
	return writeWhole(path, packed.Bytes())
}

// writeWhole leaves the old file in place if the run is cut off.
func writeWhole(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
