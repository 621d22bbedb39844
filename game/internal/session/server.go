package session

import (
	"crypto/rand"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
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
	closed *protocol.Goodbye  // nil until it is
	broken bool               // by a panic
	watch  *match.ScriptWatch // the latest that ReloadOnSave was given

	started time.Time
	stepped atomic.Int64 // when the last step ended, in nanoseconds since started
	onStep  func(took, late time.Duration)
	failed  func(error)

	wake, stop chan struct{}
	running    sync.WaitGroup
}

// Serve starts a match.
func Serve(options host.Options) (*Server, error) { return ServeApart(options, nil) }

// ServeApart starts a match whose panic ends nothing else. It then steps no more, and failed, which
// must not block, is told why. The caller should close it. With a nil failed, a panic is left alone.
func ServeApart(options host.Options, failed func(error)) (*Server, error) {
	s := &Server{started: time.Now(), failed: failed, wake: make(chan struct{}, 1), stop: make(chan struct{})}
	options.Stopwatch = func() time.Duration { return time.Since(s.started) }
	options.Calendar, options.Entropy = time.Now, rand.Text()
	err := errors.New("the match could not start")
	if s.Do(func(*host.Host) { s.host, err = host.New(options) }); err != nil {
		return nil, err
	}
	s.clock = newClock()
	s.running.Go(s.run)
	return s, nil
}

func (s *Server) run() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for steps, idle := 0, true; ; { // step n is due after n ticks, so rounding never adds up
		select {
		case <-s.stop:
			return
		case <-s.wake:
		case <-timer.C:
		}
		now, rate := s.clock.read()
		napped := idle
		if now > world.Duration(steps+maxLateTicks) {
			steps = int(now.Seconds() * world.TickRate)
		}
		for idle = false; world.Duration(steps) <= now; steps++ {
			late := now - world.Duration(steps)
			if napped {
				late = 0
			}
			s.Do(func(h *host.Host) { idle = s.broken || s.step(h, now, late) })
		}
		if now, _ = s.clock.read(); idle || rate == 0 {
			timer.Reset(idleSleep)
		} else {
			// Rounding must not wake it just short of the step, to spin there.
			timer.Reset(time.Duration(float64(world.Duration(steps)-now)/rate) + time.Microsecond)
		}
	}
}

func (s *Server) step(h *host.Host, now, late time.Duration) (idle bool) {
	began := time.Since(s.started)
	h.Step(now)
	ended := time.Since(s.started)
	s.stepped.Store(int64(ended))
	if idle = h.Idle(); !idle && s.onStep != nil {
		s.onStep(ended-began, late)
	}
	return idle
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
	if s.failed != nil {
		defer s.contain()
	}
	f(s.host)
}

func (s *Server) contain() {
	if cause := recover(); cause != nil && !s.broken {
		s.broken = true
		s.failed(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}

// Admit takes a guest's pipe.
func (s *Server) Admit(pipe transport.Pipe) { s.admit(pipe, (*host.Host).Admit) }

func (s *Server) admit(pipe transport.Pipe, as func(*host.Host, transport.Pipe)) {
	s.Do(func(h *host.Host) {
		if s.closed != nil {
			replicate.Refuse(pipe, s.closed.Refusal())
		} else {
			as(h, pipe)
		}
	})
	s.wakeUp()
}

// SetBans is as for a room. List is called between two steps, so that it can include every change that save has been given.
func (s *Server) SetBans(list func() []room.Ban, save func(ban room.Ban, lifted bool) room.Pending) {
	s.Do(func(h *host.Host) { h.Room().SetBans(list(), save) })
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

// TimeSteps has a function, which must not block, told how long each step takes while anyone is connected, and how late it began.
func (s *Server) TimeSteps(observe func(took, late time.Duration)) {
	s.Do(func(*host.Host) { s.onStep = observe })
}

// Command runs a line of the host's console.
func (s *Server) Command(who, line string) (answer room.Response) {
	answer.Reply = room.Reply{Outcome: room.Failed, Text: "the match has failed"} // unless the command returns
	s.Do(func(h *host.Host) { answer = h.Room().Command(who, line) })
	return answer
}

// Close tells the clients and ends the match. A second call does nothing.
func (s *Server) Close() { s.CloseWith(protocol.Stopped) }

// CloseWith is Close for another reason.
func (s *Server) CloseWith(why protocol.Goodbye) {
	s.Do(func(h *host.Host) {
		if s.closed == nil {
			s.closed = &why
			close(s.stop)
			h.CloseWith(why)
		}
	})
	s.running.Wait()
}
