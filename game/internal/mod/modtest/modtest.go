// Package modtest makes mods for tests.
package modtest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
)

// Zip returns a zip of files, which are given as name and contents in turn.
func Zip(files ...string) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for pair := range slices.Chunk(files, 2) {
		entry, _ := w.Create(pair[0]) // nothing fails in memory
		_, _ = entry.Write([]byte(pair[1]))
	}
	_ = w.Close()
	return data.Bytes()
}

// Map returns a .tmj of open ground with two spawns. Mode is its property, and more are JSON objects to add to it.
func Map(mode string, more ...string) string {
	objects := `{"type": "spawn", "x": 100, "y": 100}, {"type": "spawn", "x": 900, "y": 650}`
	for _, object := range more {
		objects += ", " + object
	}
	return fmt.Sprintf(`{"width": 40, "height": 30, "tilewidth": 25, "tileheight": 25, "tilesets": [],
"properties": [{"name": "mode", "value": %q}], "layers": [{"type": "objectgroup", "objects": [%s]}]}`, mode, objects)
}

// Duel returns a mod with the mode duel, whose goal is given, and the maps pit and yard.
func Duel(goal int) []byte {
	return Zip("duel.yhv", fmt.Sprintf("mode Duel { goal = %d; bots = 1; }", goal), "pit.tmj", Map(""), "yard.tmj", Map("duel.yhv"))
}
