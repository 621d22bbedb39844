package sim

import (
	"fmt"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// worstError returns how far from the truth a client shows any moving thing but its own, or +Inf if it lacks one.
func (m *Match) worstError(p *Player) (worst float64) {
	for _, b := range m.Host.World().Bodies() {
		if b.Active && b.Kind.Moves() && b.ID != p.Setup.You {
			if p.Thing(b.ID) == nil {
				return math.Inf(1)
			}
			worst = max(worst, p.Thing(b.ID).Pos.Dist(b.Pos))
		}
	}
	return worst
}

// anySetting returns an algorithm with each of its parameters at its default or at any stop of its slider.
func anySetting(r *rapid.T) reckon.Config {
	spec, _ := reckon.Lookup(rapid.SampledFrom(reckon.Algorithms()).Draw(r, "algorithm"))
	config := reckon.DefaultConfig(spec.Name)
	for _, param := range spec.Params {
		if len(param.Stops) > 0 && rapid.Bool().Draw(r, "change "+param.Name) {
			param.Set(&config, rapid.SampledFrom(param.Stops).Draw(r, param.Name))
		}
	}
	if config.Validate() != nil {
		r.Skip("the parameters do not go together")
	}
	return config
}

func TestWhateverAReceiverShowedCounts(t *testing.T) {
	counted, misplaced := 0, 0
	rapid.Check(t, func(r *rapid.T) {
		o := options(r, rapid.SampledFrom(levels.Names()).Draw(r, "level"), func(m *match.Options) { m.Seed = rapid.Uint64().Draw(r, "seed") })
		if rapid.IntRange(0, 3).Draw(r, "horde") == 0 {
			o = options(r, o.Levels[0].Name, horde(15))
		}
		o.Reckon, o.SendRate = anySetting(r), rapid.SampledFrom([]int{0, 5, 15, 60}).Draw(r, "rate")
		weapon := rapid.SampledFrom(world.Arsenal()).Draw(r, "weapon")
		o.Observe = func(h *host.Host) { resupply(h.World(), weapon) }
		m := start(r, o, 0, preset("none"))
		network := rapid.SampledFrom(transport.Presets()).Draw(r, "network")
		for range 6 {
			m.Join(client.Options{}, preset(network))
		}
		m.await(r)
		m.Players[2].SetReckoning(false)
		stalled := false
		for range 8 * world.TickRate {
			for _, p := range m.Players {
				p.Select(weapon)
				stalled = stalled || p.Silence > 400*time.Millisecond
			}
			m.Step()
		}
		// Only a long stall makes a hit too old. A run of losses can leave a screen with its shooter, or a door, in the wrong place.
		v := m.Host.Verdicts()
		misplaced += v[world.BadOrigin] + v[world.Blocked]
		if counted += v[world.Counted]; v[world.Unexplained]+v[world.BadAim] > 0 || v[world.TooLate] > 0 && !stalled {
			r.Fatalf("%v: verdicts %v", o.Reckon.Flags(), v)
		}
	})
	if counted < 20 || misplaced > counted/200 {
		t.Errorf("%d hits counted, and %d were refused for their origin or a door", counted, misplaced)
	}
}

func TestAPlaceThatWasNeverToldDoesNotCount(t *testing.T) {
	for _, a := range some(reckon.Algorithms()) {
		m := start(t, options(t, "open", algorithm(a)), 1, preset("none"))
		m.holdAll()
		shooter := m.Host.World().Avatars()[0]
		raw := joinRaw(m)
		m.Host.World().Teleport(shooter, world.Vec{X: 400, Y: 400})
		m.Host.World().Teleport(raw.body, world.Vec{X: 200, Y: 400})
		for tick := range 240 {
			if tick == 150 || tick == 200 {
				shown := shooter.Pos.Add(world.Vec{Y: float64(tick - 150)}) // the truth, then 50 cells off
				raw.shots.Do(protocol.Shot{Life: raw.body.Life, From: raw.body.Pos,
					Aim: world.Angle(shown.Sub(raw.body.Pos)), Target: shooter.ID, TargetLife: shooter.Life, View: m.Host.World().Tick, Shown: shown})
			}
			raw.step()
		}
		if v := m.Host.Verdicts(); v[world.Counted] != 1 || v[world.Unexplained] != 1 {
			t.Errorf("%s: verdicts %v", a, v)
		}
	}
}

func TestEveryHitShownIsCountedOrRefusedByCause(t *testing.T) {
	m := start(t, options(t, "open"), 8, preset("poor"))
	m.Run(30 * time.Second)
	m.holdAll()
	m.Run(2 * time.Second)
	var told [world.VerdictCount]int
	for _, p := range m.Players {
		stats := p.Stats
		told[world.Counted] += stats.HitsCounted
		for cause, count := range stats.HitsRefused {
			told[cause] += count
		}
	}
	for cause, ruled := range m.Host.Verdicts() {
		if told[cause] > ruled || told[cause] < ruled*97/100 || world.Verdict(cause) == world.AlreadyDead && ruled == 0 {
			t.Errorf("%s: the host ruled so %d times, and clients know of %d", protocol.VerdictName(world.Verdict(cause)), ruled, told[cause])
		}
	}
}

func TestCopiesSlideAlongWallsAndDoors(t *testing.T) {
	for _, level := range some(levels.Names()) {
		m := start(t, options(t, level), 6, preset("none"))
		screens, steps := make([]measure.Screen, len(m.Players)), 0
		for tick := range world.Tick(30 * world.TickRate) {
			m.Step()
			for i, p := range m.Players {
				for _, thing := range p.Things() {
					if jump, ok := screens[i].Move(measure.Sighting{ID: thing.ID, Life: thing.Life, Tick: tick, Shown: measure.Flat(thing.Pos)}); ok && thing.Copy != nil {
						if steps++; jump > 30 {
							t.Errorf("%s: a step of %.0f cells to %v", level, jump, thing.Pos)
						}
					}
				}
			}
		}
		if steps < 25000 {
			t.Errorf("%s: only %d steps were seen", level, steps)
		}
	}
}

func TestNoCopyStaysBehindAWallThatItsLineHasPassed(t *testing.T) {
	for _, a := range some([]reckon.Algorithm{reckon.Foresight, reckon.EPADR, reckon.PVB}) {
		m := start(t, options(t, "foundry", horde(300), algorithm(a)), 4, preset("average"))
		var behind [4][world.MaxBodies]int // ticks on end
		longest := 0
		for range 20 * world.TickRate {
			m.Step()
			w := m.Host.World()
			for i, p := range m.Players {
				for _, thing := range p.Things() {
					ticks, b := &behind[i][thing.ID], w.Body(thing.ID)
					if *ticks++; thing.Copy == nil || b == nil || thing.Pos.Dist(b.Pos) < 90 || thing.Copy.Line.PosAt(w.Tick).Dist(b.Pos) > 45 {
						*ticks = 0
					}
					longest = max(longest, *ticks)
				}
			}
		}
		// It is placed outright after a second with no way round, and takes a few ticks to find that out.
		if longest == 0 || longest > world.TickRate+10 {
			t.Errorf("%s: a copy was far from its thing for %d ticks, though its line was near", a, longest)
		}
	}
}

// shiftTick adds to the tick of a state, in a packet with no reliable data. It reports whether it could.
func shiftTick(datagram []byte, by int) bool {
	if datagram[0]&0xE0 != 0x80 || datagram[4]&0x80 == 0 {
		return false
	}
	const at, shift, mask = 4, 3, 0xFFF << 3
	word := int(datagram[at])<<8 | int(datagram[at+1])
	word = word&^mask | (word+by<<shift)&mask
	datagram[at], datagram[at+1] = byte(word>>8), byte(word)
	return true
}

func TestAFarOffTickIsNotBelieved(t *testing.T) {
	for _, by := range some([]int{600, 20, 100, -600, 30000}) {
		for _, packets := range []int{1, 5} {
			t.Run(fmt.Sprintf("%+d in %d packets", by, packets), func(t *testing.T) {
				m, left := start(t, options(t, "open"), 3, preset("none")), 0
				c := tapped(m, func(datagram []byte) []byte {
					if left > 0 && shiftTick(datagram, by) {
						left--
					}
					return datagram
				})
				m.runWith(c, 2*time.Second)
				left = packets
				m.runWith(c, 2*time.Second)
				m.holdAll()
				m.runWith(c, 3*time.Second)
				tick := c.Tick
				if off, worst := tick.Since(m.Host.World().Tick), m.worstError(&Player{Client: c}); left > 0 || c.Status != display.Playing || max(off, -off) > 2 || worst > 2 {
					t.Errorf("status %d, %d ticks and %.0f cells off; dropped %v", c.Status, off, worst, c.Stats.Dropped)
				}
				if stats := c.Stats; packets == 1 && by != 20 && (stats.Disconnects > 0 || stats.Dropped["unlikely tick"] != 1) {
					t.Errorf("%d disconnects; dropped %v", stats.Disconnects, stats.Dropped)
				}
			})
		}
	}
}

func TestAPauseShowsTheMatchToAJoinerAndToOverlays(t *testing.T) {
	for _, a := range some(reckon.Algorithms()) {
		m := start(t, options(t, "drydock", horde(40), algorithm(a)), 2, preset("good"))
		owner := m.JoinAsLocal(client.Options{}, preset("good"))
		m.Run(6 * time.Second)
		owner.Tune(protocol.Tune{Paused: new(true)})
		m.Run(time.Second)
		late := m.Join(client.Options{}, preset("poor"))
		m.Run(4 * time.Second)
		w := m.Host.World()
		if worst := m.worstError(late); !late.Paused || worst > 20 || late.Thing(late.Setup.You) == nil || late.Thing(world.FirstFixture) == nil || len(w.Drones()) == 0 {
			t.Fatalf("%s: paused %v, with %d things, up to %.0f cells off", a, late.Paused, len(late.Things()), worst)
		}

		interest, config := protocol.NoInterest(), owner.Setup.Reckon
		interest.Truth, interest.Scheduler, interest.Rivals, config.Radius = true, true, m.Players[0].Setup.You, 200
		m.Host.World().Body(interest.Rivals).Active = true
		owner.SetInterest(interest)
		owner.Tune(protocol.Tune{Reckon: &config})
		samples, reports, motions := 0, 0, 0
		for range 60 {
			m.Step()
			motions += len(owner.Debug.Motions)
			samples, reports = samples+len(owner.Debug.Samples), reports+min(len(owner.Debug.Report), 1)
		}
		if samples == 0 || reports == 0 || motions == 0 || owner.Setup.Reckon.Radius != 200 {
			t.Errorf("%s: %d samples, %d reports, %d motions, R = %v", a, samples, reports, motions, owner.Setup.Reckon.Radius)
		}

		owner.Tune(protocol.Tune{Paused: new(false)})
		m.holdAll()
		m.Run(3 * time.Second)
		for _, p := range m.Players {
			if stats := p.Stats; stats.Disconnects+stats.Dropped["malformed"]+stats.Dropped["unlikely tick"] > 0 {
				t.Errorf("%s: after the pause, %d disconnects; dropped %v", a, stats.Disconnects, stats.Dropped)
			}
		}
	}
}

// keyDelay has a player turn about, and returns how long the host takes to play that.
func (m *Match) keyDelay(t *testing.T, p *Player) time.Duration {
	t.Helper()
	move, pressed := world.Vec{X: 1}, m.Now
	if m.avatar(p).Steer.X > 0 {
		move.X = -1
	}
	p.hold(client.Intent{Move: move})
	m.until(t, 2*time.Second, "the turn", func() bool { return m.avatar(p).Steer.Dist(move) < 0.01 })
	return m.Now - pressed
}

func TestInputIsNoLaterAtTheStartOfARoundOrAfterAPause(t *testing.T) {
	network := transport.Conditions{RTT: 300 * time.Millisecond}
	const limit = 205 * time.Millisecond
	m := start(t, options(t, "open", func(m *match.Options) { m.Length = 12 * time.Second }), 0, network)
	owner := m.JoinAsLocal(client.Options{}, preset("none"))
	owner.hold(client.Intent{})
	p := m.Join(client.Options{}, network)
	check := func(when string) {
		m.until(t, 20*time.Second, "a place", func() bool { return p.Setup.Round == m.Host.Round() && p.Thing(p.Setup.You) != nil && !p.Paused })
		for range 6 {
			if delay := m.keyDelay(t, p); delay > limit {
				t.Errorf("%s: a key takes %v", when, delay)
			}
		}
	}
	check("on joining")
	m.Run(5 * time.Second)
	owner.Tune(protocol.Tune{Paused: new(true)})
	m.Run(2 * time.Second)
	owner.Tune(protocol.Tune{Paused: new(false)})
	check("after a pause")
	m.until(t, 30*time.Second, "the next round", func() bool { return m.Host.Round() == 2 })
	check("in a new round")
}

func TestTheRoundTripLeavesOutWaitsForFrames(t *testing.T) {
	for _, rtt := range []time.Duration{0, 45 * time.Millisecond, 110 * time.Millisecond} {
		m := start(t, options(t, "open"), 1, transport.Conditions{RTT: rtt})
		m.Run(5 * time.Second)
		onClient, onHost := m.Players[0].Stats.RTT, time.Duration(m.Host.Status().Players[0].RTT*float64(time.Millisecond))
		if (onClient-rtt).Abs() > 2*time.Millisecond || (onHost-rtt).Abs() > 2*time.Millisecond {
			t.Errorf("a round trip of %v is %v on the client and %v on the host", rtt, onClient, onHost)
		}
	}
}
