package sim

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/mod/modtest"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// threadTime is the processor time of the calling thread, which other programs do not add to.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // Linux has that clock
	return time.Duration(now.Nano())
}

// BenchmarkHostileMod measures the host of one room of 16, with the worst mods that are known.
func BenchmarkHostileMod(b *testing.B) {
	greedy, err := os.ReadFile("../../../e2e/testdata/greedy/greedy.yhv")
	if err != nil {
		b.Fatal(err)
	}
	crowded := func(object string) string { return modtest.Map("", slices.Repeat([]string{object}, 128)...) }
	turrets := crowded(`{"type": "turret", "x": 500, "y": 400}`)
	_, dying, _ := strings.Cut(string(greedy), "// Each death")
	for _, c := range []struct {
		name, script, level string
		drones              int
	}{
		{"ordinary", "", modtest.Map(""), 0},
		{"horde", "", modtest.Map(""), host.MaxRoomDrones},
		{"greedy", string(greedy), turrets, host.MaxRoomDrones},
		{"deaths", "//" + dying, turrets, 0},
		{"turrets", `entity Turret { behavior B on clock(17) { setActive(false); setActive(true); aim(vec(random(-1, 1), random(-1, 1))); fire(); } }`, turrets, 0},
		{"pickups", `entity Pickup { behavior B(entity other) on collision { hurt(other, 1); give(other); } }`,
			crowded(`{"type": "pickup", "x": 100, "y": 100, "properties": [{"name": "item", "value": "health"}]}`), 0},
		{"players", `mode Churn { sides = "teams"; behavior B on clock(17) { for (entity e in avatars()) for (int i = 0; i < 5; i++) {
			setTeam(e, "blue"); setTeam(e, "orange"); take(e); give(e, "rocket"); setSpeed(e, random(1, 600)); push(e, randomPlace()); hurt(e, 1000); respawn(e);
		} } }`, modtest.Map(""), 0},
		{"doors", `entity Door { behavior B on clock(17) { setActive(chance(0.5)); } }`,
			crowded(`{"type": "door", "x": 200, "y": 200, "width": 600, "height": 300}`), host.MaxRoomDrones},
	} {
		b.Run(c.name, func(b *testing.B) {
			played, err := mod.Open("hostile.zip", modtest.Zip("a.yhv", c.script, "a.tmj", c.level))
			if err != nil {
				b.Fatal(err)
			}
			o := options(b, "a", func(m *match.Options) {
				m.Mod, m.Mode, m.Bots, m.Drones, m.Algorithm = played, played.ModeFor(""), room.MaxRoomBots, c.drones, reckon.Foresight
			})
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var latest time.Duration // the host reads its stopwatch last as its step ends
			o.Rules.Endless, o.Stopwatch = true, func() time.Duration { latest = threadTime(); return latest }
			before, m := liveHeap(), start(b, o, 16, preset("none"))
			m.Run(2 * time.Second)
			var took time.Duration
			steps := b.N * 4 * world.TickRate
			for range steps {
				began := threadTime()
				m.Step()
				took += latest - began
			}
			m.Players = nil
			b.ReportMetric(liveHeap()-before, "MB")
			b.ReportMetric(100*took.Seconds()/world.Duration(steps).Seconds(), "%core")
			runtime.KeepAlive(m)
		})
	}
}
