package sim

import (
	"fmt"
	"testing"
	"time"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// BenchmarkRealTime reports how many times faster than real time eight clients and five bots play.
func BenchmarkRealTime(b *testing.B) {
	o := options(b, "", func(m *match.Options) { m.Bots = 5 })
	o.KeepBots, o.Rules.Endless = true, true
	m := start(b, o, 8, preset("average"))
	for b.Loop() {
		m.Step()
	}
	b.ReportMetric(world.Duration(b.N).Seconds()/b.Elapsed().Seconds(), "x-real-time")
}

// BenchmarkHostStep reports the host's step in a horde, with nothing put off, as a share of γ.
// Its own time and allocations also count the clients.
func BenchmarkHostStep(b *testing.B) {
	for _, size := range []struct {
		clients, drones int
		algorithm       reckon.Algorithm
	}{{8, 500, reckon.EPADR}, {16, 1000, reckon.EPADR}, {64, 1000, reckon.EPADR}, {64, 1000, reckon.Foresight}} {
		b.Run(fmt.Sprintf("clients=%d/drones=%d/%s", size.clients, size.drones, size.algorithm), func(b *testing.B) {
			o := options(b, "", horde(size.drones), algorithm(size.algorithm), func(m *match.Options) { m.Budget = protocol.MaxBudget })
			o.Rules.Endless = true
			m := start(b, o, size.clients, preset("average"))
			m.Run(10 * time.Second)
			var steps measure.Histogram
			b.ReportAllocs()
			for b.Loop() {
				for range 10 * world.TickRate {
					m.Step()
					steps.Add(m.HostTime.Seconds())
				}
			}
			if deferred := m.Host.Scheduler().Stats().Deferred; deferred > 0 {
				b.Fatalf("%d behaviours were put off", deferred)
			}
			b.ReportMetric(steps.Quantile(0.5)*1000, "p50-ms")
			b.ReportMetric(steps.Quantile(0.99)*1000, "p99-ms")
			b.ReportMetric(steps.Quantile(0.99)*world.TickRate, "p99/γ")
		})
	}
}
