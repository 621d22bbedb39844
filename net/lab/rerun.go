package lab

import (
	"time"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// Rerun sends true paths to one observer through a real host and client, and scores what it is shown.
// [Measure] is a Rerun for each player of a trace. Use one directly for paths that arrive tick by tick.
type Rerun struct {
	// Figures are the totals so far. Set them to zero to leave out a warm-up.
	Figures
	// Watch, if set, is told of each update as it is sent, and again if it is found lost.
	Watch func(reckon.Update)
	// See, if set, is told on each tick of every thing but the observer's own. Unless it is shown, the sighting has no Shown.
	See func(thing *reckon.Thing, seen measure.Sighting, shown bool)

	pair   *replicate.Pair
	radius float64
}

// Figures are what a Rerun's view was worth, and what it cost.
type Figures struct {
	Ticks   int
	Errors  measure.Errors
	Bill    measure.Bill // of a stream with only positions in it, with its headers and acks
	Updates int
	Carried int // packets with positions in them
}

// NewRerun returns a Rerun that observes a scene, which others may share. Rate is as in [replicate.Host].
func NewRerun(config reckon.Config, scene *reckon.Scene, rate int, network transport.Conditions, seed uint64) (*Rerun, error) {
	pair, err := replicate.NewPair(config, scene, network, seed)
	if err != nil {
		return nil, err
	}
	r := &Rerun{pair: pair, radius: config.Radius}
	pair.Rate, pair.Watch = rate, func(update reckon.Update) {
		if !update.Lost {
			r.Updates++
		}
		if r.Watch != nil {
			r.Watch(update)
		}
	}
	return r, nil
}

// Step follows the scene's, and is given the same things. The observer is at eye, and its own body is self.
func (r *Rerun) Step(tick reckon.Tick, things []reckon.Thing, eye reckon.Vec, self reckon.ID) error {
	bill, carried := r.pair.Bill(), r.pair.Carried()
	err := r.pair.Step(tick, eye, self)
	r.Ticks, r.Bill, r.Carried = r.Ticks+1, r.Bill.Plus(r.pair.Bill().Since(bill)), r.Carried+r.pair.Carried()-carried
	for i := range things {
		thing := &things[i]
		if thing.ID == self {
			continue
		}
		seen := measure.Sighting{ID: thing.ID, Life: thing.Life, Tick: tick, True: pointOf(thing.Pos, thing.Height), Near: measure.Near(thing.Pos.Dist(eye), r.radius)}
		copied, shown := r.pair.Receiver.Copy(thing.ID)
		if shown = shown && copied.Life == thing.Life; shown {
			seen.Shown = pointOf(copied.Shown, copied.Height)
			r.Errors.Add(seen.Shown.Dist(seen.True), seen.Near)
		}
		if r.See != nil {
			r.See(thing, seen, shown)
		}
	}
	return err
}

// Receiver has the copies as of the last Step.
func (r *Rerun) Receiver() reckon.Receiver { return r.pair.Receiver }

// SetConditions changes the network.
func (r *Rerun) SetConditions(network transport.Conditions) { r.pair.SetConditions(network) }

// NetworkLike returns conditions that would give about the same measurements as a real path did.
func NetworkLike(path replicate.Path) transport.Conditions {
	rtt := min(path.RTT, 5*time.Second)
	// Two delays, each spread evenly over ±j, have a mean deviation of 2j/3.
	return transport.Conditions{RTT: rtt, Jitter: min(path.Jitter*3/2, rtt/2), Loss: min(path.Loss, 1)}
}

func pointOf(pos reckon.Vec, height float64) measure.Point {
	return measure.Point{X: pos.X, Y: pos.Y, Z: height}
}
