package report

import (
	"cmp"
	"fmt"
	"time"

	"deadreckon/net/lab/trace"
	"deadreckon/net/transport"
)

// DescribeTrace says in a few words what a trace holds, in its file's units, and who watches it.
func DescribeTrace(t *trace.Trace) string {
	players := fmt.Sprintf("%d players", len(t.Players))
	switch {
	case len(t.Players) == 1:
		players = "1 player, seen from the middle"
	case t.Present < 2:
		players += " one at a time, seen from the middle"
	}
	size, unit := t.Max.Sub(t.Min), t.BodyWidth/trace.Body
	return fmt.Sprintf("%s, %v, %d rows; extent %s × %s, speed about %s a second (%s body widths)", players, t.Duration().Round(100*time.Millisecond),
		t.Rows, rough(size.X*unit), rough(size.Y*unit), rough(t.Speed*unit), rough(t.Speed/trace.Body))
}

// rough gives a number to three figures, or to the unit if it has more.
func rough(x float64) string {
	if x >= 100 && x < 1e9 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}

// DescribeNetwork says in a few words how a network behaves.
func DescribeNetwork(n transport.Conditions) string {
	if n == (transport.Conditions{}) {
		return "no delay and no loss"
	}
	text := fmt.Sprintf("%v round trip, %v jitter, %.3g%% loss", n.RTT, n.Jitter, 100*n.Loss)
	add := func(due bool, format string, args ...any) {
		if due {
			text += fmt.Sprintf(format, args...)
		}
	}
	add(n.Burst > 0 && n.Loss > 0, " in runs of %g", n.Burst)
	add(n.Dup > 0, ", %.3g%% duplicated", 100*n.Dup)
	add(n.Capacity > 0, ", %d bytes a second each way", n.Capacity)
	add(n.Downlink != nil, ", downlink %q", n.Downlink.Name())
	add(n.Uplink != nil, ", uplink %q", n.Uplink.Name())
	add(n.Queues(), ", a queue of at most %v", cmp.Or(n.Queue, transport.DefaultQueue))
	return text
}
