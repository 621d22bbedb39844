package sim

import (
	"context"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

func armed(t *testing.T, o host.Options, weapon world.Weapon, pilot PilotStyle, network string) (Result, WeaponHits) {
	t.Helper()
	r, err := Trial{Host: o, Clients: 8, Pilot: pilot, Weapon: &weapon, Network: preset(network), Length: 20 * time.Second}.Run(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	for name, hits := range r.HitsByWeapon {
		if name != weapon.Spec().Name && hits != (WeaponHits{}) {
			t.Errorf("the pilots hold the %s, but the %s has %+v", weapon.Spec().Name, name, hits)
		}
	}
	return r, r.HitsByWeapon[weapon.Spec().Name]
}

func TestEveryWeaponHitsWhatItsShooterSaw(t *testing.T) {
	for _, weapon := range some(world.Arsenal()) {
		for i, a := range []reckon.Algorithm{reckon.EPADR, reckon.Foresight} {
			r, hits := armed(t, options(t, "foundry", algorithm(a)), weapon, PilotStyles()[1-i], "poor")
			if living := hits.Shown - hits.AlreadyDead; living < 15 || hits.Counted < living*97/100 || hits.Unseen > 0 || r.HitsShown != living {
				t.Errorf("%s under %s: %+v, and refused %v", weapon.Spec().Name, a, hits, r.HitsRefused)
			}
		}
	}
}

func TestHitsCountAtALowFrameRate(t *testing.T) {
	for _, weapon := range []world.Weapon{world.Rifle, world.Plasma} {
		o := options(t, "open")
		o.Observe = func(h *host.Host) { resupply(h.World(), weapon) }
		m := start(t, o, 6, preset("average"))
		for tick := range 30 * world.TickRate {
			for _, p := range m.Players {
				p.Select(weapon)
				p.Asleep = tick%15 != 0
			}
			m.Step()
		}
		if v := m.Host.Verdicts(); v[world.Counted] < 30 || v[world.TooLate] > v[world.Counted]/20 {
			t.Errorf("%s, at 4 frames a second: verdicts %v", weapon.Spec().Name, v)
		}
	}
}

func TestARocketBurstsOnceAndOnItsVictim(t *testing.T) {
	for _, network := range []string{"good", "poor"} {
		m, a, b := face(t, network)
		m.fireOnce(a, world.Rocket, world.Vec{X: 400, Y: 400})
		var bursts []world.Vec
		for range 3 * world.TickRate {
			m.Step()
			for _, e := range b.Effects {
				if e.Kind == world.Landed {
					bursts = append(bursts, e.At)
				}
			}
		}
		if len(bursts) != 1 || bursts[0].Dist(world.Vec{X: 400, Y: 400}) > 20 {
			t.Errorf("%s: it burst at %v", network, bursts)
		}
	}
}

func TestRocketsHitAHordeAsItWasSeen(t *testing.T) {
	r, hits := armed(t, options(t, "open", horde(300)), world.Rocket, Keys, "average")
	if living := hits.Shown - hits.AlreadyDead; living < 300 || hits.Counted < living*97/100 || hits.Unseen > 0 {
		t.Errorf("%+v, and refused %v", hits, r.HitsRefused)
	}
}

func TestWithoutTheRewindProjectilesMissWhatWasSeenAndHitWhatWasNot(t *testing.T) {
	o := options(t, "foundry")
	o.NoRewind = true
	r, hits := armed(t, o, world.Plasma, Twitch, "average")
	if hits.Counted == 0 || hits.Counted > hits.Shown*2/3 || hits.Unseen == 0 || hits.Counted+hits.AlreadyDead+r.HitsRefused["missed"] < hits.Shown-2 {
		t.Errorf("%+v, and refused %v", hits, r.HitsRefused)
	}
}

func TestFewProjectilesThatHitWereSeenToMiss(t *testing.T) {
	r, _ := armed(t, options(t, "foundry"), world.Scatter, Keys, "average")
	if r.ProjectileHitsTaken < 50 || r.DodgedShare+r.UnwarnedShare > 0.08 {
		t.Errorf("%+v", r.Fairness)
	}
}

// fireOnce gives a player a weapon, and has them fire it at a place.
func (m *Match) fireOnce(p *Player, weapon world.Weapon, at world.Vec) {
	m.avatar(p).Ammo[weapon] = uint8(weapon.Spec().Pack)
	m.Run(time.Second)
	p.Select(weapon)
	p.hold(client.Intent{Aim: at, Fire: true})
	m.Step()
	p.hold(client.Intent{})
}

func TestABoltStopsOnItsShootersScreenAtOnce(t *testing.T) {
	m, a, b := face(t, "poor")
	m.fireOnce(a, world.Plasma, world.Vec{X: 400, Y: 400})
	m.until(t, time.Second, "the hit", func() bool { return len(a.Hits) > 0 })
	spark := slices.IndexFunc(a.Effects, func(e world.Event) bool { return e.Kind == world.Landed })
	if len(a.Projectiles) > 0 || spark < 0 || a.Effects[spark].At.Dist(world.Vec{X: 382, Y: 400}) > 1 || m.avatar(b).Health < 100 {
		t.Fatalf("still flying: %v; effects %+v", a.Projectiles, a.Effects)
	}
	for range 120 {
		if m.Step(); slices.ContainsFunc(a.Effects, func(e world.Event) bool { return e.Kind == world.Landed }) {
			t.Error("it landed again")
		}
	}
	if health := m.avatar(b).Health; health != 100-world.Plasma.Spec().Damage || a.Stats.HitsShown != 1 || a.Stats.HitsCounted != 1 {
		t.Errorf("health %d; %d of %d hits counted", health, a.Stats.HitsCounted, a.Stats.HitsShown)
	}
}

func TestARocketHurtsItsOwnShooterWhetherOrNotTheyReportIt(t *testing.T) {
	for _, silent := range []bool{false, true} {
		m, a, _ := face(t, "good")
		m.Host.World().Teleport(m.avatar(a), world.Vec{X: 70, Y: 400})
		m.fireOnce(a, world.Rocket, world.Vec{Y: 400})
		m.Run(5 * time.Second / world.TickRate) // for the shot to leave
		a.Asleep = silent
		if m.Run(2 * time.Second); m.avatar(a).Health > 90 || m.avatar(a).Health < 66 || a.Stats.HitsShown+a.Stats.HitsCounted > 0 {
			t.Errorf("silent %v: health %d, and %+v", silent, m.avatar(a).Health, a.Stats)
		}
	}
}

func TestTheKillcamOfAProjectileHasWhatItsShooterSaw(t *testing.T) {
	m, a, b := face(t, "average")
	m.avatar(b).Health = 1
	m.fireOnce(a, world.Plasma, world.Vec{X: 400, Y: 400})
	m.until(t, 2*time.Second, "the killcam", func() bool { return b.Killcam != nil })
	if k := b.Killcam; k.Judged != protocol.OnScreen || k.Seen.Dist(k.At) > 1 || k.From.Dist(world.Vec{X: 200, Y: 400}) > 1 || k.Age < 2 || k.Age > 8 {
		t.Errorf("%+v", k)
	}
}

func TestAHitOnABodyThatAScriptHasMovedIsNotOnTheDead(t *testing.T) {
	for _, weapon := range []world.Weapon{world.Rifle, world.Plasma} {
		m, a, b := face(t, "average")
		m.fireOnce(a, weapon, world.Vec{X: 400, Y: 400})
		m.until(t, time.Second, "the hit", func() bool { return a.Stats.HitsShown > 0 })
		m.Host.World().Relocate(m.avatar(b), world.Vec{X: 400, Y: 500})
		m.Run(time.Second)
		if hits := CountHits(1, m.Host.Verdicts()); hits.HitsRefused["moved"] != 1 || hits.HitAgreement != 0 {
			t.Errorf("%s: %+v", weapon.Spec().Name, hits)
		}
	}
}

func TestShotsAreOnTimeAgainAfterAStall(t *testing.T) {
	m, a, b := face(t, "good")
	a.Select(world.Plasma)
	a.hold(client.Intent{Aim: world.Vec{X: 400, Y: 400}, Fire: true})
	heal := func(length time.Duration) {
		for range world.Ticks(length) {
			m.avatar(b).Health = 100
			m.Step()
		}
	}
	heal(time.Second)
	a.SetConditions(transport.Conditions{Loss: 1})
	heal(900 * time.Millisecond)
	a.SetConditions(preset("good"))
	heal(2 * time.Second)
	before := m.Host.Verdicts()
	heal(4 * time.Second)
	if after := m.Host.Verdicts(); before[world.TooLate] == 0 || after[world.TooLate] > before[world.TooLate] || after[world.Counted]-before[world.Counted] < 29 {
		t.Errorf("verdicts %v, and 4 s later %v", before, after)
	}
}
