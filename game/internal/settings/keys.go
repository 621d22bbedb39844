package settings

import (
	"maps"
	"slices"
)

func sameKeys(a, b map[string][]string) bool { return maps.EqualFunc(a, b, slices.Equal) }

// RefreshKeys takes up the keys that another window has stored, unless this one has a change of its own yet to save.
// Keys are saved whole, so a change that starts from the refreshed ones keeps the other window's too.
func (f *File) RefreshKeys() {
	if f.store == nil || f.writing != nil || !sameKeys(f.Keys, f.saved.Keys) {
		return
	}
	var now stored
	if data, err := f.store.Read(maxSize + 1); err == nil && now.decode(data) == nil {
		f.Keys, f.saved.Keys, f.tried.Keys = now.Keys, maps.Clone(now.Keys), maps.Clone(now.Keys)
	}
}
