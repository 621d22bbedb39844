//go:build !js

package view

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/server/rooms"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/probe"
)

// newRooms is newParty for a server of that many rooms.
func newRooms(t *testing.T, limit int, password string) *party {
	options, err := match.Default().HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	options.Password, options.MaxClients = password, rooms.UsualPlaces
	all, err := rooms.New(rooms.Config{Limit: limit, PerAddress: 10, ModRooms: 1, Machine: room.AnyMachine, Log: slog.New(slog.DiscardHandler),
		Template: rooms.Template{Match: match.Default(), Host: options},
		Record:   func(rooms.Number) *demo.Recorder { return nil }, Finished: func(rooms.Number, room.Code, room.Result) {}})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := server.OpenRooms(server.Config{Listen: "127.0.0.1:0", StateFolder: t.TempDir()}, all)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		all.Close()
		listener.Close()
	})
	address, err := dial.Parse(listener.Links()[0])
	if err != nil {
		t.Fatal(err)
	}
	return &party{t: t, address: address}
}

// visit returns a player at the title, who knows the server.
func (g *party) visit(name string) player {
	p := newPlayer(g.t, 1000, 750)
	p.settings.Name, p.settings.Server = name, g.address.String()
	p.frame(controls.Devices{})
	g.players = append(g.players, p)
	return p
}

func (g *party) openRoom(name string) (player, string) {
	g.t.Helper()
	p := g.visit(name)
	p.tap("Play with friends")
	code := g.until(p, "the invitation", onPage("Invite friends")).Room
	p.tap("Play")
	return p, code
}

func (g *party) giveCode(p player, typed string) probe.State {
	p.tap("Join")
	p.pause()
	return p.enter(typed)
}

func onPage(title string) func(probe.State) bool {
	return func(s probe.State) bool { return s.Page == title }
}

func inRoom(code string) func(probe.State) bool {
	return func(s probe.State) bool { return s.Playing && s.Room == code }
}

func TestARoomPlaysTheSetUpAndItsOwnerRunsItByGamepad(t *testing.T) {
	g := newRooms(t, 2, "")
	ann := g.visit("Ann")
	ann.settings.Match = map[string]string{"mode": "teams", "level": "warren", "bots": "1", "algo": "sdr", "goal.teams": "10"}
	ann.padTo("Play with friends")
	s := g.until(ann, "the invitation", onPage("Invite friends"))
	cl := ann.play().Client
	if s.Mode != "teams" || s.Level != "warren" || s.Algorithm != "sdr" || cl.Room().Bots != 1 || cl.Setup.Rules.Goal != 10 || cl.Room().Public || !reads(s.Room)(s) {
		t.Fatalf("the room is %+v, and shows %+v", cl.Room(), s)
	}
	ann.padTo("Play")

	bob := g.visit("Bob")
	g.giveCode(bob, " "+strings.ToUpper(strings.ReplaceAll(s.Room, "-", " ")))
	g.until(bob, "the room", inRoom(s.Room))
	bob.tap("Menu")
	if s := bob.tap("Room"); !reads("Ann runs this room")(s) || len(s.Items) != 1 {
		t.Errorf("a guest reads %q, and is offered %q", s.Texts, offered(s))
	}

	ann.key(ebiten.KeyEscape)
	ann.padTo("Room")
	suggested := map[string]string{}
	for range cl.Choices().Modes {
		ann.padTo("Mode")
		suggested[ann.item("Mode").Value] = ann.item("Level").Value
	}
	if suggested["ctf"] != "harbor" || suggested["teams"] != "warren" {
		t.Errorf("going round the modes shows the levels %v", suggested)
	}
	for _, label := range []string{"Mode", "Level", "Bots", "Algorithm"} {
		ann.padTo(label)
	}
	mode, level, algorithm := ann.item("Mode").Value, ann.item("Level").Value, ann.item("Algorithm").Value
	ann.padTo("Apply")
	g.until(bob, "the changes", func(s probe.State) bool {
		return s.Mode == mode && s.Level == level && s.Algorithm == algorithm && cl.Room().Bots == 2
	})
	if mode == "teams" || level == "warren" || algorithm == "sdr" {
		t.Errorf("the page chose %s, %s and %s", mode, level, algorithm)
	}

	ann.key(ebiten.KeyEscape)
	ann.padTo("Room")
	ann.padTo("Locked")
	g.until(ann, "the lock", func(probe.State) bool { return cl.Room().Locked })
	cat := g.visit("Cat")
	g.giveCode(cat, s.Room)
	g.until(cat, "the refusal", reads("room is locked"))
	ann.padTo("Kick Bob")
	g.until(bob, "the kick", reads("kicked from this room for 5m0s (by Ann)"))
}

