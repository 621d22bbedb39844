//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/view/probe"
)

func TestFromLaunchToTheNextRound(t *testing.T) {
	w := openWindow(t)
	first := w.waitFor("bots behind the title", func(s probe.State) bool { return s.Scene == "title" && len(s.Others) > 2 })
	w.waitFor("them to move", func(s probe.State) bool { return len(s.Others) > 0 && s.Others[0].At != first.Others[0].At })

	w.click("Set up")
	for range 3 {
		w.click("Bots")
	}
	w.press("Escape", "Up", "Return")
	if s := w.waitFor("the match", func(s probe.State) bool { return s.Scene == "match" && playing(s) }); s.Level != "foundry" {
		t.Errorf("the first level is %s", s.Level)
	}
	// A round lasts three minutes at most, and ] ] makes that 45 s.
	w.press("bracketright", "bracketright")
	w.waitFor("the round to end", func(s probe.State) bool { return s.RoundOver })
	w.press("p")
	w.screenshot("end")
	if w.state().RoundOver {
		w.click("Next round")
	}
	w.waitFor("the next round", func(s probe.State) bool {
		return playing(s) && !s.RoundOver && s.Level == "drydock" && len(s.Others) > 7
	})

	w.press("Escape")
	w.click("Spectate")
	w.click("Resume")
	w.waitFor("nobody's view", func(s probe.State) bool { return s.Observer == "" && !s.Self.Alive })
	w.press("Escape")
	if s := w.click("Leave"); s.Scene != "title" {
		t.Errorf("Leave led to %+v", s)
	}
}

func TestSettingsOutlastTheProgram(t *testing.T) {
	w := newDisplay(t)
	if err := os.WriteFile(w.path("settings.json"), []byte(`{"name": "Al`), 0o600); err != nil {
		t.Fatal(err)
	}
	w.launch()
	kept, _ := os.ReadFile(w.path("settings.json.damaged"))
	if notices := w.state().Notices; len(notices) != 1 || !strings.Contains(notices[0], "damaged") || string(kept) != `{"name": "Al` {
		t.Errorf("a damaged file gave %q, and was kept as %q", notices, kept)
	}
	w.screenshot("damaged")
	w.click("Settings")
	w.click("Name")
	w.write("Mum")
	w.click("Keys")
	w.click("W")
	w.press("y", "Escape", "Escape")
	w.game.Process.Kill()
	<-w.exited

	w.launch("play", "-tour", "1")
	start := w.waitFor("the avatar", func(s probe.State) bool { return playing(s) && s.Self.At.X == 500 })
	w.hold("y", "Y to move up", func(s probe.State) bool { return s.Self.At.Y < start.Self.At.Y-30 })
	if start.Self.Name != "Mum" || w.log() != "" {
		t.Errorf("the name is %q, and the log says %q", start.Self.Name, w.log())
	}
}

func TestHostAndJoinByMenu(t *testing.T) {
	host := openWindow(t)
	host.click("Host")
	host.click("Open to the network") // tests stay on loopback
	if item := host.find("Open to the network"); item.Value != "off" {
		t.Fatalf("the host would listen on every interface: %+v", item)
	}
	host.screenshot("host")
	host.click("Clear")
	for field, text := range map[string]string{"Name": "Ann", "Password": "sesame", "Port": "0"} {
		host.click(field)
		host.write(text)
	}
	host.click("Start")
	link := host.waitFor("the links", func(s probe.State) bool { return s.Page == "Invite" }).Items[0].Label
	host.screenshot("invite")
	host.click("Done")
	host.resize(400, 320)

	guest := openWindow(t)
	guest.click("Join")
	guest.write(link)
	guest.press("Return")
	guest.waitFor("to be asked for the password", func(s probe.State) bool {
		item, _ := s.Item("Password")
		return item.Focused
	})
	guest.screenshot("password")
	guest.write("sesame")
	guest.press("Return")
	guest.waitFor("to see the host's player", func(s probe.State) bool {
		return s.Transport == "udp" && slices.ContainsFunc(s.Others, func(a probe.Avatar) bool { return a.Name == "Ann" })
	})
	if s := guest.press("r"); !slices.Contains(s.Notices, "Only the host can change that") {
		t.Errorf("R told a guest %q", s.Notices)
	}
	guest.press("Escape")
	guest.click("Leave")
	s := guest.click("Join")
	if !slices.ContainsFunc(s.Items, func(item probe.Item) bool { return strings.HasPrefix(item.Label, "127.0.0.1:") }) {
		t.Errorf("no recent host among %+v", s.Items)
	}
}

func TestTwoWindowsShareOneSettingsFile(t *testing.T) {
	one, two := openWindow(t), newDisplay(t)
	if err := os.Symlink(one.path("settings.json"), two.path("settings.json")); err != nil {
		t.Fatal(err)
	}
	one.press("m") // the file exists from here on
	two.launch()
	one.click("Settings")
	one.click("Name")
	one.write("Zo")
	one.run("setxkbmap", "us", "-variant", "intl")
	one.press("dead_diaeresis", "e")
	one.waitFor("the dead key's letter", showing("Name", "Zoë"))
	two.press("m")

	var saved struct {
		Version int
		Name    string
		Muted   bool
	}
	data, _ := os.ReadFile(one.path("settings.json"))
	if err := json.Unmarshal(data, &saved); err != nil || saved.Version != 1 || saved.Name != "Zoë" || saved.Muted {
		t.Errorf("the file holds %s", data)
	}
}
