package replicate

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// These tests are inside the package, so that they can be a changed client.

const (
	testWidth = 30
	boltSpeed = 600 // 10 cells a tick
)

type (
	pull   struct{ Tick uint16 }
	stride struct{ Y int8 }
	walker struct{ Pos reckon.Vec }
)

func (w walker) Place() (reckon.Vec, uint8) { return w.Pos, 0 }

func walkDown(w walker, move stride) (walker, reckon.Vec) {
	w.Pos.Y += 3 * float64(move.Y)
	return w, reckon.Vec{Y: 180 * float64(move.Y)}
}

// gallery is one client, whose body starts at the origin and who fires east, and some targets.
type gallery struct {
	host  *Host
	peer  *Peer
	moves *Moves[stride, walker]
	shots *ActionReceiver[pull]
	judge *ProjectileJudge

	client  *Client
	network *transport.Impaired
	steer   *Prediction[stride, walker]
	trigger *ActionSender[pull]
	flights *Projectiles

	body         walker
	targets      []reckon.Thing
	speed, blast float64
	jammed       bool // the host's gun is not ready
	blind        bool // the client does not fly its projectiles
	frameTicks   int
	tick         reckon.Tick

	landings []Landing
	reports  []Report
}

func newGallery(network transport.Conditions, targets ...reckon.Vec) *gallery {
	g, config := &gallery{frameTicks: 1, speed: boltSpeed}, reckon.DefaultConfig(reckon.EPADR)
	near, far := transport.Loopback()
	g.host, _ = NewHost(config)
	g.moves, g.shots = PlayMoves(g.host, walkDown), ReceiveActions[pull](g.host)
	g.judge, g.network = JudgeProjectiles(g.host, g.shots), transport.Impair(near, network, 1)
	g.peer, _ = g.host.Join(far)
	g.peer.Self = 0
	g.client, _ = NewClient(config, g.network)
	g.steer, g.trigger, g.flights = Predict(g.client, walkDown), SendActions[pull](g.client), FlyProjectiles(g.client)
	for i, at := range targets {
		g.targets = append(g.targets, reckon.Thing{ID: reckon.ID(i + 1), Pos: at, Width: testWidth})
	}
	g.run(180)
	return g
}

func (g *gallery) projectile(number ActionNumber) Projectile {
	return Projectile{ProjectileID: ProjectileID{Shot: number}, Heading: reckon.Vec{X: 1}, Speed: g.speed, Length: 600, Radius: 3, Blast: g.blast}
}

// fire says that the shot left some ticks ago.
func (g *gallery) fire(ago int) ActionNumber {
	tick, _ := g.client.Tick()
	number, _ := g.trigger.Do(pull{uint16(tick.Add(-ago))})
	g.flights.Launch(g.projectile(number))
	return number
}

func (g *gallery) run(ticks int) {
	for range ticks {
		g.tick++
		now := time.Duration(g.tick) * time.Second / 60
		g.host.Poll(now)
		g.body = g.moves.Play(g.peer, g.body).Body
		g.shots.Play(g.peer, func(shot pull, number ActionNumber) bool {
			if !g.jammed {
				g.judge.Launch(g.peer, g.projectile(number), reckon.Tick(shot.Tick))
			}
			return !g.jammed
		})
		g.judge.Play(g.peer, func(r Report) {
			r.Hits = slices.Clone(r.Hits)
			g.reports = append(g.reports, r)
		})
		for i := range g.targets {
			g.targets[i].Pos = g.targets[i].Pos.Add(g.targets[i].Vel.Scale(1.0 / 60))
		}
		g.host.Step(now, g.tick, append([]reckon.Thing{{Pos: g.body.Pos, Width: testWidth}}, g.targets...))
		if int(g.tick)%g.frameTicks == 0 {
			g.frame(now)
		}
	}
}

func (g *gallery) frame(now time.Duration) {
	if g.client.Step(now); g.blind {
		return
	}
	var targets []Target
	for shown := range g.client.Copies() {
		targets = append(targets, Target{shown.ID, shown.Life, shown.Shown, testWidth})
	}
	at, _ := g.steer.Shown()
	for _, landing := range g.flights.Fly(targets, Target{At: at, Width: testWidth}) {
		landing.Hits = slices.Clone(landing.Hits)
		g.landings = append(g.landings, landing)
	}
}

