// Package sound synthesises the game's sounds and plays them.
//
// A sound is a recipe of a few sliding tones and bursts of noise, rendered once.
// The package talks to oto, the driver under Ebitengine's audio package,
// because that package ends the game when there is no sound device. Here a
// missing or failed device only means silence.
package sound

import (
	"io"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
)

const (
	// A page served over plain HTTP accepts only a power of two. The duration is rounded up, as oto rounds down.
	bufferFrames = 2048
	deviceBuffer = (bufferFrames*time.Second + sampleRate - 1) / sampleRate

	maxVoices = 14
	// Copies of one sound that start closer than this would only be louder.
	leastGap = 35 * time.Millisecond
)

// voice is one sound being played.
type voice interface {
	Play()
	Pause()
	IsPlaying() bool
}

// output is a working sound device, with every sound rendered for it.
type output struct {
	start func(io.Reader) voice
	err   func() error
	clips [soundCount][]float32
}

// Speaker plays sounds. A nil Speaker is silent. Use it from one goroutine.
type Speaker struct {
	output atomic.Pointer[output] // nil until the device is ready
	now    func() time.Time
	volume float64
	muted  bool
	voices []voice // oldest first
	last   [soundCount]struct {
		at   time.Time
		gain float64
	}
}

// Open returns a speaker at full volume, at once. It stays silent until the
// device is ready, which in a browser is after the first click or key. A
// program opens only one.
func Open() (s *Speaker) {
	hushDriver()
	s = &Speaker{now: time.Now, volume: 1}
	defer func() { _ = recover() }() // a browser refuses audio by throwing
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE,
		BufferSize: deviceBuffer, ApplicationName: "Deadreckon",
	})
	if err != nil {
		return s
	}
	go func() {
		if <-ready; device.Err() == nil {
			s.connect(func(r io.Reader) voice { return device.NewPlayer(r) }, device.Err)
		}
	}()
	return s
}

func (s *Speaker) connect(start func(io.Reader) voice, err func() error) {
	out := &output{start: start, err: err}
	for sound, recipe := range recipes {
		out.clips[sound] = render(recipe)
	}
	s.output.Store(out)
}

// SetVolume sets the volume of later sounds, from 0 to 1.
func (s *Speaker) SetVolume(volume float64) {
	if s != nil {
		s.volume = max(0, min(1, volume))
	}
}

// SetMuted silences the speaker at once, or lets it play again.
func (s *Speaker) SetMuted(muted bool) {
	if s == nil {
		return
	}
	if s.muted = muted; muted {
		for _, v := range s.voices {
			v.Pause()
		}
	}
}

// Close silences the speaker as the program ends.
func (s *Speaker) Close() { s.SetMuted(true) }

// Play plays a sound, placed from -1 on the left to 1 on the right.
func (s *Speaker) Play(sound Sound, pan float64) { s.PlayFar(sound, pan, 1) }

// PlayFar is Play at a fraction of the loudness.
func (s *Speaker) PlayFar(sound Sound, pan, gain float64) {
	if s == nil || s.muted || !(s.volume*gain > 0) {
		return
	}
	out := s.output.Load()
	if out == nil || out.err() != nil {
		return
	}
	last, now := &s.last[sound], s.now()
	if now.Sub(last.at) < leastGap && gain <= last.gain {
		return
	}
	last.at, last.gain = now, gain

	s.voices = slices.DeleteFunc(s.voices, func(v voice) bool { return !v.IsPlaying() })
	if len(s.voices) == maxVoices {
		s.voices[0].Pause()
		s.voices = slices.Delete(s.voices, 0, 1)
	}
	// The volume is squared to suit the ear. A crowd of voices is held back so that its sum does not clip.
	gain *= s.volume * s.volume / math.Sqrt(1+float64(len(s.voices))/4)
	v := out.start(newStream(out.clips[sound], pan, gain))
	v.Play()
	s.voices = append(s.voices, v)
}
