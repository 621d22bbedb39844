package sound

import (
	"encoding/binary"
	"io"
	"math"
)

const frameBytes = 8 // two channels of float32

// stream reads a clip as stereo samples.
type stream struct {
	clip        []float32
	left, right float32
}

// newStream pans at constant power, so a sound is as loud at a side as in the middle.
func newStream(clip []float32, pan, gain float64) *stream {
	right, left := math.Sincos((max(-1, min(1, pan)) + 1) * math.Pi / 4)
	return &stream{clip, float32(left * gain), float32(right * gain)}
}

func (s *stream) Read(p []byte) (int, error) {
	if len(s.clip) == 0 {
		return 0, io.EOF
	}
	frames := min(len(s.clip), len(p)/frameBytes)
	for i, sample := range s.clip[:frames] {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(sample*s.left))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(sample*s.right))
	}
	s.clip = s.clip[frames:]
	return frames * frameBytes, nil
}