func (g *gallery) rulings() (rulings []Ruling) {
	for _, r := range g.reports {
		for _, hit := range r.Hits {
			rulings = append(rulings, hit.Ruling)
		}
	}
	return rulings
}

// claim tells the host of an end, with each target where it truly is.
func (g *gallery) claim(shot ActionNumber, flown float64, direct bool, targets ...int) {
	const grain = 0.25
	told := impact{shot: shot, early: flown < 600, flown: uint32(flown / grain), direct: direct, count: uint8(len(targets))}
	for i, target := range targets {
		t := g.targets[target]
		told.targets[i] = targetOf(&Target{ID: t.ID, Life: t.Life, At: t.Pos}, reckon.Vec{X: flown}, grain)
	}
	g.flights.impacts.Do(told)
}

var rtt100 = transport.Conditions{RTT: 100 * time.Millisecond}

func TestAProjectileStopsAtWhatItStrikesAndThatCounts(t *testing.T) {
	struck := 0
	rapid.Check(t, func(r *rapid.T) {
		network, _ := transport.Preset(rapid.SampledFrom([]string{"none", "good", "average", "wifi"}).Draw(r, "network"))
		x, speed := rapid.Float64Range(60, 550).Draw(r, "x"), rapid.Float64Range(-180, 180).Draw(r, "speed")
		miss := rapid.Float64Range(-40, 40).Draw(r, "miss")
		g := newGallery(network, reckon.Vec{X: x, Y: miss - speed*(1+x/boltSpeed)})
		g.frameTicks, g.targets[0].Vel.Y = rapid.SampledFrom([]int{1, 2, 10}).Draw(r, "ticks in a frame"), speed
		g.run(60)
		g.fire(0)
		g.run(150)
		if len(g.landings) != 1 || g.flights.Armed() {
			r.Fatalf("landings %+v", g.landings)
		}
		end := g.landings[0]
		if len(end.Hits) == 0 {
			if end.Flown != 600 || len(g.reports) > 0 || math.Abs(miss) < 2 && g.frameTicks == 1 {
				r.Fatalf("a miss: %+v, and reports %+v", end, g.reports)
			}
			return
		}
		if struck++; math.Abs(end.End.Dist(end.Hits[0].Shown)-18) > 0.5 || !slices.Equal(g.rulings(), []Ruling{Counts}) || g.reports[0].End != end.End {
			r.Fatalf("a hit: %+v, and reports %+v", end, g.reports)
		}
	})
	if struck < 10 {
		t.Errorf("only %d hits were put to the test", struck)
	}
}

func TestABlastHitsEachBodyInItsReachOnce(t *testing.T) {
	targets := []reckon.Vec{{X: 300}, {X: 282, Y: 100}, {X: 282, Y: -70}} // struck, too far, and behind cover
	for i := range 20 {
		targets = append(targets, reckon.Vec{X: 310 + float64(i), Y: 40})
	}
	g := newGallery(rtt100, targets...)
	g.blast, g.flights.Reach = 80, func(_, heading reckon.Vec, limit float64) float64 {
		if heading.Y < -0.9 {
			return 10
		}
		return limit
	}
	g.fire(0)
	g.run(120)
	if got := g.rulings(); len(g.landings[0].Hits) != 21 || !slices.Equal(got, slices.Repeat([]Ruling{Counts}, 21)) || g.reports[0].More || !g.reports[1].More {
		t.Errorf("%d hits shown, and rulings %v", len(g.landings[0].Hits), got)
	}
}

