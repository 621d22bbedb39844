package rooms

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const home, office, cafe = "192.0.2.1", "192.0.2.2", "192.0.2.3"

func TestEachRoomPlaysItsOwnSetup(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		horde := g.mustOpen(lobby.Request{Setup: lobby.Setup{Mode: " Horde", Level: "WARREN", Bots: new(0), Drones: 20, Algorithm: "sdr", Seconds: 90}}, home)
		ann, bob := g.join("Ann", horde, home), g.join("Bob", g.mustOpen(lobby.Request{}, office), office)
		if s := ann.Client.Setup; s.Rules.Mode != world.Horde || s.Rules.Drones != 20 || s.Rules.Length != 90*time.Second || ann.Client.Level.Name != "warren" || s.Reckon.Algorithm != "sdr" {
			t.Errorf("%+v on %s", s, ann.Client.Level.Name)
		}
		ann.Client.Command("level citadel")
		asked := ann.Client.Setup.Reckon.Switch("foresight")
		asked.Price, asked.Bands[0].Widths, asked.TickRate, asked.Params = 2, 3, 30, map[string]float64{"junk": 1}
		ann.Client.Tune(protocol.Tune{Reckon: &asked, Paused: new(true)})
		ann.Client.Tune(protocol.Tune{Budget: new(time.Second)})
		g.run(time.Second)
		status, _ := g.StatusOf(string(horde), home)
		if !ann.Client.Paused || status.Level != "citadel" || status.Algorithm != "foresight" || status.Dropped["not the owner"] != 1 {
			t.Errorf("after the owner's changes: %+v", status)
		}
		if got := ann.Client.Setup.Reckon; got.Algorithm != "foresight" || got.Price != 2 || got.Bands[0].Widths != 3 || got.TickRate != 0 || got.Params != nil {
			t.Errorf("the owner has tuned %+v", got)
		}
		if c := bob.Client; c.Paused || c.Level.Name != "open" || c.Setup.Reckon.Algorithm != reckon.EPADR || len(c.Members()) != 1 || !c.Owns() {
			t.Errorf("the other room: %+v", c.Setup)
		}
	})
}

func TestASetupNamesNoFileAndStaysWithinARoomsBounds(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		for _, setup := range []lobby.Setup{{Level: "../../../../levels/warren.tmj"}, {Mode: "x.yhv"}, {Bots: new(room.MaxRoomBots + 1)}, {Bots: new(-1)},
			{Drones: host.MaxRoomDrones + 1}, {Seconds: 1 << 55}, {Seconds: -1}, {Goal: -1}, {Skill: "godlike"}, {Pace: "warp"}, {Algorithm: "psychic"}} {
			_, err := g.Open(lobby.Request{Setup: setup}, home)
			g.mustRefuse(BadRequest, err)
		}
		_, err := g.Open(lobby.Request{Owner: "me"}, home)
		g.mustRefuse(BadRequest, err)
	})
}

func TestQuickPlayFillsTheFullestPublicRoomAndThenOpensAnother(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		g.join("Ann", g.mustOpen(lobby.Request{}, home), home)
		empty, busy := g.mustOpen(lobby.Request{Public: true}, office), g.mustOpen(lobby.Request{Public: true}, office)
		g.join("Bob", busy, office)
		for i := range 6 { // all at once
			g.dial(fmt.Sprint("Guest", i), "", cafe)
		}
		g.run(time.Second)
		g.mustPlay(g.players...)
		list := g.List().Rooms
		if len(list) != 3 || list[0].Code != empty || list[0].Players != 3 || list[1].Players != 3 || list[2].Players != 1 {
			t.Fatalf("%+v", list)
		}
		if status, _ := g.StatusOf(string(list[2].Code), home); status.Bots == 0 {
			t.Error("Quick play's own room has no bots")
		}
	})
}

