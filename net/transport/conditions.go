package transport

import (
	"fmt"
	"time"
)

// Conditions describes a bad network. The zero value is a perfect one.
type Conditions struct {
	RTT    time.Duration // half of it delays each direction
	Jitter time.Duration // each datagram's delay varies evenly by up to this much, either way
	Loss   float64       // the fraction lost, in each direction
	Dup    float64       // the fraction that arrives twice, in each direction
}

const maxDelay = 5 * time.Second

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
	}
	return nil
}

// Presets returns the names that Preset knows, from the best network to the worst.
func Presets() []string { return []string{"none", "good", "average", "poor"} }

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
	}
	return Conditions{}, false
}
