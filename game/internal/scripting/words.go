package scripting

import (
	"fmt"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

// wordRules put words on the HUD. Each has a second form, for the one player who is its first argument.
func wordRules() []yhvml.Builtin {
	forms := func(name string, say func(call, *world.Words), params ...behavior.Type) []yhvml.Builtin {
		return []yhvml.Builtin{
			rule(name, params, "", func(c call) value {
				say(c, &c.runner.world.Objectives.Words)
				return value{}
			}),
			rule(name, append(takes(entityType), params...), "", func(c call) value {
				if b := c.avatarArg(0); b != nil {
					say(call{c.actor, c.task, c.args[1:]}, &b.Words)
				}
				return value{}
			}),
		}
	}
	return slices.Concat(
		forms("announce", func(c call, words *world.Words) {
			if color, ok := c.colorArg(1); ok {
				words.Announce(cleanText(c.args[0].Text(), world.MaxNews), color)
			}
		}, stringType, stringType),
		forms("counter", func(c call, words *world.Words) {
			color, ok := c.colorArg(2)
			if ok && !words.SetCounter(world.Counter{Label: cleanText(c.args[0].Text(), world.MaxLabel), Value: c.intArg(1), Color: color}) {
				c.fail(fmt.Errorf("there may be %d counters at once: hideCounter takes one away", world.MaxCounters))
			}
		}, stringType, intType, stringType),
		forms("hideCounter", func(c call, words *world.Words) { words.RemoveCounter(cleanText(c.args[0].Text(), world.MaxLabel)) }, stringType),
	)
}