func TestQuickPlayPassesOverRoomsThatWouldKeepOneWaiting(t *testing.T) {
	for _, line := range []string{"pause", "lock", "private", "kick Bob"} {
		inRig(t, nil, func(g *rig) {
			code := g.mustOpen(lobby.Request{Public: true}, home)
			ann, bob := g.join("Ann", code, home), g.join("Bob", code, office)
			ann.Client.Command(line)
			g.run(time.Second)
			for from, person := range map[string]room.PersonID{cafe: bob.Client.Person(), office: room.PersonOf("Bob's sister")} {
				if got, err := g.Quick(person, from); got == code || err != nil {
					t.Errorf("after %s, from %s: %s, %v", line, from, got, err)
				}
			}
		})
	}
}

func TestAnEmptyRoomClosesAndItsLinkSaysSo(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		unused, used := g.mustOpen(lobby.Request{}, home), g.mustOpen(lobby.Request{}, home)
		time.Sleep(emptyLimit - 5*time.Second)
		ann := g.join("Ann", used, home)
		g.run(6 * time.Second)
		g.mustBeOut(g.dial("Bob", unused, office), protocol.RoomGone, "has closed")
		ann.Close()
		if time.Sleep(emptyLimit - 5*time.Second); g.Totals().Rooms != 1 {
			t.Error("the room has closed too soon")
		}
		if time.Sleep(10 * time.Second); g.Totals().Rooms != 0 || g.Totals().Closed[Emptied] != 2 {
			t.Errorf("%+v", g.Totals())
		}
	})
}

func TestLimitsOnOpeningKeepTheRoomsThatAreOpen(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		refused := func(want Cause, from string) {
			t.Helper()
			_, err := g.Open(lobby.Request{}, from)
			g.mustRefuse(want, err)
		}
		ann := g.join("Ann", g.mustOpen(lobby.Request{}, "2001:db8:1:1::1"), home)
		g.mustOpen(lobby.Request{}, "2001:db8:1:2::1")
		refused(TooManyRooms, "2001:db8:1:3::1")
		for range 4 {
			g.command("close " + string(g.mustOpen(lobby.Request{}, office)))
		}
		refused(TooFast, office)
		g.run(31 * time.Second)
		g.mustOpen(lobby.Request{}, office)

		for range 2 * world.TickRate {
			g.load.note(0, time.Second/4)
		}
		g.run(time.Second)
		refused(Overloaded, cafe)
		g.run(loadWindow * time.Second)
		g.mustOpen(lobby.Request{}, cafe)
		refused(Full, cafe)
		g.mustBeOut(g.dial("Bob", "", cafe), protocol.ServerFull, "the server is full")
		g.mustPlay(ann)
	})
}

func TestOnesOwnRoomThatAllHaveLeftMakesWay(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		mine := lobby.Request{Owner: room.PersonOf("Ann")}
		awaited, left := g.mustOpen(mine, home), g.mustOpen(mine, home)
		g.join("Ann", left, home).Close()
		g.run(time.Second)
		_, err := g.Open(lobby.Request{Owner: room.PersonOf("Bob")}, home)
		g.mustRefuse(TooManyRooms, err)
		g.mustOpen(mine, home)
		g.join("Cy", awaited, cafe)
		g.mustBeOut(g.dial("Di", left, cafe), protocol.RoomGone, "")
	})
}

func TestWrongCodesAreLimitedWithoutShuttingOutThoseWhoKnowOne(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		known, unknown, public := g.mustOpen(lobby.Request{}, home), g.mustOpen(lobby.Request{}, office), g.mustOpen(lobby.Request{Public: true}, office)
		for i := range 5 {
			for range 3 {
				_, err := g.StatusOf(fmt.Sprint("tiger-maple-radio-00", i), home)
				g.mustRefuse(Gone, err)
			}
		}
		for _, code := range []room.Code{"tiger-maple-radio-009", unknown} { // a right guess must look like a wrong one
			g.mustBeOut(g.dial("Mallory", code, home), room.TooManyTries, "")
		}
		g.join("Ann", known, home)
		g.join("Bob", public, home)
		g.join("Cy", unknown, cafe)
		g.run(time.Minute)
		g.join("Di", unknown, home)
	})
}

