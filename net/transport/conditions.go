package transport

import (
	"fmt"
	"math"
	"time"
)

// Conditions describes a bad network. The zero value is a perfect one.
type Conditions struct {
	RTT    time.Duration // half of it delays each direction
	Jitter time.Duration // each datagram's delay varies evenly by up to this much, either way
	Loss   float64       // the fraction lost, in each direction
	Dup    float64       // the fraction that arrives twice, in each direction

	// Burst is the mean length of a run of lost datagrams, from 1 up; Loss stays
	// the fraction lost. At 0, each loss is independent of the last.
	Burst float64 `json:",omitzero"`
	// Capacity is the bytes a second that each direction carries, headers
	// included; 0 is no limit. What does not fit waits in a queue.
	Capacity int `json:",omitzero"`
	// Queue is the longest that a datagram may wait; one that would wait longer
	// is dropped. At 0 it is DefaultQueue.
	Queue time.Duration `json:",omitzero"`
	// Downlink and Uplink, if set, say when bytes may leave the queue towards
	// the impaired end of a pipe, which is the client's, and away from it.
	Downlink, Uplink *Schedule `json:"-"`
}

// DefaultQueue is the longest wait in a queue, unless Conditions gives another.
const DefaultQueue = time.Second

const (
	maxDelay = 5 * time.Second
	maxQueue = time.Minute
	maxBurst = 10_000
)

// Queues reports whether datagrams can wait in a queue under these conditions.
func (c Conditions) Queues() bool { return c.Capacity > 0 || c.Downlink != nil || c.Uplink != nil }

// Validate says what is wrong with the conditions, if anything.
func (c Conditions) Validate() error {
	switch {
	case c.RTT < 0 || c.RTT > maxDelay:
		return fmt.Errorf("the round trip must be from 0 to %v, not %v", maxDelay, c.RTT)
	case c.Jitter < 0 || c.Jitter > maxDelay:
		return fmt.Errorf("jitter must be from 0 to %v, not %v", maxDelay, c.Jitter)
	case !(c.Loss >= 0 && c.Loss <= 1):
		return fmt.Errorf("loss is a fraction from 0 to 1, not %v", c.Loss)
	case !(c.Dup >= 0 && c.Dup <= 1):
		return fmt.Errorf("duplication is a fraction from 0 to 1, not %v", c.Dup)
	case c.Burst != 0 && !(c.Burst >= 1 && c.Burst <= maxBurst):
		return fmt.Errorf("a burst is the mean length of a run of losses, from 1 to %d (0 for independent losses), not %v", maxBurst, c.Burst)
	case c.Burst != 0 && c.Loss < 1 && c.Loss > c.Burst/(c.Burst+1):
		return fmt.Errorf("a loss of %v needs a burst of at least %v, not %v", c.Loss, math.Floor(10*c.Loss/(1-c.Loss)+1)/10, c.Burst)
	case c.Capacity < 0:
		return fmt.Errorf("capacity is in bytes a second (0 for no limit), not %d", c.Capacity)
	case c.Queue < 0 || c.Queue > maxQueue:
		return fmt.Errorf("the queue must be from 0 to %v, not %v", maxQueue, c.Queue)
	}
	return nil
}

// Presets returns the names that Preset knows: four steady networks from the
// best to the worst, and then two radio links, which lose in bursts and stall.
func Presets() []string { return []string{"none", "good", "average", "poor", "wifi", "mobile"} }

// Preset returns the conditions of that name.
func Preset(name string) (Conditions, bool) {
	const ms = time.Millisecond
	switch name {
	case "none":
		return Conditions{}, true
	case "good":
		return Conditions{RTT: 40 * ms, Jitter: 6 * ms, Loss: 0.002}, true
	case "average":
		return Conditions{RTT: 100 * ms, Jitter: 15 * ms, Loss: 0.02}, true
	case "poor":
		return Conditions{RTT: 200 * ms, Jitter: 30 * ms, Loss: 0.1}, true
	case "wifi":
		return Conditions{RTT: 30 * ms, Jitter: 6 * ms, Loss: 0.01, Burst: 3, Downlink: wifiLink(), Uplink: wifiLink()}, true
	case "mobile":
		return Conditions{RTT: 70 * ms, Jitter: 10 * ms, Loss: 0.005, Burst: 2, Downlink: mobileDown(), Uplink: mobileUp()}, true
	}
	return Conditions{}, false
}
