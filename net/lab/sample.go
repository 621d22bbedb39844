package lab

import (
	"fmt"
	"math"
	"time"

	"deadreckon/net/lab/trace"
)

const (
	// A sample's stretches are long enough for a stream to find its pace. What
	// happens in the warm-up, when everything is a first sight, is not counted.
	stretchLength = 5 * time.Second
	warmUp        = time.Second
	// fewestObservers share the cost of stepping the scene.
	fewestObservers = 4
)

// Sample is the part of a trace that was scored. The zero value is all of it.
type Sample struct {
	Stretches int     `json:"stretches"` // of five seconds, evenly spaced
	OneIn     int     `json:"one_in"`    // of the players observes in each, in turn; every player is seen
	Share     float64 `json:"share"`     // of the time of all pairs
}

// String says what was sampled, or is empty if nothing was left out.
func (s Sample) String() string {
	if s == (Sample{}) {
		return ""
	}
	observers := "every player"
	if s.OneIn > 1 {
		observers = fmt.Sprintf("one player in %d", s.OneIn)
	}
	return fmt.Sprintf("a sample of %.2g%% of the pairs' time: %d evenly spaced stretches of up to %v, each watched by %s", 100*s.Share, s.Stretches, stretchLength, observers)
}

// SampleOf returns the part of a trace that is measured under a [Setup]'s Budget.
func SampleOf(t *trace.Trace, budget int) Sample {
	share := float64(budget) / float64(t.PairFrames())
	if budget <= 0 || share >= 1 {
		return Sample{}
	}
	oneIn := min(int(math.Ceil(1/share)), max(t.Present/fewestObservers, 1))
	room := t.Duration().Seconds() / (stretchLength + warmUp).Seconds()
	stretches := max(int(room*min(share*float64(oneIn), 1)), 1)
	return Sample{stretches, oneIn, min(float64(stretches)*stretchLength.Seconds()/t.Duration().Seconds(), 1) / float64(oneIn)}
}

// stretch is some frames that are played from a fresh start.
type stretch struct {
	from, counted, to int // figures are taken from the frame counted on
	oneIn, turn       int
}

func (s stretch) observes(seat int) bool { return seat%s.oneIn == s.turn }

func (s Sample) stretches(frames, tickRate int) (all []stretch) {
	if s == (Sample{}) {
		return []stretch{{to: frames, oneIn: 1}}
	}
	warm := min(int(warmUp.Seconds())*tickRate, frames/4)
	length := min(warm+int(stretchLength.Seconds())*tickRate, frames)
	for i := range s.Stretches {
		from := min(max((2*i+1)*frames/(2*s.Stretches)-length/2, 0), frames-length)
		turn := i * max(s.OneIn/s.Stretches, 1) % s.OneIn
		all = append(all, stretch{from, from + warm, from + length, s.OneIn, turn})
	}
	return all
}