func TestAChangedClientCannotMakeAProjectileLastTurnOrHitTwice(t *testing.T) {
	const ahead, aside, beyond = 0, 1, 2
	for name, c := range map[string]struct {
		blast float64
		cheat func(g *gallery)
		want  []Ruling
	}{
		"the truth":      {0, func(g *gallery) { shot := g.fire(0); g.run(28); g.claim(shot, 282, true, ahead) }, []Ruling{Counts}},
		"held back":      {0, func(g *gallery) { shot := g.fire(0); g.run(28 + 45); g.claim(shot, 282, true, ahead) }, []Ruling{TooLate}},
		"backdated":      {0, func(g *gallery) { g.claim(g.fire(50), 282, true, ahead) }, []Ruling{NoProjectile}},
		"not fired":      {0, func(g *gallery) { g.claim(7, 282, true, ahead) }, []Ruling{NoProjectile}},
		"turned":         {0, func(g *gallery) { shot := g.fire(0); g.run(30); g.claim(shot, 300, true, aside) }, []Ruling{OffPath}},
		"past its range": {0, func(g *gallery) { shot := g.fire(0); g.run(62); g.claim(shot, 600, true, beyond) }, []Ruling{OffPath}},
		"twice": {0, func(g *gallery) {
			shot := g.fire(0)
			g.run(28)
			g.claim(shot, 282, true, ahead)
			g.claim(shot, 282, true, ahead)
		}, []Ruling{Counts, NoProjectile}},
		"a blast from a bolt": {0, func(g *gallery) { shot := g.fire(0); g.run(28); g.claim(shot, 282, true, ahead, ahead) }, []Ruling{Counts, OffPath}},
		"a target that waits for it": {0, func(g *gallery) {
			shot := g.fire(0)
			g.run(30)
			g.targets[aside].Pos.Y = 0
			g.claim(shot, 282, true, aside)
			g.targets[aside].Pos.Y = 60
		}, []Ruling{Unexplained}},
		"a blast in the air":     {80, func(g *gallery) { shot := g.fire(0); g.run(25); g.claim(shot, 250, false, ahead) }, []Ruling{OffPath}},
		"a blast on a false hit": {80, func(g *gallery) { shot := g.fire(0); g.run(30); g.claim(shot, 300, true, aside, ahead) }, []Ruling{OffPath, OffPath}},
		"a blast that hits one body again, and a far one": {80, func(g *gallery) {
			shot := g.fire(0)
			g.run(28)
			g.claim(shot, 282, true, ahead, aside, aside)
			g.claim(shot, 282, false, ahead, beyond)
		}, []Ruling{Counts, Counts, OffPath, OffPath, OffPath}},
	} {
		g := newGallery(rtt100, reckon.Vec{X: 300}, reckon.Vec{X: 300, Y: 60}, reckon.Vec{X: 650})
		g.blast, g.blind = c.blast, true
		c.cheat(g)
		if g.run(150); !slices.Equal(g.rulings(), c.want) || len(g.peer.launched) > 0 {
			t.Errorf("%s: rulings %v, want %v; %d still in flight", name, g.rulings(), c.want, len(g.peer.launched))
		}
	}
}

func TestAHitTakesItsFlightTimeHoweverEarlyItsShotIsDated(t *testing.T) {
	g := newGallery(transport.Conditions{}, reckon.Vec{X: 300})
	g.blind = true
	g.claim(g.fire(24), 282, true, 0)
	if g.run(24); len(g.reports) > 0 {
		t.Errorf("it has flown 282 cells in 24 ticks")
	}
	if g.run(6); !slices.Equal(g.rulings(), []Ruling{Counts}) {
		t.Errorf("rulings %v", g.rulings())
	}
}

func TestALongFlightThatBeganInAStallCounts(t *testing.T) {
	g := newGallery(rtt100, reckon.Vec{X: 590})
	g.speed = 300
	g.network.SetConditions(transport.Conditions{RTT: rtt100.RTT, Loss: 1})
	g.fire(0)
	g.run(45)
	g.network.SetConditions(rtt100)
	if g.run(180); !slices.Equal(g.rulings(), []Ruling{Counts}) {
		t.Errorf("rulings %v", g.rulings())
	}
}

func TestASilentBlastComesAtItsLengthAndHitsNobody(t *testing.T) {
	g := newGallery(rtt100, reckon.Vec{X: 300})
	g.blast, g.blind = 80, true
	g.fire(0)
	if g.run(150); len(g.reports) != 1 || g.reports[0].Flown != 600 || len(g.reports[0].Hits) > 0 {
		t.Errorf("reports %+v", g.reports)
	}
}

