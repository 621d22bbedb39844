//go:build !js

package command

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	spoolBytes = 256 << 10
	// spoolLinger is how long a program that is stopping waits for its last lines to be taken.
	spoolLinger = 500 * time.Millisecond
)

// spool is a writer that never blocks, so that a terminal on hold, a full pipe or a slow disk cannot stop the match.
// A write that finds no room, or fails, is dropped whole and counted.
type spool struct {
	out     io.Writer
	resumed func(dropped int64) // told when writing works again after drops; may be nil
	dropped atomic.Int64

	mu      sync.Mutex
	changed *sync.Cond
	queue   [][]byte
	size    int
	closed  bool
	done    chan struct{}
}

func newSpool(out io.Writer, resumed func(dropped int64)) *spool {
	s := &spool{out: out, resumed: resumed, done: make(chan struct{})}
	s.changed = sync.NewCond(&s.mu)
	go s.run()
	return s
}

func (s *spool) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.size+len(line) > spoolBytes {
		s.dropped.Add(1)
	} else {
		s.queue, s.size = append(s.queue, bytes.Clone(line)), s.size+len(line)
		s.changed.Signal()
	}
	return len(line), nil
}

// next waits for a line, and reports whether it is the last for now. It returns nil once the spool is closed and empty.
func (s *spool) next() (line []byte, last bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) == 0 && !s.closed {
		s.changed.Wait()
	}
	if len(s.queue) > 0 {
		line, s.queue, s.size = s.queue[0], s.queue[1:], s.size-len(s.queue[0])
	}
	return line, len(s.queue) == 0
}

func (s *spool) run() {
	defer close(s.done)
	var told int64
	for line, last := s.next(); line != nil; line, last = s.next() {
		if _, err := s.out.Write(line); err != nil {
			s.dropped.Add(1)
		} else if dropped := s.dropped.Load(); last && dropped > told && s.resumed != nil {
			s.resumed(dropped - told)
			told = dropped
		}
	}
}

// Close gives what is waiting a moment to be written.
func (s *spool) Close() {
	s.mu.Lock()
	s.closed = true
	s.changed.Signal()
	s.mu.Unlock()
	select {
	case <-s.done:
	case <-time.After(spoolLinger):
	}
}
