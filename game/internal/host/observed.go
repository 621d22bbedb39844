package host

import (
	"iter"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// Observed is what a recorder reads of a host in Options.Observe, beside its World.
type Observed struct{ *Host }

// Deaths returns the avatars' deaths in the present step, and the answers about earlier ones.
func (h Observed) Deaths() ([]protocol.Killcam, []Answer) {
	return h.killcams.deaths, h.killcams.answers
}

// Runner returns what runs the round's scripts.
func (h Observed) Runner() *scripting.Runner { return h.behaviours.runner }

// Tunings returns a number that changes whenever Reckoning's results do.
func (h Observed) Tunings() int {
	if h.options.NoRewind {
		return -h.tunings
	}
	return h.tunings
}

// Reckoning returns the netcode's settings.
func (h Observed) Reckoning() (config reckon.Config, sendRate int, noRewind bool) {
	return h.reckoning, h.options.SendRate, h.options.NoRewind
}

// Emblem returns an avatar's color and shape, from the step after it is added.
func (h Observed) Emblem(avatar world.ID) room.Emblem { return h.roster.players[avatar].Emblem }

// Links yields the network of each client that has an avatar.
func (h Observed) Links() iter.Seq2[world.ID, link.Stats] {
	return func(yield func(world.ID, link.Stats) bool) {
		for _, p := range h.peers {
			if p.self() != world.Nobody && !yield(p.self(), p.link.Stats()) {
				return
			}
		}
	}
}
