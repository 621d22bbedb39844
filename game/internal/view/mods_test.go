//go:build !js

package view

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/mod/modtest"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/probe"
)

// drop returns the state once the file has been read.
func (p player) drop(name string, data []byte) probe.State {
	p.openDropped(fstest.MapFS{name: {Data: data}})
	(<-p.opened)()
	p.pause()
	return p.frame(controls.Devices{})
}

func TestADroppedModIsInSetUpAndStaysThere(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		setUp := func(want string) {
			p.t.Helper()
			if got := p.item("Mode").Value + " on " + p.item("Level").Value + " to " + p.item("Goal").Value; got != want {
				p.t.Fatalf("Set up has %s; want %s", got, want)
			}
		}
		p.drop("Duel.ZIP", modtest.Duel(7))
		setUp("duel on pit to 7")
		p.settings.Save()
		p = newWindow(p.t, 1000, 750)
		p.virtual = true
		p.tap("Set up")
		setUp("duel on pit to 7")

		if s := p.drop("duel.zip", []byte("PK")); !reads("cut short")(s) {
			t.Errorf("a broken zip gives %q", s.Texts)
		}
		p.tap("Done")
		for _, step := range []struct {
			goal         int
			answer, want string
			files        int
		}{{7, "", "7", 1}, {8, "Cancel", "7", 1}, {8, "Replace", "8", 1}, {9, "Keep both", "9", 2}} {
			if p.drop("duel.zip", modtest.Duel(step.goal)); step.answer != "" {
				p.tap(step.answer)
			}
			if setUp("duel on pit to " + step.want); len(settings.ModFiles()) != step.files {
				p.t.Fatalf("after %q there are %q", step.answer, settings.ModFiles())
			}
		}
		p.tap("Mod: duel 2")
		p.tap("Duel")
		setUp("duel on pit to 8")
		p.tap("Play")
		if s := p.until("the match", controls.Devices{}, alive); s.Mode != "duel" || s.Level != "pit" {
			t.Errorf("it plays %s on %s", s.Mode, s.Level)
		}
		if s := p.drop("a:b.zip", modtest.Duel(3)); s.Scene != "match" || s.Page != "" || !slices.Contains(s.Notices, "The mod a-b is in Set up.") {
			t.Errorf("a drop in a match gives the page %q, and %q", s.Page, s.Notices)
		}

		p.toTitle()
		p.frame(controls.Devices{})
		p.tap("Set up")
		p.tap("Mod: a-b")
		for range 3 {
			p.tap("Remove")
			p.tap("Delete")
		}
		p.tap("Back")
		if setUp("deathmatch on foundry to 20"); len(settings.ModFiles()) != 0 {
			t.Errorf("%q are left", settings.ModFiles())
		}
	})
}

func TestWhatCannotBeKeptAsAModIsExplained(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		if s := p.drop("duel.yhv", nil); !strings.Contains(strings.Join(s.Notices, " "), "one .zip") {
			t.Errorf("a loose script gives %q", s.Notices)
		}
		os.WriteFile(settings.ModFolder(), nil, 0o600)
		if s := p.drop("duel.zip", modtest.Duel(7)); !reads("duel cannot be kept")(s) {
			t.Errorf("with no folder, it gives %q", s.Texts)
		}
		p.tap("Done")
		os.Remove(settings.ModFolder())
		p.drop("duel.zip", modtest.Duel(7))
		os.Truncate(filepath.Join(settings.ModFolder(), "duel.zip"), 10)
		p.tap("Back")
		if s := p.tap("Set up"); !reads("duel.zip: the zip is cut short")(s) {
			t.Errorf("a kept mod that is damaged gives %q", s.Texts)
		}
	})
}

func TestAnOwnerPlaysModsInARoom(t *testing.T) {
	g := newRooms(t, 1, "")
	ann := g.visit("Ann")
	ann.drop("duel.zip", modtest.Duel(7))
	ann.tap("With friends")
	code := g.until(ann, "the invitation", onPage("Invite friends")).Room
	ann.tap("Play")
	bob := g.visit("Bob")
	t.Setenv("DEADRECKON_SETTINGS", filepath.Join(ann.menus.Folder, "settings.json")) // Bob has no mod, and needs none
	g.giveCode(bob, code)
	playing := func(mode, level string) func(probe.State) bool {
		return func(s probe.State) bool { return s.Playing && s.Mode == mode && s.Level == level }
	}
	g.until(bob, "the mod", playing("duel", "pit"))

	ann.drop("tag.zip", modtest.Zip("tag.yhv", "mode Tag {}", "lawn.tmj", modtest.Map("")))
	for _, step := range [][4]string{{"Mod: duel", "tag", "tag", "lawn"}, {"Mod: tag", "No mod", "deathmatch", "foundry"}} {
		ann.key(ebiten.KeyEscape)
		ann.tap("Room")
		g.until(ann, "the mod's name", func(s probe.State) bool { _, shown := s.Item(step[0]); return shown })
		ann.tap(step[0])
		ann.tap(step[1])
		g.until(ann, "the answer", onPage(""))
		g.until(bob, step[1], playing(step[2], step[3]))
	}
}
