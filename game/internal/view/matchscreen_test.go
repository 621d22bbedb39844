//go:build !js

package view

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

var phones = [][2]float64{{320, 560}, {320, 568}, {375, 629}, {390, 664}, {360, 640}, {412, 915}, {768, 1024}}

// eachSize resizes the window to phones both ways round, held by touch, and then to desktops.
func (p player) eachSize(check func(size string)) {
	sizes := slices.Clone(phones)
	for _, size := range phones {
		sizes = append(sizes, [2]float64{size[1], size[0]})
	}
	for i, size := range append(sizes, [2]float64{1000, 750}, [2]float64{800, 600}, [2]float64{1920, 1080}) {
		if p.window, p.input.Device = paint.NewScreen(size[0], size[1], 1), controls.Touchscreen; i >= len(sizes) {
			p.input.Device = controls.Mouse
		}
		p.frame(controls.Devices{})
		check(fmt.Sprint(size))
	}
}

type shownText struct {
	text string
	box  paint.Rect
}

// textsOf returns what a function writes on the screen.
func (p player) textsOf(draw func(*paint.Canvas)) (texts []shownText) {
	target := ebiten.NewImage(p.window.PixelW, p.window.PixelH)
	defer target.Deallocate()
	p.canvas.OnText = func(text string, box paint.Rect) { texts = append(texts, shownText{text, box}) }
	p.canvas.Begin(target, p.window)
	draw(&p.canvas)
	p.canvas.End()
	p.canvas.OnText = nil
	return texts
}

// screenTexts returns all that the match's screen says. Cards are painted in the
// first frame after a change, and labels have found their places by the second.
func (p player) screenTexts() []shownText {
	draw := func(c *paint.Canvas) { p.screen.draw(c); p.toasts.Draw(c, p.toastStrip) }
	inField := func(t shownText) bool { return p.play().field.Contains(t.box.Center()) }
	cards := slices.DeleteFunc(p.textsOf(draw), inField)
	return append(cards, slices.DeleteFunc(p.textsOf(draw), func(t shownText) bool { return !inField(t) })...)
}

func (p player) checkApart(where string, texts []shownText) {
	p.t.Helper()
	for i, a := range texts {
		for _, b := range texts[:i] {
			if a.box.Inset(0.3, 0.3).Overlaps(b.box.Inset(0.3, 0.3)) {
				p.t.Errorf("%s: %q covers %q", where, a.text, b.text)
			}
		}
	}
}

func says(texts []shownText, part string) bool {
	return slices.ContainsFunc(texts, func(t shownText) bool { return strings.Contains(t.text, part) })
}

// playMatch starts solo play, and returns once the avatar has been alive for some ticks.
func (p player) playMatch(ticks int, adjust func(*match.Options)) {
	match := match.Default()
	adjust(&match)
	if err := p.startSetUp(match, session.Player{Name: "Zoë"}, menus.Hosting{}); err != nil {
		p.t.Fatal(err)
	}
	p.play().SetSpeed(4)
	p.until("the match", controls.Devices{}, func(s probe.State) bool { return s.RoundOver || alive(s) && s.Tick > ticks })
	p.play().SetSpeed(1)
}

// Tests act on the first frame in which the avatar is alive, and a lost packet can leave it nameless for some more.
func TestAnAvatarIsDescribedOnlyOnceItHasItsName(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		lossy, _ := transport.Preset("poor")
		teams := match.Default()
		teams.Mode = world.Teams
		for range 50 {
			if err := p.startSetUp(teams, session.Player{Name: "Zoë", Conditions: lossy}, menus.Hosting{}); err != nil {
				p.t.Fatal(err)
			}
			if s := p.until("the match", controls.Devices{}, alive); s.Self.Name != "Zoë" {
				p.t.Errorf("the avatar is %+v", s.Self)
			}
		}
	})
}

