package rooms

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod/modtest"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
)

func modRooms(n int) func(*Config) { return func(c *Config) { c.ModRooms = n } }

func duel(goal int) *lobby.Mod { return &lobby.Mod{Name: "My Duel", Zip: modtest.Duel(goal)} }

func (g *rig) change(by *session.Session, to *lobby.Mod) error {
	err := g.ChangeMod(string(by.Client.Room().Code), lobby.ModChange{Ticket: by.Client.Ticket(), Mod: to}, "192.0.2.1:1")
	g.run(time.Second)
	return err
}

func (g *rig) mustSee(s *session.Session, want string) {
	g.t.Helper()
	cl := s.Client
	if got := fmt.Sprintf("%q: %s on %s to %d", cl.Room().Mod, cl.Setup.Rules.Mode, cl.Level.Name, cl.Setup.Rules.WithDefaults().Goal); !strings.HasPrefix(got, want) {
		g.t.Fatalf("%s sees %s; want %s", cl.Name(), got, want)
	}
}

func (g *rig) mustHear(s *session.Session, words string) {
	g.t.Helper()
	if chat := s.Client.Chat(); !slices.ContainsFunc(chat, func(line client.ChatLine) bool { return strings.Contains(line.Text, words) }) {
		g.t.Fatalf("%s has not read %q in %+v", s.Client.Name(), words, chat)
	}
}

func TestOnlyItsOwnerChangesARoomsMod(t *testing.T) {
	inRig(t, modRooms(1), func(g *rig) {
		code := g.mustOpen(lobby.Request{Setup: lobby.Setup{Algorithm: "sdr", Goal: 99}}, "192.0.2.1:1")
		ann, bob := g.join("Ann", code, "192.0.2.1:1"), g.join("Bob", code, "192.0.2.2:1")
		g.mustRefuse(NotOwner, g.change(bob, duel(7)))
		g.mustRefuse(NotOwner, g.ChangeMod(string(code), lobby.ModChange{Mod: duel(7)}, "192.0.2.3:1"))
		for _, goal := range []int{7, 8} {
			if err := g.change(ann, duel(goal)); err != nil {
				t.Fatal(err)
			}
			g.mustSee(bob, fmt.Sprint(`"My Duel": duel on pit to `, goal))
		}
		g.mustHear(bob, `now plays the mod "My Duel"`)
		if choices := bob.Client.Choices(); !slices.Contains(choices.Modes, "duel") || !slices.Contains(choices.Levels, "yard") || bob.Client.Setup.Reckon.Algorithm != "sdr" {
			t.Errorf("the room offers %+v, with %s", choices, bob.Client.Setup.Reckon.Algorithm)
		}
		g.mustRefuse(BadRequest, g.change(ann, &lobby.Mod{Zip: modtest.Zip("a.yhv", "?")}))
		g.mustSee(bob, `"My Duel": duel on pit to 8`)
		for _, step := range [][2]string{{"mode ctf", "ctf on pit"}, {"mode duel", "duel on pit"}} {
			g.command("room 1 " + step[0])
			g.run(time.Second)
			g.mustSee(bob, `"My Duel": `+step[1])
		}

		_, err := g.Open(lobby.Request{Mod: duel(7)}, "192.0.2.3:1")
		g.mustRefuse(Full, err)
		if err := g.change(ann, nil); err != nil {
			t.Fatal(err)
		}
		g.mustSee(bob, `"": deathmatch on open`)
		g.mustOpen(lobby.Request{Mod: duel(7)}, "192.0.2.3:1")
	})
}

func TestAModesLaterRoundsKeepToItsOwnMaps(t *testing.T) {
	inRig(t, modRooms(1), func(g *rig) {
		two := modtest.Zip("a.yhv", "mode A {}", "b.yhv", "mode B {}", "a1.tmj", modtest.Map("a"), "a2.tmj", modtest.Map("a"), "b1.tmj", modtest.Map("b"), "b2.tmj", modtest.Map("b"))
		code := g.mustOpen(lobby.Request{Mod: &lobby.Mod{Zip: two}}, "192.0.2.1:1")
		g.command("room 1 mode b")
		var played []string
		for range 4 {
			g.inRoom(code, func(h *host.Host) {
				played = append(played, h.World().Level.Name)
				h.StartRound()
			})
		}
		if got := fmt.Sprint(played); got != "[b1 b2 b1 b2]" {
			t.Errorf("it played %s", got)
		}
	})
}

