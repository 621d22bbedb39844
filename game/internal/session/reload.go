package session

import (
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
)

// ReloadOnSave polls watch, which may be nil, and gives the host the scripts whenever
// one is saved. It goes on until the server closes, or another watch takes its place.
func (s *Server) ReloadOnSave(watch *match.ScriptWatch) {
	s.Do(func(*host.Host) { s.watch = watch })
	if watch == nil {
		return
	}
	s.running.Go(func() {
		ticker := time.NewTicker(match.PollInterval)
		defer ticker.Stop()
		for current := true; current; {
			select {
			case <-s.stop:
				return
			case <-ticker.C:
			}
			scripts, changed, err := watch.Poll()
			s.Do(func(h *host.Host) {
				if current = s.watch == watch; current && changed {
					h.Reload(scripts, err)
				}
			})
		}
	})
}
