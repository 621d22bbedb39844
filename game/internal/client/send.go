package client

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
)

// A change of move, a shot or a use leaves at once. Otherwise a packet leaves
// only when the last one is as old as the least of these that applies.
const (
	keepAliveEvery = 190 * time.Millisecond // acks, the clock and the facing
	lossyEvery     = 95 * time.Millisecond  // on a lossy path, where the host has more to repair
	repeatAfter    = 30 * time.Millisecond  // on a lossy path, a change of move that has been sent only once
	probeEvery     = 45 * time.Millisecond  // while the host is silent, or has yet to start the stream

	lossyAbove  = 0.05
	silentAfter = 500 * time.Millisecond

	debugAckEvery = 60 * time.Millisecond
	sampleEvery   = 400 * time.Millisecond
)

// sending is what a client has yet to get through to the host.
type sending struct {
	changes []protocol.Change // not yet acknowledged
	shots   []protocol.Shot   // the same
	carried [256]carried      // by the packet's low byte

	fired, urgent     bool // a shot, or something else, should not wait
	changed, repeat   bool // a change has not been sent at all; only once
	sentAt, sampledAt time.Duration
	samples           int
}

// carried is the newest command and shot in a packet.
type carried struct {
	seq     link.Seq
	command protocol.Command
	shot    world.ShotNumber
}

func (s *sending) noteChange(change protocol.Change) {
	if len(s.changes) == protocol.MaxChanges {
		s.changes = slices.Delete(s.changes, 0, 1)
	}
	s.changes, s.changed = append(s.changes, change), true
}

func (c *Client) send() {
	conn := c.conn
	conn.settle(c.now)
	if conn.debugOwed && c.now-conn.debugAt >= debugAckEvery {
		conn.debugOwed, conn.debugAt = false, c.now
		c.buffer, _ = conn.debugLink.Begin(c.now, append(c.buffer[:0], protocol.DebugChannel))
		conn.pipe.Send(c.now, c.buffer)
	}
	if conn.fired || conn.urgent || conn.changed || conn.link.Due(c.now) || c.now-conn.sentAt >= c.patience() {
		datagram, seq := conn.link.Begin(c.now, c.buffer[:0])
		in := c.gather(seq, link.MaxDatagram-len(datagram))
		c.post(in.Append(datagram), len(datagram))
	}
}

// patience returns how long after the last packet the next is due, if nothing happens.
func (c *Client) patience() time.Duration {
	conn := c.conn
	lossy := conn.link.Stats().Loss > lossyAbove
	switch {
	case lossy && conn.repeat:
		return repeatAfter
	case c.now-conn.heard > silentAfter || !conn.ready || c.next != nil:
		return probeEvery
	case lossy:
		return lossyEvery
	}
	return keepAliveEvery
}

// gather returns the input for a packet with some room.
func (c *Client) gather(seq link.Seq, room int) protocol.Input {
	conn := c.conn
	in := protocol.Input{Newest: conn.command, Changes: conn.changes, Facing: protocol.FacingOf(c.own.aim), Weapon: c.Weapon, Uses: conn.uses, Sample: c.sample()}
	if conn.ready {
		in.HasEpoch, in.Epoch = c.next != nil, c.Setup.Epoch
	}
	in.Shots = conn.shots[:min(len(conn.shots), (room-protocol.InputBytes)/protocol.ShotBytes)]
	conn.carried[uint8(seq)] = carried{seq, conn.command, conn.shot - world.ShotNumber(len(conn.shots)-len(in.Shots))}
	return in
}

// post sends a game packet whose input begins at an offset.
func (c *Client) post(datagram []byte, inputAt int) {
	conn := c.conn
	conn.sentAt, conn.repeat, conn.fired, conn.urgent, conn.changed = c.now, conn.changed, false, false, false
	c.buffer = datagram
	c.billSent(len(datagram), len(datagram)-inputAt)
	conn.pipe.Send(c.now, datagram)
}

// settle stops repeating what the host has, and shots that are too old to count.
func (conn *connection) settle(now time.Duration) {
	for seq, acked, ok := conn.link.Fate(now); ok; seq, acked, ok = conn.link.Fate(now) {
		if had := conn.carried[uint8(seq)]; acked && had.seq == seq {
			conn.changes = slices.DeleteFunc(conn.changes, func(c protocol.Change) bool { return c.Command.Since(had.command) <= 0 })
			conn.shots = slices.DeleteFunc(conn.shots, func(s protocol.Shot) bool { return int8(s.Number-had.shot) <= 0 })
		}
	}
	for len(conn.shots) > 0 && conn.command.Since(conn.shots[0].Command) > world.TickRate {
		conn.shots = slices.Delete(conn.shots, 0, 1)
	}
	for ok := true; ok; {
		_, _, ok = conn.debugLink.Fate(now) // they held only acks
	}
}

// sample picks, now and then, one of the reckoned things on show, each in its turn.
func (c *Client) sample() protocol.Sample {
	conn := c.conn
	if c.now-conn.sampledAt >= sampleEvery && !conn.paused && !c.Round.Over && c.receiver != nil {
		conn.sampledAt = c.now
		for range c.Things() {
			conn.samples++
			if thing := &c.Things()[conn.samples%len(c.Things())]; thing.Copy != nil {
				return protocol.Sample{ID: thing.ID, Life: thing.Life, Tick: protocol.ShortTick(c.Tick), Shown: c.copies[thing.ID].from}
			}
		}
	}
	return protocol.Sample{ID: world.Nobody}
}
