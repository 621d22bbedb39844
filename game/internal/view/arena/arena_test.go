package arena

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/transport"
)

// stage is a view of a real match in virtual time.
type stage struct {
	*View
	match  *sim.Match
	player *sim.Player
	canvas paint.Canvas
	target *ebiten.Image
}

func newStage(t *testing.T, spectate bool, adjust func(*match.Options)) *stage {
	match := match.Default()
	adjust(&match)
	options, err := match.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{View: New(nil), target: ebiten.NewImage(levels.Width, levels.Height)}
	if s.match, err = sim.NewMatch(options); err != nil {
		t.Fatal(err)
	}
	s.player = s.match.JoinAsLocal(client.Options{Name: "Zoë", Spectate: spectate}, transport.Conditions{RTT: 200 * time.Millisecond})
	return s
}

func (s *stage) step() {
	s.match.Step()
	s.Update(&s.player.State, world.Duration(1))
}

// until steps until something has happened, which it must within three minutes of match time.
func (s *stage) until(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for range 180 * world.TickRate {
		if s.step(); happened() {
			return
		}
	}
	t.Fatal("never saw", what)
}

func (s *stage) draw(options Options) {
	screen := paint.NewScreen(levels.Width, levels.Height, 1)
	s.canvas.Begin(s.target, screen)
	s.Draw(&s.canvas, screen.Bounds(), options)
	s.canvas.End()
}

func (s *stage) has(kind particleKind) bool {
	return slices.ContainsFunc(s.particles.live, func(p particle) bool { return p.kind == kind })
}

func TestOwnShotShowsInTheFrameItIsFired(t *testing.T) {
	s := newStage(t, false, func(m *match.Options) { m.Level, m.Bots = "open", 0 })
	var intent client.Intent
	s.player.Play = func(time.Duration, *client.Client) client.Intent { return intent }
	s.until(t, "the avatar", func() bool { return s.state.Own() != nil })
	if s.has(flare) || s.has(tracer) {
		t.Fatal("a shot showed before any was fired")
	}
	intent = client.Intent{Fire: true, Aim: world.Middle()}
	if s.step(); !s.has(flare) || !s.has(tracer) || s.has(marker) {
		t.Errorf("a miss shows flare %v, tracer %v, hit marker %v", s.has(flare), s.has(tracer), s.has(marker))
	}
}

func TestDamagePointsToItsSourceAndDeathIsToldUntilTheRespawn(t *testing.T) {
	s := newStage(t, false, func(m *match.Options) { m.Level, m.Bots, m.Skill = "open", 1, "hard" })
	s.player.Play = func(time.Duration, *client.Client) client.Intent { return client.Intent{} }
	s.until(t, "a wound", func() bool { return len(s.wounds) > 0 })
	bot := s.match.Host.World().Avatars()[0]
	if toward := s.shown(bot.ID, paint.Vec{}).Sub(s.state.Own().Pos).Unit(); s.wounds[0].from.Dot(toward) < 0.99 {
		t.Errorf("the wound points %v, and the bot is toward %v", s.wounds[0].from, toward)
	}
	s.until(t, "a death", func() bool { return s.news.obituary != "" && s.state.Own() == nil })
	if last := s.news.feed[len(s.news.feed)-1]; s.news.obituary != "Killed by "+bot.Name || last.killer.name != bot.Name || last.victim.name != "Zoë" || !last.own {
		t.Errorf("told %q, and the feed ends with %+v", s.news.obituary, last)
	}
	s.until(t, "the respawn", func() bool { return s.state.Own() != nil })
	if s.news.obituary != "" {
		t.Errorf("still told %q", s.news.obituary)
	}
}

func TestWhoSpectatesWhileDeadIsPromisedNoRespawn(t *testing.T) {
	s := newStage(t, false, func(m *match.Options) { m.Level, m.Bots, m.Skill = "open", 1, "hard" })
	s.player.Play = func(time.Duration, *client.Client) client.Intent { return client.Intent{} }
	s.until(t, "a death", func() bool { return s.news.obituary != "" && s.state.Own() == nil })
	interest := s.player.Client.Interest
	interest.Spectate = true
	s.player.Client.SetInterest(interest)
	s.until(t, "the seat given up", func() bool { return s.player.Client.Setup.You == world.Nobody })
	if s.news.obituary != "" {
		t.Errorf("still told %q", s.news.obituary)
	}
}

func TestEffectsStandStillWhileTheMatchDoes(t *testing.T) {
	s := newStage(t, false, func(*match.Options) {})
	s.until(t, "a burst", func() bool { return s.has(shard) })
	before := slices.Clone(s.particles.live)
	s.player.Update(s.match.Now, client.Intent{})
	if s.Update(&s.player.State, time.Second); !slices.Equal(before, s.particles.live) {
		t.Error("particles moved in a pause")
	}
}

func TestEveryModeDrawsThroughARoundAndIntoTheNext(t *testing.T) {
	for _, mode := range world.Modes() {
		for _, spectate := range []bool{false, true} {
			s := newStage(t, spectate, func(m *match.Options) { m.Mode, m.Length = mode, 8*time.Second })
			s.draw(Options{HUD: true})
			s.match.Host.Reload(nil, errors.New("bot.yhv:1:1: unknown name"))
			frames := 0
			s.until(t, "the next round", func() bool {
				if frames++; frames%60 == 1 {
					s.draw(Options{HUD: true, Shake: true, Laser: true, Scoreboard: frames%120 == 1})
				}
				return s.state.Setup.Round == 2
			})
			if s.draw(Options{}); s.ground.level != s.state.Level || s.news.briefing.left <= 0 {
				t.Errorf("%s: the second round shows %s with the briefing %+v", mode, s.ground.level.Name, s.news.briefing)
			}
		}
	}
}

