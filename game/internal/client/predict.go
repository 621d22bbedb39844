package client

import (
	"math"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	maxCatchUp = 30 // ticks in one frame

	correctionHalfLife = 60 * time.Millisecond
	maxCorrection      = 90 // cells; a larger error is shown as the jump that it is
)

// ownAvatar is the prediction of the player's avatar.
type ownAvatar struct {
	known    bool
	sent     world.Tick // of the truth that it rests on
	alive    bool
	life     uint8
	from, to world.Vec // before and after the newest command
	offset   world.Vec // what is left of earlier mispredictions
	shown    world.Vec
	aim      float64

	weapon   world.Weapon
	ammo     world.Ammo
	hostAmmo world.Ammo
}

// advance runs the ticks that have passed on the host's clock.
func (c *Client) advance(move protocol.Move) {
	conn := c.conn
	if conn.paused || !conn.clock.Ready() {
		return
	}
	whole, fraction := math.Modf(max(conn.clock.Now(c.now), 0).Seconds() * world.TickRate)
	target := conn.base.Add(int(whole))
	if behind := target.Since(c.tick); behind > maxCatchUp || behind < -maxCatchUp {
		c.tick = target - 1
	}
	for target.Since(c.tick) > 0 {
		c.tick++
		conn.command++
		conn.moves[uint8(conn.command)] = move
		c.own.from, c.own.to = c.own.to, c.walk(c.own.to, move)
		c.stepCopies()
	}
	if c.tick == target {
		c.fraction = fraction
	}
}

func (m *match) walk(from world.Vec, move protocol.Move) world.Vec {
	if !m.own.alive || m.round.Over || move == protocol.Still {
		return from
	}
	return m.terrain.Walk(from, move.Steer(), world.Avatar, m.setup.Rules.Pace)
}

// correct starts from the host's word and plays again the commands that it had yet to see.
func (c *Client) correct(truth protocol.Own, sent world.Tick) {
	own, conn := &c.own, c.conn
	if !truth.Present || c.setup.You == world.Nobody || own.known && sent.Since(own.sent) <= 0 {
		return
	}
	reborn := !own.known || truth.Life != own.life
	own.known, own.sent, own.alive, own.life = true, sent, truth.Alive, truth.Life

	at := truth.Pos
	for back := min(conn.command.Since(truth.Command), len(conn.moves)) - 1; back >= 0; back-- {
		at = c.walk(at, conn.moves[uint8(conn.command-protocol.Command(back))])
	}
	miss := own.to.Sub(at)
	own.from, own.to, own.offset = own.from.Sub(miss), at, own.offset.Add(miss)
	if reborn || own.offset.Len() > maxCorrection {
		own.from, own.offset, own.shown = at, world.Vec{}, at
	}
	if reborn && own.alive {
		own.weapon = world.Rifle
		c.effects = append(c.effects, world.Event{Kind: world.Spawned, Tick: sent, Actor: c.setup.You, At: at})
	}
	c.correctAmmo(truth)
}

func (c *Client) showOwn(elapsed time.Duration) {
	own := &c.own
	own.offset = own.offset.Scale(math.Exp2(-float64(elapsed) / float64(correctionHalfLife)))
	own.shown = c.terrain.Nearest(own.from.Lerp(own.to, c.fraction).Add(own.offset), world.Avatar.Spec().Width)
}
