package replicate

import (
	"errors"
	"math"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

const (
	// tickSlack is how far a packet's tick may run ahead of all that the client knows of the host's clock.
	tickSlack = time.Second / 2
	// maxOutliers is how many packets in a row must have unlikely ticks before the client thinks the fault its own.
	maxOutliers = 3

	maxCatchUp = time.Second / 2 // in one frame
	maxSkipped = 10 * time.Second
)

var (
	errUnlikelyTick = errors.New("unlikely tick")
	errLostTime     = errors.New("the host's clock has gone back")
)

// clock is what a client knows of the host's time, and how far it has got itself.
type clock struct {
	estimate    link.Clock
	base        reckon.Tick // the tick at which the estimate reads zero
	timed       bool        // a stamp has come, so the next three are set
	newest      reckon.Tick // of the stamps so far
	newestSeq   link.Seq
	newestAt    time.Duration // when it arrived
	unsampled   bool          // the estimate has not been given it
	outliers    int           // packets in a row with unlikely ticks
	lastOutlier link.Seq      // the last of them
	paused      bool

	tick     reckon.Tick // on show
	fraction float64

	// There is one command for each tick.
	begun     bool
	command   command     // the newest
	commanded reckon.Tick // its tick
	lead      float64     // ticks until the host plays it, as it last reported
}

// recentTick returns about where the host's ticks have got to, to widen a stamp by.
func (c *Client) recentTick() reckon.Tick {
	if !c.timed || c.paused {
		return c.newest
	}
	return c.newest.Add(c.rate.ticks(c.now - c.newestAt))
}

// checkTick refuses a packet whose tick is far off. Believing it would make all later news look late.
func (c *Client) checkTick(seq link.Seq, tick reckon.Tick) error {
	ahead, later, slack := tick.Since(c.newest), int16(seq-c.newestSeq) > 0, c.rate.ticks(tickSlack)
	if !c.timed || !later && ahead <= 0 {
		return nil
	}
	if later && ahead >= 0 && (ahead <= c.rate.ticks(c.now-c.newestAt)+slack || tick.Since(c.tick) <= slack) {
		c.outliers = 0
		return nil
	}
	if c.outliers == 0 || seq != c.lastOutlier {
		c.outliers, c.lastOutlier = c.outliers+1, seq
	}
	switch {
	case c.outliers < maxOutliers:
	case later && ahead >= 0: // the path has become much shorter
		c.outliers = 0
		return nil
	default:
		c.err = errLostTime
	}
	return errUnlikelyTick
}

// noteStamp takes the incoming packet's time, unless a later packet has overtaken it.
func (c *Client) noteStamp(seq link.Seq, arrived time.Duration) {
	ahead, stamp := int16(seq-c.newestSeq), &c.incoming
	if ahead <= 0 && c.timed {
		return
	}
	if c.paused && !stamp.paused {
		c.estimate = link.Clock{}
	}
	c.gap = c.gap || ahead > 1
	c.unsampled = c.unsampled || stamp.tick != c.newest
	c.timed, c.newest, c.newestSeq, c.newestAt, c.paused = true, stamp.tick, seq, arrived, stamp.paused
}

// sampleClock follows a frame's reading, with the newest stamp in it.
func (c *Client) sampleClock() {
	// A clock that began without the round trip would have to hurry later, and its commands would pile up at the host.
	if rtt := c.RTT(); c.unsampled && !c.paused && (rtt > 0 || c.receiver != nil) {
		c.unsampled = false
		c.estimate.Sample(c.newestAt, c.rate.time(c.newest.Since(c.base)), rtt)
	}
}

// advance runs the ticks that have passed on the host's clock.
func (c *Client) advance() {
	if c.paused {
		c.tick, c.fraction = c.newest, 0
		c.holdBody()
		c.stepCopies()
		return
	}
	if !c.estimate.Ready() {
		return
	}
	whole, fraction := math.Modf(max(c.estimate.Now(c.now), 0).Seconds() * float64(c.rate))
	target := c.base.Add(int(whole))
	if behind := target.Since(c.tick); !c.begun || max(behind, -behind) > c.rate.ticks(maxCatchUp) {
		if c.begun {
			// The host has gone on counting commands. The player stood still for those.
			for range min(target.Since(c.commanded)-1, c.rate.ticks(maxSkipped)) {
				c.makeCommand(true)
			}
		}
		c.begun, c.tick, c.commanded = true, target-1, target-1
	}
	for target.Since(c.tick) > 0 {
		c.tick++
		c.stats.Ticks++
		if c.holdBody(); c.tick.Since(c.commanded) > 0 { // a pause takes the view back a little
			c.commanded = c.tick
			c.makeCommand(false)
		}
		c.stepCopies()
	}
	if c.tick == target {
		c.fraction = fraction
	}
}

func (c *Client) holdBody() {
	if c.moves != nil {
		c.moves.hold()
	}
}

func (c *Client) makeCommand(idle bool) {
	if c.command++; c.moves != nil {
		c.moves.command(idle)
	}
}
