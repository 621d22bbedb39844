package lab

import (
	"fmt"
	"time"

	"deadreckon/net/lab/trace"
	"deadreckon/net/transport"
)

// Describe says in a few words what a trace holds and who watches it.
func Describe(t *trace.Trace) string {
	players := fmt.Sprintf("%d players", len(t.Players))
	switch {
	case len(t.Players) == 1:
		players = "1 player, seen from the middle"
	case t.Present < 2:
		players += " one at a time, seen from the middle"
	}
	return fmt.Sprintf("%s, %v, %d rows", players, t.Duration().Round(100*time.Millisecond), t.Rows)
}

// String describes the network.
func (s Setup) String() string {
	n := s.Network
	if n == (transport.Conditions{}) {
		return "no delay and no loss"
	}
	text := fmt.Sprintf("%v round trip, %v jitter, %.3g%% loss", n.RTT, n.Jitter, 100*n.Loss)
	if n.Dup > 0 {
		text += fmt.Sprintf(", %.3g%% duplicated", 100*n.Dup)
	}
	return text
}

// String gives the band's distances.
func (b BandScore) String() string {
	if b.To == nil {
		return fmt.Sprintf("beyond %g", b.From)
	}
	return fmt.Sprintf("%g to %g", b.From, *b.To)
}
