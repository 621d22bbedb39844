package controls

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
)

const frame = time.Second / 60

var (
	screen = paint.R(0, 0, 800, 400)
	self   = paint.V(400, 200)
)

func newInput() *Input {
	in := &Input{Bindings: LoadBindings(nil)}
	in.Update(&Devices{}, frame)
	return in
}

func pressing(buttons ...Button) Devices { return Devices{Down: buttons, Pressed: buttons} }

func steer(in *Input, d Devices) Steering {
	in.Update(&d, frame)
	return in.Steer(self, screen)
}

func expectSteering(t *testing.T, what string, got, want Steering) {
	t.Helper()
	if got.Move.Dist(want.Move) > 1e-9 || got.Aim.Dist(want.Aim) > 1e-9 || got.Fire != want.Fire || got.ByCursor != want.ByCursor {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestEveryDeviceSteers(t *testing.T) {
	east, north := paint.V(1, 0), paint.V(0, -1)
	for name, c := range map[string]struct {
		devices Devices
		want    Steering
	}{
		"a diagonal is no faster": {pressing(Key(ebiten.KeyW), Key(ebiten.KeyArrowRight)), Steering{Move: paint.V(1, -1).Unit()}},
		"opposite keys":           {pressing(Key(ebiten.KeyA), Key(ebiten.KeyD)), Steering{}},
		"keyboard alone":          {pressing(Key(ebiten.KeyD), Key(ebiten.KeyI)), Steering{Move: east, Aim: north, Fire: true}},
		"mouse alone":             {Devices{Cursor: paint.V(400, 50), Pressed: []Button{MouseLeft, mouseRight}}, Steering{north, north, true, true}},
		"gamepad":                 {Devices{Left: east, Right: north, Pressed: []Button{padRightTrigger}}, Steering{Move: east, Aim: north, Fire: true}},
		"a drifting stick":        {Devices{Left: paint.V(0.2, 0), Right: paint.V(0, 0.2)}, Steering{}},
	} {
		expectSteering(t, name, steer(newInput(), c.devices), c.want)
	}
}

func TestTwinThumbs(t *testing.T) {
	in := newInput()
	thumbs := func(left, right paint.Vec) Devices { return Devices{Touches: []Touch{{7, left}, {8, right}}} }
	east, south := paint.V(1, 0), paint.V(0, 1)
	expectSteering(t, "landing", steer(in, thumbs(paint.V(380, 300), paint.V(700, 200))), Steering{})
	expectSteering(t, "across the middle", steer(in, thumbs(paint.V(500, 300), paint.V(700, 220))), Steering{Move: east, Aim: south})
	expectSteering(t, "turning back", steer(in, thumbs(paint.V(400, 300), paint.V(700, 260))), Steering{Move: east.Scale(-1), Aim: south, Fire: true})
	expectSteering(t, "lifted", steer(in, Devices{}), Steering{Aim: south})
}

func TestKeysDoNotStickWhenFocusIsLost(t *testing.T) {
	in := newInput()
	buttons := []Button{Key(ebiten.KeyW), MouseLeft}
	steer(in, pressing(buttons...))
	if got := steer(in, Devices{Down: buttons}); got.Move.Y != -1 || !got.Fire {
		t.Fatalf("held buttons gave %+v", got)
	}
	// The releases go to another window, so the system goes on reporting both as down.
	for _, unfocused := range []bool{true, true, false} {
		if got := steer(in, Devices{Down: buttons, Unfocused: unfocused}); got.Move.Y != 0 || got.Fire {
			t.Fatalf("unfocused %v: got %+v", unfocused, got)
		}
	}
	if got := steer(in, pressing(buttons...)); got.Move.Y != -1 {
		t.Errorf("a new press gave %+v", got)
	}
}

func TestATakenClickDoesNotFire(t *testing.T) {
	in := newInput()
	click := pressing(MouseLeft)
	in.Update(&click, frame)
	if in.TakePress(screen) == nil || in.Steer(self, screen).Fire || steer(in, Devices{Down: click.Down}).Fire {
		t.Error("the click reached the avatar")
	}
}

func TestTheBrowsersShortcutsAreNotOurs(t *testing.T) {
	in := newInput()
	reload := pressing(Key(ebiten.KeyControlLeft), Key(ebiten.KeyR))
	if in.Update(&reload, frame); in.Pressed(NextAlgorithm) {
		t.Error("Ctrl+R changed the algorithm")
	}
	if in.Bindings.Bind(Fire, 1, Key(ebiten.KeyControlLeft)); !in.Pressed(NextAlgorithm) {
		t.Error("firing with Ctrl blocks other keys")
	}
}

func TestRebinding(t *testing.T) {
	b := LoadBindings(nil)
	seen := map[Button]bool{}
	for action, slots := range b {
		for _, button := range slots {
			if button != 0 && seen[button] {
				t.Errorf("%s shares %s", Action(action).Title(), button.name())
			}
			seen[button] = true
		}
	}
	if loser, taken := b.Bind(Use, 0, Key(ebiten.KeyW)); !taken || loser != MoveUp || b[MoveUp][0] != 0 {
		t.Errorf("W was taken from %v, %v", loser, taken)
	}
	b.Bind(Help, 1, mouseRight)
	b.Bind(Fire, 0, Key(ebiten.KeyEscape))
	if b[Fire][0] != MouseLeft || LoadBindings(b.Changes()) != b {
		t.Errorf("%v did not come back", b.Changes())
	}
	if LoadBindings(map[string][]string{"dance": {"W"}, "fire": {"NoSuchKey"}, "menu": {"Q"}}) != LoadBindings(nil) {
		t.Error("unknown names changed the bindings")
	}
}

func TestLabelsFollowTheLayout(t *testing.T) {
	azerty := map[ebiten.Key]string{ebiten.KeyW: "z", ebiten.KeyDigit1: "&", ebiten.KeyNumpad1: "1"}
	for key, want := range map[ebiten.Key]string{ebiten.KeyW: "Z", ebiten.KeyDigit1: "1", ebiten.KeyNumpad1: "Numpad1", ebiten.KeyPeriod: ".", ebiten.KeyE: "E"} {
		if got := Key(key).label(func(k ebiten.Key) string { return azerty[k] }); got != want {
			t.Errorf("%v is labelled %q, want %q", key, got, want)
		}
	}
}

func TestNoChangeLeavesANeededActionUnbound(t *testing.T) {
	b, random := LoadBindings(nil), rand.New(rand.NewPCG(1, 2))
	buttons := []Button{0, MouseLeft, Key(ebiten.KeyW), Key(ebiten.KeyArrowUp), Key(ebiten.KeyE), Key(ebiten.KeySpace), Key(ebiten.KeyQ)}
	for range 2000 {
		before, action, slot, button := b, Action(random.IntN(int(Weapon1))), random.IntN(Slots), buttons[random.IntN(len(buttons))]
		_, err := b.Rebind(action, slot, button, Action.Title)
		if lost, missing := b.Missing(); missing || err != nil && b != before || err == nil && b[action][slot] != button {
			t.Fatalf("%s for %s gave %v and %v; missing %v %v", button.name(), action.Title(), b.Changes(), err, missing, lost)
		}
	}
}
