//go:build unix

package release

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"testing"

	"deadreckon/levels"
)

func TestLevelsOpenWhole(t *testing.T) {
	var today []string
	paths, _ := filepath.Glob("testdata/stored/levels/*.tmj")
	for _, path := range paths {
		level, err := levels.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		sent, err := level.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		today = append(today, fmt.Sprintf("%s is sent as bytes with SHA-256 %x", filepath.Base(path), sha256.Sum256(sent)))
		run(t, "sim -clients 1 -for 100ms -level "+path)
	}
	holdList(t, "levels.txt", today)
}
