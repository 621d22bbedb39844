package sim

import (
	"io"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
)

func TestTheOverlaysFlagRepeatsItself(t *testing.T) {
	for given, want := range map[string]string{"": "", "-overlays 2+1": "", "-overlays none": "-overlays none", "-overlays 4,1": "-overlays 1+4", "-overlays 9": "refused"} {
		flags := cli.New("sim", "", io.Discard)
		read := AddOverlaysFlag(flags)
		if err := flags.NoFiles(strings.Fields(given)); err != nil {
			t.Fatal(err)
		}
		overlays, err := read()
		got := strings.Join(overlays.Flags(), " ")
		if err != nil {
			got = "refused"
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", given, got, want)
		}
	}
}