func TestAServerMayRefuseMods(t *testing.T) {
	inRig(t, modRooms(0), func(g *rig) {
		_, err := g.Open(lobby.Request{Mod: duel(7)}, "192.0.2.1:1")
		g.mustRefuse(NoMods, err)
		ann := g.join("Ann", g.mustOpen(lobby.Request{}, "192.0.2.1:1"), "192.0.2.1:1")
		if g.mustRefuse(NoMods, g.change(ann, duel(7))); ann.Client.Ticket() != "" {
			t.Error("the owner was given a ticket")
		}
	})
}

func TestSendingModsIsLimited(t *testing.T) {
	inRig(t, modRooms(4), func(g *rig) {
		send := func(from string) error {
			_, err := g.Open(lobby.Request{Mod: &lobby.Mod{Zip: []byte("PK")}}, from)
			return err
		}
		for range modBurst {
			g.mustRefuse(BadRequest, send("192.0.2.1:1"))
		}
		g.mustRefuse(TooFast, send("192.0.2.1:1"))
		time.Sleep(modEvery)
		g.mustRefuse(BadRequest, send("192.0.2.1:1"))

		g.reader.charge(networkOf("192.0.2.3:1"), time.Hour)
		g.mustRefuse(TooFast, send("192.0.2.3:1"))
		g.mustRefuse(BadRequest, send("192.0.2.4:1"))
		time.Sleep(2 * time.Minute)
		g.mustRefuse(BadRequest, send("192.0.2.3:1"))

		for range 2 { // as slow mods from many networks would
			g.reader.all.ReserveN(time.Now(), int(readingBurst.Microseconds()))
		}
		g.mustRefuse(Overloaded, send("192.0.2.2:1"))
		time.Sleep(time.Minute)
		g.mustRefuse(BadRequest, send("192.0.2.2:1"))
	})
}

func TestAModdedRoomIsListedAsSuchAndQuickPlayPassesItBy(t *testing.T) {
	inRig(t, modRooms(1), func(g *rig) {
		hostile := &lobby.Mod{Name: "../\x1b[2J\u202e" + strings.Repeat("x", 99), Zip: modtest.Zip("\x1b[2J\u202epit\n.tmj", modtest.Map(""))}
		code := g.mustOpen(lobby.Request{Public: true, Mod: hostile}, "192.0.2.1:1")
		g.mustSee(g.join("Ann", code, "192.0.2.1:1"), `"[2J`+strings.Repeat("x", room.MaxModName-3)+`": deathmatch on [2Jpit`)
		if listed := g.List().Rooms[0]; !listed.Modded || listed.Level != "[2Jpit" {
			t.Errorf("it is listed as %+v", listed)
		}
		if quick, err := g.Quick("", "192.0.2.2:1"); err != nil || quick == code {
			t.Errorf("Quick play gives %s, %v", quick, err)
		}
	})
}

func TestAModOutlastsARestartOrItsLossIsTold(t *testing.T) {
	inRig(t, modRooms(1), func(g *rig) {
		code := g.mustOpen(lobby.Request{}, "192.0.2.1:1")
		ann := g.join("Ann", code, "192.0.2.1:1")
		kept := func() []string {
			files, _ := filepath.Glob(filepath.Join(g.folder, "rooms-7777-mods", "*"))
			return files
		}
		restart := func(allowed int, meanwhile func()) {
			g.Close()
			g.players = nil
			meanwhile()
			if err := g.start(modRooms(allowed)); err != nil {
				t.Fatal(err)
			}
			ann = g.join("Ann", code, "192.0.2.1:1")
		}
		g.change(ann, duel(7))
		g.change(ann, duel(8))
		g.command("room 1 level yard")
		g.run(time.Second)
		restart(1, func() {})
		if g.mustSee(ann, `"My Duel": duel on yard to 8`); len(kept()) != 1 {
			t.Errorf("the server keeps %q", kept())
		}

		for allowed, meanwhile := range []func(){func() {}, func() { os.Truncate(kept()[0], 10) }} {
			restart(allowed, meanwhile)
			g.mustSee(ann, `"": deathmatch on open`)
			g.mustHear(ann, `restarted without the mod "My Duel"`)
			if restart(1, func() {}); len(kept()) != 0 {
				t.Errorf("the server still keeps %q", kept())
			}
			g.change(ann, duel(7))
		}
	})
}

