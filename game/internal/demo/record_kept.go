package demo

import (
	"bytes"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/safefile"
)

// maxKept is the most bytes of one round that are kept in memory.
const maxKept = 64 << 20

// Kept holds the latest two rounds in memory. It is safe for concurrent use, and its zero value is empty.
type Kept struct {
	mu     sync.Mutex
	rounds []RecordedRound // the latest first
}

// RecordedRound is the demo of one round, or of as much of it as has been played.
type RecordedRound struct {
	*Round
	Began  time.Time
	Frames int

	data     []byte
	cutShort bool
}

// Record starts a recorder that adds to k.
func (k *Kept) Record(origin Origin) *Recorder { return newRecorder(origin, k, nil) }

// Rounds returns the rounds as they are now, the latest first.
func (k *Kept) Rounds() []RecordedRound {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.rounds)
}

// Bytes returns the round as a file.
func (r RecordedRound) Bytes() []byte {
	if r.cutShort {
		return r.data
	}
	return slices.Concat(r.data, End())
}

func (k *Kept) add(p piece) {
	if k == nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if p.round != nil {
		k.rounds = append([]RecordedRound{{Round: p.round, Began: time.Now(), data: slices.Clone(p.start)}}, k.rounds[:min(len(k.rounds), 1)]...)
	}
	r := &k.rounds[0]
	if r.cutShort = r.cutShort || p.err != nil || len(r.data) > maxKept; !r.cutShort {
		r.data, r.Frames = append(r.data, p.data...), r.Frames+p.frames
	}
}

// Save writes a demo into a folder, unless it is there already, and returns its path.
func Save(dir, name string, data []byte) (path string, err error) {
	if err := safefile.CheckDir(dir); err != nil {
		return "", err
	}
	path = filepath.Join(dir, name)
	if old, err := safefile.ReadFile(path, len(data)+1); err == nil && bytes.Equal(old, data) {
		return path, nil
	}
	saved, err := safefile.MadeUp(path)[0].WriteBytes(data)
	if err != nil {
		return "", err
	}
	return saved.Name(), nil
}
