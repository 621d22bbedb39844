package scripting

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// call is one use of a built-in by an actor.
type call struct {
	*actor
	task *behavior.Task
	args []value
}

// builtin makes a function for scripts. Besides its cost, a call pays for the searches that it makes.
func builtin(name string, params []behavior.Type, result behavior.Type, cost behavior.Units, run func(call) value) yhvml.Builtin {
	return yhvml.Builtin{Name: name, Params: params, Result: result, Cost: cost, Func: func(t *behavior.Task, args []value) value {
		a := actorOf(t.Entity())
		terrain := a.runner.world.Terrain
		before := terrain.Work()
		result := run(call{a, t, args})
		after := terrain.Work()
		t.Spend(behavior.Units((after.Repeated - before.Repeated) / workPerUnit))
		t.SpendOnce(behavior.Units((after.Cached - before.Cached) / workPerUnit))
		return result
	}}
}

func takes(params ...behavior.Type) []behavior.Type { return params }

// bodyArg returns the body of an entity argument, or nil for none.
func (c call) bodyArg(i int) *world.Body {
	if e := c.args[i].Entity(); e != nil {
		return actorOf(e).body
	}
	return nil
}

func (c call) terrain() *world.Terrain { return c.runner.world.Terrain }

func (c call) countArg(i int) int { return int(min(max(c.args[i].X, 0), maxFound)) }

// fail ends the calling behaviour with a fault.
func (c call) fail(err error) value {
	c.task.Fail(err)
	return value{}
}

// actorArg returns the actor of an entity argument, or nil for none.
func (c call) actorArg(i int) *actor {
	if e := c.args[i].Entity(); e != nil {
		return actorOf(e)
	}
	return nil
}

// markerArg returns nil for a marker that has gone, and after a fault for anything that is no marker.
func (c call) markerArg(i int) *actor {
	switch a := c.actorArg(i); {
	case a == nil:
		c.fail(errors.New("this needs a marker or a hazard, not none"))
	case a.marker == nil:
		c.fail(fmt.Errorf("this needs a marker or a hazard, not %s", a.name()))
	case a.entity.Exists():
		return a
	}
	return nil
}

// intArg returns an int argument, cut to what fits on any machine.
func (c call) intArg(i int) int { return int(min(max(c.args[i].X, -math.MaxInt32), math.MaxInt32)) }

func (c call) radiusArg(i int) float64 { return min(max(c.args[i].X, 1), levels.Width) }

func checkColor(name string) error {
	if name != "" && !slices.Contains(world.ColorNames[:], name) {
		return fmt.Errorf("unknown color %.32q: there are %s", name, strings.Join(world.ColorNames[:], ", "))
	}
	return nil
}

// colorArg reads an argument as a color's name. "" is white, so that a team's name always serves.
func (c call) colorArg(i int) (world.Color, bool) {
	err := checkColor(c.args[i].Text())
	if err != nil {
		c.fail(err)
	}
	return world.Color(max(slices.Index(world.ColorNames[:], c.args[i].Text()), 0)), err == nil
}

func checkTeam(name string) error {
	if name != teamNames[world.Blue] && name != teamNames[world.Orange] {
		return fmt.Errorf(`unknown team %.32q: there are blue and orange, in a mode with sides = "teams"`, name)
	}
	return nil
}

func (c call) teamArg(i int) (world.Team, bool) {
	if err := checkTeam(c.args[i].Text()); err != nil {
		c.fail(err)
		return world.Loners, false
	}
	return world.Team(slices.Index(teamNames[:], c.args[i].Text())), true
}

// playersWeapons are those that an avatar can hold.
var playersWeapons = append(slices.Clone(world.Arsenal()), world.Claw)

// weaponArg reads an argument as a weapon's name. Any other text is a fault.
func (c call) weaponArg(i int) (world.Weapon, bool) {
	if err := checkWeapon(c.args[i].Text()); err != nil {
		c.fail(err)
		return world.DefaultWeapon, false
	}
	return world.WeaponNamed(c.args[i].Text())
}

func checkWeapon(name string) error {
	if weapon, known := world.WeaponNamed(name); !known || !slices.Contains(playersWeapons, weapon) {
		return fmt.Errorf("unknown weapon %.32q: there are %s", name, strings.Join(weaponNames(playersWeapons), ", "))
	}
	return nil
}
