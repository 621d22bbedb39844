package host

import (
	"strings"

	"deadreckon/game/internal/scripting"
)

const (
	// MaxRoomDrones is the most drones that a confined match holds at once.
	MaxRoomDrones = 500
	// In one step of a confined match, a client is sent so many effects that involve it, and so many others. The rest are only not drawn.
	maxOwnEffects, maxOtherEffects = 48, 16
	// maxEffects are those of a step that are considered. Hazards and blasts make events that the world cannot refuse.
	maxEffects = 1024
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

// effectQuota is what one client may still be sent in this step.
type effectQuota struct{ own, other int }

func (h *Host) effectQuota() effectQuota {
	if h.options.confined {
		return effectQuota{maxOwnEffects, maxOtherEffects}
	}
	return effectQuota{len(h.effects), len(h.effects)}
}

func (q *effectQuota) take(own bool) bool {
	left := &q.other
	if own {
		left = &q.own
	}
	*left--
	return *left >= 0
}

func (h *Host) roomForEffect() bool { return !h.options.confined || len(h.effects) < maxEffects }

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
