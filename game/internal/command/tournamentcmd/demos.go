//go:build !js

package tournamentcmd

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/recording"
	"deadreckon/game/internal/tournament"
)

// record has each round recorded as, for example, 007-mine-v-hard.demo. A recording that fails does
// not stop the tournament: finish returns the first failure.
func record(demos recording.Options, t *tournament.Tournament, progress *cli.Progress) (finish func(io.Writer) error, err error) {
	var names []string
	for _, e := range t.Entrants {
		names = append(names, regexp.QuoteMeta(e.Name))
	}
	demos.Tell = progress.Say
	folder, err := demos.OpenFolder(regexp.MustCompile(fmt.Sprintf(`^\d+-(%s)-v-(%[1]s)(\.\d+)*\.demo$`, strings.Join(names, "|"))))
	if folder == nil {
		return func(io.Writer) error { return nil }, err
	}
	var mu sync.Mutex
	var failure error
	digits := len(fmt.Sprint(len(t.Schedule())))
	t.Record = func(round tournament.Round, options *host.Options) func() {
		recorder := folder.Record(fmt.Sprintf("%0*d-%s-v-%s"+demo.Ext, digits, round.Number, t.Entrants[round.Sides[0]].Name, t.Entrants[round.Sides[1]].Name))
		recorder.Attach(options)
		return func() {
			err := recorder.Close()
			mu.Lock()
			defer mu.Unlock()
			if failure == nil && err != nil {
				progress.Say("deadreckon: the tournament goes on, but " + err.Error())
			}
			failure = cmp.Or(failure, err)
		}
	}
	return func(stderr io.Writer) error {
		folder.TellDeleted(stderr)
		return failure
	}, nil
}