func TestBurstsLeaveRoomForWhatMatters(t *testing.T) {
	var ps particles
	for range 1000 {
		ps.burst(particle{kind: shard, life: 1}, 20, 10)
	}
	ps.count(paint.V(5, 5), 15)
	ps.count(paint.V(6, 5), 15)
	if last := ps.live[len(ps.live)-1]; len(ps.live) > maxParticles/2+1 || last.kind != number || last.size != 30 {
		t.Errorf("%d particles, the last %+v", len(ps.live), last)
	}
}

func TestReadoutsHideNoFloorAndThePlayerIsInView(t *testing.T) {
	for _, size := range [][2]float64{{1000, 750}, {1920, 1080}, {724, 546}, {390, 844}, {844, 390}, {320, 568}, {768, 1024}} {
		for _, eye := range []paint.Vec{{X: 40, Y: 40}, world.Middle(), {X: 960, Y: 710}} {
			screen := paint.NewScreen(size[0], size[1], 2)
			l := arrange(screen, screen.Bounds(), true, eye)
			floor := l.view.Bounds().Inset(tile*l.view.Scale+1, tile*l.view.Scale+1)
			for _, bar := range []paint.Rect{l.top, l.bottom} {
				if bar.H != barHeight || bar.Overlaps(floor) || bar.Intersect(screen.Bounds()).H < barHeight-1e-9 {
					t.Errorf("%v: the bar %v, with the floor at %v", size, bar, floor)
				}
			}
			for _, offset := range []float64{-world.SightRadius, 0, world.SightRadius} {
				far := paint.V(max(tile, min(levels.Width-tile, eye.X+offset)), eye.Y)
				if !screen.Bounds().Inset(-1, -1).Contains(l.view.ToScreen(far)) {
					t.Errorf("%v: from %v, %v is off the screen", size, eye, far)
				}
			}
			v := View{layout: l, state: new(display.State)}
			if weapon, ok := v.WeaponAt(maps.Collect(v.slots)[world.Rocket].Center()); !ok || weapon != world.Rocket {
				t.Errorf("%v: a tap on the rocket gives %v, %v", size, weapon, ok)
			}
		}
	}
	usual := paint.NewScreen(levels.Width, levels.Height, 1)
	if view := arrange(usual, usual.Bounds(), true, paint.Vec{}).view; view.Scale != 1 || view.Origin != (paint.Vec{}) {
		t.Errorf("the usual window shows the world at %+v", view)
	}
}

func TestClock(t *testing.T) {
	for left, want := range map[time.Duration]string{0: "0:00", time.Millisecond: "0:01", 3 * time.Minute: "3:00", 59500 * time.Millisecond: "1:00"} {
		if got := clock(left); got != want {
			t.Errorf("%v shows as %s, want %s", left, got, want)
		}
	}
}

func TestSoundsComeFromTheirSideAndFadeWithDistance(t *testing.T) {
	left, near := hear(paint.V(-100, 0))
	right, far := hear(paint.V(900, 0))
	middle, full := hear(paint.Vec{})
	if !(left < 0 && right > 0 && math.Abs(right) < 1 && middle == 0 && full == 1 && near < full && far < near && far > 0) {
		t.Errorf("pans %v, %v, %v; gains %v, %v, %v", left, middle, right, full, near, far)
	}
}

func TestAScriptsObjectivesAreShown(t *testing.T) {
	s := newStage(t, false, func(m *match.Options) { m.Level, m.Bots = "open", 0 })
	s.until(t, "the avatar", func() bool { return s.state.Own() != nil })
	you := s.state.Own().ID
	state := &s.player.State
	state.Objectives = world.Objectives{
		Breeds: []world.Breed{{Name: "Wasp", Color: world.ColorPurple}}, BreedOf: []uint8{1},
	}
	state.Objectives.Counters = []world.Counter{{Label: "Gems left", Value: 7}}
	state.Objectives.Announcement = world.Announcement{Serial: 1, Text: "The tide turns"}
	state.Kills = []protocol.Kill{{Killer: world.FirstDrone, KillerKind: world.Gnat, Victim: you, Weapon: world.Bite}}
	for shape, name := range world.ShapeNames {
		state.Objectives.Marks = append(state.Objectives.Marks,
			world.Mark{Shape: world.Shape(shape), Label: name, At: paint.V(200+200*float64(shape), 450), Radius: 40, Carrier: world.Nobody, Progress: 0.5})
	}
	var texts []string
	s.canvas.OnText = func(text string, _ paint.Rect) { texts = append(texts, text) }
	s.Update(state, 0)
	s.draw(Options{HUD: true})
	for _, want := range append(world.ShapeNames[:], "Gems left", "7", "The tide turns", "wasp") {
		if !slices.Contains(texts, want) {
			t.Errorf("%q is not among %q", want, texts)
		}
	}
	if at, _ := s.markPlace(&world.Mark{Carrier: you}); at != s.state.Own().Pos || ColorOf(state, world.FirstDrone, world.Gnat) != paint.Violet {
		t.Errorf("a carried mark is at %v, or a declared drone lacks its color", at)
	}
	state.Kills = nil
	for range 20 {
		s.Update(state, time.Second)
	}
	if s.news.banner.left > 0 {
		t.Error("an announcement is shown more than once")
	}
}
