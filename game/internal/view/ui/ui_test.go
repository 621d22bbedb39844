package ui

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
)

// form is a page with one of each widget, and then more rows than fit.
type form struct {
	Menu
	in           controls.Input
	mode, name   string
	on           bool
	bots         int
	chosen, left []string
}

func newForm() *form {
	f := &form{mode: "b", bots: 3}
	f.play(controls.Devices{})
	return f
}

func (f *form) play(frames ...controls.Devices) {
	for _, d := range frames {
		f.in.Update(&d, time.Second/60)
		f.Update(&f.in, Everything)
		note := func(label string) Widget { return Button(label, func() { f.chosen = append(f.chosen, label) }) }
		page := Page{Title: "Form", Width: 400, Footer: Row{note("Start")}, Back: func() { f.left = append(f.left, "back") }}
		page.Add(
			Choice("Mode", []string{"a", "b", "c"}, f.mode, func(mode string) { f.mode = mode }),
			note("Locked").EnabledIf(false),
			Toggle("On", f.on, func() { f.on = !f.on }),
			Slider("Bots", "", []int{0, 2, 4, 8}, f.bots, func(n int) { f.bots = n }),
			Field("Name", "", &f.name, 4, nil),
		)
		for i := range 20 {
			page.Add(note(fmt.Sprint(i)))
		}
		f.Arrange(page, paint.R(0, 0, 400, 500))
	}
}

func (f *form) press(buttons ...controls.Button) {
	for _, b := range buttons {
		f.play(controls.Devices{Pressed: []controls.Button{b}}, controls.Devices{})
	}
}

func (f *form) keys(keys ...ebiten.Key) {
	for _, key := range keys {
		f.press(controls.Key(key))
	}
}

func (f *form) item(label string) Item {
	items := f.Items()
	return items[slices.IndexFunc(items, func(i Item) bool { return i.Label == label })]
}

func touch(at paint.Vec) controls.Devices {
	return controls.Devices{Touches: []controls.Touch{{ID: 1, At: at}}}
}

func (f *form) tap(label string) { f.play(touch(f.item(label).At), controls.Devices{}) }

func TestByKeyboard(t *testing.T) {
	f := newForm()
	f.keys(ebiten.KeyArrowRight, ebiten.KeyArrowRight, ebiten.KeyArrowDown, ebiten.KeySpace, ebiten.KeyArrowDown, ebiten.KeyArrowRight, ebiten.KeyTab)
	f.play(controls.Devices{Typed: []rune("Zo\x07ëxyz")})
	f.keys(ebiten.KeyArrowLeft, ebiten.KeyBackspace, ebiten.KeyEnter, ebiten.KeyEnter, ebiten.KeyEscape)
	if f.mode != "a" || !f.on || f.bots != 4 || f.name != "Zox" || !slices.Equal(f.chosen, []string{"0"}) || len(f.left) != 1 {
		t.Errorf("got %q %v %d %q %q %q", f.mode, f.on, f.bots, f.name, f.chosen, f.left)
	}
}

func TestTheFocusStaysInSight(t *testing.T) {
	f := newForm()
	for range 30 {
		f.play(controls.Devices{Left: paint.V(0, 1)}, controls.Devices{})
		if p := f.at(f.focus); !p.pinned && f.box(p).Intersect(f.body).H < p.rect.H-0.01 {
			t.Fatalf("%s is at %v, outside %v", p.label, f.box(p), f.body)
		}
	}
	if !f.item("1").Focused {
		t.Errorf("30 steps round 25 widgets ended at %v", f.focus)
	}
}

func TestByMouse(t *testing.T) {
	f := newForm()
	click := func(from, to paint.Vec) {
		left := []controls.Button{controls.MouseLeft}
		f.play(controls.Devices{Cursor: from, Pressed: left}, controls.Devices{Cursor: to, Down: left}, controls.Devices{Cursor: to})
	}
	click(f.item("Start").At, f.item("Start").At.Add(paint.V(500, 0))) // a change of mind
	click(f.item("0").At, f.item("0").At)
	click(paint.V(280, f.item("Bots").At.Y), paint.V(900, f.item("Bots").At.Y))
	less := paint.V(180, f.item("Mode").At.Y)
	click(less, less)
	if f.on || !slices.Equal(f.chosen, []string{"0"}) || f.bots != 8 || f.mode != "a" {
		t.Errorf("got %v %q %d %q", f.on, f.chosen, f.bots, f.mode)
	}
}

func TestADragScrollsAndChoosesNothing(t *testing.T) {
	f := newForm()
	from := f.item("1").At
	f.play(touch(from), touch(from.Add(paint.V(3, -200))), controls.Devices{})
	if moved := from.Y - f.item("1").At.Y; moved != 200 || f.chosen != nil {
		t.Errorf("the rows moved by %g, and %q was chosen", moved, f.chosen)
	}
}

