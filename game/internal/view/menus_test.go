//go:build !js

package view

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/world"
)

// stored returns the settings as a second window would find them.
func (p player) stored() settings.Settings {
	p.t.Helper()
	f, err := settings.Open(settings.UserStore())
	if err != nil {
		p.t.Fatal(err)
	}
	return f.Settings
}

func TestAChangeIsSavedWhileItsPageIsOpen(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.tap("Settings")
		p.key(ebiten.KeyTab)
		p.frame(controls.Devices{Typed: []rune("Ann")})
		p.tap("Volume")
		if got := p.stored(); got.Name != "Ann" || got.Volume != 0.5 {
			p.t.Errorf("Settings saved %+v", got)
		}
		p.tap("Keys")
		p.tap("W")
		p.key(ebiten.KeyF3)
		if keys := p.stored().Keys; keys["up"] == nil {
			p.t.Errorf("a new key saved %v", keys)
		}
		if p.tap("Defaults"); len(p.stored().Keys) > 0 {
			p.t.Errorf("Defaults saved %v", p.stored().Keys)
		}
		for _, label := range []string{"Done", "Done", "Set up", "Goal", "Round"} {
			p.tap(label)
		}
		if got := p.stored().Match; got["goal.deathmatch"] != "30" || got["round.deathmatch"] != "5m0s" {
			p.t.Errorf("Set up saved %v", got)
		}
		p.tap("Play")
		p.until("the match", controls.Devices{}, alive)
		if rules := p.play().Client.Setup.Rules; rules.Goal != 30 || rules.Length.Minutes() != 5 {
			p.t.Errorf("the match has %+v", rules)
		}
	})
}

func TestADoubleClickOnASlotBindsNothing(t *testing.T) {
	p := newPlayer(t, 1000, 750)
	p.tap("Settings")
	for _, slot := range p.tap("Keys").Items[:24] {
		p.pause()
		p.strike(slot.At, controls.Mouse)
		if p.strike(slot.At, controls.Mouse); p.input.Bindings != controls.LoadBindings(nil) {
			t.Fatalf("a double click on %+v gave %v", slot, p.input.Bindings.Changes())
		}
		p.key(ebiten.KeyEscape)
	}
	p.tap("–")
	if s := p.tap("Left click"); !reads(`"Fire" with no key`)(s) || len(p.stored().Keys) > 0 {
		t.Errorf("taking Fire's only button said %q, and saved %v", s.Texts, p.stored().Keys)
	}
}

// On every page, the D-pad reaches every item, A opens what it should, and B leads back.
func TestAGamepadWorksEveryMenu(t *testing.T) {
	g := newParty(t, world.Teams, "")
	p, _ := g.join("Ann"), g.join("Bob")
	start := controls.Pad(ebiten.StandardGamepadButtonCenterRight)
	walk := func(paths string) {
		for path := range strings.SplitSeq(paths, ",") {
			if p.isGuest() {
				p.press(start)
			}
			depth := 0
			for label := range strings.SplitSeq(path, ">") {
				p.padTo(label)
				depth++
			}
			s := p.state()
			for i := range s.Items {
				p.padFocus(func(s probe.State) probe.Item { return s.Items[i] })
				g.players[1].frame(controls.Devices{})
			}
			for range depth {
				p.press(controls.PadB)
			}
			if back := p.state(); s.Page == "" || back.Page != "" && back.Page != "Menu" {
				t.Fatalf("%s opened %q, and B led to %q", path, s.Page, back.Page)
			} else if back.Page == "Menu" {
				p.press(controls.PadB)
			}
		}
	}
	walk("Overlays,Help,Settings,Chat,Players,Vote,Console")
	p.toTitle()
	p.menus.Program.CanHost = true
	p.frame(controls.Devices{})
	walk("Tour,Set up,Host,Join,Settings,Settings>Name,Settings>Keys,Settings>Keys>W")
}

func TestToastsCoverNoButton(t *testing.T) {
	for _, size := range [][2]float64{{320, 560}, {568, 320}, {1000, 750}} {
		for _, label := range []string{"Set up", "Settings", "Tour", "Join"} {
			p := newPlayer(t, size[0], size[1])
			p.tap(label)
			p.toasts.Warn(os.ErrPermission)
			p.toasts.Say(strings.Repeat("A long remark. ", 6))
			if p.frame(controls.Devices{}); p.toastStrip.H < 50 || p.toastStrip.Overlaps(p.menus.Top().Panel()) {
				t.Errorf("at %v, the toasts are at %v and %s at %v", size, p.toastStrip, label, p.menus.Top().Panel())
			}
			p.screen.Close()
		}
	}
}

func TestSetUpOffersThePlayersOwnLevels(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		folder := filepath.Join(settings.Folder(), "levels")
		level, err := os.ReadFile("../../../levels/open.tmj")
		if err != nil || os.Mkdir(folder, 0o700) != nil ||
			os.WriteFile(filepath.Join(folder, "mine.tmj"), level, 0o600) != nil || os.WriteFile(filepath.Join(folder, "broken.tmj"), []byte("{"), 0o600) != nil {
			p.t.Fatal("cannot write the levels", err)
		}
		p.tap("Set up")
		for p.settings.Match["level"] != "broken.tmj" {
			p.tap("Level")
		}
		if s := p.state(); !reads("broken.tmj")(s) {
			p.t.Errorf("a broken level is offered with %q", s.Texts)
		}
		p.tap("Level")
		p.tap("Play")
		if s := p.until("the match", controls.Devices{}, alive); s.Level != "mine" {
			p.t.Errorf("the level is %q", s.Level)
		}
	})
}

