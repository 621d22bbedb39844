package session

import (
	"sync"
	"time"

	"deadreckon/game/internal/world"
)

// clock is match time. In solo play host and client share it, so pausing or
// slowing it holds even the packets in flight.
type clock struct {
	mu     sync.Mutex
	anchor time.Time     // a real instant
	at     time.Duration // the match time at that instant
	speed  float64
	paused bool
	hidden bool // the tab is out of sight, which stops time as a pause does
}

// newClock starts on a whole tick of the calendar. So all the matches of a process step together, and one wake-up serves them.
func newClock() *clock {
	now := time.Now()
	return &clock{anchor: now.Add(-time.Duration(now.Nanosecond()) % world.Duration(1)), speed: 1}
}

// read returns the match time, and how fast it runs.
func (c *clock) read() (now time.Duration, rate float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reading(time.Now())
}

func (c *clock) reading(instant time.Time) (now time.Duration, rate float64) {
	if !c.paused && !c.hidden {
		rate = c.speed
	}
	return c.at + time.Duration(float64(instant.Sub(c.anchor))*rate), rate
}

// set changes how the clock runs from now on, and moves it on by skip.
func (c *clock) set(speed float64, paused bool, skip time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	instant := time.Now()
	now, _ := c.reading(instant)
	c.anchor, c.at, c.speed, c.paused = instant, now+skip, speed, paused
}

func (c *clock) setHidden(hidden bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	instant := time.Now()
	now, _ := c.reading(instant)
	c.anchor, c.at, c.hidden = instant, now, hidden
}
