//go:build !js

package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// notched are a phone's two ways round.
var notched = []paint.Screen{
	paint.NewNotchedScreen(390, 844, 3, paint.Insets{Top: 47, Bottom: 34}),
	paint.NewNotchedScreen(844, 390, 3, paint.Insets{Left: 47, Right: 47, Bottom: 21}),
}

// eachPhone lays the screen out on touchscreens, with and without a notch. No time passes, so no vote ends.
func (p player) eachPhone(check func(size string)) {
	screens := slices.Clone(notched)
	for _, size := range slices.Concat(phones, [][2]float64{{390, 844}}) {
		screens = append(screens, paint.NewScreen(size[0], size[1], 1), paint.NewScreen(size[1], size[0], 1))
	}
	for _, p.window = range screens {
		p.input.Device = controls.Touchscreen
		p.screen.arrange()
		check(fmt.Sprint(p.window))
	}
}

func TestNoChatVoteOrToastCoversTheAvatar(t *testing.T) {
	g := newParty(t, world.Rules{}.Spec().Name, "")
	ann, bob := g.join("Ann"), g.join("Bob")
	g.join("Cat")
	for range 2 {
		bob.play().Client.Say(strings.Repeat("a long line ", 9), false)
	}
	bob.play().Client.CallVote(room.Motion{Kind: room.VoteLevel, Choice: bob.play().Client.Choices().Levels[0]})
	g.until(ann, "the vote", reads("calls a vote"))
	play := ann.play()
	for _, toast := range []string{"", "Sound off"} {
		ann.eachPhone(func(size string) {
			ann.toasts.Say(toast)
			for x := 40.0; x < levels.Width; x += 230 {
				for step := range 2 * 68 { // down and up again, since messages remember where they were
					at := world.Vec{X: x, Y: 40 + 10*float64(min(step, 2*68-1-step))}
					play.Client.Own().Pos = at
					strip := ann.screen.arrange()
					avatar := paint.Around(play.view.Viewport().ToScreen(at), 24, 24)
					yes := play.chat.Items()[0].At
					if play.chat.Covers(avatar) || strip.CutBottom(play.toastHeight()).Overlaps(avatar) || !play.buttons.touch.Arena.Contains(yes) {
						t.Fatalf("%s with the toast %q: the avatar is at %v, and Yes at %v", size, toast, avatar, yes)
					}
				}
			}
		})
	}
}

func TestAThumbSteersFromAnywhereAlongTheBottom(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.playMatch(0, func(m *match.Options) { m.Level, m.Bots = "open", 0 })
		p.eachPhone(func(size string) {
			corner := p.window.Point(p.window.PixelW, p.window.PixelH)
			for _, up := range []float64{1, 30, 59} {
				for _, x := range []float64{0.02, 0.3, 0.7, 0.98} {
					at := paint.V(x*corner.X, corner.Y-up)
					if slices.ContainsFunc(p.play().buttons.buttons, func(b screenButton) bool { return b.reach(controls.Touchscreen).Contains(at) }) {
						continue
					}
					p.pause()
					p.frame(controls.Devices{Touches: []controls.Touch{{ID: 1, At: at}}})
					p.frame(controls.Devices{Touches: []controls.Touch{{ID: 1, At: at.Sub(paint.V(0, 45))}}})
					steering := p.input.Steer(paint.Vec{}, p.play().field)
					if moves := steering.Move.Y < -0.99; moves != (x < 0.5) || steering.Fire == moves {
						p.t.Errorf("%s: a thumb that slides up from %v gives %+v", size, at, steering)
					}
					p.frame(controls.Devices{})
				}
			}
		})
	})
}

func TestNothingLiesUnderANotch(t *testing.T) {
	solo(t, 390, 844, func(p player) {
		check := func(what string) {
			for _, p.window = range notched {
				p.input.Device = controls.Touchscreen
				s, clear := p.frame(controls.Devices{}), p.window.Bounds().Inset(-0.5, -0.5)
				draw := p.screen.draw
				if p.menus.Showing() {
					draw = p.menus.Draw
				}
				texts := p.textsOf(draw)
				for _, text := range texts {
					if !clear.Holds(text.box) {
						p.t.Errorf("%s in %v: %q is at %v", what, clear, text.text, text.box)
					}
				}
				if len(texts) == 0 || len(s.Items) == 0 {
					p.t.Errorf("%s in %v shows nothing", what, clear)
				}
			}
		}
		check("the title")
		p.menus.Open(p.menus.SettingsPage)
		check("Settings")
		p.toLesson(0)
		p.until("the tour", controls.Devices{}, alive)
		check("the tour")
		p.playMatch(0, func(m *match.Options) { m.Bots = 0 })
		check("a match")
		p.play().scores = true
		check("the scores")
	})
}

func TestAPageSaysWhenItHasMore(t *testing.T) {
	solo(t, 720, 560, func(p player) {
		scrolled := 0
		for _, page := range []func() ui.Page{p.menus.SettingsPage, p.menus.TourPage} {
			p.menus.Open(page)
			for height := 320.0; height <= 760; height += 8 {
				for _, width := range []float64{360, 720} {
					p.window = paint.NewScreen(width, height, 1)
					items := p.frame(controls.Devices{}).Items
					texts := p.textsOf(p.menus.Draw)
					hidden := slices.ContainsFunc(items, func(item probe.Item) bool { return !says(texts, item.Label) && item.Label != "" })
					if hidden {
						scrolled++
					}
					if more := says(texts, "More below"); hidden && !more || more && height == 760 {
						p.t.Errorf("%s at %v × %v says %v", p.state().Page, width, height, texts)
					}
				}
			}
		}
		if scrolled == 0 {
			p.t.Error("every page fitted")
		}
	})
}
