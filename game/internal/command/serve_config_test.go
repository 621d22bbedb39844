//go:build !js

package command

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"deadreckon/game/internal/cli"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustConfigure(t *testing.T, args ...string) *configuration {
	t.Helper()
	c, err := configure(args, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *configuration) rounds() (text []string) {
	for _, entry := range c.host.Playlist {
		text = append(text, fmt.Sprint(entry.Level.Name, ":", entry.Mode))
	}
	return text
}

func TestAStoredConfigurationOpensHoweverItWasSaved(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, save := range map[string]func(string) string{
		"as it is":   func(text string) string { return text },
		"by Notepad": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"in UTF-16":  func(text string) string { saved, _ := utf16.NewEncoder().String(text); return saved },
	} {
		folder := t.TempDir()
		for _, file := range []string{"version1.conf", "version1.playlist"} {
			text, _ := os.ReadFile(filepath.Join("testdata", file))
			write(t, filepath.Join(folder, file), save(string(text)))
		}
		c := mustConfigure(t, "-config", filepath.Join(folder, "version1.conf"))
		if c.server.Name != "Friday night" || c.host.Password != "a #b " || c.host.AdminKey != "long#enough#for#a#key" || c.host.MaxClients != 12 ||
			!c.host.NoDebug || c.server.Announce || len(c.server.Origins) != 3 || c.host.Rules.Length != 5*time.Minute ||
			!slices.Equal(c.rounds(), []string{"foundry:", "citadel:teams", "warren:horde", "foundry:teams"}) {
			t.Errorf("%s: %+v, rounds %q", name, c, c.rounds())
		}
	}
}

func TestTheCommandLineBeatsTheEnvironmentWhichBeatsTheFile(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "a.conf"), "password = file\nbots = 2")
	t.Setenv("DEADRECKON_PASSWORD", "environment")
	if c := mustConfigure(t, "-config", file); c.host.Password != "environment" || c.host.Bots != 2 {
		t.Errorf("password %q and %d bots", c.host.Password, c.host.Bots)
	}
	if c := mustConfigure(t, "-password", "", "-config", file, "-bots", "1"); c.host.Password != "" || c.host.Bots != 1 {
		t.Errorf("password %q and %d bots", c.host.Password, c.host.Bots)
	}
}

func TestAConfigurationsMistakesAreNamedWithTheirLines(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "a.conf"), "bots = many\n\nlevle = open\n{\"password\": \"sesame\"}\nversion = 2\nconfig = a.conf\npassword")
	_, err := configure([]string{"-config", file}, io.Discard)
	for _, want := range []string{"a.conf:1: ", "a whole number", `a.conf:3: serve has no flag "levle"`, "a.conf:4: a line is", "a.conf:5: this release reads", "a.conf:6: ", "a.conf:7: password needs a value"} {
		if cli.ExitCode(err) != 1 || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Fatalf("%v\nwant %q", err, want)
		}
	}
}

func TestAPlaylistTakesOnesOwnFilesFromBesideTheConfiguration(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my maps")
	if err := os.CopyFS(folder, os.DirFS("../../../levels")); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(filepath.Join(folder, "open.tmj"), filepath.Join(folder, "back yard.tmj")); err != nil {
		t.Fatal(err)
	}
	c := mustConfigure(t, "-config", write(t, filepath.Join(folder, "a.conf"), "playlist = back yard.tmj:teams, warren, back yard.tmj"))
	if !slices.Equal(c.rounds(), []string{"back yard:teams", "warren:", "back yard:"}) {
		t.Errorf("rounds %q", c.rounds())
	}
	yard := filepath.Join(folder, "back yard.tmj")
	if _, err := mustConfigure(t, "-playlist", "open,"+yard+":teams", "-demo", yard).demos.Start(); err == nil {
		t.Error("a demo may replace a level of the playlist")
	}
	for list, want := range map[string]string{"open,nowhere": `"nowhere"`, "open:golf": `"golf"`, ",": "from 1 to 256", "lost.txt": "lost.txt", "open,lost.tmj": "lost.tmj"} {
		if _, err := configure([]string{"-playlist", list}, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("-playlist %s: %v", list, err)
		}
	}
}