func TestAPrivateCodeIsInNoListOrLog(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		code := g.mustOpen(lobby.Request{}, home)
		ann := g.join("Ann", code, home)
		ann.Client.Say("come to "+strings.ToUpper(strings.ReplaceAll(string(code), "-", " ")), false)
		ann.Client.Say("I have got 100 kills", false)
		g.join("Bob", code, office)
		ann.Client.Command("kick Bob for telling " + string(code))
		g.run(time.Second)
		shown := fmt.Sprint(g.List(), g.Status(), g.Totals())
		if !strings.Contains(g.command("status"), string(code)) {
			t.Error("the admin cannot see the code")
		}
		g.command("room " + string(code) + " bots 2")
		g.command("close " + strings.ToUpper(string(code)))
		g.mustBeOut(ann, protocol.RoomGone, "admin has closed")
		if shown += g.log.String(); strings.Contains(strings.ReplaceAll(strings.ToLower(shown), " ", "-"), string(code)) || !strings.Contains(shown, "come to CODE") || !strings.Contains(shown, "got 100") {
			t.Error(shown)
		}
	})
}

func TestAnAdminsBanReachesEveryRoom(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		one, two := g.mustOpen(lobby.Request{}, home), g.mustOpen(lobby.Request{}, home)
		ann, mallory, twin := g.join("Ann", one, home), g.join("Mallory", one, cafe), g.join("Eve", two, office)
		alias := g.join("Mallory", two, cafe)
		alias.Client.Rename("Mal")
		g.run(time.Second)
		g.command("room 1 ban Mallory 1h")
		g.mustBeOut(mallory, room.Banned, "from this host")
		g.mustBeOut(alias, room.Banned, "you are")
		g.mustBeOut(g.dial("Mallory", two, "192.0.2.99"), room.Banned, "you are")
		_, err := g.Quick("", cafe)
		g.mustRefuse(Banned, err)
		g.mustBeOut(g.dial("Mallory", two, cafe), room.Banned, "")
		_, err = g.Open(lobby.Request{}, cafe)
		g.mustRefuse(Banned, err)
		g.command("ban " + office)
		g.mustBeOut(twin, room.Banned, "")
		if len(g.saved) != 2 || !strings.Contains(g.command("bans"), "Mallory") {
			t.Errorf("saved: %+v", g.saved)
		}
		g.command("unban Mallory")
		g.run(time.Second)
		g.join("Mallory", two, cafe)
		g.mustPlay(ann)
	})
}

// sabotage gives every room a director that calls f in the one whose level is warren.
func sabotage(f func()) func(*Config) {
	return func(c *Config) {
		c.Template.Host.Director = func(w *world.World) {
			if w.Level.Name == "warren" {
				f()
			}
		}
	}
}

func TestAPanicClosesOnlyItsRoom(t *testing.T) {
	inRig(t, sabotage(func() { panic("a bug") }), func(g *rig) {
		third := g.mustOpen(lobby.Request{}, cafe)
		ann, bob, cy := g.join("Ann", g.mustOpen(lobby.Request{}, home), home), g.join("Bob", g.mustOpen(lobby.Request{}, office), office), g.join("Cy", third, cafe)
		bob.Client.Command("level warren")
		g.mustBeOut(bob, protocol.RoomGone, "after a fault")
		g.inRoom(third, func(*host.Host) { panic("between two steps") })
		g.mustBeOut(cy, protocol.RoomGone, "after a fault")
		if g.mustPlay(ann); g.Totals().Rooms != 1 || g.Totals().Closed[Failed] != 2 || !strings.Contains(g.log.String(), "panic: a bug") {
			t.Errorf("%+v\n%s", g.Totals(), &g.log)
		}
	})
}

