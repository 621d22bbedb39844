package demo

import (
	"errors"
	"sync"
	"time"
)

const (
	// maxBacklog is how many bytes may wait for a slow disk before the recording is given up.
	maxBacklog = 64 << 20
	// maxRoomBacklog is that for one of a server's rooms, which all wait for the same disk.
	maxRoomBacklog = 4 << 20
	// patience is how long closing waits for a disk that has stopped answering.
	patience = 5 * time.Second
)

var (
	errSlowDisk = errors.New("the disk does not keep up")
	// errStuck leaves the sink with its goroutine, so nothing else may look at it.
	errStuck = errors.New("the recording is cut short: the disk does not answer")
)

// piece is a part of a recording, on its way to a file.
type piece struct {
	data               []byte
	err                error // why there is no data
	frames, noteWeight int

	// If it begins a round of a demo: the start of a file, and the round.
	start []byte
	round *Round
}

// sink is where a recording goes. Its methods may wait for a disk.
type sink interface {
	// write returns an error once for each file that it has to give up.
	write(piece) error
	// sync makes what was written survive a power cut.
	sync()
	close() error
}

// spool feeds a sink from a goroutine of its own, so that add never waits.
type spool struct {
	sink   sink
	report func(error) // told of a failure at once, on the spool's goroutine

	mu      sync.Mutex
	waiting []piece
	backlog int
	limit   int // of backlog
	written int // pieces
	full    bool
	err     error // the first

	wake, done chan struct{}
}

func newSpool(s sink, report func(error)) *spool {
	sp := &spool{sink: s, report: report, limit: maxBacklog, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go sp.run()
	return sp
}

func (s *spool) setLimit(bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.limit = bytes
}

func (s *spool) add(p piece) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// After a gap, only a new round can be read.
	if s.full && (p.round == nil || s.backlog > s.limit/2) {
		return
	}
	if s.full = s.backlog+len(p.data) > s.limit; s.full {
		p = piece{err: errSlowDisk}
	}
	s.waiting, s.backlog = append(s.waiting, p), s.backlog+len(p.data)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *spool) run() {
	defer close(s.done)
	var synced time.Time
	for range s.wake {
		for p, ok := s.next(); ok; p, ok = s.next() {
			s.fail(s.sink.write(p))
		}
		if time.Since(synced) > time.Second/2 {
			s.sink.sync()
			synced = time.Now()
		}
	}
	s.fail(s.sink.close())
}

func (s *spool) next() (p piece, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.waiting) == 0 {
		return p, false
	}
	p, s.waiting[0] = s.waiting[0], piece{}
	s.waiting, s.backlog, s.written = s.waiting[1:], s.backlog-len(p.data), s.written+1
	return p, true
}

func (s *spool) fail(err error) {
	if err == nil {
		return
	}
	s.mu.Lock()
	if s.err == nil {
		s.err = err
	}
	s.mu.Unlock()
	if s.report != nil {
		s.report(err)
	}
}

// close waits until all is written, or the disk has stopped answering, and returns the first failure.
func (s *spool) close() error {
	close(s.wake)
	for written := -1; ; {
		s.mu.Lock()
		stuck := s.written == written
		written = s.written
		s.mu.Unlock()
		if stuck {
			return errStuck
		}
		select {
		case <-s.done:
			return s.err
		case <-time.After(patience):
		}
	}
}
