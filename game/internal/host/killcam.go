package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// killcams works out how each death was seen, for its victim and for demos.
type killcams struct {
	hits   []sighted // that have counted in this step, in case they were fatal
	deaths []protocol.Killcam

	awaited        [world.MaxAvatars]bool // the victim has yet to answer
	arrived, views []VictimView           // since the last step; before it
}

// VictimView is where a victim's own screen showed the victim at their latest death.
type VictimView struct {
	Victim world.ID
	At     world.Vec
}

// sendKillcams runs after the world's step, and tells each victim.
func (h *Host) sendKillcams() {
	k, events := &h.killcams, h.world.Events()
	k.deaths, k.views, k.arrived = k.deaths[:0], k.arrived, k.views[:0]
	for i := range events {
		if e := &events[i]; e.Kind == world.Destroyed && e.Victim == world.Avatar {
			death := h.describeDeath(e, events[:i])
			k.deaths = append(k.deaths, death)
			if p := h.peers.withAvatar(death.Victim); p != nil {
				death.HasFrom = death.HasFrom && h.mayDebug(p) // the killer lives on, and is still about there
				k.awaited[death.Victim] = true
				p.Tell(&death)
			}
		}
	}
	k.hits = k.hits[:0]
}

func (h *Host) describeDeath(e *world.Event, earlier []world.Event) protocol.Killcam {
	death := protocol.Killcam{Tick: e.Tick, Victim: e.Target, Killer: e.Actor, KillerKind: e.Attacker, Weapon: e.Weapon, Judged: protocol.OnHost, At: e.At}
	if e.Actor == world.Nobody {
		return death
	}
	if killer := h.world.Body(e.Actor); e.Attacker != world.Avatar || killer != nil && killer.Control != world.Person {
		death.Judged, death.Seen = protocol.ByTruth, e.At
	}
	for _, hit := range h.killcams.hits {
		if hit.shooter == e.Actor && hit.target == e.Target && hit.Blow == e.Blow() {
			death.Judged, death.Seen, death.From, death.HasFrom = protocol.OnScreen, hit.shown, hit.from, true
			if death.Age = max(e.Tick.Since(hit.view), 0); e.Weapon.Instant() {
				death.Age += world.Ticks(h.reckoning.ErrorBound(world.Avatar.Spec().Width).Delay)
			}
		}
	}
	if death.HasFrom || !e.Weapon.Instant() {
		return death
	}
	for _, fired := range slices.Backward(earlier) {
		if fired.Kind == world.Fired && fired.Actor == e.Actor {
			death.From, death.HasFrom = fired.At, true
			break
		}
	}
	return death
}

// noteView takes a victim's answer to its killcam, once.
func (k *killcams) noteView(view VictimView) {
	if view.Victim != world.Nobody && k.awaited[view.Victim] {
		k.awaited[view.Victim], k.arrived = false, append(k.arrived, view)
	}
}
