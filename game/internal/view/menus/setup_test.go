package menus

import "testing"

func TestStoredChoicesThatAreUnknownGiveDefaults(t *testing.T) {
	stored := setup{map[string]string{"mode": "chess", "level": "../../mine.tmj", "bots": "-1", "algo": "sdr"}, readLibrary("")}
	if got := stored.describe(); got != "A deathmatch round on foundry, with 5 bots." || stored.match().Algorithm != "sdr" {
		t.Error(got)
	}
}
