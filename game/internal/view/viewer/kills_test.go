package viewer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
)

func TestNextAndPreviousKillNameEachKillAndShowIt(t *testing.T) {
	for _, c := range []struct {
		name          string
		width, height float64
		keys          []ebiten.Key
		zoomed        bool
	}{
		{"the host's view", 1000, 750, nil, false},
		{"a player's, upright", 390, 844, []ebiten.Key{ebiten.KeyO}, false},
		{"a player's, close up", 844, 390, []ebiten.Key{ebiten.KeyO}, true},
		{"side by side", 1000, 750, []ebiten.Key{ebiten.KeyV}, true},
	} {
		r := newRig(sample(t, "host"))
		r.screen = paint.NewScreen(c.width, c.height, 1)
		r.press(append(c.keys, ebiten.KeyP, ebiten.KeyS)...)
		r.zoomed = c.zoomed
		check := func(index int, key ebiten.Key) {
			kill, texts := r.demo.Kills[index], r.press(key).Texts
			caption, victim := texts[len(texts)-1], r.demo.Player(kill.Victim, kill.Frame).Name
			if !strings.HasPrefix(caption, fmt.Sprintf("Kill %d of %d: %s was", index+1, len(r.demo.Kills), victim)) {
				t.Fatalf("%s: kill %d is called %q", c.name, index+1, caption)
			}
			start := r.at
			for _, r.at = range []float64{start, float64(kill.Frame - 1), start} {
				r.run(1)
				r.draw()
				for _, p := range r.panes {
					for _, thing := range p.replay.Things() {
						if view := p.view.Viewport(); (thing.ID == kill.Victim || thing.ID == kill.Killer) && !view.Visible().Contains(view.ToScreen(thing.Pos)) {
							t.Errorf("%s: %s is out of sight at frame %v of %q", c.name, thing.Name, r.at, caption)
						}
					}
				}
			}
		}
		for i := range r.demo.Kills {
			check(i, ebiten.KeyL)
		}
		for i := range slices.Backward(r.demo.Kills[:len(r.demo.Kills)-1]) {
			check(i, ebiten.KeyJ)
		}
		if texts := r.press(ebiten.KeyW).Texts; len(r.demo.Kills) < 2 || strings.HasPrefix(texts[len(texts)-1], "Kill") {
			t.Errorf("%s: long after the first of %d kills, it says %q", c.name, len(r.demo.Kills), texts)
		}
	}
}
