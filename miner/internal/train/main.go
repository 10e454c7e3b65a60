// Train rebuilds the built-in reader's weights from the train split of a
// labelled corpus. The same corpus always gives the same files.
//
//	go run ./miner/internal/train CORPUS WEIGHTS
//
// Thresholds are chosen on cross-validated scores, in which each example is
// scored by weights that never saw its repository. Those figures are printed.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"adrbot/miner/internal/learn"
)

const header = "# Written by `make train`. docs/reader.md has the method, and credits the corpus's sources.\n"

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: train CORPUS WEIGHTS")
		os.Exit(2)
	}
	if err := train(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func train(corpus, folder string) error {
	changes, err := readChanges(filepath.Join(corpus, "pulls.jsonl"))
	if err != nil {
		return err
	}
	items, err := readItems(filepath.Join(corpus, "notes.jsonl"))
	if err != nil {
		return err
	}
	models := map[string]*learn.Model{"reasons": trainReasons(changes.reasons, items.reasons), "link": trainLink(changes.sentences)}
	trainRoles(changes.sentences, models)
	models["change-screen"], models["changes"] = trainChanges(changes)
	models["item-screen"], models["items"] = trainItems(items)
	for name, model := range models {
		if err := os.WriteFile(filepath.Join(folder, name+".tsv"), []byte(header+model.Format()), 0o644); err != nil {
			return fmt.Errorf("writing the weights: %w", err)
		}
	}
	return nil
}
