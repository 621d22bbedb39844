package scripting

import (
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

// orderLifetime is how long a bot keeps an order, so that a mode that has failed leaves none behind.
const orderLifetime = 2 * time.Second

// order is where the mode wants a bot to be, or to keep away from.
type order struct {
	place  world.Vec
	radius float64
	away   bool
	until  time.Duration
}

// orders are how a mode directs a bot, and what the bot reads of that.
func orders() []yhvml.Builtin {
	give := func(name string, away bool) yhvml.Builtin {
		return rule(name, takes(entityType, vecType, floatType), "", func(c call) value {
			if a := c.actorArg(0); a != nil {
				a.order = order{inArena(toVec(c.args[1])), min(max(c.args[2].X, 0), world.MaxReach), away, c.task.Now() + orderLifetime}
			}
			return value{}
		})
	}
	has := func(name string, away bool) yhvml.Builtin {
		return property(name, boolType, func(a *actor) value {
			return behavior.Bool(a.order.away == away && a.runner.runtime.Now() < a.order.until)
		})
	}
	return []yhvml.Builtin{
		give("order", false),
		give("flee", true),
		has("hasOrder", false),
		has("fleeing", true),
		property("orderPlace", vecType, func(a *actor) value { return fromVec(a.order.place) }),
		property("orderRadius", floatType, func(a *actor) value { return behavior.Number(a.order.radius) }),
	}
}
