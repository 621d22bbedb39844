package rooms

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/safefile"
)

// The rooms' mods are zips in a folder beside their file, each named by its contents.

type storedMod struct {
	Name string `json:"name"`
	File string `json:"file"`
}

var modFileName = regexp.MustCompile(`^[0-9a-f]{32}\.zip$`)

// storedModOf returns nil for no mod.
func storedModOf(m *mod.Mod) *storedMod {
	if m == nil {
		return nil
	}
	sum := sha256.Sum256(m.Packed)
	return &storedMod{m.Name(), fmt.Sprintf("%x%s", sum[:16], mod.Ext)}
}

func (f *file) modFolder() string { return strings.TrimSuffix(f.path, ".json") + "-mods" }

func (f *file) readMod(kept *storedMod) (*mod.Mod, error) {
	if !modFileName.MatchString(kept.File) {
		return nil, fmt.Errorf("%.80q is not a name that the server gives", kept.File)
	}
	data, err := safefile.ReadFile(filepath.Join(f.modFolder(), kept.File), mod.MaxSize+1)
	if err != nil {
		return nil, err
	}
	return mod.Open(mod.NameOf(kept.Name)+mod.Ext, data)
}

// writeMods writes those zips that it has not written before.
func (f *file) writeMods(zips map[string][]byte) (err error) {
	for name, data := range zips {
		if f.mods[name] {
			continue
		}
		failure := os.MkdirAll(f.modFolder(), 0o700)
		if failure == nil {
			failure = safefile.WriteFile(filepath.Join(f.modFolder(), name), data)
		}
		f.mods[name], err = failure == nil, errors.Join(err, failure)
	}
	return err
}

// removeOtherMods leaves what it cannot remove for the next time.
func (f *file) removeOtherMods(zips map[string][]byte) {
	entries, _ := os.ReadDir(f.modFolder())
	for _, entry := range entries {
		if name := entry.Name(); modFileName.MatchString(name) && zips[name] == nil {
			delete(f.mods, name)
			_ = os.Remove(filepath.Join(f.modFolder(), name))
		}
	}
}
