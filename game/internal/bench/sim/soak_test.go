package sim

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

var soakHours = flag.Float64("hours", 0.2, "hours of match time for TestSoak")

var dreadful = transport.Conditions{RTT: time.Second, Jitter: 100 * time.Millisecond, Loss: 0.25, Dup: 0.25}

// soak is a long match and the host's own record of it.
type soak struct {
	*Match
	t       *testing.T
	random  *rand.Rand
	kills   []protocol.Kill // that some client has yet to hear of
	heard   map[*Player]int // how many of kills each client that has been in from the start has had
	checked struct{ kills, scoreboards, joins int }
}

func (s *soak) observe(w *world.World) {
	for _, e := range w.Events() {
		if e.Kind == world.Destroyed && e.Victim == world.Avatar {
			s.kills = append(s.kills, protocol.Kill{Killer: e.Actor, KillerKind: e.Attacker, Victim: e.Target, Weapon: e.Weapon})
		}
	}
}

// checkKills holds each staying client's kill feed to the host's: every kill, once, in order.
func (s *soak) checkKills() {
	slowest := len(s.kills)
	for p, next := range s.heard {
		for _, got := range p.Kills {
			if next == len(s.kills) || got != s.kills[next] {
				s.t.Fatalf("at %v a client was told of %+v; waiting were %+v", s.Now, got, s.kills[next:])
			}
			next++
			s.checked.kills++
		}
		s.heard[p], slowest = next, min(slowest, next)
	}
	if s.kills = slices.Delete(s.kills, 0, slowest); len(s.kills) > 100 {
		s.t.Fatalf("at %v a client is %d kills behind", s.Now, len(s.kills))
	}
	for p := range s.heard {
		s.heard[p] -= slowest
	}
}

// checkScores compares the final scoreboard of a round, just before the next begins.
func (s *soak) checkScores() {
	for _, p := range s.Players {
		if p.Status != display.Playing || !p.Round.Over {
			continue // it is only now joining
		}
		for _, b := range s.Host.World().Avatars() {
			if got := p.Player(b.ID); got.Name == b.Name && got.Tally != b.Tally {
				s.t.Fatalf("at %v a client has %+v, and the host %+v", s.Now, got, b.Tally)
			} else if got.Name == b.Name {
				s.checked.scoreboards++
			}
		}
	}
}

// churn has a visitor join, leave with a goodbye, or vanish.
func (s *soak) churn() {
	visitors := s.Players[len(s.heard):]
	if len(visitors) == 0 || len(visitors) < 4 && s.random.IntN(2) == 0 {
		s.Join(client.Options{}, dreadful)
		s.checked.joins++
		return
	}
	p := visitors[s.random.IntN(len(visitors))]
	if s.random.IntN(2) == 0 {
		p.Close()
	}
	s.Remove(p)
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

func TestSoak(t *testing.T) {
	s := &soak{t: t, random: rand.New(rand.NewPCG(1, 1)), heard: map[*Player]int{}}
	o := options(t, "", func(m *match.Options) { m.Stay, m.Bots, m.Drones, m.Length = false, 2, 6, time.Minute })
	o.KeepBots, o.Observe = true, func(h *host.Host) { s.observe(h.World()) }
	s.Match = start(t, o, 2, preset("none"))
	owner := s.JoinAsLocal(client.Options{}, preset("none"))
	s.await(t)
	for _, p := range s.Players {
		s.heard[p] = 0
	}
	s.setConditions(dreadful) // only now, so that these three are in before the first kill

	length := time.Duration(*soakHours * float64(time.Hour))
	if testing.Short() {
		length = 3 * time.Minute
	}
	var heaps []float64 // at each round's end
	for s.Now < length {
		s.Step()
		s.checkKills()
		for _, p := range s.Players {
			if p.Stats.Disconnects > 0 || p.Status == display.Failed {
				t.Fatalf("at %v a client that stayed was dropped: %v", s.Now, p.Err)
			}
		}
		if w := s.Host.World(); w.Round.Over && w.Round.Ends.Since(w.Tick) == 1 {
			s.checkScores()
			heaps = append(heaps, liveHeap())
			algorithms := reckon.Algorithms()
			owner.Tune(protocol.Tune{Reckon: new(reckon.DefaultConfig(algorithms[len(heaps)%len(algorithms)]))})
		}
		if s.random.IntN(10*world.TickRate) == 0 {
			s.churn()
		}
	}

	early, late := slices.Max(heaps[:len(heaps)/2]), slices.Min(heaps[len(heaps)*3/4:])
	t.Logf("%v: %d rounds, %+v; live heap %.1f MB at most in the first half, %.1f to %.1f MB in the last quarter",
		s.Now.Round(time.Second), len(heaps), s.checked, early, late, slices.Max(heaps[len(heaps)*3/4:]))
	if late > early+1 && len(heaps) >= 8 {
		t.Errorf("the heap grew from %.1f to %.1f MB", early, late)
	}
	if s.checked.kills == 0 || s.checked.scoreboards == 0 || s.checked.joins == 0 {
		t.Errorf("too little happened: %+v", s.checked)
	}
}
