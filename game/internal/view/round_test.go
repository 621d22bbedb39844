//go:build !js

package view

import (
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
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
		p.mustNotSay("then", rules.Spec().Summary)

		p.wait(1.5)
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

func TestLabelsShowOnlyForAMomentInAPauseOrUnderThePointer(t *testing.T) {
	solo(t, 1280, 720, func(p player) {
		expect := func(when string, want int) {
			t.Helper()
			labels := slices.DeleteFunc(p.screenTexts(), func(text shownText) bool { return !says([]shownText{text}, " cells") })
			if len(labels) != want {
				t.Errorf("%s, want %d labels, got %v", when, want, labels)
			}
		}
		hold := func(d controls.Devices) {
			for range 40 {
				p.frame(d)
			}
		}
		p.playMatch(0, emptyLevel)
		expect("as the round starts", 2)
		p.change(func(w *world.World, you *world.Body) { w.Place(you, world.Middle(), true) })
		p.wait(3)
		expect("in play", 0)
		p.press(controls.Key(ebiten.KeyP))
		expect("in a pause", 4)
		p.press(controls.Key(ebiten.KeyP))
		expect("after it", 0)
		p.press(controls.Key(ebiten.KeyDigit2))
		p.press(controls.Key(ebiten.KeyDigit2))
		p.wait(3)
		expect("just after Rings is turned on", 4)
		p.wait(1.5)
		expect("later", 0)

		ring := p.play().view.Viewport().ToScreen(world.Middle().Add(world.Vec{X: p.play().Client.Setup.Reckon.Radius / 2}))
		for i := range 60 {
			p.frame(controls.Devices{Cursor: ring.Add(paint.V(0, float64(i-60)))})
		}
		expect("with the mouse aiming along a ring", 0)
		hold(controls.Devices{Cursor: ring})
		expect("with it at rest there", 1)
		p.mustSay("with it at rest there", "R/2 · 21 cells")
		fire := []controls.Button{controls.MouseLeft}
		p.frame(controls.Devices{Cursor: ring, Pressed: fire, Down: fire})
		hold(controls.Devices{Cursor: ring, Down: fire})
		expect("while firing", 0)
		p.input.Device = controls.Touchscreen
		p.frame(controls.Devices{Cursor: ring})
		under := p.play().view.Viewport().ToScreen(world.Middle().Add(world.Vec{X: p.play().Client.Setup.Reckon.Radius / 2}))
		hold(controls.Devices{Cursor: ring, Touches: []controls.Touch{{ID: 1, At: under}}})
		expect("under a finger", 1)
		hold(controls.Devices{Cursor: ring})
		expect("once it is lifted", 0)

		p.toLesson(4)
		p.wait(10)
		p.mustSay("in the tour", "15 cells")
	})
}

func TestZeroHidesTheOverlaysAndBringsTheSameBack(t *testing.T) {
	solo(t, 1280, 720, func(p player) {
		zero := func(want, saved string) {
			t.Helper()
			if s := p.press(controls.Key(ebiten.KeyDigit0)); s.Overlays != want || p.settings.Overlays != saved {
				t.Errorf("0 shows %s and saves %s; want %s and %s", s.Overlays, p.settings.Overlays, want, saved)
			}
		}
		p.playMatch(0, emptyLevel)
		p.mustSay("at first", "0 hides overlays")
		zero("none", "1,2")
		zero("1,2", "1,2")
		p.press(controls.Key(ebiten.KeyDigit4))
		zero("none", "1,2,4")
		p.playMatch(0, emptyLevel)
		p.mustSay("in the next match", "0 shows overlays")
		zero("1,2,4", "1,2,4")

		p.play().overlays.Shown = choice.Of(choice.Updates) // as -overlays does
		zero("none", "1,2,4")
		zero("3", "1,2,4")
		p.press(controls.Key(ebiten.KeyDigit3))
		zero("1,2", "none")

		p.tap("Menu")
		p.tap("Overlays")
		if s := p.tap("Show all"); s.Overlays != "all" {
			t.Errorf("Show all shows %s", s.Overlays)
		}
		p.toLesson(4)
		lesson := p.until("the scene", controls.Devices{}, alive).Overlays
		zero(lesson, "all")
	})
}

func TestTheKillcamKeepsItsWordsClearAndTakesThemAway(t *testing.T) {
	solo(t, 390, 844, func(p player) {
		p.playMatch(0, func(m *match.Options) { m.Level, m.Bots, m.Skill = "open", 8, "hard" })
		p.until("a killcam", controls.Devices{}, func(probe.State) bool { return p.match().killcam.Showing() })
		p.wait(0.5)
		p.mustNotSay("when standing still", "where the host had you")
		p.until("the respawn", controls.Devices{}, alive)
		p.play().SetConditions(transport.Conditions{RTT: 150 * time.Millisecond})
		for frames := 0; !(p.match().killcam.Showing() && says(p.screenTexts(), "where the host had you")) && frames < 150*world.TickRate; frames++ {
			key := []controls.Button{controls.Key([...]ebiten.Key{ebiten.KeyW, ebiten.KeyA, ebiten.KeyS, ebiten.KeyD}[frames/40%4])}
			p.frame(controls.Devices{Pressed: key, Down: key})
		}
		p.toasts.Dismiss()
		p.wait(1.1)
		p.play().SetPaused(true)
		p.eachSize(func(size string) {
			texts := p.textsOf(p.screen.draw)
			menu := slices.IndexFunc(p.play().buttons.buttons, func(b screenButton) bool { return b.action == controls.Menu })
			if p.checkApart(size, append(texts, shownText{"the menu's button", p.play().buttons.buttons[menu].area})); !says(texts, "where the host had you") {
				t.Errorf("%s: the killcam says %v", size, texts)
			}
		})
		p.play().SetPaused(false)
		if s := p.until("the respawn", controls.Devices{}, alive); len(s.Notices) > 0 || p.match().killcam.Showing() {
			t.Errorf("the killcam has left %q", s.Notices)
		}
	})
}

func TestBestsAreKeptAndSaidOnlyForRoundsFairlyPlayed(t *testing.T) {
	solo(t, 1280, 720, func(p player) {
		p.playMatch(0, func(m *match.Options) { m.Level, m.Bots, m.Goal, m.Skill = "open", 1, 10, "easy" })
		finish := func(kills int, won bool) {
			p.change(func(w *world.World, you *world.Body) {
				you.Kills = kills
				if w.Award(you, kills); won {
					w.EndRound(you.ID, world.Loners)
				}
				w.EndRound(world.Nobody, world.Loners)
			})
		}
		next := func() {
			p.match().nextRound()
			p.until("the next round", controls.Devices{}, func(s probe.State) bool { return !s.RoundOver && s.Playing })
			p.wait(1)
		}
		finish(4, false)
		p.mustSay("after a first round", "New personal best: score 4, streak 4", "Most kills", "4 kills")
		next()
		finish(2, false)
		p.mustSay("after a worse one", "Your best: score 4, streak 4")
		p.mustNotSay("after a worse one", "Most kills")
		next()
		finish(6, true)
		p.mustSay("after a better one", "You won", "Deathmatch", "score 6 (was 4), streak 6 (was 4), win in 0:01")
		kept := slices.Clone(p.settings.Bests)

		next()
		p.play().SetSpeed(0.5)
		p.wait(0.1)
		p.play().SetSpeed(1)
		finish(9, true)
		p.mustNotSay("after slow motion", "best")
		next()
		p.change(func(w *world.World, you *world.Body) { w.Award(you, 9) })
		interest := p.play().Client.Interest
		interest.Spectate = true
		p.play().Client.SetInterest(interest)
		p.wait(1)
		p.change(func(w *world.World, _ *world.Body) { w.EndRoundNow() })
		p.mustNotSay("to a spectator", "best", "You lost", "You won")
		if len(kept) != 1 || !slices.Equal(p.settings.Bests, kept) {
			t.Errorf("the bests went from %v to %v", kept, p.settings.Bests)
		}

		p.playMatch(0, func(m *match.Options) { m.Level, m.Bots, m.Length = "open", 0, time.Minute })
		finish(1, true)
		p.mustSay("under other rules", "New personal best: score 1, streak 1")
		p.mustNotSay("with nobody to beat", "win in")
	})
}

func TestARoomsOwnerCanCutTheEndScreenShort(t *testing.T) {
	g := newRooms(t, 1, "")
	opened, err := lobby.Open(g.address, lobby.Request{Setup: lobby.Setup{Seconds: 2}})
	if err != nil {
		t.Fatal(err)
	}
	ann, bob := g.visit("Ann"), g.visit("Bob")
	for _, p := range []player{ann, bob} {
		g.giveCode(p, string(opened.Code))
		g.until(p, "the room", inRoom(string(opened.Code)))
	}
	cl := ann.play().Client
	g.until(ann, "the end screen", func(s probe.State) bool { return s.RoundOver && cl.Owns() && cl.TimeLeft() > 5*time.Second })
	ann.match().perform(controls.Pause) // so that the next round cannot come by itself
	g.until(bob, "the pause", func(s probe.State) bool { return s.Paused && s.RoundOver })
	if texts := bob.textsOf(bob.match().result.Draw); !says(texts, "Paused") {
		t.Errorf("a guest's end screen says %v", texts)
	}
	g.until(ann, "the buttons", func(s probe.State) bool { return s.Paused && ann.match().result.shown > controls.ReactionTime })
	round, due := cl.Setup.Round, cl.Round.Ends
	ann.tap("Next round")
	g.until(ann, "the next round", func(s probe.State) bool { return cl.Setup.Round > round && !s.Paused })
	if cl.Tick.Since(due) >= 0 {
		t.Errorf("the round began at tick %d, and was due at %d anyway", cl.Tick, due)
	}
}

// On a phone held sideways, there is no room for it with the countdown, the greeting and an avatar in the middle.
func TestABriefingThatHasNoRoomWaitsItsTurn(t *testing.T) {
	solo(t, 844, 390, func(p player) {
		p.playMatch(0, func(m *match.Options) { m.Mode, m.Level, m.Bots = "gungame", "open", 0 })
		p.change(func(w *world.World, you *world.Body) { w.Place(you, world.Middle(), true) })
		seconds := 0.0
		for range 80 {
			if p.wait(0.25); says(p.screenTexts(), p.play().Client.Setup.Rules.Spec().Summary) {
				seconds += 0.25
			}
		}
		if seconds < 5.5 || seconds > 9 {
			t.Errorf("the rule could be read for %v s", seconds)
		}
	})
}

func TestWhoIsOutAloneCanEndTheRoundAndBestsGoByTheOpposition(t *testing.T) {
	solo(t, 1280, 720, func(p player) {
		play := func(skill string, score int) {
			p.playMatch(0, func(m *match.Options) { m.Mode, m.Level, m.Bots, m.Skill = "lastman", "open", 2, skill })
			p.wait(4)
			p.change(func(w *world.World, you *world.Body) { w.Award(you, score); w.Eliminate(you) })
			p.wait(0.5)
		}
		play("easy", 9)
		play("hard", 2) // which leaves the first
		p.press(controls.Key(ebiten.KeyEscape))
		p.tap("End the round")
		p.wait(1)
		p.mustSay("after ending it", "You lost", "You came 3rd of 3", "New personal best: score 2")
		if bests := p.settings.Bests; len(bests) != 2 || bests[1].Score != 9 {
			t.Errorf("the bests are %+v", bests)
		}
	})
}