func TestNoLabelCoversAnotherAtAnySize(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.playMatch(300, func(m *match.Options) { m.Bots = 12 })
		p.play().SetPaused(true)
		for _, c := range []struct {
			overlays       choice.Set
			tuning, scores bool
		}{{choice.Default, false, false}, {choice.Default, false, true}, {choice.All, false, false}, {choice.Of(choice.Network), true, false},
			{choice.Of(choice.Scheduler), true, false}, {choice.Of(choice.Rivals), true, false}} {
			p.play().overlays.Shown, p.match().tuning, p.play().scores = c.overlays, c.tuning, c.scores
			p.eachSize(func(size string) {
				where, texts := fmt.Sprintf("%s with %+v", size, c), p.screenTexts()
				if p.checkApart(where, texts); c.scores && (!says(texts, "Zoë") || !says(texts, "Deaths")) {
					p.t.Errorf("%s: the scoreboard says %v", where, texts)
				}
			})
		}
	})
}

func TestAThumbOnTheWordFireFires(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.playMatch(0, func(m *match.Options) { m.Level, m.Bots = "open", 0 })
		p.eachSize(func(size string) {
			texts := p.screenTexts()
			i := slices.IndexFunc(texts, func(t shownText) bool { return t.text == "fire" })
			if p.input.Device != controls.Touchscreen {
				return
			} else if i < 0 {
				p.t.Fatalf("%s: there is no stick", size)
			}
			at := texts[i].box.Center()
			p.frame(controls.Devices{Touches: []controls.Touch{{ID: 1, At: at}}})
			p.frame(controls.Devices{Touches: []controls.Touch{{ID: 1, At: at.Sub(paint.V(0, 40))}}})
			if steering := p.input.Steer(paint.Vec{}, p.play().field); !steering.Fire || steering.Aim.Y > -0.99 {
				p.t.Errorf("%s: a thumb that slides up from %v gives %+v", size, at, steering)
			}
			p.frame(controls.Devices{})
		})
	})
}

func TestTheEndScreenHasEveryLineAndCutsNoLabel(t *testing.T) {
	for _, bots := range []int{5, 32} {
		solo(t, 1000, 750, func(p player) {
			p.playMatch(1000, func(m *match.Options) { m.Bots, m.Length = bots, time.Second })
			p.until("the summary", controls.Devices{}, func(probe.State) bool { return p.play().Client.Summary != nil })
			p.play().SetPaused(true)
			p.eachSize(func(size string) {
				var all []shownText
				for sheet := range 12 {
					p.match().result.sheet = sheet
					p.frame(controls.Devices{})
					texts := p.textsOf(p.match().result.Draw)
					if p.checkApart(size, texts); sheet == 0 && !says(texts, "Zoë") || says(texts, "…") {
						p.t.Errorf("%s, sheet %d: %v", size, sheet, texts)
					}
					all = append(all, texts...)
				}
				wanted := []string{"Aligned error", "Hits counted", "headers", "Total on the wire"}
				for _, player := range p.play().Client.Players() {
					wanted = append(wanted, player.Name)
				}
				for _, text := range wanted {
					if !says(all, text) {
						p.t.Errorf("%s with %d bots: no sheet has %q", size, bots, text)
					}
				}
			})
		})
	}
}

func TestTheToursFiguresAreNeverCutOff(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		for i, lesson := range tour.Lessons() {
			p.toLesson(i)
			p.until(lesson.Name, controls.Devices{}, alive)
			p.play().SetPaused(true)
			p.screen.(*tourScreen).scene.Flip()
			p.toasts.Dismiss() // the greeting was for a keyboard
			p.eachSize(func(size string) {
				texts, readings := p.screenTexts(), p.screen.(*tourScreen).scene.Readings()
				last := slices.IndexFunc(texts, func(t shownText) bool { return t.text == readings[len(readings)-1].Label })
				if p.checkApart(lesson.Name+" at "+size, texts); last < 0 || texts[last].box.H < 0.89*paint.Small {
					p.t.Errorf("%s at %s: the last figure is cut off, among %v", lesson.Name, size, texts)
				}
			})
		}
	})
}