func TestAStuckRoomHoldsUpNoOtherAndIsClosed(t *testing.T) {
	var release atomic.Pointer[chan struct{}]
	inRig(t, sabotage(func() { <-*release.Load() }), func(g *rig) {
		release.Store(new(make(chan struct{})))
		ann, bob := g.join("Ann", g.mustOpen(lobby.Request{Public: true}, home), home), g.join("Bob", g.mustOpen(lobby.Request{}, office), office)
		bob.Client.Command("level warren")
		g.run(3 * time.Second)
		g.join("Cy", "", cafe)
		if g.mustPlay(ann); g.Status().Clients != 2 || g.Totals().Rooms != 2 {
			t.Errorf("%+v", g.Status())
		}
		for range stuckLimit { // virtual time would stand still while the closing waits for the room
			g.check()
		}
		if close(*release.Load()); g.Totals().Rooms != 1 {
			t.Errorf("%+v", g.Totals())
		}
		g.mustBeOut(bob, protocol.RoomGone, "after a fault")
	})
}

func TestARestartKeepsLinksOwnersAndLocks(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		code := g.mustOpen(lobby.Request{Setup: lobby.Setup{Seconds: 90}}, home)
		ann, bob, quick := g.join("Ann", code, home), g.join("Bob", code, office), g.join("Cy", "", cafe)
		public := quick.Client.Room().Code
		for _, line := range []string{"mode teams", "level warren", "bots 4", "algo sdr", "lock"} {
			ann.Client.Command(line)
		}
		g.run(time.Second)
		if err := g.Close(); err != nil {
			t.Fatal(err)
		}
		for _, s := range g.players {
			g.mustBeOut(s, protocol.HostStopped, "the host has stopped")
		}
		if err := g.start(func(c *Config) { c.Limit = 1 }); err != nil {
			t.Fatal(err)
		}
		g.run(2 * time.Second)
		g.mustPlay(ann, bob, quick)
		if c := bob.Client; !ann.Client.Owns() || c.Owns() || c.Level.Name != "warren" || c.Setup.Rules.Mode != world.Teams || c.Setup.Rules.Length != 90*time.Second ||
			c.Room().Bots != 4 || c.Setup.Reckon.Algorithm != "sdr" || quick.Client.Room().Code != public || len(g.List().Rooms) != 1 {
			t.Errorf("%+v, %+v", c.Room(), c.Setup)
		}
		g.mustBeOut(g.dial("Di", code, cafe), room.RoomLocked, "")
	})
}

func (g *rig) restart(adjust func(*Config)) {
	g.t.Helper()
	if err := errors.Join(g.Close(), g.start(adjust)); err != nil {
		g.t.Fatal(err)
	}
	g.run(2 * time.Second)
}

func TestARestartKeepsAPlaylistOrWhatWasChosenInItsPlace(t *testing.T) {
	playlist := func(c *Config) {
		c.Template.Host.Playlist = []room.Entry{{Level: builtinLevels()["open"], Mode: world.Deathmatch}, {Level: builtinLevels()["citadel"], Mode: world.Teams}}
	}
	inRig(t, playlist, func(g *rig) {
		listed, chosen := g.mustOpen(lobby.Request{}, home), g.mustOpen(lobby.Request{}, home)
		next := func(h *host.Host) { h.StartRound() }
		playing := func(code room.Code) string {
			status, _ := g.StatusOf(string(code), home)
			return fmt.Sprint(status.Mode, " ", status.Level, " ", status.Bots)
		}
		g.inRoom(listed, next)
		for _, line := range []string{"mode horde", "level warren", "bots 9"} {
			g.command("room 2 " + line)
		}
		g.run(time.Second)
		if g.restart(playlist); playing(listed) != "teams citadel 1" || playing(chosen) != "horde warren 9" {
			t.Errorf("%s, and %s", playing(listed), playing(chosen))
		}
		if g.inRoom(listed, next); playing(listed) != "deathmatch open 1" {
			t.Errorf("then %s", playing(listed))
		}
		_, err := g.Open(lobby.Request{}, home)
		g.mustRefuse(TooManyRooms, err)
	})
}

func TestAStandInCannotKeepTheRoomAndARestartForgetsNoKick(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		code := g.mustOpen(lobby.Request{}, home)
		g.join("Ann", code, home)
		bob := g.join("Bob", code, office)
		g.join("Cy", code, cafe).Close()
		g.players = g.players[1:] // Ann's phone sleeps
		if g.run(16 * time.Second); !bob.Client.Owns() {
			t.Fatal("nobody stands in")
		}
		for _, line := range []string{"lock", "kick Ann", "kick Cy"} {
			bob.Client.Command(line)
			g.run(time.Second)
		}
		g.restart(nil)
		g.mustBeOut(g.dial("Cy", code, cafe), room.RoomLocked, "")
		if !g.join("Ann", code, home).Client.Owns() {
			t.Error("Ann has lost her room")
		}
	})
}

