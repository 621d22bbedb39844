package client

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// killcam is what the client keeps in order to explain its player's deaths.
type killcam struct {
	path [2 * world.TickRate]ownPlace // by tick
	last struct {                     // of the last frame
		ownPlace
		fraction float64
		life     uint8
	}
	told *protocol.Killcam
}

// ownPlace is where this screen showed the player's avatar at a tick.
type ownPlace struct {
	known bool
	tick  world.Tick
	at    world.Vec
}

func init() { onMessage((*Client).takeKillcam) }

// Killcam returns the host's account of the player's latest death, or nil. It
// arrives just before the Kill.
func (c *Client) Killcam() *protocol.Killcam { return c.killcam.told }

// OwnPlace returns where this screen showed the player's avatar at a tick of the last two seconds.
func (c *Client) OwnPlace(tick world.Tick) (_ world.Vec, known bool) {
	const lag = 6 // ticks by which the view may be behind the host on a fast network
	k := &c.killcam
	if ahead := tick.Since(k.last.tick); ahead > 0 && ahead <= lag {
		return k.last.at, k.last.known
	}
	place := &k.path[tick%world.Tick(len(k.path))]
	return place.at, place.known && place.tick == tick
}

func (c *Client) takeKillcam(told *protocol.Killcam) {
	c.killcam.told = told
	if at, known := c.OwnPlace(told.Tick); known {
		c.Tell(&protocol.LastSeen{At: at})
	}
}

// rememberOwnPlace runs after each frame, and fills in the whole ticks since the last.
func (c *Client) rememberOwnPlace() {
	k, own := &c.killcam, c.Thing(c.Setup().You)
	if own == nil {
		return
	}
	tick, fraction := c.Tick()
	ticks := tick.Since(k.last.tick)
	if k.last.known && k.last.life == own.Life && ticks < len(k.path) {
		span := float64(ticks) + fraction - k.last.fraction
		for i := 1; i <= ticks; i++ {
			passed := k.last.tick.Add(i)
			k.path[passed%world.Tick(len(k.path))] = ownPlace{true, passed, k.last.at.Lerp(own.Pos, (float64(i)-k.last.fraction)/span)}
		}
	}
	k.last.ownPlace, k.last.fraction, k.last.life = ownPlace{true, tick, own.Pos}, fraction, own.Life
}
