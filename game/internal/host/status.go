package host

import (
	"iter"
	"maps"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

// This file is what others read of a running host.

// Status is a match as GET /status shows it.
type Status struct {
	Tick uint64 `json:"tick"` // steps since the host started
	room.Status
	Dropped map[string]int `json:"dropped"` // packets and messages, by reason
}

// Status returns how the match stands. It shares no memory with the host.
func (h *Host) Status() Status { return Status{h.steps, h.room.Status(), maps.Clone(h.wire.Dropped)} }

// Round returns the number of the present round, from 1.
func (h *Host) Round() int { return h.round }

// Tuning is the netcode's settings beside Reckoning, in a form that can be compared.
type Tuning struct {
	Revision int // changes whenever Reckoning does
	SendRate int
	NoRewind bool
}

// Tuning returns the present settings.
func (h *Host) Tuning() Tuning { return Tuning{h.revision, h.options.SendRate, h.options.NoRewind} }

// Verdicts returns how many hits reported by clients have had each verdict.
func (h *Host) Verdicts() (all Verdicts) {
	for _, verdicts := range h.verdicts {
		for verdict, count := range verdicts {
			all[verdict] += count
		}
	}
	return all
}

// VerdictsOf is Verdicts for one weapon.
func (h *Host) VerdictsOf(weapon world.Weapon) Verdicts { return h.verdicts[weapon] }

// Reckoned returns a thing as the reckoners were last given it, with any turn that waits in its player's input buffer.
func (h *Host) Reckoned(id world.ID) (reckon.Thing, bool) { return h.wire.Thing(id) }

// Updates returns how many position updates the host has sent, to all clients together.
func (h *Host) Updates() int { return h.updates }

// BelievedLine returns the line that the host takes the client with an avatar to have for a thing.
func (h *Host) BelievedLine(observer, thing world.ID) (reckon.Line, bool) {
	if p := h.peers.withAvatar(observer); p != nil {
		return p.wire.Line(thing)
	}
	return reckon.Line{}, false
}

// Deaths returns the avatars' deaths in the present step, and what the victims of earlier ones have since reported.
func (h *Host) Deaths() ([]protocol.Killcam, []VictimView) {
	return h.killcams.deaths, h.killcams.views
}

// Runner returns what runs the round's scripts.
func (h *Host) Runner() *scripting.Runner { return h.scheduler.runner }

// Emblem returns an avatar's color and shape, from the step after it is added.
func (h *Host) Emblem(avatar world.ID) room.Emblem { return h.roster.players[avatar].Emblem }

// Links yields the network of each client that has an avatar.
func (h *Host) Links() iter.Seq2[world.ID, replicate.Path] {
	return func(yield func(world.ID, replicate.Path) bool) {
		for _, p := range h.peers {
			if p.self() != world.Nobody && !yield(p.self(), p.wire.Stats()) {
				return
			}
		}
	}
}
