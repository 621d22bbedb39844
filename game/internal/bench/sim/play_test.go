package sim

import (
	"math"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// face stands two players on open ground, 200 cells apart, past their shields.
func face(t *testing.T, network string) (m *Match, a, b *Player) {
	m = start(t, options(t, "open"), 2, preset(network))
	m.holdAll()
	m.Run(time.Second)
	a, b = m.Players[0], m.Players[1]
	m.Host.World().Teleport(m.avatar(a), world.Vec{X: 200, Y: 400})
	m.Host.World().Teleport(m.avatar(b), world.Vec{X: 400, Y: 400})
	m.Run(3 * time.Second)
	return m, a, b
}

func TestOwnMovementShowsAtOnceAndEndsWhereTheHostSays(t *testing.T) {
	m, a, _ := face(t, "poor")
	own := func() world.Vec { return a.Thing(a.Setup.You).Pos }
	a.hold(client.Intent{Move: world.Vec{Y: 1}})
	m.Step()
	if own().Y <= 400.05 || m.avatar(a).Pos.Y != 400 {
		t.Fatalf("after one frame: shown at %v, and on the host at %v", own(), m.avatar(a).Pos)
	}
	for range 60 {
		before := own()
		if m.Step(); own().Y-before.Y < 1 || own().Y-before.Y > 5 {
			t.Fatalf("a frame moved the avatar from %v to %v", before, own())
		}
	}
	a.hold(client.Intent{})
	if m.Run(time.Second); own().Dist(m.avatar(a).Pos) > 0.05 {
		t.Errorf("shown at %v, and on the host at %v", own(), m.avatar(a).Pos)
	}
}

func TestAShotShowsAtOnceAndIsCountedOnce(t *testing.T) {
	m, a, b := face(t, "poor")
	a.hold(client.Intent{Aim: world.Vec{X: 400, Y: 400}, Fire: true})
	if m.Step(); len(a.Effects) != 1 || a.Effects[0].Target != b.Setup.You {
		t.Fatalf("effects %+v", a.Effects)
	}
	a.hold(client.Intent{})
	seen := 0
	for range 120 {
		m.Step()
		for _, e := range b.Effects {
			if e.Kind == world.Fired {
				seen++
			}
		}
	}
	if health := b.Thing(b.Setup.You).Health; health != 100-world.Rifle.Spec().Damage || seen != 1 || a.Stats.HitsCounted != 1 {
		t.Errorf("health %d, %d shots seen, %d hits counted", health, seen, a.Stats.HitsCounted)
	}
}

func TestAProjectileIsSeenFlyingAndEndsOnItsTarget(t *testing.T) {
	m, a, b := face(t, "good")
	a.Select(world.Plasma)
	a.hold(client.Intent{Aim: world.Vec{X: 400, Y: 400}, Fire: true})
	m.Step()
	a.hold(client.Intent{})
	m.until(t, time.Second, "a projectile on the target's screen", func() bool { return len(b.Projectiles) == 1 })
	m.until(t, time.Second, "the hit", func() bool { return m.avatar(b).Health < 100 })
	if m.Run(150 * time.Millisecond); len(a.Projectiles)+len(b.Projectiles) != 0 {
		t.Errorf("still flying: %v and %v", a.Projectiles, b.Projectiles)
	}
}

func TestAimTurnsSmoothlyOnOtherScreens(t *testing.T) {
	m, a, b := face(t, "good")
	aim := func() float64 { return b.Thing(a.Setup.You).Aim }
	a.hold(client.Intent{Aim: world.Vec{X: 300, Y: 400}})
	m.Run(time.Second)
	a.hold(client.Intent{Aim: world.Vec{X: 200, Y: 500}})
	for range 60 {
		before := aim()
		if m.Step(); math.Abs(world.Turn(before, aim())) > math.Pi/4 {
			t.Fatalf("jumped from %v to %v", before, aim())
		}
	}
	if math.Abs(world.Turn(aim(), math.Pi/2)) > 0.03 {
		t.Errorf("ends at %v", aim())
	}
}

func TestOnlyTheOwnerTunes(t *testing.T) {
	m := start(t, options(t, ""), 2, preset("average"))
	guest, owner := m.Players[0], m.JoinAsLocal(client.Options{}, preset("poor"))
	m.await(t)
	guest.Tune(protocol.Tune{Reckon: new(reckon.DefaultConfig(reckon.SDR)), Paused: new(true)})
	if m.Run(time.Second); guest.Paused || m.Host.Status().Algorithm != reckon.EPADR || m.Host.Status().Dropped["not the owner"] != 1 {
		t.Fatalf("a guest changed the match: %+v", m.Host.Status())
	}
	for _, a := range reckon.Algorithms() {
		owner.Tune(protocol.Tune{Reckon: new(owner.Setup.Reckon.Switch(a))})
		if m.Run(2 * time.Second); guest.Setup.Reckon.Algorithm != a || guest.Stats.Dropped["malformed"] != 0 {
			t.Fatalf("the guest is on %s, not %s; dropped %v", guest.Setup.Reckon.Algorithm, a, guest.Stats.Dropped)
		}
	}

	owner.Tune(protocol.Tune{Paused: new(true)})
	m.Run(time.Second)
	tick := m.Host.World().Tick
	if m.Run(20 * time.Second); !guest.Paused || m.Host.World().Tick != tick || guest.Stats.Disconnects != 0 {
		t.Fatal("the pause does not hold")
	}
	owner.Tune(protocol.Tune{Paused: new(false)})
	m.holdAll()
	m.Run(4 * time.Second)
	if shown := guest.Tick; math.Abs(float64(shown.Since(m.Host.World().Tick))) > 2 {
		t.Errorf("after the pause the guest is at tick %d, and the host at %d", shown, m.Host.World().Tick)
	}
	m.agrees(t, guest)
}

func TestARoundEndsWithASummaryAndTheNextLevelFollows(t *testing.T) {
	m := start(t, options(t, "", func(m *match.Options) { m.Stay, m.Length = false, 20*time.Second }), 4, preset("average"))
	p := m.Players[0]
	first := p.Level.Name
	m.until(t, 21*time.Second, "the summary", func() bool { return p.Summary != nil })
	s := p.Summary
	if !p.Round.Over || s.MeanError < 3 || s.MeanError > 40 || s.Setting != "epadr" {
		t.Errorf("summary %+v", s)
	}
	m.until(t, 11*time.Second, "the next round", func() bool { return p.Setup.Round == 2 && p.Thing(p.Setup.You) != nil })
	m.holdAll()
	if m.Run(time.Second); p.Level.Name == first || p.Round.Over || p.Summary != nil || p.Stats.Disconnects != 0 {
		t.Errorf("round 2 is on %s: %+v", p.Level.Name, p.Round)
	}
	m.agrees(t, p)
}

func TestSpectatorsWatchAndMayJoin(t *testing.T) {
	m := start(t, options(t, ""), 2, preset("good"))
	p := m.Join(client.Options{Spectate: true}, preset("average"))
	m.await(t)
	m.holdAll()
	m.Run(time.Second)
	p.NextObserver()
	if id := p.Observer; p.Setup.You != world.Nobody || id != m.Players[0].Setup.You {
		t.Fatalf("a spectator is avatar %d and watches %d", p.Setup.You, id)
	}
	for _, spectate := range []bool{false, true, false} {
		interest := protocol.NoInterest()
		interest.Spectate = spectate
		p.SetInterest(interest)
		if m.Run(2 * time.Second); (p.Setup.You == world.Nobody) != spectate {
			t.Fatalf("spectating %v, yet avatar %d", spectate, p.Setup.You)
		}
		m.agrees(t, p)
		m.agrees(t, m.Players[0])
	}
}

func TestAPausedMatchCanBeJoinedAndLeft(t *testing.T) {
	m := start(t, options(t, "open"), 2, preset("average"))
	leaver, sleeper, owner := m.Players[0], m.Players[1], m.JoinAsLocal(client.Options{}, preset("good"))
	m.await(t)
	owner.Tune(protocol.Tune{Paused: new(true)})
	m.Run(time.Second)

	leaver.Close()
	m.Remove(leaver)
	late := m.Join(client.Options{Name: "Late"}, preset("average"))
	sleeper.Asleep = true
	m.Run(5 * time.Second)
	sleeper.Asleep = false
	m.Run(time.Second)
	for _, p := range m.Players {
		if p.Status != display.Playing || !p.Paused || len(p.Players()) != 3 || p.Player(late.Setup.You).Name != "Late" {
			t.Fatalf("status %d, paused %v, with %+v", p.Status, p.Paused, p.Players())
		}
	}

	owner.Tune(protocol.Tune{Paused: new(false)})
	m.holdAll()
	m.Run(2 * time.Second)
	m.agrees(t, late)
	m.agrees(t, sleeper)
}

func TestWatchingEndsWhenTheWatchedLeavesOrTheWatcherPlays(t *testing.T) {
	m := start(t, options(t, "open"), 2, preset("good"))
	leaver, p := m.Players[0], m.Players[1]
	m.holdAll()
	watch := func() {
		t.Helper()
		m.Run(time.Second)
		p.NextObserver()
		m.Run(time.Second)
		if id := p.Observer; id == p.Setup.You {
			t.Fatal("nobody is being watched")
		}
	}
	wantOwnEye := func(when string) {
		t.Helper()
		m.Run(time.Second)
		if id := p.Observer; id != p.Setup.You || p.Interest.Eye != world.Nobody {
			t.Errorf("%s, avatar %d observes as %+v", when, p.Setup.You, p.Player(id))
		}
	}
	spectate := func(on bool) {
		interest := protocol.NoInterest()
		interest.Spectate, interest.Eye = on, p.Interest.Eye
		p.SetInterest(interest)
	}

	watch()
	leaver.Close()
	wantOwnEye("once the watched has left")

	m.Join(client.Options{}, preset("good")).hold(client.Intent{})
	spectate(true)
	watch()
	spectate(false)
	wantOwnEye("back in play")
}

func TestSpectatingIsNoShortCutToAFreshLife(t *testing.T) {
	m, p, _ := face(t, "none")
	m.avatar(p).Health = 1
	interest := p.Interest
	interest.Spectate = true
	p.SetInterest(interest)
	m.until(t, time.Second, "leaving", func() bool { return p.Setup.You == world.Nobody })
	left := m.Now
	p.SetInterest(protocol.NoInterest())
	m.until(t, 3*time.Second, "the return", func() bool { return p.Setup.You != world.Nobody })
	if away := m.Now - left; away < world.Duration(world.RespawnTicks) || m.avatar(p).Deaths != 1 {
		t.Errorf("back after %v, with %d deaths", away, m.avatar(p).Deaths)
	}
}

func TestADroneThatDiesAsItKillsIsStillNamed(t *testing.T) {
	var strike func(*world.World)
	o := options(t, "open", horde(1))
	o.Director = func(w *world.World) {
		if strike != nil {
			strike(w)
			strike = nil
		}
	}
	m := start(t, o, 1, preset("none"))
	m.holdAll()
	m.Run(time.Second / 2)
	p, drone := m.Players[0], m.Host.World().Drones()[0]
	want := protocol.Kill{Killer: drone.ID, KillerKind: drone.Kind, Victim: p.Setup.You, Weapon: world.Bite}
	m.Host.World().Teleport(m.avatar(p), drone.Pos)
	m.Step()
	strike = func(w *world.World) {
		m.avatar(p).Health, drone.Weapon = 1, world.Bite
		drone.Aim = world.Angle(m.avatar(p).Pos.Sub(drone.Pos))
		w.Fire(drone)
		drone.Active = false
	}
	m.until(t, time.Second, "the kill", func() bool { return len(p.Kills) > 0 })
	if got := p.Kills[0]; got != want {
		t.Errorf("told of %+v, want %+v", got, want)
	}
}
