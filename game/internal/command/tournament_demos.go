//go:build !js

package command

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"deadreckon/game/internal/bench/tournament"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/safefile"
)

// record has each round recorded as, for example, 007-mine-v-hard.demo. A recording that fails does
// not stop the tournament: finish returns the first failure.
func record(demos demo.RecordOptions, t *tournament.Tournament, progress *cli.Progress) (finish func(io.Writer) error, err error) {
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
	files := make([]demoFile, len(t.Schedule()))
	digits := len(fmt.Sprint(len(files)))
	t.Record = func(round tournament.Round, options *host.Options) func() {
		stem := filepath.Join(demos.Dir, fmt.Sprintf("%0*d-%s-v-%s", digits, round.Number, t.Entrants[round.Sides[0]].Name, t.Entrants[round.Sides[1]].Name))
		path := safefile.MadeUp(stem + demo.Ext)[0].Name
		files[round.Number-1] = demoFile{path, strings.TrimPrefix(path, stem)}
		recorder := folder.Record(filepath.Base(path))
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
		tellWritten(stderr, files)
		return failure
	}, nil
}

// demoFile is where a round is recorded. Its ending is ".demo" or, if that name was taken, ".1.demo" and so on.
type demoFile struct{ path, ending string }

// tellWritten names the demos that are there, with a line for each run of rounds that have one ending.
func tellWritten(w io.Writer, files []demoFile) {
	for i, f := range files {
		if _, err := os.Lstat(f.path); err != nil { // it was not played or recorded, or has been deleted
			files[i] = demoFile{}
		}
	}
	for len(files) > 0 {
		first := files[0]
		n := slices.IndexFunc(files, func(f demoFile) bool { return f.ending != first.ending })
		if n < 0 {
			n = len(files)
		}
		switch {
		case first.path == "":
		case n == 1:
			fmt.Fprintln(w, "wrote", cli.Quote(first.path))
		default:
			fmt.Fprintf(w, "wrote %d demos, from %s to %s\n", n, cli.Quote(first.path), cli.Quote(files[n-1].path))
		}
		files = files[n:]
	}
}
