//go:build !js

package view

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/world"
)

// party is a host on loopback, and players who reach it over UDP.
type party struct {
	t        *testing.T
	host     *session.Server
	address  dial.Address
	password string
	players  []player
}

func newParty(t *testing.T, mode world.Mode, password string) *party {
	match := match.Default()
	match.Mode, match.Bots = mode, 0
	options, err := match.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	options.Password, options.AdminKey = password, "open up"
	running, err := session.Serve(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Close)
	listener, err := server.Listen(server.Config{Listen: "127.0.0.1:0", Admit: running.Admit, Status: running.Status})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	address, err := dial.Parse(listener.Links()[0])
	if err != nil {
		t.Fatal(err)
	}
	return &party{t: t, host: running, address: address, password: password}
}

func (g *party) join(name string) player {
	g.t.Helper()
	p := newPlayer(g.t, 1000, 750)
	p.startGuest(g.address, session.Player{Name: name})
	g.players = append(g.players, p)
	g.until(p, name+" to join", func(s probe.State) bool { return alive(s) && s.Member != 0 })
	return p
}

// kick has a passing admin remove a player.
func (g *party) kick(name string) {
	admin := newPlayer(g.t, 1000, 750)
	admin.startGuest(g.address, session.Player{Name: "Admin", Password: g.password, Spectate: true})
	admin.play().Client.Login("open up")
	admin.until("the key to be accepted", controls.Devices{}, func(probe.State) bool { return admin.play().Client.Admin() })
	admin.play().Client.Command("kick " + name)
	admin.until("the kick's answer", controls.Devices{}, func(s probe.State) bool { return len(admin.play().Client.Members()) == 1 })
	admin.toTitle()
}

// until keeps every player's game running while it waits on one.
func (g *party) until(p player, what string, ok func(probe.State) bool) probe.State {
	g.t.Helper()
	return p.until(what, controls.Devices{}, func(s probe.State) bool {
		for _, other := range g.players {
			if other.app != p.app {
				other.frame(controls.Devices{})
			}
		}
		return ok(s)
	})
}

func (p player) key(key ebiten.Key) probe.State { return p.press(controls.Key(key)) }

func (p player) enter(text string) probe.State {
	p.frame(controls.Devices{Typed: []rune(text)})
	return p.key(ebiten.KeyEnter)
}

func reads(text string) func(probe.State) bool {
	return func(s probe.State) bool {
		return strings.Contains(strings.Join(slices.Concat(s.Chat, s.Texts), "\n"), text)
	}
}

func TestChatByKeyboardGamepadAndFinger(t *testing.T) {
	g := newParty(t, world.Teams, "")
	ann, bob, cat := g.join("Ann"), g.join("Bob"), g.join("Cat")

	ann.key(ebiten.KeyEnter)
	if s := ann.enter("wasd <b>%s"); s.Page != "" {
		t.Errorf("sending left %q open", s.Page)
	}
	g.until(bob, "Ann's line", reads("Ann: wasd <b>%s"))

	ann.key(ebiten.KeyY)
	ann.enter("flank left")
	g.until(cat, "the team's line", reads("Ann (team): flank left"))

	cat.press(controls.Pad(ebiten.StandardGamepadButtonLeftTop))
	cat.padTo("Nice shot!")
	if s := g.until(bob, "Cat's phrase", reads("Cat: Nice shot!")); reads("flank")(s) {
		t.Errorf("the other team reads %q", s.Chat)
	}

	for _, label := range []string{"Menu", "Players", "Mute Cat", "Back", "Chat", "Good game"} {
		bob.tap(label)
	}
	if s := g.until(bob, "his own phrase", reads("Bob: Good game")); reads("Cat:")(s) {
		t.Errorf("Cat is muted, and Bob reads %q", s.Chat)
	}
}

func TestASpectatorsTeamChatStaysAmongSpectators(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	ann, bob, cat := g.join("Ann"), g.join("Bob"), g.join("Cat")
	for _, p := range []player{bob, cat} {
		p.key(ebiten.KeyEscape)
		p.tap("Spectate")
		p.key(ebiten.KeyEscape)
		g.until(p, "to watch", func(probe.State) bool { return !p.play().steering() })
	}
	if s := bob.key(ebiten.KeyY); s.Page != "Team chat" {
		t.Fatalf("the key opened %q", s.Page)
	}
	bob.enter("she is behind the crate")
	g.until(cat, "the spectator's line", reads("behind the crate"))
	bob.key(ebiten.KeyEnter)
	bob.enter("good luck")
	if s := g.until(ann, "the line to everyone", reads("good luck")); reads("crate")(s) {
		t.Errorf("a player reads %q", s.Chat)
	}
}

