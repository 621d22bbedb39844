package client

import (
	"errors"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	// tickSlack is how far a state's tick may run ahead of all that the client knows of the host's clock.
	tickSlack = world.TickRate / 2
	// maxOutliers is how many packets in a row must have unlikely ticks before the client thinks the fault its own.
	maxOutliers = 3
)

var (
	errUnlikelyTick = errors.New("unlikely tick")
	errLostTime     = errors.New("the host's clock has gone back")
)

// netcode is the part of a connection that carries the match.
type netcode struct {
	link      *link.Conn
	debugLink *link.Conn
	debugOwed bool // the debug link has something to acknowledge
	debugAt   time.Duration

	clock       link.Clock
	base        world.Tick // the tick at which the clock reads zero
	timed       bool       // a state has come, so the next three are set
	newest      world.Tick // of the states so far
	newestSeq   link.Seq
	newestAt    time.Duration // when it arrived
	unsampled   bool          // the clock has not been given it
	outliers    int           // packets in a row with unlikely ticks
	lastOutlier link.Seq      // the last of them
	paused      bool

	// The stream that the host is sending, and a packet from which on it has.
	streamEpoch    protocol.Epoch
	streamRestarts uint8
	streamFrom     link.Seq
	streaming      bool
	// What the match's receiver was made for.
	reckoning reckon.Config
	restarts  uint8

	commands
	sending
}

func newNetcode() netcode { return netcode{link: protocol.NewLink(), debugLink: link.New()} }

// readStream takes any datagram but a goodbye.
func (c *Client) readStream(datagram []byte) error {
	conn, channel, body := c.conn, datagram[0], datagram[1:]
	overhead, arrived := conn.pipe.Info().Overhead, c.now-conn.pipe.Waited()
	switch {
	case link.IsCompact(datagram):
		c.Stats.Bill.Down.Packet(len(datagram), overhead)
		c.Stats.WireBytes += len(datagram) + overhead
		c.Stats.Packets++
		return c.readGame(arrived, datagram)
	case channel == protocol.DebugChannel:
		c.Stats.DebugBytes += len(datagram) + overhead
		return c.readDebug(body)
	case channel == protocol.TruthChannel:
		c.Stats.DebugBytes += len(datagram) + overhead
		return c.readTruth(body)
	}
	return protocol.ErrMalformed
}

// sampleClock follows a frame's reading, with the newest state in it.
func (c *Client) sampleClock() {
	// A clock that began without the round trip would have to hurry later, and its commands would pile up at the host.
	if conn := c.conn; conn.unsampled && !conn.paused && (conn.link.Stats().RTT > 0 || c.receiver != nil) {
		conn.unsampled = false
		conn.clock.Sample(conn.newestAt, world.Duration(conn.newest.Since(conn.base)), conn.link.Stats().RTT)
	}
}

func (c *Client) readGame(arrived time.Duration, packet []byte) error {
	// A bad state is not acknowledged, so that the host sends its news again.
	conn, state := c.conn, &c.incoming
	seq, payload, err := conn.link.Peek(packet)
	if err != nil {
		return err
	}
	wasReady := conn.ready
	if wasReady {
		if err := c.parseState(seq, payload); err != nil {
			return err
		}
	}
	conn.link.Open(arrived, packet) // as sound as when it was peeked at
	conn.heard, conn.answered = c.now, true
	conn.urgent = conn.urgent || !wasReady
	c.Stats.Bill.Down.Itemize(measure.Messages, conn.link.ReliableBytesReceived())
	for message, ok := conn.link.Message(); ok; message, ok = conn.link.Message() {
		if err := c.takeMessage(message); err != nil {
			c.Stats.Dropped[err.Error()]++
		}
	}
	if !conn.ready || c.conn == nil {
		return nil
	}
	if !wasReady {
		if err := c.parseState(seq, payload); err != nil {
			return err
		}
	}
	c.billState(state)
	if ahead := int16(seq - conn.newestSeq); ahead > 0 || !conn.timed {
		if conn.paused && !state.Paused {
			conn.clock = link.Clock{}
		}
		conn.urgent = conn.urgent || ahead > 1 // the sooner the host hears of a gap, the sooner it is repaired
		conn.unsampled = conn.unsampled || state.Tick != conn.newest
		conn.timed, conn.newest, conn.newestSeq, conn.newestAt, conn.paused = true, state.Tick, seq, arrived, state.Paused
	}
	if !state.Streaming || !conn.ofPresentStream(seq, state) || !c.fitReceiver() {
		return nil
	}
	c.reconcile(state.Own, state.Tick)
	c.takeLooks(state.Looks, state.Tick)
	c.takeEffects(state.Effects)
	if len(state.Positions) == 0 {
		return nil
	}
	c.Stats.PayloadBytes += len(state.Positions)
	if c.receiver.Read(reckon.Packet(seq), state.Tick, state.Positions) != nil {
		return protocol.ErrMalformed
	}
	return nil
}

