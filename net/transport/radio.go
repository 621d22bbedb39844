package transport

import (
	"math"
	"math/rand/v2"
	"sync"
	"time"
)

// modelLength is how long a modelled link runs before it repeats.
const modelLength = 5 * time.Minute

// radio models a link whose capacity wanders, and which now and then stalls, as
// for a channel scan or a handover. The logarithm of the capacity is a
// first-order autoregression, stalls come at random, and their lengths are
// log-normal. The parameters are round numbers, not fitted to any recording.
type radio struct {
	name        string
	median      float64       // capacity, in bytes a second
	spread      float64       // standard deviation of the capacity's logarithm
	memory      time.Duration // over which the capacity is correlated
	stallEvery  time.Duration // mean
	stall       time.Duration // median
	stallSpread float64       // standard deviation of a stall's logarithm
}

var (
	wifiLink   = sync.OnceValue(radio{"wifi", 600_000, 0.5, time.Second, 10 * time.Second, 100 * time.Millisecond, 0.4}.schedule)
	mobileDown = sync.OnceValue(radio{"mobile", 250_000, 1, 3 * time.Second, 12 * time.Second, 300 * time.Millisecond, 0.8}.schedule)
	mobileUp   = sync.OnceValue(radio{"mobile", 100_000, 1, 3 * time.Second, 12 * time.Second, 300 * time.Millisecond, 0.8}.schedule)
)

// schedule always draws the same numbers, so a link's two directions fade and stall together.
func (r radio) schedule() *Schedule {
	const step = 20 // milliseconds
	random := rand.New(rand.NewPCG(1, 1))
	keep := math.Exp(-step / float64(r.memory.Milliseconds()))
	s := &Schedule{name: r.name, modelled: true}
	var level, credit float64
	for at := int32(0); at < int32(modelLength.Milliseconds()); at += step {
		if random.Float64() < step/float64(r.stallEvery.Milliseconds()) {
			at += int32(float64(r.stall.Milliseconds()) * math.Exp(r.stallSpread*random.NormFloat64()))
		}
		level = keep*level + math.Sqrt(1-keep*keep)*random.NormFloat64()
		perMS := r.median * math.Exp(r.spread*level) / chanceBytes / 1000
		for ms := range int32(step) {
			for credit += perMS; credit >= 1; credit-- {
				s.chances = append(s.chances, at+ms)
			}
		}
	}
	return s
}
