package paint

import (
	"math"
	"slices"
	"testing"

	"deadreckon/game/internal/room"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestTheWorldFitsAnyWindow(t *testing.T) {
	for _, w := range [][3]float64{{1000, 750, 1}, {1920, 1080, 1}, {1280, 720, 1.25}, {390, 844, 3}, {844, 390, 3}, {200, 90, 1}, {0, 0, 1}} {
		screen := NewScreen(w[0], w[1], w[2])
		view := screen.Fit(screen.Bounds())
		pixel := 1 / screen.Scale
		all, world := screen.Bounds(), view.Bounds()
		if room := all.Inset(-pixel, -pixel); !room.Contains(world.Min()) || !room.Contains(world.Max()) {
			t.Errorf("%v: the world %v leaves the screen %v", w, world, all)
		}
		if min(all.W-world.W, all.H-world.H) > 1e-6 {
			t.Errorf("%v: the world %v could be larger in %v", w, world, all)
		}
		if corner := view.Origin.Scale(screen.Scale); corner.Dist(V(math.Round(corner.X), math.Round(corner.Y))) > 1e-6 {
			t.Errorf("%v: the world starts between pixels, at %v", w, corner)
		}
		if back := view.ToWorld(view.ToScreen(V(123, 456))); back.Dist(V(123, 456)) > 1e-6 {
			t.Errorf("%v: a round trip gave %v", w, back)
		}
	}
}

func TestPointsStayReadable(t *testing.T) {
	if phone := NewScreen(390, 844, 3); phone.Scale != 3 || !phone.Compact() {
		t.Errorf("a phone gets %+v", phone)
	}
	if large := NewScreen(1920, 1080, 1); large.Bounds().H != 750 || large.Compact() {
		t.Errorf("a large window gets %+v", large.Bounds())
	}
}

func TestLinesAndFit(t *testing.T) {
	s := Style{Size: 10, Font: Mono}
	letters := func(n float64) float64 { return n*s.Width("x") + 0.01 }
	for _, c := range []struct {
		text  string
		width float64
		want  []string
	}{
		{"one two three", 7, []string{"one two", "three"}},
		{"a\n\n  b", 9, []string{"a", "", "  b"}},
		{"Zoëëëëë", 3, []string{"Zoë", "ëëë", "ë"}},
		{"日本", 0, []string{"日", "本"}},
		{"", 5, []string{""}},
	} {
		if got := slices.Collect(s.Lines(c.text, letters(c.width))); !slices.Equal(got, c.want) {
			t.Errorf("%q in %v letters: %q, want %q", c.text, c.width, got, c.want)
		}
	}
	if got := s.Fit("Zoë the Great", letters(5)); got != "Zoë…" {
		t.Errorf("cut to %q", got)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	var c Canvas
	c.Begin(ebiten.NewImage(100, 100), NewScreen(1000, 750, 1))
	allocs := testing.AllocsPerRun(10, func() {
		c.vertices, c.indices = c.vertices[:0], c.indices[:0]
		c.labels.begin()
		c.Panel(R(0, 0, 90, 90))
		c.Ring(V(50, 50), 40, 2, Sky)
		c.Polygon(Red, V(0, 0), V(9, 0), V(0, 9))
		c.Text("Zoë", V(5, 5), Style{Size: Body, Color: Ink, Shadow: true})
	})
	if allocs != 0 || len(c.indices) == 0 {
		t.Errorf("%v allocations for %d indices", allocs, len(c.indices))
	}
}

func TestAFullAtlasStartsAgain(t *testing.T) {
	var c Canvas
	c.Begin(ebiten.NewImage(100, 100), NewScreen(1000, 750, 1))
	const text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	c.Text(text, V(0, 0), Style{Size: 5000, Color: Ink})
	if n := len(c.atlas.glyphs); n == 0 || n >= len(text) || len(c.vertices) != 4*n {
		t.Errorf("the atlas holds %d letters, and %d vertices wait", n, len(c.vertices))
	}
}

// The matrices are from Machado, Oliveira and Fernandes (2009), at full severity.
func TestSignalColorsDifferForColorBlindEyes(t *testing.T) {
	eyes := map[string][3][3]float64{
		"usual sight":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
		"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
		"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
	}
	signals := map[string]Color{"sky": Sky, "orange": Orange, "green": Green, "yellow": Yellow, "blue": Blue, "red": Red, "pink": Pink}
	names := room.EmblemColors()
	for i, color := range PlayerColors {
		if signal, ok := signals[names[i]]; ok && signal != color {
			t.Errorf("the emblem called %s has another color", names[i])
		}
		signals[names[i]] = color
	}
	for eye, matrix := range eyes {
		for a, first := range signals {
			for b, second := range signals {
				p, q := seen(first, matrix), seen(second, matrix)
				if d := math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2])); a < b && d < 20 {
					t.Errorf("with %s, %s and %s are %.0f apart in CIELAB", eye, a, b, d)
				}
			}
		}
	}
}

// seen returns the CIELAB coordinates of c through a matrix on linear RGB.
func seen(c Color, eye [3][3]float64) [3]float64 {
	apply := func(m [3][3]float64, v [3]float64) (out [3]float64) {
		for i, row := range m {
			out[i] = Clamp(row[0]*v[0] + row[1]*v[1] + row[2]*v[2])
		}
		return out
	}
	linear := func(x float32) float64 { return math.Pow(float64(x), 2.2) }
	toXYZ := [3][3]float64{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}} // relative to white
	xyz := apply(toXYZ, apply(eye, [3]float64{linear(c.R), linear(c.G), linear(c.B)}))
	x, y, z := math.Cbrt(xyz[0]), math.Cbrt(xyz[1]), math.Cbrt(xyz[2])
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

func TestCaptionsKeepOffEachOtherAndWhatIsReserved(t *testing.T) {
	var c Canvas
	var boxes []Rect
	c.OnText = func(_ string, box Rect) { boxes = append(boxes, box) }
	target, screen, style := ebiten.NewImage(800, 800), NewScreen(400, 400, 2), Style{Size: Small}
	button := R(0, 0, 60, 60)
	c.Begin(target, screen)
	c.Reserve(button)
	c.Begin(target, screen)
	c.EnterWorld(Viewport{Scale: 0.5})
	for i, want := range []bool{true, true, false} {
		if got := c.Caption("a label", style, Plate, V(60, 60), V(2, 200), V(2, 300)); got != want {
			t.Errorf("label %d was placed: %v", i, got)
		}
	}
	if len(boxes) != 2 || boxes[0].Overlaps(button) || boxes[0].Overlaps(boxes[1]) || boxes[0].W < style.Width("a label")-0.01 {
		t.Errorf("the labels are at %v", boxes)
	}
	if c.Begin(target, screen); !c.Place(button) {
		t.Error("a reservation outlived its second frame")
	}
}
