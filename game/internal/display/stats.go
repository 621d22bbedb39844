package display

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/replicate"
)

// Stats are a client's running totals, and the path as it is now.
type Stats struct {
	replicate.Path
	Transport string // loopback, udp, webrtc or websocket; a replay says how it was made

	Ticks   int          // shown so far
	Bill    measure.Bill // the datagrams, as sent and as received
	Updates int          // new lines for reckoned things

	// The delays are in milliseconds, by this client's estimate of the host's clock.
	EffectDelay measure.Mean // from the host's tick to this screen, for effects within R
	InputDelay  measure.Mean // from a command to the host's playing it
	Corrected   float64      // cells by which the own avatar was corrected, respawns aside

	HitsShown   int                     // on this screen; each pellet counts, and each body in a blast
	HitsCounted int                     // that the host has confirmed
	HitsRefused [world.VerdictCount]int // by cause
	Disconnects int
	Dropped     map[string]int // by reason; the client's own map
}

// Since returns the totals added after an earlier copy of them. The path and Dropped stay as they are.
func (s Stats) Since(earlier Stats) Stats {
	s.Ticks -= earlier.Ticks
	s.Bill = s.Bill.Since(earlier.Bill)
	s.Updates -= earlier.Updates
	s.EffectDelay, s.InputDelay = s.EffectDelay.Since(earlier.EffectDelay), s.InputDelay.Since(earlier.InputDelay)
	s.Corrected -= earlier.Corrected
	s.HitsShown -= earlier.HitsShown
	s.HitsCounted -= earlier.HitsCounted
	for cause, count := range earlier.HitsRefused {
		s.HitsRefused[cause] -= count
	}
	s.Disconnects -= earlier.Disconnects
	return s
}
