package client

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const maxSamples = 8192 // in one frame

// debugState is what the client keeps in order to fill display.Debug.
type debugState struct {
	truth   protocol.TruthReader
	reports protocol.ReportCodec
	eye     world.Vec        // where the observer last truly was
	waiting []display.Sample // without Shown, until the screen has reached their tick
	shown   history          // only while true positions are asked for
}

// takeExtra reads the truth that rides in packets. The local player only pays for it, since its posts have told it more, and sooner.
func (c *Client) takeExtra(data []byte) {
	if !c.Setup.Local {
		c.noteDrop(c.readTruth(data))
	}
}

func isTruthPost(data []byte) bool { return len(data) > 0 && data[0] == protocol.TruthPost }

func (c *Client) readReport(body []byte) (err error) {
	c.Debug.Report, err = c.debug.reports.Parse(body)
	return err
}

func (c *Client) readTruth(body []byte) error {
	d := &c.debug
	if !c.conn.wire.Joined() {
		return nil
	}
	if err := d.truth.Read(body, c.Tick); err != nil {
		return err
	}
	if len(d.waiting) < maxSamples {
		c.awaitSamples(d.truth.Spots)
	}
	if len(c.Debug.Updates) < maxSamples {
		c.Debug.Updates = append(c.Debug.Updates, d.truth.Marks...)
	}
	if len(c.Debug.Motions) < maxSamples {
		c.Debug.Motions = append(c.Debug.Motions, d.truth.Motions...)
	}
	return nil
}

// awaitSamples measures each spot from where the observer truly was on its tick.
func (c *Client) awaitSamples(spots []protocol.Spot) {
	d := &c.debug
	const ticks = 64 // more than protocol.MaxSpan
	var eyes [ticks]*world.Vec
	for i := range spots {
		if spot := &spots[i]; spot.ID == c.Observer {
			eyes[spot.Tick%ticks], d.eye = &spot.Pos, spot.Pos
		}
	}
	if c.Observer == world.Nobody || d.eye == (world.Vec{}) {
		d.eye = c.Eye
	}
	for _, spot := range spots {
		eye := eyes[spot.Tick%ticks]
		if eye == nil { // it is dead
			eye = &d.eye
		}
		if spot.ID != c.Setup.You {
			d.waiting = append(d.waiting, display.Sample{ID: spot.ID, Life: spot.Life, Tick: spot.Tick, True: spot.Pos, Distance: spot.Pos.Dist(*eye)})
		}
	}
}

// completeSamples adds where each thing was shown to the samples whose tick has been shown.
func (c *Client) completeSamples() {
	d := &c.debug
	early := d.waiting[:0]
	for _, sample := range d.waiting {
		ok := false
		if ahead := sample.Tick.Since(c.Tick + 1); ahead > 0 && ahead < world.TickRate/2 {
			early = append(early, sample)
		} else if sample.Shown, ok = d.shown.at(sample.Tick, sample.ID, sample.Life); ok {
			c.Debug.Samples = append(c.Debug.Samples, sample)
		}
	}
	d.waiting = early
}

// history is where the copies were shown on each tick of the last two seconds, by which time a lost truth has come again.
type history [128]struct {
	tick   world.Tick
	copies []shownAt // by ID
}

type shownAt struct {
	x, y  float32
	life  uint8
	known bool
}

func (h *history) note(tick world.Tick, id world.ID, life uint8, pos world.Vec) {
	past := &h[tick%world.Tick(len(h))]
	if past.tick != tick {
		past.tick = tick
		clear(past.copies)
	}
	if missing := int(id) + 1 - len(past.copies); missing > 0 {
		past.copies = append(past.copies, make([]shownAt, missing)...)
	}
	past.copies[id] = shownAt{float32(pos.X), float32(pos.Y), life, true}
}

func (h *history) at(tick world.Tick, id world.ID, life uint8) (world.Vec, bool) {
	past := &h[tick%world.Tick(len(h))]
	if past.tick != tick || int(id) >= len(past.copies) {
		return world.Vec{}, false
	}
	was := past.copies[id]
	return world.Vec{X: float64(was.x), Y: float64(was.y)}, was.known && was.life == life
}
