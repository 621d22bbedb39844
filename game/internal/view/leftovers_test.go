//go:build !js

package view

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/world"
)

// strike clicks or taps at once, and then waits a fifth of a second, as between the halves of a double click.
func (p player) strike(at probe.Point, by controls.Device) (s probe.State) {
	down, up := controls.Devices{Touches: []controls.Touch{{ID: 1, At: paint.Vec(at)}}}, controls.Devices{}
	if by == controls.Mouse {
		down, up = controls.Devices{Cursor: paint.Vec(at), Pressed: []controls.Button{controls.MouseLeft}}, controls.Devices{Cursor: paint.Vec(at)}
	}
	p.frame(down)
	for range 12 {
		s = p.frame(up)
	}
	return s
}

func (p player) item(label string) probe.Item {
	p.t.Helper()
	item, ok := p.state().Item(label)
	if !ok {
		p.t.Fatalf("no %q among %+v", label, p.state().Items)
	}
	return item
}

func offered(s probe.State) (labels []string) {
	for _, item := range s.Items {
		labels = append(labels, item.Label+"="+item.Value)
	}
	return append(labels, s.Scene, s.Page, s.Lesson, s.Overlays)
}

func focusedLabel(s probe.State) string {
	if i := slices.IndexFunc(s.Items, func(item probe.Item) bool { return item.Focused }); i >= 0 {
		return s.Items[i].Label
	}
	return ""
}

func TestANewScreenIgnoresTheRestOfADoubleClickOrTap(t *testing.T) {
	for _, c := range []struct {
		by            controls.Device
		width, height float64
	}{{controls.Mouse, 1000, 750}, {controls.Touchscreen, 390, 664}, {controls.Touchscreen, 844, 390}} {
		t.Run(fmt.Sprint(c.width), func(t *testing.T) {
			solo(t, c.width, c.height, func(p player) {
				path := []string{"Set up", "Back", "Settings", "Name", "Done", "Join", "Back", "Tour", "Start", "Next", "Menu", "Leave",
					"Play", "Menu", "Settings", "Done", "Help", "Done", "Overlays", "Done", "Menu", "Tuning", "Close", "Menu", "Leave"}
				if c.by == controls.Touchscreen {
					path = slices.Insert(path, 4, "Done") // the keyboard's
				}
				for _, label := range path {
					p.until("the match", controls.Devices{Cursor: p.input.Cursor}, func(s probe.State) bool { return s.Playing })
					p.pause()
					at := p.item(label).At
					once := p.strike(at, c.by)
					saved := p.stored()
					for range 3 {
						at.X += 2 // no hand is still
						s := p.strike(at, c.by)
						if s.Scene != once.Scene || s.Page != once.Page || s.Lesson != once.Lesson || !reflect.DeepEqual(saved, p.stored()) ||
							s.Page != "" && !slices.Equal(offered(s), offered(once)) {
							p.t.Fatalf("%s led to %q, and more presses there to %q and %+v", label, offered(once), offered(s), p.stored())
						}
					}
				}
			})
		})
	}
}

func TestQuickPressesThatAreMeantStillCount(t *testing.T) {
	p := newPlayer(t, 1000, 750)
	p.strike(p.item("Settings").At, controls.Mouse)
	if p.strike(p.item("Killcam").At, controls.Mouse); p.settings.Killcam {
		t.Error("a click elsewhere on a new page was ignored")
	}
	p.tap("Name")
	p.pause()
	for _, key := range []string{"l", "o", "o", "p"} {
		p.strike(p.item(key).At, controls.Touchscreen)
	}
	if p.settings.Name != "loop" {
		t.Errorf("quick taps typed %q", p.settings.Name)
	}
}

// A mode has rows of its own, so choosing one moves the others.
func TestADoubleClickDoesNotFollowTheRowsAsTheyMove(t *testing.T) {
	p := newPlayer(t, 1000, 750)
	p.tap("Set up")
	for range 2 * len(match.Modes()) {
		p.pause()
		at := p.item("Mode").At
		at.Y += 17
		p.strike(at, controls.Mouse)
		p.strike(at, controls.Mouse)
		p.tap("Mode")
	}
	if chosen := p.stored().Match; len(chosen) != 1 {
		t.Errorf("clicks on Mode saved %v", chosen)
	}
}

