package viewer

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// rig is a viewer with no window.
type rig struct {
	*Viewer
	input  controls.Input
	pages  ui.Stack
	screen paint.Screen
	canvas paint.Canvas
	target *ebiten.Image
	closed bool
}

func sample(t *testing.T, name string) *demo.Demo {
	d, err := demo.Load("../../demo/testdata/v1-" + name + demo.Ext)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func newRig(d *demo.Demo) *rig {
	r := &rig{screen: paint.NewScreen(1000, 750, 1), pages: ui.Stack{Toasts: new(ui.Toasts)}, target: ebiten.NewImage(1000, 750)}
	r.input.Bindings = controls.LoadBindings(nil)
	r.Viewer = New(Options{Demo: d}, Program{Input: &r.input, Pages: &r.pages, Close: func() { r.closed = true }})
	r.run(1)
	return r
}

func (r *rig) with(devices controls.Devices) State {
	r.input.Update(&devices, time.Second/60)
	r.Update(time.Second/60, true)
	r.Arrange(r.screen)
	return r.State()
}

func (r *rig) run(frames int) (s State) {
	for range frames {
		s = r.with(controls.Devices{})
	}
	return s
}

func (r *rig) press(keys ...ebiten.Key) (s State) {
	for _, key := range keys {
		s = r.with(controls.Devices{Pressed: []controls.Button{controls.Key(key)}})
	}
	return s
}

func (r *rig) draw() {
	r.canvas.Begin(r.target, r.screen)
	r.Draw(&r.canvas)
	r.canvas.End()
}

func TestTheKeysMoveTime(t *testing.T) {
	r := newRig(sample(t, "host"))
	r.press(ebiten.KeyP, ebiten.KeyA)
	for _, c := range []struct {
		key          ebiten.Key
		frames, want float64 // played after the key's own; the position then
	}{
		{ebiten.KeyD, 9, 300},
		{ebiten.KeyPeriod, 9, 301},
		{ebiten.KeyComma, 9, 300},
		{ebiten.KeyB, 9, 290},
		{ebiten.KeyBracketLeft, 9, 285},
		{ebiten.KeyP, 9, 285},
		{ebiten.KeySpace, 9, 290},
		{ebiten.KeyW, 9, 719},
		{ebiten.KeyP, 9, 5},
	} {
		if r.press(c.key); math.Abs(r.run(int(c.frames)).Seconds*60-c.want) > 0.01 {
			t.Fatalf("after %v it is at frame %v, want %v", c.key, r.at, c.want)
		}
	}
}

func TestEveryKillCanBeReachedAndHasAKillcam(t *testing.T) {
	r := newRig(sample(t, "host"))
	r.press(ebiten.KeyP, ebiten.KeyS, ebiten.KeyK)
	for i, kill := range r.demo.Kills {
		s := r.run(30)
		if r.draw(); r.killcam.Killcam == nil || r.killcam.Kill.Frame != kill.Frame || !strings.HasPrefix(s.Texts[0], r.demo.Player(kill.Victim, kill.Frame).Name) {
			t.Fatalf("kill %d, at frame %d: got %q", i, kill.Frame, s.Texts)
		}
		r.press(ebiten.KeyL)
	}
	for _, kill := range slices.Backward(r.demo.Kills[:len(r.demo.Kills)-1]) {
		if r.press(ebiten.KeyJ); r.killcam.Kill.Frame != kill.Frame {
			t.Fatalf("going back, got the kill at %d, want %d", r.killcam.Kill.Frame, kill.Frame)
		}
	}
	if r.press(ebiten.KeyEscape); r.closed || r.killcam.Killcam != nil {
		t.Error("Esc did not leave just the killcam")
	}
}

func TestSidesCountTheSameFramesWhateverIsPressed(t *testing.T) {
	r, random := newRig(sample(t, "host")), rand.New(rand.NewPCG(1, 1))
	keys := []ebiten.Key{ebiten.KeyA, ebiten.KeyD, ebiten.KeyB, ebiten.KeyP, ebiten.KeyO, ebiten.KeyR, ebiten.KeyN, ebiten.KeyJ, ebiten.KeyL, ebiten.KeyDigit0, ebiten.KeyBracketRight}
	r.press(ebiten.KeyV)
	for range 60 {
		r.press(keys[random.IntN(len(keys))])
		s := r.run(random.IntN(20) + 1)
		first, computed := r.panes[0].replay.Figures()
		second, _ := r.panes[1].replay.Figures()
		if r.draw(); !computed || first.Ticks != second.Ticks || strings.Count(strings.Join(s.Texts, "\n"), "computed again") != 2 {
			t.Fatalf("%d frames against %d: %q", first.Ticks, second.Ticks, s.Texts)
		}
	}
}

func TestTheBarFitsEveryScreenAndTheTimelineDrags(t *testing.T) {
	r := newRig(sample(t, "guest"))
	for _, size := range [][2]float64{{320, 560}, {560, 320}, {390, 664}, {640, 360}, {1000, 750}, {1920, 1080}} {
		r.screen = paint.NewScreen(size[0], size[1], 1)
		r.run(1)
		for i, b := range r.bar.buttons {
			if b.area.W < 34 || b.area.H < 34 || b.area.Intersect(r.screen.Bounds().Inset(-1, -1)) != b.area.Intersect(b.area) || b.area.Overlaps(r.bar.track) ||
				b.icon == "" && lesser.Width(b.text()) > b.area.W || slices.ContainsFunc(r.bar.buttons[:i], func(other button) bool { return other.area.Overlaps(b.area) }) {
				t.Errorf("%v: %s is at %v", size, b.label, b.area)
			}
		}
		track := r.bar.track
		r.with(controls.Devices{Touches: []controls.Touch{{ID: 1, At: track.Center()}}})
		if r.with(controls.Devices{Touches: []controls.Touch{{ID: 1, At: paint.V(track.X+track.W/4, 9)}}}); math.Abs(r.at-r.last()/4) > 1 {
			t.Errorf("%v: a drag to a quarter went to frame %v of %v", size, r.at, r.last())
		}
		r.run(2)
	}
}

// A file can hold any body, event or kill that passes the reader's checks, whether or not a host could make it.
func TestNoDemoThatOpensStopsTheViewer(t *testing.T) {
	model := sample(t, "host")
	for seed := range uint64(12) {
		if testing.Short() && seed >= 2 {
			break
		}
		random := rand.New(rand.NewPCG(seed, 2))
		id := func() world.ID {
			return []world.ID{0, 1, 2, world.MaxAvatars - 1, world.FirstFixture, world.FirstDrone - 1, world.FirstDrone, world.ID(world.MaxBodies - 1), world.Nobody}[random.IntN(9)]
		}
		place := func() world.Vec {
			return world.Vec{X: 500 + 2000*random.NormFloat64(), Y: 375}.Scale(float64(random.IntN(2)))
		}
		kind, weapon := func() world.Kind { return world.Kind(random.IntN(9)) }, func() world.Weapon { return world.Weapon(random.IntN(12)) }
		round, settings := *model.Round(0), *model.Settings(0)
		settings.You = []world.ID{0, world.Nobody}[random.IntN(2)]
		block := demo.Block{Notes: []demo.Note{{Round: &round, Settings: &settings, Players: []demo.Player{{ID: 1, Name: "Ann", Color: 99, Shape: 99}},
			Standing: &demo.Standing{Left: -5, Winner: id()}, Links: []demo.Link{{ID: 1, RTT: 65535, Jitter: 65535, Loss: 65535}}}}}
		for frame := range demo.BlockFrames {
			var f demo.Frame
			for _, each := range slices.Compact(slices.Sorted(slices.Values([]world.ID{id(), id(), id(), id(), world.Nobody}))) {
				if each != world.Nobody {
					f.Bodies = append(f.Bodies, demo.Body{ID: each, Kind: kind() % 7, Weapon: weapon(), Active: true, Pos: place(), Vel: place(), Health: random.Int32() - 1<<30})
					f.Events = append(f.Events, world.Event{Kind: world.EventKind(random.IntN(8)), Actor: id(), Target: each, Victim: kind(), Weapon: weapon(), At: place(), To: place()})
				}
			}
			if block.Frames = append(block.Frames, f); frame%20 == 9 {
				block.Notes = append(block.Notes, demo.Note{Frame: frame, Kills: []demo.Kill{{Victim: world.ID(random.IntN(3)), Killer: id(), KillerKind: kind(), Weapon: weapon(),
					Judged: protocol.Judged(random.IntN(6)), Seen: demo.PlaceOf(place()), Self: demo.PlaceOf(place()), Late: random.IntN(200)}}})
			}
		}
		data, err := new(demo.Encoder).Block(&block)
		if err != nil {
			t.Fatal(err)
		}
		d, err := demo.Open(append(demo.Start([]demo.Origin{demo.FromHost, demo.FromGuest}[seed%2], time.Time{}), data...))
		if err != nil {
			t.Fatal(err)
		}
		r := newRig(d)
		r.Overlays = choice.All
		for _, key := range []ebiten.Key{ebiten.KeyTab, ebiten.KeyO, ebiten.KeyO, ebiten.KeyV, ebiten.KeyK, ebiten.KeyJ} {
			r.at, r.paused = 0, false
			r.press(key)
			for range 12 {
				r.run(5)
				r.draw()
			}
		}
		if d.Err() != nil {
			t.Fatalf("seed %d: its frames were never shown: %v", seed, d.Err())
		}
	}
}

func TestZeroTurnsTheOverlaysOffAndBringsThemBack(t *testing.T) {
	r := newRig(sample(t, "host"))
	for _, want := range []choice.Set{choice.None, choice.Default} {
		if r.press(ebiten.KeyDigit0); r.Overlays != want {
			t.Fatalf("the overlays are %v, want %v", r.Overlays, want)
		}
	}
}
