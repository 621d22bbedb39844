package replicate

import (
	"iter"
	"math"

	"deadreckon/net/reckon"
)

// longestStep is the most cells that a copy is drawn gliding in a sixtieth of a second, unless its line is faster. Any further is a jump.
const longestStep = 40

// shownCopy is a copy on the ticks either side of the present frame.
type shownCopy struct {
	next  reckon.Copy
	round int         // of stepCopies, in which the receiver last had it
	tick  reckon.Tick // the one before next's

	at              reckon.Vec
	height, heading float64
	converging      bool
}

// showing is the copies of one frame.
type showing struct {
	copies []shownCopy // by ID
	round  int         // counts the calls of stepCopies, from 1

	// These two are kept because making them on each tick would allocate.
	eachCopy iter.Seq[reckon.Copy]
	takeCopy func(reckon.Copy) bool
}

func (c *Client) useReceiver(receiver reckon.Receiver) {
	c.receiver, c.eachCopy, c.takeCopy = receiver, receiver.Copies(), c.stepCopy
}

// stepCopies reckons one tick ahead, so that frames between ticks are drawn at their own instant.
// In a pause it holds them at the tick itself.
func (c *Client) stepCopies() {
	if c.receiver == nil {
		return
	}
	if c.round++; c.paused {
		c.receiver.Step(c.tick)
	} else {
		c.receiver.Step(c.tick + 1)
	}
	c.eachCopy(c.takeCopy)
}

func (c *Client) stepCopy(next reckon.Copy) bool {
	c.copies = grown(c.copies, int(next.ID)+1)
	s := &c.copies[next.ID]
	next.Line.At += c.shift
	from, step := &s.next, next.Shown.Dist(s.next.Shown)
	if s.round == 0 || s.tick != c.tick-1 || from.Life != next.Life || c.paused ||
		step > longestStep*cellOf(c.config)*c.rate.sixtieths() && step > 2*next.Line.Vel.Len()/float64(c.rate) {
		from = &next
	}
	s.at, s.height, s.heading = from.Shown, from.Height, from.Heading
	s.converging = next.Converging || from.Converging || from.Line != next.Line
	if s.next, s.round, s.tick = next, c.round, c.tick; c.OnCopy != nil {
		c.OnCopy(c.tick+c.shift, s.at, &s.next)
	}
	return true
}

// Copy returns the copy of one thing, placed for this frame's own instant.
func (c *Client) Copy(id reckon.ID) (reckon.Copy, bool) {
	if int(id) >= len(c.copies) || c.copies[id].round != c.round {
		return reckon.Copy{}, false
	}
	s := &c.copies[id]
	shown := s.next
	shown.Shown, shown.Converging = s.at.Lerp(shown.Shown, c.fraction), s.converging
	shown.Height = s.height + (shown.Height-s.height)*c.fraction
	if shown.Heading != s.heading {
		shown.Heading = math.Remainder(s.heading+math.Remainder(shown.Heading-s.heading, 2*math.Pi)*c.fraction, 2*math.Pi)
	}
	return shown, true
}

// Copies yields every copy, by rising ID.
func (c *Client) Copies() iter.Seq[reckon.Copy] {
	return func(yield func(reckon.Copy) bool) {
		for id := range c.copies {
			if shown, ok := c.Copy(reckon.ID(id)); ok && !yield(shown) {
				return
			}
		}
	}
}
