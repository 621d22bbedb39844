// Package settings keeps a player's choices between runs, as one JSON object:
// in the user's config folder, or in a browser's localStorage.
//
// Nothing stored is ever lost. A save replaces the file in one step, and changes
// only what this program changed, so two windows or tabs can share it. A damaged
// file is moved aside, one that cannot be read is never overwritten, and keys
// that a later release wrote survive a save by this one.
package settings

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"deadreckon/game/internal/room"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	version   = 1
	maxSize   = 64 << 10
	maxRecent = 5
)

// Settings are a player's choices. Names of levels, keys and the like are
// plain text here; whoever uses one falls back to its default if it is unknown.
type Settings struct {
	Version     int                 `json:"version"`
	Name        string              `json:"name"`
	NameAsked   bool                `json:"name_asked"` // a link has asked for it once
	Color       string              `json:"color"`      // of the avatar; "" lets the host choose
	Shape       string              `json:"shape"`
	Killcam     bool                `json:"killcam"`
	Volume      float64             `json:"volume"` // 0 to 1
	Muted       bool                `json:"muted"`
	Shake       bool                `json:"shake"`
	Fullscreen  bool                `json:"fullscreen"`
	Overlays    string              `json:"overlays"`     // as -overlays takes them
	OverlaysOff bool                `json:"overlays_off"` // for now, with that choice kept
	Keys        map[string][]string `json:"keys"`         // the buttons of each rebound action
	Recent      []string            `json:"recent"`       // hosts joined, newest first
	Server      string              `json:"server"`       // of rooms: the one chosen, or last played on
	Match       map[string]string   `json:"match"`        // the set-up menu's choices, by flag
	Bests       Bests               `json:"bests"`

	Identity    string          `json:"identity"`     // a secret by which hosts know the player in any window or tab
	MutedPeople []room.PersonID `json:"muted_people"` // as hosts know them, oldest first
}

// Default returns the settings of a first launch.
func Default() Settings {
	return Settings{Version: version, Volume: 0.7, Shake: true, Killcam: true, Overlays: "1,2"}
}

// AddRecent puts a host first among the recent ones.
func (s *Settings) AddRecent(address string) {
	s.Recent = slices.DeleteFunc(s.Recent, func(old string) bool { return old == address })
	s.Recent = slices.Insert(s.Recent, 0, address)
	s.Recent = s.Recent[:min(len(s.Recent), maxRecent)]
}

// Store is a place for settings.
type Store interface {
	// Read returns up to limit bytes, or fs.ErrNotExist if nothing is stored.
	Read(limit int) ([]byte, error)
	// Write replaces what is stored, wholly or not at all.
	Write(data []byte) error
	// MoveAside keeps what is stored under a new name, and returns that name.
	MoveAside() (string, error)
}

// File is settings together with their store.
type File struct {
	Settings
	store        Store           // nil once it is unsafe to write to
	saved, tried Settings        // as of the last save that worked, and the last of any outcome
	writing      chan saveResult // nil unless a save is under way
}

// stored is what a store holds.
type stored struct {
	Settings
	unknown map[string]json.RawMessage // the keys that this release does not know
}

// Open reads the settings in store. The File is always usable: an error is
// a message for the player, and comes with the defaults.
func Open(store Store) (*File, error) {
	f := &File{Settings: Default(), store: store}
	found, notice, err := read(store, Default())
	if err != nil {
		f.store, notice = nil, fmt.Errorf("%w; changes will not be saved", err)
	}
	f.Settings = found.Settings
	f.saved, f.tried = f.clone(), f.clone()
	return f, notice
}

// EnsureIdentity gives the player an identity, unless they have one. Another window may have made it since this one opened.
func (f *File) EnsureIdentity() {
	if f.Identity == "" {
		stored, _ := f.storedNow()
		f.Identity = cmp.Or(stored.Identity, rand.Text())
	}
}

// storedNow returns what any window has last saved, or nothing if that cannot be read.
func (f *File) storedNow() (_ Settings, read bool) {
	var now stored
	if f.store != nil {
		if data, err := f.store.Read(maxSize + 1); err == nil && now.decode(data) == nil {
			return now.Settings, true
		}
	}
	return Settings{}, false
}

