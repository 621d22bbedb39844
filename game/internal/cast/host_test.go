package cast_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/sim"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// BenchmarkHostWithAHorde times the host's whole step with 500 drones and 8 clients, on one core.
func BenchmarkHostWithAHorde(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	settings := session.DefaultMatch()
	settings.Mode, settings.Drones, settings.Bots, settings.Budget = world.Horde, 500, 0, host.MaxBudget
	options, err := settings.HostOptions()
	if err != nil {
		b.Fatal(err)
	}
	options.Rules.Endless = true
	match, err := sim.NewMatch(options)
	if err != nil {
		b.Fatal(err)
	}
	average, _ := transport.Preset("average")
	for range 8 {
		match.Join(client.Options{}, average)
	}
	if err := match.AwaitJoins(); err != nil {
		b.Fatal(err)
	}
	match.Run(3 * time.Second)
	var times []time.Duration
	for b.Loop() {
		match.Step()
		times = append(times, match.HostTime)
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(float64(match.Host.SchedulerStats().Deferred), "put-off")
}
