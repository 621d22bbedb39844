package scripting

import (
	"testing"
	"time"
)

func TestConstraintsAreCounted(t *testing.T) {
	const ms = time.Millisecond
	r := &Runner{took: 8 * ms}
	r.Timed(1*ms, 7*ms)
	r.Timed(2*ms, 7*ms)
	r.took = 9 * ms
	r.Timed(0, 0)
	r.Timed(0, 0)
	r.InputShown(5)
	r.InputShown(6)
	if r.violations != (Violations{Step: 1, Interactivity: 1, Budget: 2}) {
		t.Errorf("%+v", r.violations)
	}
}