func TestWithoutThePasswordStrangersHoldNeitherRoomsNorPlaces(t *testing.T) {
	inRig(t, func(c *Config) { c.Limit, c.Template.Host.Password = 2, "sesame" }, func(g *rig) {
		g.mustOpen(lobby.Request{}, cafe)
		public := g.mustOpen(lobby.Request{Public: true}, cafe)
		for i := range 4 {
			g.mustBeOut(g.dial(fmt.Sprint("Stranger", i), "", office), room.WrongPassword, "")
		}
		if code, err := g.Quick("", home); code != public {
			t.Errorf("%s, %v", code, err)
		}
		_, err := g.Open(lobby.Request{}, home)
		g.mustRefuse(Full, err)
		g.run(unclaimedAfter)
		g.mustOpen(lobby.Request{}, home)
	})
}

func TestTheFileOfRoomsOpensAsItWasFirstWritten(t *testing.T) {
	const first = `{"version": 1, "last": 9, "rooms": [
		{"room": 4, "code": "tiger-maple-radio-482", "owner": "57uMVPCp2hcwW5OZ", "public": true, "mode": "horde", "level": "warren", "bots": 2,
			"skill": "hard", "drones": 50, "goal": 3, "seconds": 60, "pace": "arena", "algorithm": "sdr", "regulars": ["57uMVPCp2hcwW5OZ"]},
		{"room": 7, "code": "acorn-zebra-yoga-000", "locked": true, "mode": "since removed"}]}`
	inRig(t, nil, func(g *rig) {
		g.Close()
		path := filepath.Join(g.folder, "rooms-7777.json")
		for text, want := range map[string]string{first[:90]: "correct it", `{"version": 2, "rooms": 5}`: "newer release", `{"rooms": [{"code": "x"}]}`: "entry 1"} {
			os.WriteFile(path, []byte(text), 0o600)
			err := g.start(nil)
			g.Close()
			if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(kept) != text {
				t.Errorf("%s gives %v, and leaves %s", text, err, kept)
			}
		}
		os.WriteFile(path, []byte("\ufeff"+first), 0o600)
		if err := g.start(nil); err != nil {
			t.Fatal(err)
		}
		g.mustBeOut(g.dial("Bob", "acorn-zebra-yoga-000", home), room.RoomLocked, "")
		c := g.join("Ann", "tiger-maple-radio-482", home).Client
		if r := c.Setup.Rules; r.Mode != world.Horde || r.Drones != 50 || r.Goal != 3 || c.Level.Name != "warren" || c.Room().Owner != "57uMVPCp2hcwW5OZ" {
			t.Errorf("%+v, %+v", r, c.Room())
		}
		if status, _ := g.StatusOf(string(g.mustOpen(lobby.Request{}, home)), home); status.Number != 10 {
			t.Errorf("the next room is number %d", status.Number)
		}
	})
}

func TestAReloadChangesTheSecretsOfOpenRoomsAndTheMatchOfNewOnes(t *testing.T) {
	inRig(t, nil, func(g *rig) {
		old := g.mustOpen(lobby.Request{}, home)
		ann := g.join("Ann", old, home)
		next := g.template
		next.Host.Password, next.Host.Rules.Mode = "sesame", world.Teams
		if err := g.Reconfigure(next); err != nil {
			t.Fatal(err)
		}
		g.mustBeOut(g.dial("Bob", old, office), room.WrongPassword, "")
		status, _ := g.StatusOf(string(g.mustOpen(lobby.Request{}, home)), home)
		if g.mustPlay(ann); ann.Client.Setup.Rules.Mode != world.Deathmatch || status.Mode != world.Teams || !status.Locked {
			t.Errorf("%+v", status)
		}
	})
}