func TestKeysFromTheFightTypeNothingAfterAKick(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	p := g.join("Ann")
	w, d := controls.Key(ebiten.KeyW), controls.Key(ebiten.KeyD)
	hold := func(key controls.Button, letter string) controls.Devices {
		p.frame(controls.Devices{Pressed: []controls.Button{key}, Down: []controls.Button{key}, Typed: []rune(letter)})
		return controls.Devices{Down: []controls.Button{key}, Typed: []rune(letter)}
	}
	held := hold(w, "w")
	g.kick("Ann")
	p.until("the kick", held, func(s probe.State) bool { return s.Page == "Join a match" })
	for range 20 {
		p.frame(held)
	}
	held = hold(d, "d") // before she has noticed
	for range 200 {
		p.frame(held)
	}
	if got := p.item("Host").Value; got != g.address.String() {
		t.Fatalf("the address is now %q", got)
	}
	p.frame(controls.Devices{Pressed: []controls.Button{controls.Key(ebiten.KeyX)}, Down: []controls.Button{d}, Typed: []rune("dx")})
	p.frame(hold(w, "w"))
	if got := p.item("Host").Value; got != g.address.String()+"xww" {
		t.Errorf("keys that were meant gave %q", got)
	}
}

func TestTheKeyThatOpensTheChatIsNotRepeatedIntoIt(t *testing.T) {
	p := newParty(t, world.Teams, "").join("Ann")
	y := []controls.Button{controls.Key(ebiten.KeyY)}
	p.frame(controls.Devices{Pressed: y, Down: y, Typed: []rune("y")})
	p.frame(controls.Devices{Down: y, Typed: []rune("yy")})
	p.frame(controls.Devices{Typed: []rune("y")})
	if s := p.frame(controls.Devices{Typed: []rune("go")}); s.Page != "Team chat" || s.Items[0].Value != "go" {
		t.Errorf("%q has %+v", s.Page, s.Items)
	}
}

func TestTheEndScreenChatsOnEnterAndIgnoresHeldKeys(t *testing.T) {
	for _, way := range []controls.Button{controls.Key(ebiten.KeyArrowRight), controls.Pad(ebiten.StandardGamepadButtonLeftRight)} {
		g := newParty(t, world.Deathmatch, "")
		ann, bob := g.join("Ann"), g.join("Bob")
		held := controls.Devices{Down: []controls.Button{way}}
		ann.frame(controls.Devices{Pressed: held.Down, Down: held.Down})
		g.host.Do(func(h *host.Host) { h.World().EndRound(world.Nobody, world.Loners) })
		first := focusedLabel(ann.until("the end screen's buttons", held, func(s probe.State) bool { return s.RoundOver && focusedLabel(s) != "" }))
		for range 100 {
			if now := focusedLabel(ann.frame(held)); now != first {
				t.Fatalf("holding %s moved the focus from %s to %s", way.Label(), first, now)
			}
		}
		if s := ann.key(ebiten.KeyEnter); s.Page != "Chat" {
			t.Fatalf("Enter opened %q", s.Page)
		}
		ann.enter("gg")
		g.until(bob, "Ann's line", reads("Ann: gg"))
		if s := ann.key(ebiten.KeySpace); s.Page != "Menu" {
			t.Errorf("Space on %s opened %q", first, s.Page)
		}
	}
}

func TestAClickVotesButABurstOfShotsDoesNot(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	ann, bob := g.join("Ann"), g.join("Bob")
	g.join("Cat")
	bob.play().Client.Say("/vote level warren", false)
	g.until(ann, "the vote", reads("1 for, 0 against"))
	for range 8 {
		ann.strike(ann.item("Yes").At, controls.Mouse)
	}
	ann.pause()
	ann.strike(ann.item("No").At, controls.Mouse)
	s := g.until(bob, "Ann's vote", func(s probe.State) bool { return s.RoundOver || reads("2 for")(s) || reads("1 against")(s) })
	if !reads("1 for, 1 against")(s) {
		t.Errorf("Bob reads %q", s.Chat)
	}
}

func TestCopyIsAnsweredOnceAndInsideTheGesture(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.playMatch(0, func(*match.Options) {})
		copies := 0
		p.match().tuner.Copy = func(string, string) { copies++ }
		p.key(ebiten.KeyT)
		p.padFocus(func(s probe.State) probe.Item { item, _ := s.Item("Copy link"); return item })
		at := paint.Vec(p.item("Copy link").At)
		down := controls.Devices{Cursor: at, Pressed: []controls.Button{controls.MouseLeft}}
		for i, seenByAFrame := range []bool{true, false} {
			if p.pause(); seenByAFrame {
				p.frame(down)
			}
			if p.handleGesture(controls.Gesture{Pointer: &controls.Pointer{ID: controls.MousePointer, Start: at, At: at}}); copies != i+1 {
				p.t.Fatalf("click %d made %d copies at once", i+1, copies)
			}
			if !seenByAFrame {
				p.frame(down)
			}
			if p.frame(controls.Devices{Cursor: at}); copies != i+1 {
				p.t.Fatalf("a frame copied again after click %d", i+1)
			}
		}
		if p.handleGesture(controls.Gesture{Key: controls.Key(ebiten.KeySpace)}) || !p.handleGesture(controls.Gesture{Key: controls.Key(ebiten.KeyEnter)}) || copies != 3 {
			p.t.Errorf("after Space, which is the avatar's, and Enter there are %d copies", copies)
		}
	})
}
