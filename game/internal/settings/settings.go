// Package settings keeps a player's choices between runs, as one JSON object:
// in the user's config folder, or in a browser's localStorage.
//
// Nothing stored is ever lost. A save replaces the file in one step. A damaged
// file is moved aside, one that cannot be read is never overwritten, and keys
// that a later release wrote survive a save by this one.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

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
	Version    int                 `json:"version"`
	Name       string              `json:"name"`
	Volume     float64             `json:"volume"` // 0 to 1
	Muted      bool                `json:"muted"`
	Shake      bool                `json:"shake"`
	Fullscreen bool                `json:"fullscreen"`
	Overlays   string              `json:"overlays"` // as -overlays takes them
	Keys       map[string][]string `json:"keys"`     // the buttons of each rebound action
	Recent     []string            `json:"recent"`   // hosts joined, newest first
	Match      map[string]string   `json:"match"`    // the set-up menu's choices, by flag
}

// Default returns the settings of a first launch.
func Default() Settings {
	return Settings{Version: version, Volume: 0.7, Shake: true, Overlays: "1,2"}
}

// Remember puts a host first among the recent ones.
func (s *Settings) Remember(address string) {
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
	store   Store                      // nil once it is unsafe to write to
	unknown map[string]json.RawMessage // the keys that this release does not know
	saved   []byte
}

// Open reads the settings in store. The File is always usable: an error is
// a message for the player, and comes with the defaults.
func Open(store Store) (*File, error) {
	f := &File{Settings: Default(), store: store}
	data, err := store.Read(maxSize + 1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case err != nil:
		f.store = nil
		err = fmt.Errorf("settings cannot be read, so changes will not be saved: %w", err)
	default:
		if damage := f.decode(data); damage != nil {
			err = f.keepAside(damage)
		}
	}
	f.saved = f.encode()
	return f, err
}

func (f *File) keepAside(damage error) error {
	f.Settings, f.unknown = Default(), nil
	name, err := f.store.MoveAside()
	if err != nil {
		f.store = nil
		return fmt.Errorf("settings are damaged (%v) and cannot be moved aside, so changes will not be saved: %w", damage, err)
	}
	return fmt.Errorf("settings were damaged (%v), so the game starts on defaults; the old ones are kept as %s", damage, name)
}

func (f *File) decode(data []byte) error {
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
	return nil
}

// fields returns s as JSON, key by key. Nothing in Settings can fail to encode.
func (s Settings) fields() (fields map[string]json.RawMessage) {
	data, _ := json.Marshal(s)
	_ = json.Unmarshal(data, &fields)
	return fields
}

func (f *File) encode() []byte {
	fields := f.fields()
	maps.Copy(fields, f.unknown)
	data, _ := json.MarshalIndent(fields, "", "  ")
	return append(data, '\n')
}

// Save stores the settings if they have changed.
func (f *File) Save() error {
	data := f.encode()
	if f.store == nil || bytes.Equal(data, f.saved) {
		return nil
	}
	if len(data) > maxSize {
		return fmt.Errorf("settings were not saved: they are larger than %d KiB", maxSize>>10)
	}
	if err := f.store.Write(data); err != nil {
		return fmt.Errorf("settings were not saved: %w", err)
	}
	f.saved = data
	return nil
}

// asideName returns the first name for a damaged copy that is not taken.
func asideName(name string, taken func(string) bool) string {
	aside := name + ".damaged"
	for n := 2; taken(aside); n++ {
		aside = fmt.Sprintf("%s.damaged%d", name, n)
	}
	return aside
}
