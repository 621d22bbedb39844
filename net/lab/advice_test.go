package lab

import (
	"strings"
	"testing"

	"deadreckon/net/reckon"
)

// The drawbacks follow sentences about other algorithms, so they must say whose they are.
func TestDrawbacksNameTheChoice(t *testing.T) {
	costing := func(algorithm reckon.Algorithm, cost float64) candidate {
		c := candidate{setting: Setting{Algorithm: algorithm}}
		c.payload.Add(cost)
		c.jump.Add(cost)
		return c
	}
	text := verdict{goal: goal{reference: costing(reckon.EPADR, 1)}, best: offer{candidate: costing(reckon.Foresight, 2)}}.reasons()
	for _, want := range []string{"With foresight the positions alone take more", "With foresight, copies jump further"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q lacks %q", text, want)
		}
	}
}
