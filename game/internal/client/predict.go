package client

import (
	"math"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	maxCatchUp = 30 // ticks in one frame
	maxSkipped = 10 * world.TickRate

	// A stick trembles on every tick, and each change of move costs a packet. So a turn of
	// under 10°, whose cosine is above slightTurn, waits until the last change is slightTurnTicks old.
	slightTurn      = 0.985
	slightTurnTicks = 6

	correctionHalfLife = 60 * time.Millisecond
	maxCorrection      = 90 // cells; a larger error is shown as the jump that it is
)

// prediction is the player's avatar, moved by inputs that the host has yet to confirm.
type prediction struct {
	known    bool
	sent     world.Tick // of the truth that it rests on
	alive    bool
	life     uint8
	from, to world.Vec // before and after the newest command
	offset   world.Vec // what is left of earlier mispredictions
	shown    world.Vec
	aim      float64

	hostAmmo world.Ammo // as last told
}

// commands is what the player has done on one connection. There is one command for each tick.
type commands struct {
	begun     bool
	command   protocol.Command   // the newest
	commanded world.Tick         // its tick
	moves     [256]protocol.Move // by the command's low byte
	changedAt protocol.Command
	using     bool
	uses      uint8

	readyAt     protocol.Command
	shot        world.ShotNumber // the newest
	shotWeapons [256]world.Weapon
}

// advance runs the ticks that have passed on the host's clock.
func (c *Client) advance(move protocol.Move) {
	conn := c.conn
	if conn.paused {
		c.Tick, c.Fraction, c.own.from = conn.newest, 0, c.own.to
		c.stepCopies()
		return
	}
	if !conn.clock.Ready() {
		return
	}
	whole, fraction := math.Modf(max(conn.clock.Now(c.now), 0).Seconds() * world.TickRate)
	target := conn.base.Add(int(whole))
	if behind := target.Since(c.Tick); !conn.begun || behind > maxCatchUp || behind < -maxCatchUp {
		if conn.begun {
			// The host has gone on counting commands. The player stood still for those.
			for range min(target.Since(conn.commanded)-1, maxSkipped) {
				conn.steer(protocol.Still)
			}
		}
		conn.begun, c.Tick, conn.commanded = true, target-1, target-1
	}
	for target.Since(c.Tick) > 0 {
		c.Tick++
		c.Stats.Ticks++
		if c.own.from = c.own.to; c.Tick.Since(conn.commanded) > 0 { // a pause takes the view back a little
			conn.commanded = c.Tick
			c.own.to = c.walk(c.own.to, conn.steer(move))
		}
		c.stepCopies()
	}
	if c.Tick == target {
		c.Fraction = fraction
	}
}

// steer makes the next command, and returns its move.
func (conn *connection) steer(move protocol.Move) protocol.Move {
	last := conn.moves[uint8(conn.command)]
	conn.command++
	if age := conn.command.Since(conn.changedAt); age >= slightTurnTicks || age < 0 {
		conn.changedAt = conn.command - slightTurnTicks
	} else if move != last && move.Steer().Dot(last.Steer()) > slightTurn {
		move = last
	}
	if conn.moves[uint8(conn.command)] = move; move != last {
		conn.changedAt = conn.command
		conn.noteChange(protocol.Change{Command: conn.command, Move: move})
	}
	return move
}

func (c *Client) walk(from world.Vec, move protocol.Move) world.Vec {
	if !c.own.alive || c.Round.Over || move == protocol.Still {
		return from
	}
	return c.Terrain.Walk(from, move.Steer(), world.Avatar, c.Setup.Rules.Pace)
}

// reconcile starts from the host's word and plays again the commands that it had yet to see.
func (c *Client) reconcile(truth protocol.Own, sent world.Tick) {
	own, conn := &c.own, c.conn
	if !truth.Present || c.Setup.You == world.Nobody || own.known && sent.Since(own.sent) <= 0 {
		return
	}
	reborn := !own.known || truth.Life != own.life
	own.known, own.sent, own.alive, own.life = true, sent, truth.Alive, truth.Life

	at := truth.Pos
	for back := min(conn.command.Since(truth.Command), len(conn.moves)) - 1; back >= 0; back-- {
		at = c.walk(at, conn.moves[uint8(conn.command-protocol.Command(back))])
	}
	miss := own.to.Sub(at)
	if !reborn && own.alive {
		c.Stats.Corrected += miss.Len()
		if made := conn.commanded.Add(truth.Command.Since(conn.command)); conn.begun && !conn.paused {
			c.Stats.InputDelay.Add(milliseconds(float64(max(sent.Since(made)-int(truth.Age), 0))))
		}
	}
	own.from, own.to, own.offset = own.from.Sub(miss), at, own.offset.Add(miss)
	if reborn || own.offset.Len() > maxCorrection {
		own.from, own.offset, own.shown = at, world.Vec{}, at
	}
	if reborn && own.alive {
		c.Weapon = world.DefaultWeapon
		c.Effects = append(c.Effects, world.Event{Kind: world.Spawned, Tick: sent, Actor: c.Setup.You, At: at})
	}
	c.reconcileAmmo(truth)
}

func (c *Client) showOwn(elapsed time.Duration) {
	own := &c.own
	own.offset = own.offset.Scale(math.Exp2(-float64(elapsed) / float64(correctionHalfLife)))
	own.shown = c.Terrain.Nearest(own.from.Lerp(own.to, c.Fraction).Add(own.offset), world.Avatar.Spec().Width)
}