func TestAPlayerAndTheirMutesOutlastTheWindow(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	troll, cat, bob := g.join("Troll"), g.join("Cat"), g.join("Bob")
	bob.key(ebiten.KeyEnter)
	bob.enter("/mute Troll")
	first := bob.state().Member
	if err := bob.settings.Save(); err != nil {
		t.Fatal(err)
	}
	bob.toTitle()
	g.until(cat, "Bob to leave", func(probe.State) bool { return len(cat.play().Client.Members()) == 2 })

	bob = newWindow(t, 1000, 750)
	bob.startGuest(g.address, session.Player{Name: "Bob"})
	if s := g.until(bob, "the match", func(s probe.State) bool { return alive(s) && s.Member != 0 }); s.Member != first || s.Self.Name != "Bob" {
		t.Errorf("player %d came back as %d, %q", first, s.Member, s.Self.Name)
	}
	troll.play().Client.Say("boo", false)
	g.until(cat, "the troll's line", reads("boo"))
	cat.play().Client.Say("welcome back", false)
	if s := g.until(bob, "Cat's line", reads("welcome back")); reads("boo")(s) {
		t.Errorf("Bob reads %q", s.Chat)
	}
}

func TestVotesTeamsAndTheConsole(t *testing.T) {
	g := newParty(t, world.Teams, "")
	ann := g.join("Ann")
	ann.key(ebiten.KeyEscape)
	ann.tap("Join the orange team")
	g.until(ann, "the other team", func(probe.State) bool {
		return ann.play().Client.Player(ann.play().Client.Setup.You).Team == world.Orange
	})

	bob := g.join("Bob")
	for _, label := range []string{"Menu", "Vote", "Level"} {
		ann.tap(label)
	}
	level, _ := ann.state().Item("Level")
	ann.tap("Vote for level")
	g.until(bob, "the vote", reads("Ann calls a vote"))
	bob.key(ebiten.KeyF1)
	g.until(ann, "the vote to end the round", func(s probe.State) bool { return s.RoundOver })
	g.host.Do((*host.Host).SkipIntermission)
	g.until(ann, level.Value, func(s probe.State) bool { return s.Level == level.Value && s.Level != "foundry" })

	bob.key(ebiten.KeyBackquote)
	bob.enter("open up")
	g.until(bob, "the key to be accepted", func(s probe.State) bool { _, ok := s.Item("Run"); return ok })
	bob.enter("status")
	g.until(bob, "the answer", func(s probe.State) bool { return reads(level.Value)(s) && reads("Bob")(s) })
	bob.enter("kick Ann")
	g.until(ann, "to be told", func(s probe.State) bool { return s.Page == "Join a match" && len(s.Texts) > 0 })
}

func TestANewNameAndEmblemShowInTheMatch(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	ann, bob := g.join("Ann"), g.join("Bob")
	ann.key(ebiten.KeyEscape)
	for _, label := range []string{"Settings", "Name", "j", "o", "Done", "Color", "Color", "Color", "Shape", "Shape", "Shape"} {
		ann.tap(label)
	}
	g.until(bob, "a green star called jo", func(probe.State) bool {
		shown := bob.play().Client.Player(ann.play().Client.Setup.You)
		return shown.Name == "jo" && shown.Emblem == room.Emblem{Color: 3, Shape: 3}
	})
}

func TestThePasswordFormKeepsTheNameAndForgetsAWrongPassword(t *testing.T) {
	g, p := newParty(t, world.Deathmatch, "sesame"), newPlayer(t, 1000, 750)
	p.startGuest(g.address, session.Player{Name: "Zoë", Password: "wrong"})
	s := g.until(p, "the form", func(s probe.State) bool { return s.Page == "Join a match" })
	if password, _ := s.Item("Password"); password.Value != "" || !password.Focused {
		t.Errorf("the password field is %+v", password)
	}
	p.enter("sesame")
	first := g.until(p, "the match", func(s probe.State) bool { return alive(s) && s.Member != 0 })

	p.key(ebiten.KeyEscape)
	p.tap("Leave")
	p.startGuest(g.address, session.Player{Name: "Zoë", Password: "sesame"})
	again := g.until(p, "the match again", func(s probe.State) bool { return alive(s) && s.Member != 0 })
	if first.Self.Name != "Zoë" || again.Member != first.Member || p.settings.Name != "" {
		t.Errorf("%q was player %d, then %d; the saved name is %q", first.Self.Name, first.Member, again.Member, p.settings.Name)
	}
}

func TestAGuestsOverlaysGetTheirFigures(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	ann, _ := g.join("Ann"), g.join("Bob")
	ann.play().showOverlays(choice.All)
	cl := ann.play().Client
	g.until(ann, "true paths, updates, the scheduler's report and the rivals", func(s probe.State) bool {
		return s.Transport == "udp" && s.Overlays == "all" && len(cl.Debug.Samples) > 0 && cl.Debug.Report != nil && len(cl.Debug.Motions) > 0
	})
}
