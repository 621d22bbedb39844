package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressShowsOnlyOnLongRuns(t *testing.T) {
	var out strings.Builder
	p := NewProgress(&out, "task")
	for _, seconds := range []float64{0.5, 2, 3} {
		p.now = func() time.Time { return p.start.Add(time.Duration(seconds * float64(time.Second))) }
		p.Show(seconds / 10.5)
	}
	if want := "task: 19%, about 9s left\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