func TestAPauseIsATimeToLook(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.playMatch(240, func(m *match.Options) { m.Level = "open" })
		p.play().overlays.Shown = choice.None
		p.play().SetPaused(true)
		look := func() []shownText {
			p.frame(controls.Devices{})
			return p.screenTexts()
		}
		look()
		p.play().overlays.Shown = choice.All
		texts := look()
		for _, part := range []string{"EPFactor 1", "rerun", "snapshot", "budget 8.3 ms", "entity Bot"} {
			if !says(texts, part) {
				p.t.Errorf("overlays turned on in a pause lack %q: %v", part, texts)
			}
		}
		if says(texts, "not yet measured") {
			p.t.Error("the pause wiped the Network card")
		}
		figures := map[string]bool{}
		for _, thing := range slices.Clone(p.play().Client.Things()) {
			if thing.Kind != world.Avatar || thing.Own {
				continue
			}
			p.play().overlays.Click(p.play().view.Viewport().ToScreen(thing.Pos))
			texts := look()
			i := slices.IndexFunc(texts, func(t shownText) bool { return t.text == "its B/s" })
			if !says(texts, thing.Name+", ") || i < 0 || figures[fmt.Sprint(texts[i:i+40])] {
				p.t.Fatalf("a click on %s shows %v", thing.Name, texts)
			}
			figures[fmt.Sprint(texts[i:i+40])] = true
		}
		p.press(controls.Key(ebiten.KeyR))
		texts, next := look(), string(reckon.Algorithms()[1])
		named := slices.DeleteFunc(slices.Clone(texts), func(t shownText) bool { return t.text != next })
		if len(named) < 3 || !says(texts, "not yet measured") || says(texts, "R/4 · ") {
			p.t.Errorf("after R the HUD, the Network card and the Rivals card should name %s, over no old figure: %v", next, texts)
		}
		paused := p.state().Tick
		p.play().SetPaused(false)
		p.until("a second of play", controls.Devices{}, func(s probe.State) bool { return s.Tick > paused+60 })
		p.play().SetPaused(true)
		p.play().overlays.Shown = choice.Of(choice.Network)
		if texts := look(); says(texts, "not yet measured") || !says(texts, next) {
			p.t.Errorf("a second later, %s is not measured: %v", next, texts)
		}
	})
}

func TestTheChatAVoteTheFeedAndTheCountersKeepApart(t *testing.T) {
	g := newParty(t, "hill", "")
	ann, bob := g.join("Ann"), g.join("Bob")
	g.join("Cat")
	g.host.Do(func(h *host.Host) { h.Reload(nil, errors.New("bot.yhv:1:1: unknown name")) })
	bob.play().Client.Say(strings.Repeat("a long line ", 9), false)
	bob.play().Client.Say("and another", false)
	bob.play().Client.CallVote(room.Motion{Kind: room.VoteLevel, Choice: bob.play().Client.Choices().Levels[0]})
	g.until(ann, "the vote", reads("calls a vote"))
	ann.eachSize(func(size string) {
		texts := ann.screenTexts()
		if ann.checkApart(size, texts); !says(texts, "calls a vote") {
			t.Errorf("%s: %v", size, texts)
		}
	})
}

func TestALateJoinerWaitsToPlayAndEqualScoresShareAPlace(t *testing.T) {
	g := newParty(t, world.Rules{}.Spec().Name, "")
	ann := g.join("Ann")
	g.join("Bob")
	g.host.Do(func(h *host.Host) { h.World().EndRound(world.Nobody, world.Loners) })
	g.until(ann, "the end", func(s probe.State) bool { return s.RoundOver })
	late := newPlayer(t, 1000, 750)
	late.startGuest(g.address, session.Player{Name: "Late"})
	g.players = append(g.players, late)
	g.until(late, "the end screen", func(s probe.State) bool { return s.RoundOver && len(late.play().Client.Players()) == 2 })
	texts := late.textsOf(late.match().result.Draw)
	firsts := slices.DeleteFunc(slices.Clone(texts), func(t shownText) bool { return t.text != "1" || t.box.X > 100 })
	if len(firsts) != 2 || !says(texts, "You play from the next round") || len(late.toasts.Texts()) > 0 {
		t.Errorf("the end screen says %v, under %q", texts, late.toasts.Texts())
	}
	g.host.Do((*host.Host).SkipIntermission)
	g.until(late, "a player's hint", func(s probe.State) bool { return strings.Contains(strings.Join(s.Notices, ""), "fires") })
}
