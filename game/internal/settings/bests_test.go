//go:build !js

package settings

import (
	"fmt"
	"slices"
	"testing"
)

func TestTwoWindowsKeepTheBetterOfEachRecord(t *testing.T) {
	store := storeWith(t, `{"version": 1, "name": "Zoë"}`)
	one, two := mustOpen(t, store), mustOpen(t, store)
	one.RecordRound(Best{"a", 9, 2, 100})
	one.RecordRound(Best{"b", 1, 0, 0})
	two.RecordRound(Best{"a", 4, 5, 0})
	for _, f := range []*File{one, two} {
		if err := f.Save(); err != nil {
			t.Fatal(err)
		}
	}
	want := Bests{{"a", 9, 5, 100}, {"b", 1, 0, 0}}
	if again := mustOpen(t, store); !slices.Equal(again.Bests, want) || again.Name != "Zoë" {
		t.Errorf("stored %+v", again.Settings)
	}
	if before := two.RecordRound(Best{"a", 5, 0, 120}); before != want[0] || two.Bests[0] != want[0] {
		t.Errorf("a window judges by %v, and keeps %v", before, two.Bests)
	}
}

func TestTheBestsLeastLatelyPlayedGiveWay(t *testing.T) {
	store := storeWith(t, `{}`)
	f := mustOpen(t, store)
	for i := range 2 * maxBests {
		f.RecordRound(Best{Rules: "usual", Score: 100 - i})
		f.RecordRound(Best{Rules: fmt.Sprint(i), Score: 1})
		f.RecordRound(Best{Rules: "nothing", Score: -1})
		if i%10 == 9 {
			if err := f.Save(); err != nil {
				t.Fatal(err)
			}
		}
	}
	if all := mustOpen(t, store).Bests; len(all) != maxBests || all.under("usual").Score != 100 || all.under("0").Score != 0 || !slices.Equal(all, f.Bests) {
		t.Errorf("stored %v, of %v", all, f.Bests)
	}
}
