package client

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

const (
	sampleEvery = 400 * time.Millisecond
	// obeyTime is how long the moves name a cue, since the host may skip one of them.
	obeyTime = time.Second / 3
)

// ownAvatar is the player's.
type ownAvatar struct {
	protocol.Own // as of the host's last word
	known        bool
	shown        world.Vec
	aim          float64
}

func (c *Client) walk(own protocol.Own, move protocol.Move) (protocol.Own, world.Vec) {
	own.Over = c.Round.Over
	c.shutHeldDoors()
	defer c.openHeldDoors()
	return own.Walk(move, &c.conn.cues, c.Terrain, c.Setup.Rules.Pace)
}

// slightTurn is one of under 10°.
func slightTurn(was, now protocol.Move) bool {
	return now.Heading.Steer().Dot(was.Heading.Steer()) > 0.985 && now.Cue == was.Cue
}

func (c *Client) reconciled(fix replicate.Correction[protocol.Own]) {
	if c.own.Own, c.own.known = fix.Body, true; fix.Jumped {
		c.own.shown = fix.Body.Pos
	}
	switch {
	case !fix.Body.Alive:
	case fix.Reborn:
		c.Weapon = c.Ammo.Prefer(c.conn.handed)
		c.Effects = append(c.Effects, world.Event{Kind: world.Spawned, Tick: fix.Tick, Actor: c.Setup.You, At: fix.Body.Pos})
	default:
		if c.Stats.Corrected += fix.Miss; fix.Delay >= 0 {
			c.Stats.InputDelay.Add(milliseconds(float64(fix.Delay)))
		}
	}
}

func (c *Client) takePrivate(_ world.ID, was, now protocol.Private, first bool) {
	if first || now.Ammo != was.Ammo {
		c.reconcileAmmo(was.Ammo, now.Ammo)
	}
	if conn := c.conn; now.Cue.Serial != conn.cues.Newest {
		conn.cues.Add(now.Cue)
		conn.obeyUntil = c.now + obeyTime
	}
	c.Return = now.Return
}

// obey marks a move with the newest cue. It goes on doing so under a push, so that the host does not take the avatar to be at rest.
func (c *Client) obey(move protocol.Move) protocol.Move {
	conn := c.conn
	if own, _ := conn.moves.Body(); c.now < conn.obeyUntil || own.Cue.Motion.Pushed() || conn.cues.Newest.After(own.Cue.Serial) {
		move.Obeys, move.Cue = true, conn.cues.Newest
	}
	return move
}

// step gives the wire this frame's inputs, and moves the view to now.
func (c *Client) step(move protocol.Move) error {
	conn := c.conn
	stance := protocol.Stance{Facing: protocol.FacingOf(c.own.aim), Weapon: c.Weapon, Uses: conn.uses, Sample: c.sample()}
	conn.moves.Steer(c.obey(move))
	conn.stance.Set(stance)
	sent := conn.wire.Stats().Bill.Up.Packets
	err := conn.wire.Step(c.now)
	if stance.Sample.Taken && conn.wire.Stats().Bill.Up.Packets > sent {
		conn.sampledAt = c.now
		conn.samples++
	}
	if conn.wire.Joined() {
		c.Tick, c.Fraction = conn.wire.Tick()
	}
	return err
}

// sample picks, now and then, one of the reckoned things on show, each in its turn.
func (c *Client) sample() protocol.Sample {
	conn, things := c.conn, c.Things()
	if c.now-conn.sampledAt >= sampleEvery && conn.wire.Streaming() && !conn.wire.Paused() && !c.Round.Over {
		for range things {
			if thing := &things[conn.samples%len(things)]; thing.Copy != nil {
				return protocol.Sample{Taken: true, ID: thing.ID, Life: thing.Life, Tick: c.Tick, Shown: c.copies[thing.ID].from}
			}
			conn.samples++
		}
	}
	return protocol.Sample{}
}

// Move returns the steering of the newest tick.
func (c *Client) Move() world.Vec {
	if c.conn == nil {
		return world.Vec{}
	}
	return c.conn.moves.Move().Heading.Steer()
}
