//go:build !js

package command

import (
	"slices"
	"strings"
	"testing"

	"deadreckon/net/lab/trace"
)

type bar struct {
	task  string
	shown []float64
}

func (b *bar) Show(done float64) { b.shown = append(b.shown, done) }
func (b *bar) Clear()            {}

func TestATrialHasABarOfItsOwn(t *testing.T) {
	// The heights bring a note, whose flag is tried.
	file := strings.NewReader("t,x,y,z\n" + strings.Repeat("0,0,0,0\n0.2,200,80,100\n", 20_000))
	var bars []*bar
	source := newProgressReader(file, "f", func(task string) meter {
		bars = append(bars, &bar{task: task})
		return bars[len(bars)-1]
	})
	source.size = file.Size()
	if _, err := trace.Read(source, trace.Options{}); err != nil || len(bars) < 2 {
		t.Fatalf("%d bars, %v", len(bars), err)
	}
	for i, b := range bars {
		if !slices.IsSorted(b.shown) || strings.Contains(b.task, "again") != (i > 0) {
			t.Errorf("bar %d, %q, shows %.2f", i, b.task, b.shown)
		}
	}
}