func TestTheDearestModsAreStoppedUntilTheRestFit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	inRig(t, modRooms(3), func(g *rig) {
		var owners []*session.Session
		for i, sent := range []*lobby.Mod{nil, duel(7), duel(7), duel(7)} {
			from := fmt.Sprintf("192.0.2.%d:1", i+1)
			owners = append(owners, g.join(fmt.Sprint("Owner ", i), g.mustOpen(lobby.Request{Mod: sent}, from), from))
		}
		spend := func(cores ...float64) { // steps take no virtual time
			for range 8 {
				g.mu.Lock()
				for i, e := range g.all() {
					e.cost.took.Add(int64(cores[i] * float64(time.Second)))
				}
				g.mu.Unlock()
				g.run(time.Second)
			}
		}
		if spend(0.9, 0.1, 0.2, 0.15); g.Totals().ModsStopped != 0 {
			t.Fatal("mods within the allowance were stopped")
		}
		spend(0.9, 0.1, 0.4, 0.3)
		for i, want := range []string{`""`, `"My Duel"`, `"": deathmatch`, `"My Duel"`} {
			g.mustSee(owners[i], want)
		}
		g.mustHear(owners[2], "took too much of the server's time")
		g.mustRefuse(TooFast, g.change(owners[2], duel(7)))
	})
}

func TestABuiltInModeChosenInPlayMovesToTheModsMapForIt(t *testing.T) {
	inRig(t, modRooms(1), func(g *rig) {
		maps := modtest.Zip("a.tmj", modtest.Map("ctf"), "b.tmx.tmj", modtest.Map("teams"))
		ann := g.join("Ann", g.mustOpen(lobby.Request{Setup: lobby.Setup{Mode: "teams"}, Mod: &lobby.Mod{Zip: maps}}, "192.0.2.1:1"), "192.0.2.1:1")
		g.mustSee(ann, `"mod": teams on b.tmx`)
		for _, step := range [][2]string{{"mode ctf", "ctf on a"}, {"mode teams", "teams on b.tmx"}} {
			g.command("room 1 " + step[0])
			g.run(time.Second)
			g.mustSee(ann, `"mod": `+step[1])
		}
	})
}

func TestAPanicWhileARoomOpensLeavesNoLockHeld(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		g.template.Host.OtherLevels = append(g.template.Host.OtherLevels, nil)
		defer func() {
			if recover() == nil {
				t.Error("the broken template caused no panic")
			}
			if !g.mu.TryLock() {
				t.Error("the lock is still held")
			}
			g.mu.Unlock()
		}()
		g.Open(lobby.Request{}, "192.0.2.1:1")
	})
}

func TestARestartKeepsToTheLimitOnModdedRooms(t *testing.T) {
	inRig(t, modRooms(2), func(g *rig) {
		older, newer := g.mustOpen(lobby.Request{Mod: duel(7)}, "192.0.2.1:1"), g.mustOpen(lobby.Request{Mod: duel(8)}, "192.0.2.2:1")
		g.Close()
		if err := g.start(modRooms(1)); err != nil {
			t.Fatal(err)
		}
		g.mustSee(g.join("Ann", older, "192.0.2.1:1"), `"My Duel": duel on pit to 7`)
		g.mustHear(g.join("Bob", newer, "192.0.2.2:1"), "restarted without the mod")
	})
}

func TestOnlyALoneStallIsForgiven(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c cost
		for i, step := range []struct{ after, counts time.Duration }{{0, stall}, {0, time.Second}, {stallsApart / 2, time.Second}, {2 * stallsApart, stall}} {
			time.Sleep(step.after + time.Second)
			c.note(time.Second)
			if got := time.Duration(c.took.Swap(0)); got != step.counts {
				t.Errorf("step %d counts as %v, want %v", i, got, step.counts)
			}
		}
	})
}