func TestTheKeysAndTheTunerFollowOwnership(t *testing.T) {
	g := newRooms(t, 1, "")
	ann, code := g.openRoom("Ann")
	bob := g.visit("Bob")
	g.giveCode(bob, code)
	g.until(bob, "the room", inRoom(code))
	bob.pause()
	if s := bob.key(ebiten.KeyR); len(s.Notices) == 0 || !strings.HasPrefix(s.Notices[0], "Only the host") {
		t.Errorf("a guest's key gives %q", s.Notices)
	}
	ann.toTitle()
	g.until(bob, "the room to pass on", func(probe.State) bool { return bob.play().Client.Owns() })
	bob.key(ebiten.KeyR)
	bob.match().perform(controls.Pause)
	g.until(bob, "another algorithm and a pause", func(s probe.State) bool { return s.Algorithm != "epadr" && s.Paused })
	bob.match().perform(controls.Tuning)
	if _, scheduler := bob.frame(controls.Devices{}).Item("Scheduler"); scheduler {
		t.Error("the tuner offers the server's scheduler")
	}
	bob.tap("Resume")
	bob.tap("Reset")
	g.until(bob, "the first algorithm and no pause", func(s probe.State) bool { return s.Algorithm == "epadr" && !s.Paused })
}

func TestQuickPlayIsListedAndAFullServerSaysSo(t *testing.T) {
	g := newRooms(t, 1, "")
	ann, bob := g.visit("Ann"), g.visit("Bob")
	bob.tap("Join")
	g.until(bob, "an empty list", reads("None is open"))
	ann.key(ebiten.KeyEnter)
	s := g.until(ann, "a public room", func(s probe.State) bool { return s.Room != "" && s.Playing })
	label := s.Mode + " on " + s.Level + ", 1/16"
	g.until(bob, "the list to follow", func(s probe.State) bool { _, listed := s.Item(label); return listed })
	bob.tap(label)
	g.until(bob, "that room", inRoom(s.Room))

	cat := g.visit("Cat")
	cat.tap("Play with friends")
	if s := g.until(cat, "the refusal", func(s probe.State) bool { _, again := s.Item("Try again"); return again }); !reads("full")(s) {
		t.Errorf("a full server gives %q", s.Texts)
	}
}

func TestAGoneRoomOffersAnotherAndThePasswordIsAskedOnce(t *testing.T) {
	g := newRooms(t, 3, "sesame")
	p := newPlayer(t, 1000, 750)
	p.startGuest(g.address.InRoom("tiger-maple-radio-482"), session.Player{})
	g.until(p, "the news", onPage("That room has gone"))
	p.tap("Open a new room")
	g.until(p, "the question", onPage("Join a match"))
	p.pause()
	p.enter("sesame")
	first := g.until(p, "the invitation", onPage("Invite friends")).Room
	p.toTitle()
	p.frame(controls.Devices{})
	p.tap("Play with friends") // on the server that it has learnt
	if s := g.until(p, "another invitation", onPage("Invite friends")); s.Room == first || !p.play().Client.Owns() {
		t.Errorf("the second room is %+v", p.play().Client.Room())
	}
	if stored := p.stored(); stored.Server != g.address.String() || len(stored.Recent) != 0 {
		t.Errorf("the settings keep the server %q and the hosts %q", stored.Server, stored.Recent)
	}
}

func TestWhatCannotBeARoomIsExplained(t *testing.T) {
	g := newParty(t, "deathmatch", "")
	p := g.visit("Ann")
	p.tap("Quick play")
	g.until(p, "a plain host's answer", reads("is not a server of rooms"))
	p.tap("Back")
	if s := g.giveCode(p, "tigre maple radio 482"); !reads(`"tigre"`)(s) {
		t.Errorf("a misspelt code gives %q", s.Texts)
	}
	p.settings.Server = ""
	p.toTitle()
	p.frame(controls.Devices{})
	if s := g.giveCode(p, "tiger maple radio 482"); !reads("needs its server")(s) {
		t.Errorf("a code with no server gives %q", s.Texts)
	}

	p = g.visit("Bob")
	folder := filepath.Join(p.menus.Folder, "levels")
	if err := os.CopyFS(folder, os.DirFS("../../../levels")); err != nil {
		t.Fatal(err)
	}
	p.settings.Match = map[string]string{"level": "open.tmj"}
	p.tap("Set up")
	p.tap("With friends")
	g.until(p, "the reason", reads("open.tmj is yours"))
}

func TestApplyStartsOneRoundOnTheLevelThatIsShown(t *testing.T) {
	now := roomSetting{"deathmatch", "foundry", "5", "epadr"}
	choices := room.Choices{ModeLevels: map[string][]string{"ctf": {"harbor"}, "deathmatch": {"open"}}}
	for want, chosen := range map[string]roomSetting{
		"":                      {mode: "deathmatch"},
		"mode ctf harbor":       {mode: "ctf"},
		"mode ctf foundry":      {mode: "ctf", level: "foundry"},
		"level open; algo none": {mode: "deathmatch", level: "open", algorithm: "none"},
	} {
		if got := strings.Join(chosen.withLevel(now, choices).commands(now), "; "); got != want {
			t.Errorf("%+v gives %q", chosen, got)
		}
	}
	if got := now.withLevel(now, choices).commands(now); len(got) > 0 {
		t.Errorf("choosing what is being played gives %q", got)
	}
}
