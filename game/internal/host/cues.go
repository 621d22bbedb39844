package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// obeyWithin is the ticks for which a client can put off a cue. Then the host obeys it for them, and they see a correction.
const obeyWithin = world.TickRate

// motionCues are what one client has been told of its avatar's speed and pushes; see protocol.Cue.
type motionCues struct {
	protocol.Cues
	expected world.Motion                   // what the newest cue comes to by now
	obeyed   protocol.Cue                   // in the moves that have been played
	given    [obeyWithin]protocol.CueSerial // the newest on each recent tick

	body *world.Body
	life uint8
}

// give issues a cue if the mode wants something else than the last. Call it once a tick, before the world's step.
func (o *motionCues) give(w *world.World, b *world.Body) {
	o.expected = o.expected.Next()
	o.want(w.MotionOf(b))
	if oldest := &o.given[w.Tick%obeyWithin]; oldest.After(o.obeyed.Serial) {
		o.obeyed = o.Get(*oldest)
	}
	o.given[w.Tick%obeyWithin] = o.Newest
}

func (o *motionCues) want(motion world.Motion) {
	if motion != o.expected {
		o.expected = motion
		o.Add(protocol.Cue{Serial: o.Newest + 1, Motion: motion})
	}
}

// own returns an avatar as its client should have it. A new life is a jump for the client anyway, so it waits for no cue.
func (o *motionCues) own(w *world.World, b *world.Body) protocol.Own {
	if b != o.body || b.Life != o.life {
		o.want(w.MotionOf(b))
		o.body, o.life, o.obeyed = b, b.Life, o.Get(o.Newest)
		for i := range o.given {
			o.given[i] = o.Newest
		}
	}
	return protocol.OwnOf(w, b, o.obeyed)
}
