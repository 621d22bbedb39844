package menus

import (
	"slices"
	"strings"
	"testing"
)

func TestStoredChoicesThatAreUnknownGiveDefaults(t *testing.T) {
	stored := setup{map[string]string{"mode": "chess", "level": "../../mine.tmj", "bots": "-1", "algo": "sdr"}, readLibrary("", "")}
	if got := stored.describe(); got != "A deathmatch round on foundry, with 5 bots." || stored.match().Algorithm != "sdr" {
		t.Error(got)
	}
}

func TestEveryByteHasAWordOfItsOwn(t *testing.T) {
	words := strings.Fields(passwordWords)
	if distinct := slices.Compact(slices.Sorted(slices.Values(words))); len(words) != 256 || len(distinct) != 256 {
		t.Errorf("%d words, of which %d differ", len(words), len(distinct))
	}
}
