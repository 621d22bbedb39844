package pump

import (
	"testing"

	"deadreckon/net/transport"
)

func TestATallyIgnoresNonsenseAndOvertakenCounts(t *testing.T) {
	var tally Tally
	for _, text := range []string{"105 400 600", "", "hello", "85 500", "85 -1 700", "85 x 700", "85 300 500"} {
		tally.Hear(text)
	}
	half, whole := tally.at(tally.heardAt.Add(tallyEvery/2)), tally.at(tally.heardAt.Add(5*tallyEvery))
	if half != (transport.Upkeep{Down: 200, Up: 300}) || whole != (transport.Upkeep{Down: 400, Up: 600}) || tally.count(transport.Info{}).Overhead != 105 {
		t.Errorf("half way it is %+v, and then %+v, with an overhead of %d", half, whole, tally.overhead)
	}
}