// parseState decodes a state into c.incoming, and refuses one whose tick is far off.
// Believing such a tick would make all later news look late.
func (c *Client) parseState(seq link.Seq, payload []byte) error {
	conn, state := c.conn, &c.incoming
	if err := state.Parse(payload, seq, conn.newest, conn.command); err != nil || !conn.timed {
		return err
	}
	ahead, later := state.Tick.Since(conn.newest), int16(seq-conn.newestSeq) > 0
	if !later && ahead <= 0 {
		return nil
	}
	if later && ahead >= 0 && c.likely(state.Tick) {
		conn.outliers = 0
		return nil
	}
	if conn.outliers == 0 || seq != conn.lastOutlier {
		conn.outliers, conn.lastOutlier = conn.outliers+1, seq
	}
	switch {
	case conn.outliers < maxOutliers:
	case later && ahead >= 0: // the path has become much shorter
		conn.outliers = 0
		return nil
	default:
		c.hangUp(errLostTime, false)
	}
	return errUnlikelyTick
}

// likely reports whether the host can have reached a tick by now.
func (c *Client) likely(tick world.Tick) bool {
	return tick.Since(c.conn.newest) <= world.Ticks(c.now-c.conn.newestAt)+tickSlack || tick.Since(c.Tick) <= tickSlack
}

// ofPresentStream reports whether a state belongs to the newest stream that the host has begun.
func (conn *connection) ofPresentStream(seq link.Seq, state *protocol.State) bool {
	const longAgo = 1024 // packets; streamFrom follows at that distance, so that the numbers never wrap past it
	since := int16(seq - conn.streamFrom)
	if conn.streaming && since > longAgo {
		conn.streamFrom = seq - longAgo
	}
	switch {
	case !state.Named:
		return conn.streaming && since > 0
	case conn.streaming && state.Epoch == conn.streamEpoch && state.Restarts == conn.streamRestarts:
		return true
	case conn.streaming && since < 0:
		return false
	}
	conn.streaming, conn.streamEpoch, conn.streamRestarts, conn.streamFrom = true, state.Epoch, state.Restarts, seq
	return true
}

// fitReceiver reports whether the match has a receiver for the present stream, after making one if that is due.
func (c *Client) fitReceiver() bool {
	conn := c.conn
	if c.next != nil && conn.streamEpoch == c.Setup.Epoch {
		c.receiver, c.epoch, c.next = c.next, conn.streamEpoch, nil
		conn.reckoning, conn.restarts = c.Setup.Reckon, conn.streamRestarts
		c.Status, c.Err = display.Playing, nil
	}
	if c.receiver == nil || conn.streamEpoch != c.epoch {
		return false // overtaken by a newer epoch
	}
	if conn.restarts != conn.streamRestarts {
		// After an outage, things are placed outright: there is nothing on the screen worth converging from.
		c.receiver, _ = reckon.NewReceiver(conn.reckoning) // it has made one before
		conn.restarts = conn.streamRestarts
	}
	return true
}

// takeSetup prepares the next epoch. With a level it is a new round, and all else starts afresh too.
func (c *Client) takeSetup(setup *protocol.Setup) error {
	conn, sameRound := c.conn, setup.Level == nil
	if !sameRound {
		level := new(levels.Level)
		if level.UnmarshalBinary(setup.Level) != nil {
			return protocol.ErrMalformed
		}
		next := display.Match{Level: level, Terrain: world.NewTerrain(level), Tick: setup.Tick,
			Setup: protocol.Setup{You: world.Nobody}, Round: world.Round{Ends: setup.Tick, Winner: world.Nobody}}
		if conn.ready {
			// The clock runs on. Going back to the Setup's tick would make commands twice for the same ticks, and they would all be played late.
			next.ScriptError, next.Tick, next.Fraction = c.ScriptError, c.Tick, c.Fraction
		}
		c.meter.startRound(setup.Round, c.Stats)
		c.Match, c.roundState, setup.Level = next, new(roundState), nil
	} else if !conn.ready {
		return protocol.ErrMalformed
	}
	setup.Reckon.Move = c.Terrain.SlideOnWalls
	receiver, err := reckon.NewReceiver(setup.Reckon)
	if err != nil {
		return protocol.ErrMalformed
	}
	if sameRound && c.Setup.You == world.Nobody && setup.You != world.Nobody {
		c.observeAs(world.Nobody) // a spectator who joins in needs the finest band round itself
	}
	if setup.You != c.Setup.You {
		c.own, c.Weapon, c.Ammo = prediction{}, 0, world.Ammo{}
	}
	c.Setup, c.next, conn.urgent = *setup, receiver, true
	if !conn.ready {
		conn.ready, conn.base, conn.newest = true, setup.Tick, setup.Tick
	}
	return nil
}

// takeLooks keeps the newest of each part of each look.
func (c *Client) takeLooks(looks []protocol.Look, sent world.Tick) {
	for _, told := range looks {
		l := &c.looks[told.ID]
		if told.Parts&protocol.LookFacing != 0 && l.turned.advance(sent) {
			l.Facing = told.Facing
		}
		if told.Parts&protocol.LookHealth != 0 && l.wounded.advance(sent) {
			l.Health = told.Health
		}
		first := !l.whole.set
		if told.Parts != protocol.WholeLook || !l.whole.advance(sent) {
			continue
		}
		if first || told.Life != l.Life {
			l.aim = l.Facing.Angle()
		}
		told.Facing, told.Health = l.Facing, l.Health
		l.Look = told
		c.Terrain.SetDoor(told.ID, told.Active)
	}
}

// stamp is the tick of the newest word on something.
type stamp struct {
	set  bool
	tick world.Tick
}

// advance takes a tick unless it is older, and reports whether it did.
func (s *stamp) advance(tick world.Tick) bool {
	if s.set && tick.Since(s.tick) < 0 {
		return false
	}
	s.set, s.tick = true, tick
	return true
}