type nearbyHosts struct {
	hosts  []lan.Host
	asking bool
}

func (n *nearbyHosts) Hosts() []lan.Host { return n.hosts }
func (n *nearbyHosts) Close()            { n.asking = false }

func TestJoinListsNearbyHostsOnlyWhileItIsOpen(t *testing.T) {
	g, p := newParty(t, world.Teams, ""), newPlayer(t, 1000, 750)
	nearby := &nearbyHosts{hosts: []lan.Host{{Name: "attic", Address: g.address.String(), Level: "foundry", Mode: "teams", Players: 2, Places: 16}}}
	p.menus.Program.Discover = func() menus.Discovery {
		nearby.asking = true
		return nearby
	}
	if p.tap("Join"); !nearby.asking {
		t.Fatal("Join asks for no hosts")
	}
	p.tap("attic: teams on foundry, 2/16")
	if p.until("the match", controls.Devices{}, alive); nearby.asking {
		t.Error("the network is still asked")
	}
}

func TestTuningCopiesAndResetsEverything(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		var copied string
		p.tap("Play")
		p.until("the match", controls.Devices{}, alive)
		p.match().tuner.Copy = func(text, _ string) { copied = text }
		copies := func(button string) string {
			p.padTo(button)
			return copied
		}
		p.key(ebiten.KeyT)
		initial := copies("Copy flags")
		for _, label := range []string{"Algorithm", "Threshold", "Threshold", "Preset", "Speed"} {
			p.padFocus(func(s probe.State) probe.Item { item, _ := s.Item(label); return item })
			p.press(controls.Pad(ebiten.StandardGamepadButtonLeftRight))
		}
		if flags := copies("Copy flags"); !strings.Contains(flags, "-algo sdr -threshold 2 -net average") {
			p.t.Errorf("the flags are %s", flags)
		}
		if link := copies("Copy link"); !strings.HasPrefix(link, "http://localhost:7777/?level=foundry&") || !strings.HasSuffix(link, "&algo=sdr&threshold=2&net=average") {
			p.t.Errorf("the link is %s", link)
		}
		if p.key(ebiten.KeyR); p.match().tuner.Asked().Threshold != 0 {
			p.t.Errorf("sdr's threshold carried over to %s", p.match().tuner.Asked().Algorithm)
		}
		if s := p.padTo("Reset"); s.Network != "good" || s.Speed != 1 || copies("Copy flags") != initial {
			p.t.Errorf("Reset left %s at speed %v, not %s", copied, s.Speed, initial)
		}
		var networks []string
		for range 6 {
			networks = append(networks, p.key(ebiten.KeyN).Network)
		}
		if !slices.Contains(networks, "wifi") || !slices.Contains(networks, "mobile") {
			p.t.Errorf("N goes through %q", networks)
		}
	})
}

func TestEveryShippedModeCanBeSetUp(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		for _, mode := range match.Modes() {
			p.settings.Match["mode"] = string(mode.Name)
			p.tap("Play")
			p.until(string(mode.Name), controls.Devices{}, func(s probe.State) bool { return alive(s) && s.Mode == string(mode.Name) })
			p.toTitle()
			p.frame(controls.Devices{})
		}
	})
}

func TestThePanelFollowsTheConsole(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.playMatch(0, func(*match.Options) {})
		p.key(ebiten.KeyBackquote)
		p.enter("algo sdr")
		p.until("the console's algorithm", controls.Devices{}, func(s probe.State) bool { return s.Algorithm == "sdr" })
		p.key(ebiten.KeyEscape)
		p.key(ebiten.KeyR)
		p.until("the one after it", controls.Devices{}, func(s probe.State) bool { return s.Algorithm == "sdr2" })
	})
}

func TestADPadInAPanelNeitherChatsNorVotes(t *testing.T) {
	g := newParty(t, world.Deathmatch, "")
	p, caller := g.join("Ann"), g.join("Bob")
	caller.play().Client.Say("/vote level warren", false)
	g.until(p, "the vote", reads("needed"))
	p.key(ebiten.KeyT)
	for b := ebiten.StandardGamepadButtonLeftTop; b <= ebiten.StandardGamepadButtonLeftRight; b++ {
		if s := p.press(controls.Pad(b)); s.Page != "" || p.play().Client.Poll().Voted {
			t.Fatalf("button %d opened %q, or voted", b, s.Page)
		}
	}
}

func TestASliderKeepsTheFocusAsItChangesTheRows(t *testing.T) {
	solo(t, 1000, 750, func(p player) {
		p.playMatch(0, func(*match.Options) {})
		p.key(ebiten.KeyT)
		p.padFocus(func(s probe.State) probe.Item { item, _ := s.Item("Threshold"); return item })
		p.key(ebiten.KeyArrowRight)
		if item, _ := p.key(ebiten.KeyArrowRight).Item("Threshold"); !item.Focused || item.Value != "2 cells" {
			p.t.Errorf("two steps gave %+v", item)
		}
	})
}
