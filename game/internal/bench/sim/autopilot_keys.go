package sim

import (
	"math"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
)

const (
	shortestHold, longestHold = 200 * time.Millisecond, 800 * time.Millisecond
	pauseChance               = 0.08
)

// keys moves as hands on a keyboard do.
type keys struct {
	*Autopilot
	move     world.Vec
	decideAt time.Duration
}

func (k *keys) steer(now time.Duration, c *client.Client, own, target *display.Thing) world.Vec {
	if now >= k.decideAt {
		k.decideAt = now + k.between(shortestHold, longestHold)
		k.move = k.decide(c, own, target)
	}
	return k.move
}

// decide strafes round a target, or makes for a far place.
func (k *keys) decide(c *client.Client, own, target *display.Thing) world.Vec {
	if k.random.Float64() < pauseChance {
		return world.Vec{}
	}
	var angle float64
	if target != nil {
		toward := target.Pos.Sub(own.Pos)
		away := math.Pi/2 + math.Copysign(math.Pi/4, fightingDistance-toward.Len())*float64(k.random.IntN(2))
		angle = world.Angle(toward) + math.Copysign(away, k.random.Float64()-0.5)
	} else {
		angle = k.roam(c, own) + float64(k.random.IntN(3)-1)*math.Pi/4
	}
	// Of the eight keys' directions, the nearest that does not lead straight into a wall.
	eighth := math.Round(angle / (math.Pi / 4))
	for _, off := range [...]float64{0, 1, -1, 2, -2, 4} {
		if heading := world.Heading((eighth + off) * math.Pi / 4); isOpen(c, own, heading) {
			return heading
		}
	}
	return world.Heading(angle)
}