func TestTypingWithNoKeyboard(t *testing.T) {
	f := newForm()
	for _, label := range []string{"Name", "Shift", "A", "Shift", "l", "x", "Erase"} {
		f.tap(label)
	}
	f.press(controls.PadB, controls.PadA)
	f.play(controls.Devices{Left: paint.V(0, 1)}, controls.Devices{})
	f.press(controls.PadA, controls.PadB)
	if f.name != "Al9" || f.left != nil || !f.item("Name").Focused {
		t.Errorf("got %q, %q", f.name, f.left)
	}
}

func TestTypingAsAClickEndsStaysInTheField(t *testing.T) {
	f := newForm()
	at := f.item("Name").At
	f.play(
		controls.Devices{Cursor: at, Pressed: []controls.Button{controls.MouseLeft}},
		controls.Devices{Cursor: at, Pressed: []controls.Button{controls.Key(ebiten.KeyA)}, Typed: []rune("a")},
	)
	if f.name != "a" || !f.item("Name").Focused {
		t.Errorf("got %q, with the focus at %v", f.name, f.focus)
	}
}

func TestShiftTabGoesBack(t *testing.T) {
	f := newForm()
	f.keys(ebiten.KeyTab, ebiten.KeyTab)
	for _, want := range []string{"On", "Mode", "Start"} {
		f.play(controls.Devices{Pressed: []controls.Button{controls.Key(ebiten.KeyShiftLeft), controls.Key(ebiten.KeyTab)}}, controls.Devices{})
		if !f.item(want).Focused {
			t.Fatalf("the focus is at %v, not on %s", f.focus, want)
		}
	}
}

func TestShortcutsTypeNoLetters(t *testing.T) {
	f := newForm()
	with := func(typed string, keys ...ebiten.Key) {
		d := controls.Devices{Typed: []rune(typed)}
		for _, key := range keys {
			d.Pressed = append(d.Pressed, controls.Key(key))
		}
		f.play(d, controls.Devices{})
	}
	f.keys(ebiten.KeyTab, ebiten.KeyTab, ebiten.KeyTab)
	with("Al")
	with("s", ebiten.KeyMetaLeft, ebiten.KeyS)
	if with("a", ebiten.KeyControlLeft, ebiten.KeyA); f.name != "Al" {
		t.Fatalf("shortcuts made the name %q", f.name)
	}
	if with("@", ebiten.KeyControlLeft, ebiten.KeyAltRight, ebiten.KeyQ); f.name != "@" {
		t.Errorf("AltGr+Q over the selection gave %q", f.name)
	}
}

func TestACancelledTouchChoosesNothing(t *testing.T) {
	f := newForm()
	if f.play(touch(f.item("Start").At), controls.Devices{Cancelled: []ebiten.TouchID{1}}); f.chosen != nil {
		t.Errorf("%q was chosen", f.chosen)
	}
}

// What only a frame chose would be chosen outside the gesture, where WebKit refuses it.
func TestAGestureChoosesWhatAFrameWould(t *testing.T) {
	for _, seenByAFrame := range []bool{true, false} {
		var m Menu
		var in controls.Input
		chosen := 0
		page := Page{Title: "Long", Width: 400, Footer: Row{Button("Close", func() {})}}
		for i := range 30 {
			page.Add(Button(fmt.Sprint(i), func() { chosen++ }).InGesture())
		}
		area := paint.R(0, 0, 400, 500)
		m.Arrange(page, area)
		// The list's edge cuts this button in half, and the finger slips over that edge.
		m.scroll = m.Items()[20].At.Y - m.body.Max().Y
		start := paint.V(200, m.body.Max().Y-2)
		end := start.Add(paint.V(0, 4))
		if seenByAFrame {
			down := touch(start)
			in.Update(&down, time.Second/60)
			m.Update(&in, Everything)
		}
		if !m.HandleGesture(controls.Gesture{Pointer: &controls.Pointer{ID: 1, Start: start, At: end, Ended: true}}, &in, Everything) || chosen != 1 {
			t.Errorf("a tap (seen by a frame: %v) chose %d times inside its gesture", seenByAFrame, chosen)
		}
	}
}

func TestMoreBelowAndTheBarScrollToBothEnds(t *testing.T) {
	f := newForm()
	for taps := 0; f.moreBelow(); taps++ {
		if f.play(touch(f.more.Center()), controls.Devices{}); taps == 5 {
			t.Fatalf("six taps scrolled by %v of %v", f.scroll, f.overflow)
		}
	}
	if !f.body.Contains(f.item("19").At) || f.chosen != nil {
		t.Errorf("the last row is at %v, and %q was chosen", f.item("19").At, f.chosen)
	}
	_, knob := f.bar()
	left := []controls.Button{controls.MouseLeft}
	f.play(controls.Devices{Cursor: knob.Center(), Pressed: left}, controls.Devices{Down: left}, controls.Devices{})
	if f.scroll != 0 {
		t.Errorf("the knob was dragged to the top, and the page is scrolled by %v", f.scroll)
	}
}
