package sim

import (
	"flag"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// TestMain seeds the properties; -rapid.seed and -rapid.checks still explore further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "60", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	if flag.Parse(); testing.Short() && flag.Lookup("rapid.checks").Value.String() == "60" {
		flag.Set("rapid.checks", "8")
	}
	m.Run()
}

// some returns a list, or with -short only its ends.
func some[T any](list []T) []T {
	if testing.Short() {
		return []T{list[0], list[len(list)-1]}
	}
	return list
}

func anyNetwork(r *rapid.T) transport.Conditions {
	milliseconds := func(label string, most int) time.Duration {
		return time.Duration(rapid.IntRange(0, most).Draw(r, label)) * time.Millisecond
	}
	percent := func(label string) float64 { return float64(rapid.IntRange(0, 20).Draw(r, label)) / 20 }
	return transport.Conditions{RTT: milliseconds("rtt", 400), Jitter: milliseconds("jitter", 150), Loss: 1 - percent("delivery"), Dup: percent("dup")}
}

func anyMatch(r *rapid.T, algorithms []reckon.Algorithm) *Match {
	o := options(r, rapid.SampledFrom(levels.Names()).Draw(r, "level"), func(m *match.Options) {
		m.Algorithm, m.Seed = rapid.SampledFrom(algorithms).Draw(r, "algorithm"), rapid.Uint64().Draw(r, "seed")
	})
	m := start(r, o, 3, preset("good"))
	for _, p := range m.Players {
		p.pacify()
	}
	m.Run(time.Second)
	return m
}

func (m *Match) setConditions(conditions transport.Conditions) {
	for _, p := range m.Players {
		p.SetConditions(conditions)
	}
}

// others calls visit for what each client shows of each other client's avatar.
func (m *Match) others(t fataler, visit func(p *Player, shown *display.Thing, truth *world.Body)) {
	for _, p := range m.Players {
		for _, other := range m.Players {
			if truth := m.avatar(other); other != p && truth.Active {
				if p.Thing(truth.ID) == nil {
					t.Fatalf("%s is not shown", truth.Name)
				}
				visit(p, p.Thing(truth.ID), truth)
			}
		}
	}
}

func TestLinesAgreeWithinASecondOfHealing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		m := anyMatch(r, []reckon.Algorithm{reckon.EPADR, reckon.EPADR, reckon.SDR, reckon.SDR2, reckon.Bands, reckon.PVB, reckon.Exact})
		m.setConditions(anyNetwork(r))
		m.Run(time.Duration(rapid.IntRange(1, 25).Draw(r, "tenths")) * time.Second / 10)
		m.setConditions(transport.Conditions{})
		m.Run(time.Second)
		m.others(r, func(p *Player, shown *display.Thing, truth *world.Body) {
			if want, _ := m.Host.BelievedLine(p.Setup.You, truth.ID); shown.Copy.Line != want {
				r.Fatalf("the client has %+v, and the host %+v", shown.Copy.Line, want)
			}
		})
	})
}

func TestALostStopLeavesNoGhostGliding(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		m := anyMatch(r, reckon.Algorithms())
		watcher := m.Players[0]
		watcher.SetConditions(outage)
		m.holdAll()
		m.Run(time.Duration(rapid.IntRange(3, 20).Draw(r, "tenths")) * time.Second / 10)
		watcher.SetConditions(preset("average"))
		m.Run(3 * time.Second)
		m.others(r, func(_ *Player, shown *display.Thing, truth *world.Body) {
			if shown.Vel.Len() > 0.5 || shown.Pos.Dist(truth.Pos) > 61 {
				r.Fatalf("%s stands at %v, and is shown at %v moving %v", truth.Name, truth.Pos, shown.Pos, shown.Vel)
			}
		})
	})
}

func TestNothingIsShownInsideAWall(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		m := anyMatch(r, reckon.Algorithms())
		m.Host.World().Rules.Drones = 10
		m.setConditions(anyNetwork(r))
		for range 150 {
			m.Step()
			for _, p := range m.Players {
				for _, thing := range p.Things() {
					if thing.Kind.Moves() && !p.Terrain.Fits(thing.Pos, thing.Kind.Spec().Width) {
						r.Fatalf("a %s is shown at %v", thing.Kind.Spec().Name, thing.Pos)
					}
				}
			}
		}
	})
}
