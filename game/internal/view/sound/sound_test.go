package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"testing"
	"time"
)

// recording is a voice that notes the loudest sample on each side.
type recording struct {
	left, right float64
	playing     bool
}

func (r *recording) Play()           { r.playing = true }
func (r *recording) Pause()          { r.playing = false }
func (r *recording) IsPlaying() bool { return r.playing }

// studio is a speaker on a device that records, in virtual time.
type studio struct {
	*Speaker
	heard  []*recording
	clock  time.Time
	broken error
}

func newStudio(t *testing.T) *studio {
	s := &studio{}
	s.clock = s.clock.Add(time.Hour)
	s.Speaker = &Speaker{volume: 1, now: func() time.Time { return s.clock }}
	s.connect(func(source io.Reader) voice {
		data, err := io.ReadAll(source)
		frames := make([][2]float32, len(data)/frameBytes)
		if err = errors.Join(err, binary.Read(bytes.NewReader(data), binary.LittleEndian, frames)); err != nil {
			t.Fatal(err)
		}
		r := &recording{}
		for _, f := range frames {
			r.left, r.right = max(r.left, float64(f[0])), max(r.right, float64(f[1]))
		}
		s.heard = append(s.heard, r)
		return r
	}, func() error { return s.broken })
	return s
}

func TestEverySoundIsAudibleAndEndsWithoutAClick(t *testing.T) {
	for sound, recipe := range recipes {
		clip, peak := render(recipe), 0.0
		for _, sample := range clip {
			peak = max(peak, math.Abs(float64(sample)))
		}
		if !(peak > 0.1 && peak < 1) {
			t.Errorf("sound %d peaks at %v", sound, peak)
		}
		if first, last := clip[0], clip[len(clip)-1]; first != 0 || math.Abs(float64(last)) > 0.001 {
			t.Errorf("sound %d runs from %v to %v, want silence at both ends", sound, first, last)
		}
	}
}

func TestTheBufferIsAPowerOfTwoOfFrames(t *testing.T) {
	if frames := int64(deviceBuffer) * sampleRate / int64(time.Second); frames&(frames-1) != 0 {
		t.Errorf("%v is %d frames, which a browser's ScriptProcessorNode refuses", deviceBuffer, frames)
	}
}

func TestPanAndVolume(t *testing.T) {
	hear := func(volume, pan float64) *recording {
		s := newStudio(t)
		s.SetVolume(volume)
		s.Play(Hit, pan)
		return s.heard[0]
	}
	left, middle, right := hear(1, -1), hear(1, 0), hear(1, 7)
	if left.right > 1e-6 || right.left > 1e-6 || math.Abs(middle.left-middle.right) > 1e-6 {
		t.Errorf("left %v, middle %v, right %v", left, middle, right)
	}
	if power := math.Hypot(middle.left, middle.right); math.Abs(power-left.left) > 1e-6 {
		t.Errorf("the middle has power %v, a side %v", power, left.left)
	}
	if half := hear(0.5, -1); math.Abs(half.left*4-left.left) > 1e-6 {
		t.Errorf("half volume peaks at %v, full at %v", half.left, left.left)
	}
}

func TestSilence(t *testing.T) {
	var none *Speaker
	none.SetVolume(1)
	none.Play(Click, 0)
	none.Close()
	(&Speaker{volume: 1}).Play(Click, 0) // a device that never became ready

	s := newStudio(t)
	s.Play(Wave, 0)
	s.SetMuted(true)
	s.Play(Click, 0)
	if len(s.heard) != 1 || s.heard[0].playing {
		t.Errorf("muting left %d sounds, the first playing: %v", len(s.heard), s.heard[0].playing)
	}
	s.SetMuted(false)
	s.broken = errors.New("unplugged")
	if s.Play(Click, 0); len(s.heard) != 1 {
		t.Error("a failed device was given a sound")
	}
}

func TestACrowdIsBounded(t *testing.T) {
	s := newStudio(t)
	for range 100 {
		s.PlayFar(Rifle, 0, 0.3)
	}
	if s.Play(Rifle, 0); len(s.heard) != 2 {
		t.Fatalf("a volley and the player's own shot made %d sounds, want 2", len(s.heard))
	}
	for range 50 {
		s.clock = s.clock.Add(leastGap)
		s.Play(Pop, 0)
	}
	for i, r := range s.heard {
		if want := i >= len(s.heard)-maxVoices; r.playing != want {
			t.Errorf("sound %d of %d playing: %v", i, len(s.heard), r.playing)
		}
	}
}
