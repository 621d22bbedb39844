//go:build !js

package command

import (
	"fmt"
	"io"
	"math"
	"text/tabwriter"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
)

func printSimResult(stdout io.Writer, r sim.Result) error {
	w, s := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0), r.Scheduler
	fmt.Fprintf(w, "%s, %d clients, %v s\n", r.Algorithm, r.Clients, math.Round(100*r.Seconds)/100)
	if r.Clients > 0 {
		printErrors(w, r.Summary)
		r.Traffic.Print(w)
		r.Responsiveness.Print(w)
		if r.Conditions.Network.Queue > 0 {
			fmt.Fprintf(w, "queue\tp95 %.0f ms\n", r.QueueP95MS)
		}
		r.Hits.Print(w)
		printWeapons(w, r.HitsByWeapon)
		r.Fairness.Print(w)
	}
	fmt.Fprintf(w, "play\t%d kills, %d rounds finished, %d disconnects\n", r.Kills, r.Rounds, r.Disconnects)
	fmt.Fprintf(w, "scheduler\t%d steps, %d over budget; %d completed, %d put off, %d missed deadlines, %d faults\n",
		s.Steps, s.OverBudgetSteps, s.Completed, s.Deferred, s.MissedDeadlines, s.Faults)
	fmt.Fprintf(w, "host's step\tp50 %.3f ms, p99 %.3f ms\n", r.Timing.StepP50, r.Timing.StepP99)
	if len(r.Players) > 0 {
		fmt.Fprint(w, "\nplayer\tscore\tkills\tdeaths\n")
	}
	for _, p := range r.Players {
		fmt.Fprintf(w, "%s\t%d\t%d\t%d\n", p.Name, p.Score, p.Kills, p.Deaths)
	}
	return w.Flush()
}

func printWeapons(w io.Writer, hits map[string]sim.WeaponHits) {
	for _, weapon := range world.Arsenal() {
		if h := hits[weapon.Spec().Name]; h.Shown+h.Unseen > 0 {
			fmt.Fprintf(w, "  %s\t%d shown: %d counted, %d already dead; %d counted unseen\n", weapon.Spec().Name, h.Shown, h.Counted, h.AlreadyDead, h.Unseen)
		}
	}
}

func printErrors(w io.Writer, s measure.Summary) {
	if s.Sightings == 0 {
		fmt.Fprintln(w, "error\tnot measured, since no client was shown anything")
		return
	}
	near := "nobody came near"
	if s.NearSightings > 0 {
		near = fmt.Sprintf("near %.2f", s.NearMeanError)
	}
	fmt.Fprintf(w, "error, in cells\tmean %.2f, %s, p99 %.1f, max %.1f; p99 jump %.1f\n", s.MeanError, near, s.P99Error, s.MaxError, s.P99Jump)
	fmt.Fprintf(w, "aligned error\t%.2f, with a delay of %.0f ms taken out\n", s.AlignedError, s.ShownDelayMS)
}
