//go:build !js

package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"deadreckon/game/internal/command"
)

// recorded runs sim with flags that end in -demo or -record, and returns the file.
func recorded(flags string) (*bytes.Reader, error) {
	dir, err := os.MkdirTemp("", "figures")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "match")
	var problem strings.Builder
	if command.Main(append(strings.Fields("sim "+flags), path), io.Discard, &problem) != 0 {
		return nil, errors.New(problem.String())
	}
	data, err := os.ReadFile(path)
	return bytes.NewReader(data), err
}

// demos measures the size of ten minutes of eight players.
func (s *study) demos() error {
	t := newTable(1, "Players | Kilobytes")
	for _, players := range []string{"-clients 8 -bots 0", "-clients 8 -bots 0 -pilot twitch", "-clients 0 -bots 8"} {
		demo, err := recorded(players + " -net average -for 10m -demo")
		if err != nil {
			return err
		}
		t.row(code(players), whole(float64(demo.Size())/1000))
	}
	return s.pages.fill("demos", t.String())
}
