package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// killcams works out how each death was seen, for its victim and for demos.
type killcams struct {
	hits   []countedHit // of this step
	deaths []protocol.Killcam

	awaited          [world.MaxAvatars]bool // the victim has yet to answer
	arrived, answers []Answer               // since the last step; before it
}

type countedHit struct {
	shooter world.ID
	shot    world.Shot
}

// Answer is where a victim's own screen showed the victim at their latest death.
type Answer struct {
	Victim world.ID
	At     world.Vec
}

func init() { onMessage(takeLastSeen) }

// noteHit keeps a shot whose hit has just counted, in case it was fatal.
func (k *killcams) noteHit(shooter *world.Body, shot world.Shot) {
	k.hits = append(k.hits, countedHit{shooter.ID, shot})
}

// explain runs after the world's step, and tells each victim.
func (k *killcams) explain(h *Host) {
	events := h.world.Events()
	k.deaths, k.answers, k.arrived = k.deaths[:0], k.arrived, k.answers[:0]
	for i := range events {
		if e := &events[i]; e.Kind == world.Destroyed && e.Victim == world.Avatar {
			k.deaths = append(k.deaths, k.describe(h, e, events[:i]))
			k.tellVictim(h, k.deaths[len(k.deaths)-1])
		}
	}
	k.hits = k.hits[:0]
}

func (k *killcams) describe(h *Host, e *world.Event, earlier []world.Event) protocol.Killcam {
	death := protocol.Killcam{Tick: e.Tick, Victim: e.Target, Killer: e.Actor, KillerKind: e.Attacker, Weapon: e.Weapon, Judged: protocol.OnHost, At: e.At}
	if e.Actor == world.Nobody {
		return death
	}
	if killer := h.world.Body(e.Actor); e.Attacker != world.Avatar || killer != nil && killer.Control != world.Person {
		death.Judged, death.Seen = protocol.ByTruth, e.At
	}
	if !e.Weapon.Instant() {
		return death
	}
	for _, hit := range k.hits {
		if hit.shooter == e.Actor && hit.shot.Target == e.Target && !h.options.NoRewind {
			death.Judged, death.Seen = protocol.OnScreen, hit.shot.Shown
			death.Age = max(e.Tick.Since(hit.shot.View), 0) + world.Ticks(h.reckoning.ErrorBound(world.Avatar.Spec().Width).Delay)
		}
	}
	for _, fired := range slices.Backward(earlier) {
		if fired.Kind == world.Fired && fired.Actor == e.Actor {
			death.From, death.HasFrom = fired.At, true
			break
		}
	}
	return death
}

func (k *killcams) tellVictim(h *Host, death protocol.Killcam) {
	for _, p := range h.peers {
		if p.self() == death.Victim {
			death.HasFrom = death.HasFrom && h.mayDebug(p) // the killer lives on, and is still about there
			k.awaited[death.Victim] = true
			p.tell(&death)
			return
		}
	}
}

func takeLastSeen(h *Host, p *peer, seen *protocol.LastSeen) error {
	if k, victim := &h.killcams, p.self(); victim != world.Nobody && k.awaited[victim] {
		k.awaited[victim], k.arrived = false, append(k.arrived, Answer{victim, seen.At})
	}
	return nil
}
