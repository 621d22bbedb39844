package session

import (
	"path/filepath"
	"slices"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/world"
)

// WatchScripts reloads the scripts whenever one is saved, until the server closes
// or the next call. They are the folder's, which may be "", and those of the modes
// that are files. Given no mode, it takes the files that the host has now.
func (s *Server) WatchScripts(dir string, modes ...world.Mode) {
	var files []string
	for _, mode := range modes {
		if match.IsScript(string(mode)) {
			files = append(files, string(mode))
		}
	}
	var turn int
	s.Do(func(h *host.Host) {
		s.watches++
		if turn = s.watches; len(modes) == 0 {
			inFolder := func(file string) bool { return dir != "" && filepath.Dir(file) == filepath.Clean(dir) }
			files = slices.DeleteFunc(h.Scheduler().Scripts().Files(), inFolder)
		}
	})
	if dir == "" && len(files) == 0 {
		return
	}
	watch := match.WatchScripts(dir, files)
	s.running.Go(func() {
		ticker := time.NewTicker(match.PollInterval)
		defer ticker.Stop()
		for inForce := true; inForce; {
			select {
			case <-s.stop:
				return
			case <-ticker.C:
			}
			scripts, changed, err := watch.Poll()
			s.Do(func(h *host.Host) {
				if inForce = s.watches == turn; inForce && changed {
					h.Reload(scripts, err)
				}
			})
		}
	})
}
