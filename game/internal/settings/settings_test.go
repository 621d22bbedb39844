//go:build !js

package settings

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/room"
)

func storeWith(t *testing.T, content string) diskStore {
	t.Helper()
	store := diskStore{path: filepath.Join(t.TempDir(), "settings.json")}
	if err := os.WriteFile(store.path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return store
}

func mustOpen(t *testing.T, store Store) *File {
	t.Helper()
	f, err := Open(store)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestChangesSurviveARestart(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "not", "yet")
	store := diskStore{path: filepath.Join(folder, "settings.json")}
	f := mustOpen(t, store)
	f.Name, f.Shake, f.Keys = `Zoë "<b>"`, false, map[string][]string{"use": {"F"}}
	for _, address := range strings.Fields("a b c d e f c") {
		f.AddRecent(address)
	}
	if err := f.Save(); err != nil {
		t.Fatal(err)
	}
	again := mustOpen(t, store)
	if !reflect.DeepEqual(again.Settings, f.Settings) || !slices.Equal(again.Recent, strings.Fields("c f e d b")) {
		t.Errorf("got %+v, want %+v", again.Settings, f.Settings)
	}
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestFilesEditedByHand(t *testing.T) {
	f := mustOpen(t, storeWith(t, "\uFEFF{\r\n\"Volume\": 7,\r\n\"name\": \"Al\"}\r\n"))
	want := Default()
	want.Volume, want.Name = 1, "Al"
	if !reflect.DeepEqual(f.Settings, want) {
		t.Errorf("got %+v", f.Settings)
	}
	f.Volume = 0.5
	if err := f.Save(); err != nil {
		t.Fatal(err)
	}
	if saved, _ := f.store.Read(maxSize); bytes.Contains(saved, []byte("Volume")) {
		t.Errorf("both spellings were saved: %s", saved)
	}
}

func TestTwoWindowsKeepEachOthersChanges(t *testing.T) {
	store := storeWith(t, `{"match": {"bots": "3"}, "keys": {"use": ["F", ""]}, "recent": ["old"]}`)
	one, two := mustOpen(t, store), mustOpen(t, store)
	one.Name, one.Match["mode"], one.Keys["help"] = "Ann", "teams", []string{"F1", ""}
	one.AddRecent("first")
	two.Muted, two.Match["bots"] = true, "7"
	two.AddRecent("second")
	for _, f := range []*File{one, two} {
		if f.Autosave(false) != nil || f.Save() != nil {
			t.Fatal("a change was not saved")
		}
	}
	want := Default()
	want.Name, want.Muted, want.Recent = "Ann", true, []string{"second", "first", "old"}
	want.Match, want.Keys = map[string]string{"bots": "7", "mode": "teams"}, map[string][]string{"use": {"F", ""}, "help": {"F1", ""}}
	if got := mustOpen(t, store).Settings; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTwoWindowsShareOneIdentityAndTheirMutes(t *testing.T) {
	store := storeWith(t, `{"muted_people": ["a", "b"]}`)
	one, two := mustOpen(t, store), mustOpen(t, store)
	one.MutedPeople, two.MutedPeople = []room.PersonID{"b", "c"}, []room.PersonID{"a", "b", "d"}
	for _, f := range []*File{one, two} {
		if f.EnsureIdentity(); f.Save() != nil {
			t.Fatal("a change was not saved")
		}
	}
	stranger := mustOpen(t, storeWith(t, `{}`))
	stranger.EnsureIdentity()
	got := mustOpen(t, store)
	if len(got.Identity) < 26 || one.Identity != got.Identity || two.Identity != got.Identity || stranger.Identity == got.Identity {
		t.Errorf("the windows are %q and %q, a stranger %q, and %q is stored", one.Identity, two.Identity, stranger.Identity, got.Identity)
	}
	if !reflect.DeepEqual(got.MutedPeople, []room.PersonID{"b", "c", "d"}) {
		t.Errorf("the mutes are %q", got.MutedPeople)
	}
}

func TestASaveThatFailedIsMadeUpFor(t *testing.T) {
	store := &memoryStore{data: []byte("{}")}
	f := mustOpen(t, store)
	f.Name, store.err = "Ann", os.ErrPermission
	if f.Autosave(true) == nil || f.Autosave(true) != nil || string(store.data) != "{}" {
		t.Fatalf("the failure was not told just once, or the store now holds %s", store.data)
	}
	f.Muted, store.err = true, nil
	if err := f.Save(); err != nil || mustOpen(t, store).Name != "Ann" {
		t.Errorf("the store holds %s after %v", store.data, err)
	}
}

func TestALaterReleaseLosesNothing(t *testing.T) {
	store := storeWith(t, `{"version": 9, "name": "Al", "hats": ["top"]}`)
	f := mustOpen(t, store)
	f.Muted = true
	if err := f.Save(); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(store.path)
	for _, want := range []string{`"version": 9`, `"top"`, `"muted": true`, `"Al"`} {
		if !strings.Contains(string(saved), want) {
			t.Errorf("%s lacks %s", saved, want)
		}
	}
}

func TestDamagedFilesAreKeptAside(t *testing.T) {
	store := storeWith(t, "")
	for i, content := range []string{"", `{"name": "Al", "vol`, `{"name": "Al", "volume": "loud"}`, "null", "{}" + strings.Repeat(" ", maxSize)} {
		if err := os.WriteFile(store.path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		f, err := Open(store)
		if err == nil || !reflect.DeepEqual(f.Settings, Default()) {
			t.Fatalf("%.30q gave %+v, %v", content, f.Settings, err)
		}
		_, aside, _ := strings.Cut(err.Error(), "kept as ")
		kept, err := os.ReadFile(aside)
		all, _ := filepath.Glob(store.path + "*")
		if err != nil || string(kept) != content || len(all) != i+1 {
			t.Errorf("%.30q was kept as %.30q, %v, among %q", content, kept, err, all)
		}
	}
}

type memoryStore struct {
	data []byte
	err  error
}

func (m *memoryStore) Read(limit int) ([]byte, error) { return m.data[:min(limit, len(m.data))], m.err }
func (m *memoryStore) Write(data []byte) error        { m.data = data; return nil }
func (m *memoryStore) MoveAside() (string, error)     { return "", errors.New("no room") }

func TestWhatCannotBeKeptIsNotOverwritten(t *testing.T) {
	for _, store := range []*memoryStore{{data: []byte("precious")}, {[]byte("precious"), os.ErrPermission}} {
		f, err := Open(store)
		f.Name = "Al"
		if err == nil || f.Save() != nil || string(store.data) != "precious" {
			t.Errorf("the store holds %q after %v", store.data, err)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add([]byte(`{"version":1,"name":"Al","volume":0.5,"keys":{"use":["F"]},"recent":["a"],"match":{"bots":"3"},"hats":2}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		store := &memoryStore{data: data}
		file, err := Open(store)
		if err != nil {
			if !reflect.DeepEqual(file.Settings, Default()) {
				t.Fatalf("damage left %+v", file.Settings)
			}
			return
		}
		if file.Muted = !file.Muted; file.Save() != nil {
			return // too large once indented
		}
		if again := mustOpen(t, store); !reflect.DeepEqual(again.Settings, file.Settings) || again.Volume < 0 || again.Volume > 1 {
			t.Fatalf("%+v came back as %+v", file.Settings, again.Settings)
		}
	})
}
