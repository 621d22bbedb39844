// Package queue is the bounded mailbox behind every pipe. It lets a goroutine
// that waits on a socket meet a game loop that never waits.
package queue

import (
	"sync"
	"time"
)

// Depth is how many datagrams a pipe holds in each direction: a third of a
// second of the busiest match.
const Depth = 128

// Queue holds copies of the latest datagrams. When it is full the oldest goes,
// since in a game it is worth the least. The zero value is an empty queue.
type Queue struct {
	mu          sync.Mutex
	ring        [Depth][]byte
	stamps      [Depth]time.Duration
	stamp       time.Duration // of lent
	head, count int
	lent        []byte
	free        [][]byte
	err         error
}

// Push copies a datagram in, unless the queue has ended.
func (q *Queue) Push(datagram []byte) { q.PushAt(0, datagram) }

// PushAt is Push with the time of arrival, on any clock.
func (q *Queue) PushAt(now time.Duration, datagram []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.err != nil {
		return
	}
	var buf []byte
	if q.count == Depth {
		buf = q.take()
	} else if last := len(q.free) - 1; last >= 0 {
		buf, q.free = q.free[last], q.free[:last]
	}
	q.ring[(q.head+q.count)%Depth] = append(buf[:0], datagram...)
	q.stamps[(q.head+q.count)%Depth] = now
	q.count++
}

func (q *Queue) take() []byte {
	buf := q.ring[q.head]
	q.head, q.count = (q.head+1)%Depth, q.count-1
	return buf
}

// Pop returns the oldest datagram, valid until the next call.
func (q *Queue) Pop() ([]byte, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.count == 0 {
		return nil, false
	}
	if q.lent != nil {
		q.free = append(q.free, q.lent)
	}
	q.stamp = q.stamps[q.head]
	q.lent = q.take()
	return q.lent, true
}

// Stamp returns the time of arrival of the datagram that Pop last returned.
func (q *Queue) Stamp() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.stamp
}

// End stops the queue taking datagrams. The first cause given is kept.
func (q *Queue) End(cause error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.err == nil {
		q.err = cause
	}
}

// Abandon ends the queue and forgets what it holds.
func (q *Queue) Abandon(cause error) {
	q.End(cause)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.count = 0
}

// Err returns why the queue ended, but only once it is empty, so that a peer's
// last words are read before its leaving is noticed.
func (q *Queue) Err() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.count > 0 {
		return nil
	}
	return q.err
}
