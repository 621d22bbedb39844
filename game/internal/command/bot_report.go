//go:build !js

package command

import (
	"fmt"
	"io"
	"text/tabwriter"

	"deadreckon/game/internal/bench/sim"
)

// botReport is how the clients fared. Its rates and times are means over those that
// joined. It has no errors of position, since a client does not know the truth.
type botReport struct {
	Joined      int     `json:"joined"`
	Disconnects int     `json:"disconnects"`
	RTT         float64 `json:"rtt_ms"`
	Transport   string  `json:"transport"`
	Seconds     float64 `json:"seconds"`
	P99Jump     float64 `json:"p99_jump"`

	sim.Traffic
	sim.Responsiveness
	sim.Hits
	Conditions sim.Conditions `json:"conditions"`
}

func (r botReport) print(stdout io.Writer, clients int) error {
	w := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%d of %d clients joined by %s and played for %.0f s, with %d disconnects\n", r.Joined, clients, r.Transport, r.Seconds, r.Disconnects)
	fmt.Fprintf(w, "round trip\t%.0f ms\n", r.RTT)
	r.Traffic.Print(w)
	r.Responsiveness.Print(w)
	fmt.Fprintf(w, "p99 jump\t%.1f cells\n", r.P99Jump)
	r.Hits.Print(w)
	return w.Flush()
}
