//go:build !js

package view

import (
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

// wait lets some seconds pass with no input.
func (p player) wait(seconds float64) {
	for range int(seconds * 60) {
		p.frame(controls.Devices{Cursor: p.input.Cursor})
	}
}

// change alters the host's world, given the player's avatar, and waits for the news to arrive.
func (p player) change(do func(w *world.World, you *world.Body)) {
	id := p.play().Client.Setup.You
	p.play().Server.Do(func(h *host.Host) { do(h.World(), h.World().Body(id)) })
	p.wait(0.6)
}

func (p player) mustSay(when string, parts ...string) {
	p.t.Helper()
	texts := p.screenTexts()
	for _, part := range parts {
		if !says(texts, part) {
			p.t.Errorf("%s, the screen lacks %q: %v", when, part, texts)
		}
	}
}

func (p player) mustNotSay(when string, parts ...string) {
	p.t.Helper()
	texts := p.screenTexts()
	for _, part := range parts {
		if says(texts, part) {
			p.t.Errorf("%s, the screen has %q", when, part)
		}
	}
}

func emptyLevel(m *match.Options) { m.Level, m.Bots = "open", 0 }

func TestARoundStartsWithItsModeRuleAndTeamAndEndsWithWhoWon(t *testing.T) {
	solo(t, 1280, 720, func(p player) {
		p.playMatch(0, func(m *match.Options) { m.Mode, m.Bots = "ctf", 0 })
		cl := p.play().Client
		rules, team := cl.Setup.Rules, cl.Player(cl.Setup.You).Team
		other := world.Blue + world.Orange - team
		p.press(controls.Key(ebiten.KeyEscape))
		p.wait(10)
		p.menus.CloseAll()
		p.wait(5)
		p.mustSay("after 10 s in a menu and 5 s of play", "Capture the flag", rules.Spec().Summary, "Your team: "+rules.TeamName(team))
		p.wait(4)
		p.mustNotSay("later", "Your team", rules.Spec().Summary)

		cl.ChooseTeam(other)
		p.until("the other team", controls.Devices{}, func(s probe.State) bool { return alive(s) && cl.Player(cl.Setup.You).Team == other })
		p.mustSay("after a change of team", "Your team is now "+rules.TeamName(other))

		p.change(func(w *world.World, _ *world.Body) { w.EndRound(world.Nobody, team) })
		p.mustSay("at the end", "You lost", "Capture the flag", "Your team: "+rules.TeamName(other))
		p.wait(1)
		cl.ChooseTeam(team)
		p.wait(1)
		p.mustNotSay("after joining the winners", "You won", "Paused")
		p.press(controls.Key(ebiten.KeyP))
		p.eachSize(func(size string) {
			if texts := p.textsOf(p.match().result.Draw); !says(texts, "Paused") || !says(texts, "You lost") {
				t.Errorf("%s: a paused end screen says %v", size, texts)
			}
		})
	})
}

func TestTheBriefingNeverCoversTheAvatar(t *testing.T) {
	for _, size := range [][2]float64{{1280, 720}, {390, 844}, {844, 390}} {
		solo(t, size[0], size[1], func(p player) {
			p.playMatch(0, func(m *match.Options) { m.Mode, m.Level, m.Bots = world.Teams, "open", 0 })
			p.toasts.Dismiss()
			for y := 60.0; y < 700; y += 100 {
				p.change(func(w *world.World, you *world.Body) { w.Place(you, world.Vec{X: 500, Y: y}, true) })
				texts := p.screenTexts()
				avatar := paint.Around(p.play().view.Viewport().ToScreen(p.play().Client.Own().Pos), 24, 24)
				covers := func(text shownText) bool {
					return text.text != "Zoë" && text.box.Overlaps(avatar) && text.box.H > paint.Small
				}
				if !says(texts, "Your team") || slices.ContainsFunc(texts, covers) {
					t.Errorf("%v: with the avatar at %v, the screen says %v", size, avatar, texts)
				}
			}
		})
	}
}

func TestAStreakIsToldBriefly(t *testing.T) {
	solo(t, 1280, 720, func(p player) {
		p.playMatch(0, emptyLevel)
		kill := func(w *world.World, you *world.Body) { you.Kills++; w.Award(you, 1) }
		p.change(kill)
		p.change(kill)
		p.mustNotSay("after two kills", "in a row")
		p.change(kill)
		p.mustSay("after three", "3 kills in a row")
		p.wait(2)
		p.mustNotSay("two seconds on", "in a row")
	})
}
