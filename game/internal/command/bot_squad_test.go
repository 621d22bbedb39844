//go:build !js

package command

import (
	"testing"

	"deadreckon/game/internal/display"
)

func TestAClientThatMeasuredNoDelayDoesNotLowerTheSquads(t *testing.T) {
	var busy, idle display.Stats
	busy.EffectDelay.Add(90)
	busy.InputDelay.Add(60)
	if got := feel([]display.Stats{busy, idle}, 1); got.NearEffectDelayMS != 90 || got.InputDelayMS != 60 {
		t.Errorf("got %+v", got)
	}
}
