package scripting

import (
	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

const fireCost = 40

// actions work the controls of the script's own body. All of them show, so they count as presentation.
func actions() []yhvml.Builtin {
	list := []yhvml.Builtin{
		builtin("steer", takes(vecType), "", lightCost, func(c call) value {
			c.body.Steer = toVec(c.args[0])
			return value{}
		}),
		builtin("aim", takes(vecType), "", 2*lightCost, func(c call) value {
			if direction := toVec(c.args[0]); direction != (world.Vec{}) {
				c.body.Aim = world.Angle(direction)
			}
			return value{}
		}),
		builtin("fire", nil, boolType, fireCost, func(c call) value { return behavior.Bool(c.runner.world.Fire(c.body)) }),
		builtin("select", takes(stringType), boolType, lightCost, func(c call) value {
			weapon, known := c.weaponArg(0)
			return behavior.Bool(known && c.runner.world.Select(c.body, weapon))
		}),
		builtin("use", nil, "", fireCost, func(c call) value {
			// Once a step, so that a loop cannot flood the world with events.
			if now := c.task.Now() + 1; c.usedAt != now && c.inWorld() {
				c.usedAt = now
				c.runner.world.Use(c.body)
			}
			return value{}
		}),
		builtin("give", takes(entityType), boolType, lightCost, func(c call) value {
			return behavior.Bool(c.bodyArg(0) != nil && c.runner.world.Give(c.body, c.bodyArg(0)))
		}),
		builtin("setActive", takes(boolType), boolType, searchCost, func(c call) value {
			return behavior.Bool(c.runner.world.SetActive(c.body, c.args[0].Bool()))
		}),
	}
	for i := range list {
		list[i].Effects = behavior.Presentation
	}
	return list
}
