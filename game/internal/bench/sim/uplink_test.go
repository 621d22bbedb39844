package sim

import (
	"fmt"
	"testing"
	"time"

	"deadreckon/net/reckon"
)

func TestALinkOfTwiceTheNeedDelaysInputsByLittleMoreThanAPacketsTime(t *testing.T) {
	seed, sum := uint64(0), 0.0
	for _, name := range some([]string{"average", "good", "poor"}) {
		for _, pilot := range []PilotStyle{Keys, Twitch} {
			for _, a := range []reckon.Algorithm{reckon.EPADR, reckon.Foresight} {
				seed++
				t.Run(fmt.Sprint(name, " ", pilot, " ", a), func(t *testing.T) {
					trial := Trial{Host: options(t, "foundry", algorithm(a)), Clients: 4, Pilot: pilot, Network: preset(name), Length: 40 * time.Second}
					trial.Host.Seed = seed
					free, err := trial.Run(t.Context())
					if err != nil {
						t.Fatal(err)
					}
					trial.Network.Capacity = int(2 * free.Up)
					narrow, err := trial.Run(t.Context())
					if err != nil {
						t.Fatal(err)
					}
					// No sender can save the time that its packet takes to pass.
					floor := free.InputDelayMS + 1000/(2*free.UpPacketsPerS)
					if sum += narrow.InputDelayMS / floor; narrow.InputDelayMS > 2*floor || narrow.Up > 1.15*free.Up {
						t.Errorf("inputs are %.0f ms late, over a floor of %.0f; it sends %.0f bytes a second, and needs %.0f", narrow.InputDelayMS, floor, narrow.Up, free.Up)
					}
				})
			}
		}
	}
	if mean := sum / float64(seed); mean > 1.35 {
		t.Errorf("on average, inputs are %.2f times as late as the floor", mean)
	}
}
