package command

import (
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"deadreckon/game/internal/match"
	"deadreckon/net/reckon"
)

// The tuning panel copies these flags, so any position of its sliders must come back from them.
func TestCopiedFlagsGiveTheSameReckoning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, algorithm := range slices.Repeat(reckon.Algorithms(), 3) {
		spec, _ := reckon.Lookup(algorithm)
		tuned := reckon.DefaultConfig(algorithm)
		for _, p := range spec.Params {
			p.Set(&tuned, p.Stops[random.IntN(len(p.Stops))])
		}
		if spec.Has("scale") {
			tuned.Bands[1].Widths = 1.5
		}
		args, flags := match.Default().WithReckoning(tuned).Flags(), newPlayFlags(io.Discard)
		if err := flags.NoFiles(args); err != nil {
			t.Fatal(args, err)
		}
		match, err := flags.match()
		if err != nil {
			t.Fatal(args, err)
		}
		options, err := match.HostOptions()
		if got := options.Reckon; err != nil || !slices.Equal(got.Flags(), tuned.Flags()) || !slices.Equal(got.Bands, tuned.Bands) {
			t.Errorf("%q gives %q %v, not %q: %v", args, got.Flags(), got.Bands, tuned.Flags(), err)
		}
	}
}
