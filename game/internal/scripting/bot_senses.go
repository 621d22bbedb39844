package scripting

import (
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

// viewAge is the round trip of the average network, in ticks. A person's shot that
// reaches the host now was aimed by news that left the host this long ago.
const viewAge = world.TickRate / 10

// botSenses are what makes the game's bot a fair opponent.
func botSenses() []yhvml.Builtin {
	return []yhvml.Builtin{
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