func TestABlastOnABodyThatHasSinceGoneStillHitsOthers(t *testing.T) {
	g := newGallery(rtt100, reckon.Vec{X: 300, Y: 60}, reckon.Vec{X: 300})
	g.blast = 80
	g.fire(0)
	g.run(28)
	g.targets = g.targets[:1]
	if g.run(60); !slices.Equal(g.rulings(), []Ruling{Gone, Counts}) {
		t.Errorf("rulings %v", g.rulings())
	}
}

func TestAHitWaitsForItsShot(t *testing.T) {
	g := newGallery(rtt100, reckon.Vec{X: 50})
	g.jammed = true
	g.fire(0)
	g.run(15)
	g.jammed = false
	if g.run(30); !slices.Equal(g.rulings(), []Ruling{Counts}) {
		t.Errorf("rulings %v", g.rulings())
	}
}

// The player runs south across the line of a bolt from the west. Whenever word of it comes, it is drawn to hit if it truly did.
func TestAnothersProjectileIsDrawnToDoWhatItDid(t *testing.T) {
	hits := 0
	rapid.Check(t, func(r *rapid.T) {
		g := newGallery(transport.Conditions{RTT: time.Duration(rapid.IntRange(0, 300).Draw(r, "rtt")) * time.Millisecond})
		g.steer.Steer(stride{1})
		g.run(90)
		flight, heardAfter := rapid.IntRange(10, 40).Draw(r, "ticks of flight"), rapid.IntRange(0, 30).Draw(r, "heard after")
		miss := rapid.SampledFrom([]float64{-40, -8, 0, 8, 40}).Draw(r, "miss")
		bolt, left := g.projectile(1), g.tick
		bolt.Owner, bolt.From = 5, reckon.Vec{X: -10 * float64(flight), Y: g.body.Pos.Y + 3*float64(flight) + miss}
		g.run(heardAfter)
		g.flights.Show(bolt, left, 0, true)
		frames := 0
		hit := false
		for ; !hit && frames < 100; frames++ {
			g.run(1)
			own, _ := g.steer.Shown()
			for _, at := range g.flights.All() {
				hit = at.Dist(own) < 20
			}
		}
		if hit != (math.Abs(miss) < 18) || frames < 2 {
			r.Fatalf("after %d frames, it has hit: %v", frames, hit)
		}
		if hit {
			hits++
		}
	})
	if hits == 0 {
		t.Error("none hit")
	}
}

func TestAProjectileThatTouchesThePlayerEndsOnThemOnlyByTheHostsWord(t *testing.T) {
	for _, hit := range []bool{true, false} {
		g := newGallery(rtt100)
		rocket := g.projectile(1)
		rocket.Owner, rocket.From, rocket.Blast, rocket.Length = 5, reckon.Vec{X: -200}, 80, 260
		g.flights.Show(rocket, g.tick, 4, true)
		for range 22 {
			g.run(1)
			for _, at := range g.flights.All() {
				if at.X > -17 || len(g.landings) > 0 {
					t.Fatalf("it is drawn at %v, and has landed %+v", at, g.landings)
				}
			}
		}
		want := reckon.Vec{X: 60}
		if hit {
			want.X = -15
			g.flights.End(rocket.ProjectileID, true)
		}
		if g.run(30); len(g.landings) != 1 || g.landings[0].End != want {
			t.Errorf("hit %v: %+v", hit, g.landings)
		}
	}
}

func TestWordOfAnEndIsHeededInAnyOrder(t *testing.T) {
	g := newGallery(rtt100)
	bolt := g.projectile(1)
	bolt.Owner, bolt.From = 5, reckon.Vec{X: -200, Y: 60}
	g.flights.End(bolt.ProjectileID, false)
	g.flights.Show(bolt, g.tick, 0, true)
	if g.run(90); len(g.landings) > 0 {
		t.Errorf("one that had ended was flown: %+v", g.landings)
	}
	bolt.Shot++
	g.flights.Show(bolt, g.tick, 0, true)
	g.flights.End(bolt.ProjectileID, true)
	if g.run(30); len(g.landings) != 1 || g.landings[0].End.Len() > 18.01 {
		t.Errorf("one that hit the player did not reach them: %+v", g.landings)
	}
}
