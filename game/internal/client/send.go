package client

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
)

const (
	sendEvery     = 30 * time.Millisecond // every second tick, with room for frames that come early
	debugAckEvery = 60 * time.Millisecond
	repeatedMoves = 16
	glimpseEvery  = 3 // packets
)

// commands is what the player has done on one connection.
type commands struct {
	command protocol.Command   // the newest
	moves   [256]protocol.Move // by the command's low byte
	using   bool
	uses    uint8

	readyAt     protocol.Command
	shot        world.ShotNumber // the newest
	shotWeapons [256]world.Weapon
	shots       []protocol.Shot // not yet acknowledged
	shotWaiting bool            // one has not been sent at all
	carriers    []carrier       // packets with shots whose fate is unknown
	glimpses    int
}

// carrier is a packet, and the newest shot in it.
type carrier struct {
	seq  link.Seq
	shot world.ShotNumber
}

func (c *Client) send() {
	conn := c.conn
	conn.settle(c.now)
	if conn.debugOwed && c.now-conn.debugAt >= debugAckEvery {
		conn.debugOwed, conn.debugAt = false, c.now
		c.buffer, _ = conn.debugLink.Begin(c.now, append(c.buffer[:0], protocol.DebugChannel))
		conn.pipe.Send(c.now, c.buffer)
	}
	if c.now-conn.sentAt < sendEvery && !conn.shotWaiting {
		return
	}
	conn.sentAt, conn.shotWaiting = c.now, false

	datagram, seq := conn.link.Begin(c.now, append(c.buffer[:0], protocol.GameChannel))
	in := &c.input
	*in = protocol.Input{Newest: conn.command, Moves: in.Moves[:0], Facing: protocol.FacingOf(c.own.aim),
		Weapon: c.own.weapon, Uses: conn.uses, Shots: conn.shots, Glimpse: c.glimpse()}
	if conn.ready {
		in.Epoch = c.setup.Epoch
	}
	for back := protocol.Command(repeatedMoves); back > 0; back-- {
		in.Moves = append(in.Moves, conn.moves[uint8(conn.command-back+1)])
	}
	room := link.MaxDatagram - len(datagram) - protocol.InputBytes
	if in.Shots = in.Shots[:min(len(in.Shots), room/protocol.ShotBytes)]; len(in.Shots) > 0 {
		conn.carriers = append(conn.carriers, carrier{seq, in.Shots[len(in.Shots)-1].Number})
	}
	c.buffer = in.Append(datagram)
	conn.pipe.Send(c.now, c.buffer)
}

// settle stops repeating the shots that the host has.
func (conn *connection) settle(now time.Duration) {
	for seq, acked, ok := conn.link.Fate(now); ok; seq, acked, ok = conn.link.Fate(now) {
		if len(conn.carriers) == 0 || conn.carriers[0].seq != seq {
			continue
		}
		if newest := conn.carriers[0].shot; acked {
			conn.shots = slices.DeleteFunc(conn.shots, func(shot protocol.Shot) bool { return int8(shot.Number-newest) <= 0 })
		}
		conn.carriers = slices.Delete(conn.carriers, 0, 1)
	}
	for ok := true; ok; {
		_, _, ok = conn.debugLink.Fate(now) // they held only acks
	}
}

// glimpse picks, now and then, one of the reckoned things on show, each in its turn.
func (c *Client) glimpse() protocol.Glimpse {
	conn := c.conn
	if conn.glimpses++; conn.glimpses%glimpseEvery == 0 && len(c.things) > 0 && c.receiver != nil {
		if thing := &c.things[conn.glimpses/glimpseEvery%len(c.things)]; thing.Kind.Moves() && !thing.Own {
			return protocol.Glimpse{ID: thing.ID, Life: thing.Life, Tick: protocol.ShortTick(c.tick), Shown: c.copies[thing.ID].from}
		}
	}
	return protocol.Glimpse{ID: world.Nobody}
}