// read returns what is stored, or else the fallback. A notice says that a damaged file was moved aside.
func read(store Store, fallback Settings) (found stored, notice, err error) {
	own := stored{Settings: fallback.clone()}
	data, err := store.Read(maxSize + 1)
	if errors.Is(err, fs.ErrNotExist) {
		return own, nil, nil
	} else if err != nil {
		return own, nil, fmt.Errorf("settings cannot be read: %w", err)
	}
	found.Settings = Default()
	damage := found.decode(data)
	if damage == nil {
		return found, nil, nil
	}
	name, err := store.MoveAside()
	if err != nil {
		return own, nil, fmt.Errorf("settings are damaged (%v) and cannot be moved aside: %w", damage, err)
	}
	return own, fmt.Errorf("settings were damaged (%v), so the game does without them; the old ones are kept as %s", damage, name), nil
}

func (f *stored) decode(data []byte) error {
	if len(data) > maxSize {
		return fmt.Errorf("larger than %d KiB", maxSize>>10)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, &f.unknown) != nil || f.unknown == nil {
		return errors.New("not a JSON object")
	}
	// Go matches keys in any case, so a "Volume" must not live on beside the "volume" that is saved.
	for key := range Default().fields() {
		for other := range f.unknown {
			if strings.EqualFold(key, other) {
				delete(f.unknown, other)
			}
		}
	}
	if err := json.Unmarshal(data, &f.Settings); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("%.40q cannot be a JSON %.20s", mismatch.Field, mismatch.Value)
		}
		return err
	}
	f.Version = max(f.Version, version)
	f.Volume = min(max(f.Volume, 0), 1)
	f.Recent = f.Recent[:min(len(f.Recent), maxRecent)]
	f.Bests = f.Bests[:min(len(f.Bests), maxBests)]
	return nil
}

// fields returns s as JSON, key by key. Nothing in Settings can fail to encode.
func (s Settings) fields() (fields map[string]json.RawMessage) {
	data, _ := json.Marshal(s)
	_ = json.Unmarshal(data, &fields)
	return fields
}

func (f *stored) encode() []byte {
	fields := f.fields()
	maps.Copy(fields, f.unknown)
	data, _ := json.MarshalIndent(fields, "", "  ")
	return append(data, '\n')
}

// saveResult is how a save went. It may have both worked and have a notice for the player.
type saveResult struct {
	saved *Settings // nil if it failed
	err   error
}

// Autosave saves any change since the last try, and is cheap enough for every frame.
// Unless it is told to wait, it writes in the background, and a later call reports how that went.
func (f *File) Autosave(wait bool) error {
	err := f.awaitSave(wait)
	if f.writing == nil && f.store != nil && !reflect.DeepEqual(&f.Settings, &f.tried) {
		f.tried, f.writing = f.clone(), make(chan saveResult, 1)
		go func(before, after Settings, done chan<- saveResult) { done <- write(f.store, before, after) }(f.saved, f.tried, f.writing)
	}
	return cmp.Or(f.awaitSave(wait), err)
}

// Save stores all that is not yet stored, even if a try has failed.
func (f *File) Save() error {
	_ = f.awaitSave(true) // a failure is tried again
	f.tried = f.saved
	return f.Autosave(true)
}

func (f *File) awaitSave(wait bool) error {
	if f.writing == nil || !wait && len(f.writing) == 0 {
		return nil
	}
	result := <-f.writing
	if f.writing = nil; result.saved != nil {
		f.saved = *result.saved
	}
	return result.err
}

// write applies the differences between before and after to what is stored now.
func write(store Store, before, after Settings) saveResult {
	found, notice, err := read(store, after)
	if err != nil {
		return saveResult{err: fmt.Errorf("changes were not saved: %w", err)}
	}
	found.Settings = merge(found.Settings, before, after)
	data := found.encode()
	if len(data) > maxSize {
		return saveResult{err: fmt.Errorf("settings were not saved: they are larger than %d KiB", maxSize>>10)}
	}
	if err := store.Write(data); err != nil {
		return saveResult{err: fmt.Errorf("settings were not saved: %w", err)}
	}
	return saveResult{&after, notice}
}

// asideName returns the first name for a damaged copy that is not taken.
func asideName(name string, taken func(string) bool) string {
	aside := name + ".damaged"
	for n := 2; taken(aside); n++ {
		aside = fmt.Sprintf("%s.damaged%d", name, n)
	}
	return aside
}
