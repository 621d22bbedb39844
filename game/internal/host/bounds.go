package host

import (
	"strings"

	"deadreckon/game/internal/scripting"
)

const (
	// MaxRoomDrones is the most drones that a confined match holds at once.
	MaxRoomDrones = 500
	// maxRoomScriptLines is how many prints and faults a confined match logs in all, since the log is everyone's.
	maxRoomScriptLines = 100
)

// Confine bounds what the match may cost, so that it can share a process with others: its drones, and
// its scripts' time and memory. Nothing undoes that, and the other options may be set before or after.
func (o *Options) Confine() { o.confined = true }

// confine applies the bounds to a new round's world, and returns those for its scripts, or nil.
func (h *Host) confine() *scripting.Confinement {
	if !h.options.confined {
		return nil
	}
	h.world.Confine(MaxRoomDrones)
	return &h.scheduler.confinement
}

func (h *Host) logScript(text string) {
	most := maxRoomScriptLines
	if strings.HasPrefix(text, scripting.StoppedNotice) { // so that prints leave room for it
		most *= 2
	}
	if !h.options.confined || h.scheduler.logged < most {
		h.scheduler.logged++
		h.log.Warn("script", "says", text)
	}
}
