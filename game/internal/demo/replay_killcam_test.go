package demo

import (
	"math"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

func TestTheSentenceSpeaksOnlyOfLagThatShowed(t *testing.T) {
	open, _ := levels.Builtin("open")
	level := *open
	level.Walls, level.Fixtures = [levels.Rows][levels.Cols]bool{}, nil
	for row := 12; row < levels.Rows; row++ {
		level.Walls[row][20] = true // its top is at y = 300, from x = 500 to 525
	}
	place := func(x, y float64) *Place { return PlaceOf(world.Vec{X: x, Y: y}) }
	// The shot runs along y = 300 and grazes the wall's top, so an avatar at y = 337 is 22 cells behind it.
	from, seen, hidden := place(300, 300), place(560, 290), place(560, 337)
	const ann, bob, jib = 0, 1, 2
	for _, c := range []struct {
		kill  Kill
		marks int
		want  string
	}{
		{Kill{Killer: bob, Judged: protocol.OnScreen, Age: 9, From: from, Seen: seen, At: place(560, 320), Self: hidden}, 3,
			"Bob saw you 150 ms in the past; on your screen you were already 22 cells behind the wall."},
		{Kill{Killer: bob, Judged: protocol.OnScreen, Age: 3, From: from, Seen: seen, At: seen, Self: place(560, 258)}, 3,
			"Bob saw you 50 ms in the past; on your screen you were 32 cells from where you were hit."},
		{Kill{Killer: bob, Judged: protocol.OnScreen, Age: 3, From: from, Seen: seen, At: seen, Self: place(560, 272)}, 3, ""},
		{Kill{Victim: jib, Killer: bob, Judged: protocol.OnScreen, Age: 9, From: from, Seen: seen, At: hidden}, 2,
			"Bob saw you 150 ms in the past; on the host you were already 22 cells behind the wall."},
		{Kill{Killer: jib, Judged: protocol.ByTruth, From: from, Seen: seen, At: seen, Self: place(560, 272)}, 2, ""},
		{Kill{Killer: bob, At: seen, Self: hidden}, 2, ""},
		{Kill{Killer: bob, Judged: protocol.OnScreen, From: from, Seen: seen, At: seen, Self: seen}, 3, ""},
		{Kill{Killer: bob, Judged: protocol.OnScreen, Age: 6, From: from, Seen: seen, At: seen}, 2, ""},
		{Kill{Killer: jib, Judged: protocol.ByTruth, From: from, Seen: seen, At: seen, Self: hidden}, 2,
			"Your last moves had not yet reached the host; on your screen you were already 22 cells behind the wall."},
		{Kill{Killer: world.FirstFixture, KillerKind: world.Turret, Weapon: world.Bolt, Judged: protocol.ByTruth, Seen: seen, At: seen, Self: hidden}, 2,
			"Your last moves had not yet reached the host; on your screen you were 47 cells from where you were hit."},
		{Kill{Killer: bob, Weapon: world.Rocket, Judged: protocol.OnHost, At: seen, Self: seen}, 2, ""},
		{Kill{Killer: bob, Weapon: world.Plasma, Judged: protocol.OnScreen, Age: 6, From: from, Seen: seen, At: place(560, 320), Self: hidden}, 3,
			"Bob saw the plasma hit you 100 ms before the host knew; on your screen you were already 22 cells behind the wall."},
		{Kill{Killer: bob}, 0, ""},
	} {
		start := Note{Round: &Round{Level: &level, Rules: world.Rules{}.WithDefaults()}, Settings: &Settings{Reckon: reckon.DefaultConfig(reckon.SDR), You: ann},
			Players: []Player{{ID: ann, Name: "Ann"}, {ID: bob, Name: "Bob"}, {ID: jib, Name: "Jib", Control: world.Bot}}}
		d, err := New(FromGuest, []Note{start, {Frame: 200, Kills: []Kill{c.kill}}}, 300, func(int) *Frame { return new(Frame) })
		if err != nil {
			t.Fatal(err)
		}
		k := NewKillcam(d, d.Kills[0])
		if k.Sentence != c.want || len(k.Marks) != c.marks {
			t.Errorf("got %d marks and %q,\nwant %d and %q", len(k.Marks), k.Sentence, c.marks, c.want)
		}
		_, early := k.Projectile(0)
		if at, flying := k.Projectile(0.9); early || flying != (c.kill.Weapon == world.Plasma) || flying && math.Abs(at.Dist(seen.Vec())-29) > 1 {
			t.Errorf("%q: 56 ms before the end, its projectile is at %v", c.want, at)
		}
		if first, last := k.Moment(0), k.Moment(1); last-first != 2*world.TickRate || last-k.Moment(0.9) > (k.Moment(0.1)-first)/4 || k.Moment(9) != last {
			t.Errorf("it plays from %v to %v, and is not slowed at the shot", first, last)
		}
	}
}

func TestALiveKillcamShowsOnlyWhatTheScreenDid(t *testing.T) {
	var memory Memory
	var killcams []*Killcam
	var victim *sim.Player
	shown, deaths := map[world.Tick][]display.Thing{}, 0
	d := play(t, 5, 40*time.Second, func(_ *match.Options, o *host.Options) { o.NoDebug = true }, func(m *sim.Match) {
		if victim == nil {
			victim = m.Join(client.Options{Name: "Ann"}, *preset("average"))
		}
		tick := victim.Tick
		shown[tick] = slices.Clone(victim.Things())
		if slices.ContainsFunc(victim.Kills, func(k protocol.Kill) bool { return k.Victim == victim.Setup.You }) {
			deaths++
		}
		if k := memory.Follow(&victim.State); k != nil {
			killcams = append(killcams, k)
		}
	})
	if len(killcams) != deaths || deaths == 0 {
		t.Fatalf("%d killcams of %d deaths", len(killcams), deaths)
	}
	recorded := slices.DeleteFunc(slices.Clone(d.Kills), func(k Kill) bool { return k.Victim != victim.Setup.You })
	for i, k := range killcams {
		if k.Kill.From != nil || k.Kill.Judged == protocol.Untold {
			t.Errorf("%+v", k)
		}
		if k.Kill.Self.Vec().Dist(recorded[i].Self.Vec()) > 0.3 || k.Kill.At.Vec().Dist(recorded[i].At.Vec()) > 0.3 {
			t.Errorf("the victim has %+v, and the demo %+v", k.Kill, recorded[i])
		}
		for share := 0.0; share <= 1; share += 0.1 {
			k.Replay.Advance(math.Floor(k.Moment(share)))
			tick := k.Replay.Truth().Tick
			for _, thing := range k.Replay.Things() {
				if !slices.ContainsFunc(slices.Concat(shown[tick-1], shown[tick], shown[tick+1]), func(live display.Thing) bool {
					return live.ID == thing.ID && live.Pos.Dist(thing.Pos) < 8
				}) {
					t.Fatalf("the killcam shows %+v, which the screen did not", thing)
				}
			}
		}
	}
}
