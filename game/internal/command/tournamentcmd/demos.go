//go:build !js

package tournamentcmd

import (
	"fmt"
	"path/filepath"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/recording"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/tournament"
)

// recordInto has each round of a tournament recorded as, for example, 007-mine-v-hard.demo.
func recordInto(dir string, t *tournament.Tournament) error {
	digits := len(fmt.Sprint(len(t.Schedule())))
	t.Record = func(round tournament.Round, options *host.Options) (func() error, error) {
		name := fmt.Sprintf("%0*d-%s-v-%s"+demo.Ext, digits, round.Number, t.Entrants[round.Sides[0]].Name, t.Entrants[round.Sides[1]].Name)
		recorder, err := recording.Options{File: filepath.Join(dir, name)}.Start()
		recorder.Attach(options)
		return recorder.Close, err
	}
	return safefile.CheckDir(dir)
}
