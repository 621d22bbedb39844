package display

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Debug is what the overlays show of the netcode and the scheduler.
type Debug struct {
	// With Interest.Truth: what has arrived since the last frame, each thing's oldest first. A guest's comes late, many ticks at a time.
	Samples []Sample
	Updates []reckon.Update // sent, or found lost; a guest needs Interest.Marks
	// The local player has every tick of the avatars, and of a few drones. A guest has those of Interest.Rivals.
	Motions []protocol.Motion

	// With Interest.Scheduler: the scheduler's report as JSON, if one has arrived since the last frame.
	Report []byte
}

// Sample is where a thing truly was at a tick, and where it was shown at that same tick.
type Sample struct {
	ID          world.ID
	Life        uint8
	Tick        world.Tick
	True, Shown world.Vec
	Distance    float64 // from the observer, as the host measures it
}

// Clear drops what belonged to the last frame.
func (d *Debug) Clear() {
	*d = Debug{Samples: d.Samples[:0], Updates: d.Updates[:0], Motions: d.Motions[:0], Report: d.Report[:0]}
}
