package session

import (
	"crypto/rand"
	"sync"
	"sync/atomic"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

const (
	maxLateTicks = 30 // after a longer stall the match goes on from now, rather than racing to catch up
	idleSleep    = 250 * time.Millisecond
)

// Server runs a host on its own goroutine, sixty steps a second. It is safe for concurrent use.
type Server struct {
	clock *clock

	mu     sync.Mutex
	host   *host.Host
	closed bool
	watch  *match.ScriptWatch // the latest that ReloadOnSave was given

	started time.Time
	stepped atomic.Int64 // when the last step ended, in nanoseconds since started
	onStep  func(time.Duration)

	wake, stop chan struct{}
	running    sync.WaitGroup
}

// Serve starts a match.
func Serve(options host.Options) (*Server, error) {
	started := time.Now()
	options.Stopwatch = func() time.Duration { return time.Since(started) }
	options.Calendar, options.Entropy = time.Now, rand.Text()
	h, err := host.New(options)
	if err != nil {
		return nil, err
	}
	s := &Server{started: started, clock: newClock(), host: h, wake: make(chan struct{}, 1), stop: make(chan struct{})}
	s.running.Go(s.run)
	return s, nil
}

func (s *Server) run() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	var origin time.Duration // step n is due at origin + n ticks, so rounding never adds up
	for steps := 0; ; {
		select {
		case <-s.stop:
			return
		case <-s.wake:
		case <-timer.C:
		}
		now, rate := s.clock.read()
		if now-origin > world.Duration(steps+maxLateTicks) {
			origin, steps = now, 0
		}
		idle := false
		for ; origin+world.Duration(steps) <= now; steps++ {
			s.Do(func(h *host.Host) {
				began := time.Since(s.started)
				h.Step(now)
				ended := time.Since(s.started)
				s.stepped.Store(int64(ended))
				if idle = h.Idle(); !idle && s.onStep != nil {
					s.onStep(ended - began)
				}
			})
		}
		if now, _ = s.clock.read(); idle || rate == 0 {
			timer.Reset(idleSleep)
		} else {
			// Rounding must not wake it just short of the step, to spin there.
			timer.Reset(time.Duration(float64(origin+world.Duration(steps)-now)/rate) + time.Microsecond)
		}
	}
}

func (s *Server) wakeUp() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Do runs a function between two steps.
func (s *Server) Do(f func(*host.Host)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(s.host)
}

// Admit takes a guest's pipe.
func (s *Server) Admit(pipe transport.Pipe) { s.admit(pipe, (*host.Host).Admit) }

func (s *Server) admit(pipe transport.Pipe, as func(*host.Host, transport.Pipe)) {
	s.Do(func(h *host.Host) {
		if s.closed {
			pipe.Close()
		} else {
			as(h, pipe)
		}
	})
	s.wakeUp()
}

// Status returns how the match stands.
func (s *Server) Status() (status host.Status) {
	s.Do(func(h *host.Host) { status = h.Status() })
	return status
}

// Totals returns how many shots have had each verdict, and the scheduler's counts.
func (s *Server) Totals() (verdicts [world.VerdictCount]int, scheduler behavior.Stats) {
	s.Do(func(h *host.Host) { verdicts, scheduler = h.Verdicts(), h.Scheduler().Stats() })
	return verdicts, scheduler
}

// SchedulerReport returns the scheduler's report as JSON, with the inspector on one entity.
func (s *Server) SchedulerReport(inspect world.ID) (report []byte) {
	s.Do(func(h *host.Host) { report = h.Scheduler().JSON(inspect) })
	return report
}

// SinceStep returns how long ago the last step ended. It answers even while a step is stuck.
func (s *Server) SinceStep() time.Duration {
	return time.Since(s.started) - time.Duration(s.stepped.Load())
}

// TimeSteps has a function, which must not block, told how long each step takes while anyone is connected.
func (s *Server) TimeSteps(took func(time.Duration)) { s.Do(func(*host.Host) { s.onStep = took }) }

// Command runs a line of the host's console.
func (s *Server) Command(who, line string) (answer room.Response) {
	s.Do(func(h *host.Host) { answer = h.Room().Command(who, line) })
	return answer
}

// Close tells the clients and ends the match. A second call does nothing.
func (s *Server) Close() {
	s.Do(func(h *host.Host) {
		if !s.closed {
			s.closed = true
			close(s.stop)
			h.Close()
		}
	})
	s.running.Wait()
}
