package settings

import (
	"maps"
	"slices"
)

func sameKeys(a, b map[string][]string) bool { return maps.EqualFunc(a, b, slices.Equal) }

// RefreshKeys takes up the keys that another window has stored, unless this one has a change of its own yet to save.
// Keys are saved whole, so a change that starts from the refreshed ones keeps the other window's too.
func (f *File) RefreshKeys() {
	if f.writing != nil || !sameKeys(f.Keys, f.saved.Keys) {
		return
	}
	if now, read := f.storedNow(); read {
		f.Keys, f.saved.Keys, f.tried.Keys = now.Keys, maps.Clone(now.Keys), maps.Clone(now.Keys)
	}
}
