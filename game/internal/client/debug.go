package client

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const maxSamples = 8192 // in one frame

// debugState is what the client keeps in order to fill display.Debug.
type debugState struct {
	truth   protocol.Truth
	waiting []display.Sample // without Shown, until the screen has reached their tick
}

func (c *Client) readTruth(body []byte) error {
	d := &c.debug
	if !c.conn.wire.Joined() {
		return nil
	}
	if err := d.truth.Parse(body, c.Tick); err != nil {
		return err
	}
	if len(d.waiting) < maxSamples {
		for _, spot := range d.truth.Spots {
			d.waiting = append(d.waiting, display.Sample{ID: spot.ID, Life: spot.Life, Tick: d.truth.Tick, True: spot.Pos, Distance: spot.Pos.Dist(d.truth.Eye)})
		}
	}
	if len(c.Debug.Updates) < maxSamples {
		c.Debug.Updates = append(c.Debug.Updates, d.truth.Marks...)
	}
	if len(c.Debug.Motions) < maxSamples {
		c.Debug.Motions = append(c.Debug.Motions, d.truth.Motions...)
	}
	return nil
}

// completeSamples adds where each thing was shown to the samples whose tick has been shown.
func (c *Client) completeSamples() {
	d := &c.debug
	early := d.waiting[:0]
	for _, sample := range d.waiting {
		if ahead := sample.Tick.Since(c.Tick + 1); ahead > 0 && ahead < world.TickRate/2 {
			early = append(early, sample)
			continue
		}
		if int(sample.ID) >= len(c.copies) || c.copies[sample.ID] == nil {
			continue
		}
		shown, ok := c.copies[sample.ID], false
		if sample.Shown, ok = shown.history.at(sample.Tick, sample.Life); ok {
			c.Debug.Samples = append(c.Debug.Samples, sample)
		}
	}
	d.waiting = early
}

// history is where a copy was shown on each tick of about the last second.
type history [64]struct {
	tick  world.Tick
	life  uint8
	known bool
	pos   world.Vec
}

// note records a tick, in a new history if h is nil.
func (h *history) note(tick world.Tick, life uint8, pos world.Vec) *history {
	if h == nil {
		h = new(history)
	}
	slot := &h[tick%world.Tick(len(h))]
	slot.tick, slot.life, slot.known, slot.pos = tick, life, true, pos
	return h
}

func (h *history) at(tick world.Tick, life uint8) (world.Vec, bool) {
	if h == nil {
		return world.Vec{}, false
	}
	slot := &h[tick%world.Tick(len(h))]
	return slot.pos, slot.known && slot.tick == tick && slot.life == life
}
