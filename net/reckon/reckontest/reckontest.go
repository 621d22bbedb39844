// Package reckontest checks an algorithm against the contract of package
// reckon, as testing/fstest checks a file system. It runs the algorithm's
// Sender and Receiver in virtual time, from fixed seeds.
//
// Under loss, doubling, reordering, false reports of loss and short packets,
// while ticks and packet numbers wrap and things pause, respawn, vanish and
// are hidden, it requires that:
//
//   - nothing panics, Append keeps to its room, and Read accepts what Append wrote;
//   - a copy is always finite, and the observer's own body has none;
//   - once things stop, each is shown within four seconds at most a fifteenth of
//     its width from the truth, with its Life, Tag and Width, and nothing else is;
//   - a payload that Read refuses changes nothing.
//
// It does not judge accuracy in motion, or cost. The lab measures those.
package reckontest

import (
	"errors"
	"fmt"
	"slices"

	"deadreckon/net/reckon"
)

// TestSpec checks an algorithm at its defaults. It registers the Spec, unless
// one of that name is registered already.
func TestSpec(spec reckon.Spec) error {
	if _, registered := reckon.Lookup(spec.Name); !registered {
		if err := safely(func() error { reckon.Register(spec); return nil }); err != nil {
			return err
		}
	}
	return TestConfig(reckon.DefaultConfig(spec.Name))
}

// TestConfig checks a registered algorithm at one setting, in that Config's
// units. It ignores Move and Hidden. The error names every check that failed.
func TestConfig(c reckon.Config) error {
	if err := c.Validate(); err != nil {
		return err
	}
	var failures []error
	for _, check := range []struct {
		name  string
		seeds int
		run   func(*trial) error
	}{
		{"a perfect link", 1, weathering(weather{})},
		{"loss", 4, weathering(weather{loss: 0.3, delay: 3})},
		{"doubling", 2, weathering(weather{double: 0.5, delay: 2, jitter: 1})},
		{"reordering", 4, weathering(weather{delay: 1, jitter: 12})},
		{"false reports of loss", 2, weathering(weather{falseLoss: 0.3, delay: 3, jitter: 4})},
		{"short packets", 2, weathering(weather{loss: 0.1, delay: 2, room: 64})},
		{"everything at once", 4, weathering(weather{loss: 0.3, double: 0.2, falseLoss: 0.1, delay: 4, jitter: 10})},
		{"a lost stop", 12, lostStop},
		{"a pause", 4, pausing},
		{"wrap-around", 2, wrapAround},
		{"respawns and removals", 4, churning},
		{"hidden things", 2, hiding},
		{"malformed payloads", 2, malformed},
	} {
		for seed := range check.seeds {
			err := safely(func() error {
				t, err := newTrial(c, seed)
				if err != nil {
					return err
				}
				return check.run(t)
			})
			if err != nil {
				failures = append(failures, fmt.Errorf("%s: %s, seed %d: %w", c.Algorithm, check.name, seed, err))
				break
			}
		}
	}
	return errors.Join(failures...)
}

func safely(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return run()
}

func weathering(w weather) func(*trial) error {
	return func(t *trial) error {
		t.weather = w
		t.run(3, t.wander)
		return t.settle()
	}
}

// lostStop loses only the packets of one moment soon after things stop.
func lostStop(t *trial) error {
	t.run(1+float64(t.seed)/7, t.wander)
	t.stop()
	t.run(float64(t.seed%4)/20, nil)
	t.weather.loss = 1
	t.run(0.05, nil)
	return t.settle()
}

// pausing holds the host's tick, at the start of the stream or later. The Sender
// is still stepped, and the Receiver is put back to that tick.
func pausing(t *trial) error {
	t.weather = weather{loss: 0.3, falseLoss: 0.2, delay: 2, jitter: 2}
	t.run(0.01+float64(t.seed%2), t.wander)
	t.receiver.Step(t.now.Add(3))
	t.paused = true
	t.run(1, nil)
	t.weather = weather{}
	t.run(1, nil)
	if shown := len(slices.Collect(t.receiver.Copies())); t.seed%2 == 0 && shown != len(t.things)-1 {
		t.fail(fmt.Errorf("an observer who joined in a pause is shown %d things of %d", shown, len(t.things)-1))
	}
	t.paused = false
	t.run(1, t.wander)
	return t.settle()
}

func wrapAround(t *trial) error {
	t.now, t.packet = reckon.Tick(0).Add(-t.rate), 1<<16-4
	return weathering(weather{loss: 0.2, delay: 3, jitter: 6})(t)
}

func churning(t *trial) error {
	t.weather = weather{loss: 0.2, double: 0.2, delay: 3, jitter: 8}
	t.run(4, func() {
		t.wander()
		for i := range t.things {
			switch t.random.IntN(t.rate) {
			case 0:
				t.absent[i] = !t.absent[i]
			case 1:
				t.things[i].Life++
				t.things[i].Pos = t.anywhere()
			}
		}
	})
	return t.settle()
}

func hiding(t *trial) error {
	t.weather, t.hidden[0] = weather{loss: 0.2, delay: 3}, true
	t.run(3, func() {
		if t.wander(); t.random.IntN(t.rate/4+1) == 0 {
			i := 1 + t.random.IntN(len(t.things)-1)
			t.hidden[i] = !t.hidden[i]
		}
		if _, shown := t.receiver.Copy(t.things[0].ID); shown {
			t.fail(fmt.Errorf("thing %d was always hidden, but is shown", t.things[0].ID))
		}
	})
	return t.settle()
}

// same is ==, but for a NaN that an accepted bad payload may have left.
func same(a, b reckon.Copy) bool { return a == b || fmt.Sprint(a) == fmt.Sprint(b) }

// malformed gives Read real payloads that are cut short or have a bit flipped, and noise.
func malformed(t *trial) error {
	t.run(2, t.wander)
	for i := 0; i < 400 && t.err == nil; i++ {
		payload := slices.Clone(t.payloads[t.random.IntN(len(t.payloads))])
		switch n := len(payload); {
		case i%3 == 0 && n > 0:
			payload = payload[:t.random.IntN(n)]
		case i%3 == 1 && n > 0:
			payload[t.random.IntN(n)] ^= 1 << t.random.IntN(8)
		default:
			payload = make([]byte, t.random.IntN(40))
			for j := range payload {
				payload[j] = byte(t.random.IntN(256))
			}
		}
		t.now, t.packet = t.now+1, t.packet+1
		before := slices.Collect(t.receiver.Copies())
		if err := t.receiver.Read(t.packet, t.now, payload); err != nil && !slices.EqualFunc(slices.Collect(t.receiver.Copies()), before, same) {
			return fmt.Errorf("% x was refused (%v), but changed the copies", payload, err)
		}
		t.receiver.Step(t.now)
	}
	return t.err
}
