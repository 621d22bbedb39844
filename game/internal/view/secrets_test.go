//go:build !js

package view

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/world"
)

func onJoinPage(s probe.State) bool { return s.Page == "Join a match" }

// Both hosts have the same password, so the second lets in a player who gives it the first one's.
func TestAPasswordGoesOnlyToItsOwnHost(t *testing.T) {
	first, second := newParty(t, world.Deathmatch, "sesame"), newParty(t, world.Deathmatch, "sesame")
	third := newParty(t, world.Deathmatch, "another")
	p := newPlayer(t, 1000, 750)
	p.settings.AddRecent(second.address.String())
	retype := func(text string) {
		p.frame(controls.Devices{Pressed: []controls.Button{controls.Key(ebiten.KeyControlLeft), controls.Key(ebiten.KeyA)}})
		if s := p.frame(controls.Devices{Typed: []rune(text)}); strings.Contains(fmt.Sprint(s), "another") || p.item("Password").Value != "" {
			t.Errorf("the form shows %+v", s.Items)
		}
		p.key(ebiten.KeyEnter)
	}
	for _, c := range []struct {
		name     string
		join     func()
		admitted bool
	}{
		{"the same host", func() { p.tap("Join") }, true},
		{"another in the list", func() { p.tap(second.address.Label()) }, false},
		{"another that is typed", func() { retype(second.address.String()) }, false},
		{"a link with its own password", func() { retype(dial.WithPassword(third.address.String(), "another")) }, true},
	} {
		p.startGuest(first.address, session.Player{Name: "Ann", Password: "sesame"})
		p.until("the first host", controls.Devices{}, alive)
		first.kick("Ann")
		p.until("the kick", controls.Devices{}, onJoinPage)
		p.pause()
		if c.join(); !p.isGuest() {
			t.Fatalf("%s was not tried: %+v", c.name, p.state())
		}
		if s := p.until("an answer", controls.Devices{}, func(s probe.State) bool { return alive(s) || onJoinPage(s) }); alive(s) != c.admitted {
			t.Errorf("%s: let in: %v, with %q", c.name, alive(s), s.Texts)
		}
	}
}

func TestTheAdminKeyIsNeverShown(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	p := g.join("Ann")
	write := func(lead string) {
		t.Helper()
		s := p.frame(controls.Devices{Typed: []rune(lead + "open up")})
		if texts := p.textsOf(p.menus.Draw); says(texts, "open") || !says(texts, lead+"•••••••") || strings.Contains(fmt.Sprint(s), "open up") {
			t.Errorf("%q shows as %v, in %+v", lead, texts, s.Items)
		}
	}
	p.key(ebiten.KeyEnter)
	write("/login ")
	p.key(ebiten.KeyEscape)
	if s := p.key(ebiten.KeyEnter); s.Items[0].Value != "" {
		t.Errorf("the chat still holds %q", s.Items[0].Value)
	}
	write(" /LOGIN  ")
	p.key(ebiten.KeyEnter)
	g.until(p, "the key to be accepted", func(probe.State) bool { return p.play().Client.Admin() })

	p.key(ebiten.KeyEscape)
	p.key(ebiten.KeyBackquote)
	write("login ")
	p.key(ebiten.KeyEnter)
	g.until(p, "the key again", func(s probe.State) bool { _, ok := s.Item("Run"); return ok })
	p.enter("status")
	if s := g.until(p, "the answer", reads("foundry")); reads("open up")(s) || reads("login")(s) {
		t.Errorf("the console reads %q", s.Texts)
	}
}

type loopbackListener struct{ *server.Server }

func (l loopbackListener) Invitation() menus.Invitation { return menus.Invitation{Links: l.Links()} }

func TestTheHostMenuMakesUpAPasswordAndCanHideTruePositions(t *testing.T) {
	offers := map[string]bool{}
	for _, hide := range []bool{false, true} {
		p := newPlayer(t, 1000, 750)
		p.menus.Program.CanHost = true
		p.options.Listen = func(_ string, match *session.Server) (Listener, error) {
			s, err := server.Listen(server.Config{Listen: "127.0.0.1:0", Admit: match.Admit, Status: match.Status})
			return loopbackListener{s}, err
		}
		p.tap("Host")
		offers[p.item("Password").Value] = true
		if p.tap("Clear"); p.item("Password").Value != "" {
			t.Errorf("Clear left %q", p.item("Password").Value)
		}
		p.tap("Make up")
		password := p.item("Password").Value
		if offers[password] = true; hide {
			p.tap("Hide true positions")
		}
		invite := p.tap("Start")
		address, err := dial.Parse(invite.Items[0].Label)
		if err != nil || !reads(password)(invite) || strings.Contains(fmt.Sprint(p.stored()), password) {
			t.Fatalf("%v: the invitation is %+v, and the settings %+v", err, invite, p.stored())
		}

		friend := newPlayer(t, 1000, 750)
		friend.startGuest(address, session.Player{})
		friend.until("a refusal without the password", controls.Devices{}, onJoinPage)
		friend.enter(password)
		if friend.until("the match", controls.Devices{}, alive); friend.play().Client.Setup.Debug == hide {
			t.Errorf("with the switch %v, a guest gets the debug stream: %v", hide, hide)
		}
	}
	for offer := range offers {
		if len(offers) != 4 || !regexp.MustCompile(`^[a-z]{3,4}(-[a-z]{3,4}){4}$`).MatchString(offer) {
			t.Fatalf("the passwords were %v", offers)
		}
	}
}
