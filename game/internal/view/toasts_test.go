//go:build !js

package view

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/probe"
)

func TestToastsLeaveAScriptsErrorReadable(t *testing.T) {
	p, match, folder := newPlayer(t, 1000, 750), session.DefaultMatch(), t.TempDir()
	options, err := match.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	if err := p.startOwn(OwnMatch{Host: options, Scripts: folder}, session.Player{Spectate: true}); err != nil {
		t.Fatal(err)
	}
	p.publish = func() error { return nil }
	target := ebiten.NewImage(1000, 750)
	p.until("the match", controls.Devices{}, func(s probe.State) bool { return s.Playing })
	if p.Draw(target); p.toasts.high {
		t.Fatal("the toasts are at the top with nothing to avoid")
	}
	if err := os.WriteFile(filepath.Join(folder, "mine.yhv"), []byte("entity {"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.until("the error", controls.Devices{}, func(probe.State) bool { return p.match.Client.ScriptError() != "" })
	if p.Draw(target); !p.toasts.high {
		t.Error("the toasts stay at the bottom, on the error")
	}
}
