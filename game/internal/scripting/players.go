package scripting

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

// longestDelay bounds the times that a script can give, in ms.
const longestDelay = float64(24 * time.Hour / time.Millisecond)

// playerRules change one player. They ignore none and whatever is no avatar in the match, so an event's killer can be passed as it is.
func playerRules() []yhvml.Builtin {
	onAvatar := func(name string, change func(c call, w *world.World, b *world.Body), params ...behavior.Type) yhvml.Builtin {
		return rule(name, append(takes(entityType), params...), "", func(c call) value {
			if b := c.avatarArg(0); b != nil {
				change(c, c.runner.world, b)
			}
			return value{}
		})
	}
	onMover := func(name string, change func(c call, w *world.World, b *world.Body), param behavior.Type) yhvml.Builtin {
		return rule(name, takes(entityType, param), "", func(c call) value {
			if a := c.actorArg(0); a.inWorld() && a.body.Kind.Moves() {
				change(c, c.runner.world, a.body)
			}
			return value{}
		})
	}
	return []yhvml.Builtin{
		onAvatar("setTeam", call.setTeam, stringType),
		onAvatar("give", func(c call, w *world.World, b *world.Body) {
			if weapon, ok := c.weaponArg(1); ok {
				w.GiveWeapon(b, weapon)
			}
		}, stringType),
		onAvatar("give", call.giveShots, stringType, intType),
		onAvatar("take", func(c call, w *world.World, b *world.Body) {
			if weapon, ok := c.weaponArg(1); ok {
				w.TakeWeapon(b, weapon)
			}
		}, stringType),
		onAvatar("take", func(_ call, w *world.World, b *world.Body) {
			for _, weapon := range playersWeapons {
				w.TakeWeapon(b, weapon)
			}
		}),
		onAvatar("setMaxHealth", func(c call, w *world.World, b *world.Body) { w.SetMaxHealth(b, c.intArg(1)) }, intType),
		onMover("setSpeed", func(c call, w *world.World, b *world.Body) { w.SetSpeed(b, c.args[1].X) }, floatType),
		onMover("push", call.push, vecType),

		onAvatar("eliminate", func(_ call, w *world.World, b *world.Body) { w.Eliminate(b) }),
		onAvatar("respawn", func(_ call, w *world.World, b *world.Body) { w.Respawn(b, 0, nil) }),
		onAvatar("respawn", func(c call, w *world.World, b *world.Body) { w.Respawn(b, c.ticksArg(1), nil) }, floatType),
		onAvatar("respawn", func(c call, w *world.World, b *world.Body) { w.Respawn(b, 0, new(c.groundArg(1))) }, vecType),
		onAvatar("respawn", func(c call, w *world.World, b *world.Body) { w.Respawn(b, c.ticksArg(1), new(c.groundArg(2))) }, floatType, vecType),
	}
}

// avatarArg returns the body of an argument that is an avatar in the match, and otherwise nil.
func (c call) avatarArg(i int) *world.Body {
	if a := c.actorArg(i); a.inWorld() && a.body.Kind == world.Avatar {
		return a.body
	}
	return nil
}

func (c call) placeArg(i int) world.Vec { return inArena(toVec(c.args[i])) }

// groundArg returns the nearest place to an argument where an avatar fits, so that the caller pays for the search.
func (c call) groundArg(i int) world.Vec {
	return c.terrain().Nearest(c.placeArg(i), world.Avatar.Spec().Width)
}

// ticksArg reads an argument in ms.
func (c call) ticksArg(i int) int {
	return world.Ticks(time.Duration(min(max(c.args[i].X, 0), longestDelay) * float64(time.Millisecond)))
}

var errNoTeams = errors.New(`there are teams only in a mode with sides = "teams"`)

func (c call) setTeam(w *world.World, b *world.Body) {
	switch team, known := c.teamArg(1); {
	case !known:
	case !w.Rules.HasTeam(team):
		c.fail(errNoTeams)
	default:
		w.AssignTeam(b, team)
	}
}

func (c call) giveShots(w *world.World, b *world.Body) {
	switch weapon, known := c.weaponArg(1); {
	case !known:
	case weapon.Spec().Pack == 0:
		c.fail(fmt.Errorf("the %s never runs out: give it with no number", weapon.Spec().Name))
	default:
		w.GiveShots(b, weapon, c.intArg(2))
	}
}

func (c call) push(w *world.World, b *world.Body) {
	if c.answersDamage() {
		w.Knock(b, c.cause(), toVec(c.args[1]))
	} else {
		w.Push(b, c.cause(), toVec(c.args[1]))
	}
}

// cause tells the calling behaviour from others, so that one that pushes again and again makes a steady wind.
func (c call) cause() world.Cause {
	r, caller := c.runner, c.task.Behavior()
	i := slices.Index(r.pushers, caller)
	if i < 0 {
		i, r.pushers = len(r.pushers), append(r.pushers, caller)
	}
	c.task.Spend(behavior.Units(i))
	return world.Cause(i)
}
