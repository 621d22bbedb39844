package sim

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
)

func confined(t *testing.T, script string, changes ...func(*match.Options)) host.Options {
	t.Helper()
	o := options(t, "foundry", changes...)
	var err error
	if o.Scripts, err = scripting.Compile(map[string][]byte{"own.yhv": []byte(script)}); err != nil {
		t.Fatal(err)
	}
	o.Confine()
	return o
}

func TestAConfinedMatchHoldsOnlySoManyDrones(t *testing.T) {
	const still = "entity Gnat {} entity Spitter {} entity Brute {} entity Turret {}"
	for name, c := range map[string]struct {
		script       string
		drones, wave int
	}{
		"asked for": {script: still, drones: world.MaxDrones},
		"in a wave": {script: still, wave: 100},
		"spawned":   {script: still + `entity Pickup { behavior B on clock(17) { for (int i = 0; i < 5; i++) spawn("gnat", pos); } }`},
	} {
		o := confined(t, c.script, func(m *match.Options) { m.Mode, m.Drones = world.Horde, c.drones })
		o.Unattended, o.Rules.Endless = true, true
		m := start(t, o, 0, preset("none"))
		m.Host.World().Round.Wave = c.wave
		most := 0
		for range world.Ticks(20 * time.Second) {
			m.Step()
			most = max(most, len(m.Host.World().Drones()))
		}
		if most != host.MaxRoomDrones {
			t.Errorf("%s: there were %d", name, most)
		}
	}
}

func TestNeitherItsOwnerNorNewOptionsFreeAConfinedMatch(t *testing.T) {
	o := confined(t, "entity Gnat { behavior B on clock(17) { for (int i = 0; i < 9000; i++) {} } }", func(m *match.Options) { m.Drones = 100 })
	m := start(t, o, 0, preset("none"))
	owner := m.JoinAsLocal(client.Options{}, preset("none"))
	m.await(t)
	check := func(when string) {
		t.Helper()
		m.Run(time.Second / 2)
		report := m.Host.Scheduler().Report(world.Nobody)
		if cost := time.Duration(report.Cost[len(report.Cost)-1]) * time.Microsecond; cost < scripting.ConfinedBudget/2 ||
			cost > scripting.ConfinedBudget*11/10 || report.Budget != scripting.ConfinedBudget {
			t.Errorf("%s: a step takes %v, under %v with a budget of %v", when, cost, report.Policy, report.Budget)
		}
	}
	check("at first")
	owner.Tune(protocol.Tune{Scheduler: new("off"), Budget: new(protocol.MaxBudget)})
	check("once tuned")

	free := options(t, "foundry", func(m *match.Options) { m.Drones = 100 })
	free.Scripts = o.Scripts
	if err := m.Host.Reconfigure(free); err != nil {
		t.Fatal(err)
	}
	m.Host.StartRound()
	check("once reconfigured")
}

func TestAConfinedScriptCannotKillATurretWithoutEnd(t *testing.T) {
	o := confined(t, "entity Turret { behavior B on clock(17) { for (int i = 0; i < 5000; i++) { setActive(true); hurt(self, 10000); } } }")
	most := 0
	o.Unattended, o.Observe = true, func(h *host.Host) { most = max(most, len(h.World().Events())) }
	if start(t, o, 0, preset("none")).Run(2 * time.Second); most < 250 || most > 300 {
		t.Errorf("one step had %d events", most)
	}
}

func TestAFloodOfEventsReachesAClientAsATrickle(t *testing.T) {
	o := confined(t, "entity Turret { behavior B on clock(17) { for (int i = 0; i < 300; i++) { setActive(true); hurt(self, 10000); } } }")
	made := 0
	o.Observe = func(h *host.Host) { made += len(h.World().Events()) }
	m := start(t, o, 1, preset("none"))
	shown, steps := 0, world.TickRate
	made = 0
	for range steps {
		m.Step()
		shown += len(m.Players[0].Effects)
	}
	if made < 100*steps || shown < 8*steps || shown > 20*steps {
		t.Errorf("in %d steps, the world made %d events and the client was shown %d", steps, made, shown)
	}
}

func TestAConfinedScriptFloodsNeitherTheLogNorTheWorld(t *testing.T) {
	// A turret that is mended can fire at once.
	o := confined(t, `entity Turret { behavior B on clock(17) {
		print("noise");
		for (int i = 0; i < 500; i++) { setActive(false); setActive(true); aim(vec(random(-1, 1), random(-1, 1))); fire(); }
	} }`)
	var log strings.Builder
	shots := 0
	o.Log, o.Unattended = slog.New(slog.NewTextHandler(&log, nil)), true
	o.Observe = func(h *host.Host) {
		for _, e := range h.World().Events() {
			if e.Kind == world.Fired {
				shots++
			}
		}
	}
	m := start(t, o, 0, preset("none"))
	for range 10 {
		m.Run(time.Second)
		m.Host.StartRound()
	}
	if lines := strings.Count(log.String(), "noise"); lines != 100 || shots < 1000 || shots > 30_000 {
		t.Errorf("it logged %d lines, and fired %d shots", lines, shots)
	}
}
