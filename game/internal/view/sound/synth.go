package sound

import (
	"math"
	"math/rand/v2"
)

const sampleRate = 48000

type wave uint8

const (
	sine  wave = iota
	reed       // three odd harmonics: a square wave without its harshness
	brass      // four harmonics: a soft sawtooth
	noise      // white noise, cut off above the frequency
)

// part is one layer of a sound. It slides from one frequency to another while it dies away.
type part struct {
	wave          wave
	from, to      float64 // hertz
	start, length float64 // seconds
	gain          float64
}

// render mixes parts into one channel of samples between -1 and 1.
func render(parts []part) []float32 {
	seconds := 0.0
	for _, p := range parts {
		seconds = max(seconds, p.start+p.length)
	}
	clip := make([]float32, int(seconds*sampleRate)+1)
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range parts {
		p.addTo(clip[int(p.start*sampleRate):], random)
	}
	for i, sample := range clip {
		clip[i] = sample / float32(math.Sqrt(float64(1+sample*sample)))
	}
	return clip
}

func (p part) addTo(clip []float32, random *rand.Rand) {
	const attack = 0.002 * sampleRate // samples; a sudden start would click
	samples := int(p.length * sampleRate)
	slide := math.Pow(p.to/p.from, 1/float64(samples))
	step := 2 * math.Pi * p.from / sampleRate
	var phase, low, lower float64
	for i := range samples {
		var value float64
		switch p.wave {
		case sine:
			value = math.Sin(phase)
		case reed:
			value = math.Sin(phase) + math.Sin(3*phase)/3 + math.Sin(5*phase)/5
		case brass:
			value = 0.7 * (math.Sin(phase) + math.Sin(2*phase)/2 + math.Sin(3*phase)/3 + math.Sin(4*phase)/4)
		case noise:
			k := step / (1 + step)
			low += k * (2*random.Float64() - 1 - low)
			lower += k * (low - lower)
			value = lower * 1.5 / math.Sqrt(k) // makes up the power that the filter takes
		}
		left := 1 - float64(i)/float64(samples)
		clip[i] += float32(value * p.gain * min(1, float64(i)/attack) * left * left)
		phase, step = phase+step, step*slide
	}
}
