//go:build !js

package settings

import "testing"

// Two windows can both change their keys before either has saved.
func TestKeysAreSavedWhole(t *testing.T) {
	store := storeWith(t, `{}`)
	one, two := mustOpen(t, store), mustOpen(t, store)
	one.Keys, two.Keys = map[string][]string{"fire": {"F5", ""}}, map[string][]string{"use": {"F5", ""}}
	for _, f := range []*File{one, two} {
		want := f.Keys
		if f.RefreshKeys(); f.Save() != nil || !sameKeys(mustOpen(t, store).Keys, want) {
			t.Errorf("saving %v stored %v", want, mustOpen(t, store).Keys)
		}
	}
	if one.RefreshKeys(); !sameKeys(one.Keys, two.Keys) {
		t.Errorf("the first window took up %v", one.Keys)
	}
}
