package rooms

import (
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

const (
	// maxWaiting bounds the pipes that have yet to say hello. The oldest gives way, so that silent ones cannot keep a player out.
	maxWaiting = 1024
	doorPoll   = 10 * time.Millisecond
	maxReads   = 16 // from one pipe in one poll
)

// door is the pipes whose hello has yet to say which room they want.
type door struct {
	wake chan struct{}

	mu      sync.Mutex
	waiting []knock
	closed  bool
}

type knock struct {
	pipe  transport.Pipe
	since time.Time
}

// Admit takes a new pipe.
func (r *Rooms) Admit(pipe transport.Pipe) {
	d := &r.door
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		replicate.Refuse(pipe, protocol.Stopped.Refusal())
		return
	}
	if len(d.waiting) == maxWaiting {
		r.turnAway(d.waiting[0].pipe)
		d.waiting = slices.Delete(d.waiting, 0, 1)
	}
	d.waiting = append(d.waiting, knock{pipe, time.Now()})
	signal(d.wake)
}

// signal wakes whoever waits on a channel with a buffer of one.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

func (r *Rooms) turnAway(pipe transport.Pipe) {
	pipe.Close()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.totals.dropped["no hello"]++
}

// keepDoor polls the pipes that wait, and sleeps while there are none.
func (r *Rooms) keepDoor() {
	d := &r.door
	for stopping := false; !stopping; {
		var poll <-chan time.Time
		wake := d.wake
		d.mu.Lock()
		if d.waiting = slices.DeleteFunc(d.waiting, r.answer); len(d.waiting) > 0 {
			poll, wake = time.After(doorPoll), nil
		}
		d.mu.Unlock()
		select {
		case <-r.stop:
			stopping = true
		case <-wake:
		case <-poll:
		}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, k := range d.waiting {
		replicate.Refuse(k.pipe, protocol.Stopped.Refusal())
	}
	d.waiting, d.closed = nil, true
}

// answer reports whether a pipe is done with.
func (r *Rooms) answer(k knock) bool {
	for range maxReads {
		datagram, ok := k.pipe.Receive(0)
		if !ok {
			break
		}
		if hello, err := protocol.ParseHello(replicate.HelloIn(datagram)); err == nil {
			r.route(hello, &unread{k.pipe, slices.Clone(datagram)})
			return true
		}
	}
	if k.pipe.Err() == nil && time.Since(k.since) < protocol.Timeout {
		return false
	}
	r.turnAway(k.pipe)
	return true
}

// route hands a pipe over on another goroutine, so that a slow room holds up no other's guests.
func (r *Rooms) route(hello protocol.Hello, pipe transport.Pipe) {
	var e *entry
	var err error
	switch from := pipe.Info().Remote; {
	case hello.Version != protocol.Version || hello.Console && hello.Room == "":
		go r.desk.Admit(pipe) // which tells another version to update
		return
	case hello.Room == "":
		if e, err = r.quick(hello.Person(), from, math.MaxInt); err == nil {
			pipe = r.releasing(pipe, e, visitor{networkOf(from), hello.Person()})
		}
	default:
		e, err = r.find(string(hello.Room), from)
	}
	go func() {
		if err == nil {
			err = e.await()
		}
		if refusal, refused := errors.AsType[Refusal](err); refused {
			replicate.Refuse(pipe, refusal.goodbye().Refusal())
		} else {
			e.match.Admit(pipe)
		}
	}()
}

func (r Refusal) goodbye() protocol.Goodbye {
	reason, known := map[Cause]room.Reason{Gone: protocol.RoomGone, TooManyTries: room.TooManyTries, Banned: room.Banned}[r.Cause]
	if !known {
		reason = protocol.ServerFull
	}
	return protocol.Goodbye{Reason: reason, Text: r.Text}
}

// unread is a pipe with one datagram put back.
type unread struct {
	transport.Pipe
	first []byte
}

func (p *unread) Receive(now time.Duration) ([]byte, bool) {
	if first := p.first; first != nil {
		p.first = nil
		return first, true
	}
	return p.Pipe.Receive(now)
}
