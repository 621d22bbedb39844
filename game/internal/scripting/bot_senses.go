package scripting

import (
	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
)

// viewAge is the round trip of the network that solo play has by default, rounded up to ticks.
// A person's shot that
// reaches the host now was aimed by news that left the host this long ago.
const viewAge = 3

// botSenses are what makes the game's bot a fair opponent.
func botSenses() []yhvml.Builtin {
	return []yhvml.Builtin{
		builtin("prowess", nil, floatType, lightCost, func(c call) value {
			c.task.Spend(behavior.Units(bodyCost * len(c.runner.world.Avatars())))
			return behavior.Number(c.prowess())
		}),
		property("shownPos", vecType, func(a *actor) value {
			pos, _ := a.runner.world.Reckoned(a.body, viewAge)
			return fromVec(pos)
		}),
		property("shownVel", vecType, func(a *actor) value {
			_, vel := a.runner.world.Reckoned(a.body, viewAge)
			return fromVec(vel)
		}),
	}
}
