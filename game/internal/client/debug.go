package client

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const maxSamples = 8192 // in one frame

// Sample is where a thing truly was at a tick, and where this client showed it at that same tick.
type Sample struct {
	ID          world.ID
	Life        uint8
	Tick        world.Tick
	True, Shown world.Vec
	Distance    float64 // from the observer, as the host measures it
}

// debugView is what the host has sent for the overlays.
type debugView struct {
	truth   protocol.Truth
	waiting []Sample // without Shown, until the view has reached their tick
	samples []Sample
	marks   []reckon.Update
	report  []byte
	rivals  rivalSet
}

// Samples returns the true positions that the last Update took in, oldest
// first. They come while Interest.Truth is set, and lag by the path's delay.
func (m *match) Samples() []Sample { return m.debug.samples }

// Marks returns the updates, sent or found lost, that the last Update learned of.
func (m *match) Marks() []reckon.Update { return m.debug.marks }

// Report returns the scheduler's newest report, as JSON, if one came in the last Update.
// They come while Interest.Scheduler is set.
func (m *match) Report() []byte { return m.debug.report }

func (d *debugView) forget() { d.samples, d.marks, d.report = d.samples[:0], d.marks[:0], d.report[:0] }

func (c *Client) readTruth(body []byte) error {
	d := &c.debug
	if !c.conn.ready {
		return nil
	}
	if err := d.truth.Parse(body, c.conn.newest); err != nil {
		return err
	}
	if len(d.waiting) < maxSamples {
		for _, spot := range d.truth.Spots {
			d.waiting = append(d.waiting, Sample{ID: spot.ID, Life: spot.Life, Tick: d.truth.Tick, True: spot.Pos, Distance: spot.Pos.Dist(d.truth.Eye)})
		}
	}
	if len(d.marks) < maxSamples {
		d.marks = append(d.marks, d.truth.Marks...)
	}
	return nil
}

// compare completes the samples whose tick has been shown.
func (d *debugView) compare(m *match) {
	early := d.waiting[:0]
	for _, sample := range d.waiting {
		if ahead := sample.Tick.Since(m.tick + 1); ahead > 0 && ahead < maxCatchUp {
			early = append(early, sample)
			continue
		}
		d.rivals.score(sample)
		if int(sample.ID) >= len(m.copies) || m.copies[sample.ID] == nil {
			continue
		}
		shown, ok := m.copies[sample.ID], false
		if sample.Shown, ok = shown.history.at(sample.Tick, sample.Life); ok {
			d.samples = append(d.samples, sample)
		}
	}
	d.waiting = early
}

func (c *Client) readDebug(packet []byte) error {
	conn := c.conn
	seq, payload, err := conn.debugLink.Open(c.now, packet)
	if err != nil {
		return err
	}
	conn.debugOwed = true
	for report, ok := conn.debugLink.Message(); ok; report, ok = conn.debugLink.Message() {
		c.debug.report = append(c.debug.report[:0], report...)
	}
	if len(payload) == 0 || !conn.ready {
		return nil
	}
	return c.readRivals(reckon.Packet(seq), payload)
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
