package scripting

import (
	"math"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

// The weights of the built-ins, in units; BenchmarkUnitRate shows how well they match the time taken.
const (
	lightCost  = 5
	rayCost    = 20
	searchCost = 20
	bodyCost   = 2 // for each body that a search looks at

	workPerUnit = 4 // of world.Terrain.Work
)

// maxFound bounds a list of bodies, which keeps it well within an entity's memory.
const maxFound = 256

func senses() []yhvml.Builtin {
	entities := behavior.ListOf(entityType)
	return []yhvml.Builtin{
		builtin("enemies", takes(floatType, intType), entities, searchCost, call.enemies),
		builtin("neighbors", takes(floatType, intType), entities, searchCost, call.neighbors),
		builtin("avatars", nil, entities, lightCost, func(c call) value { return c.list(c.runner.world.Avatars(), ofKind(world.Avatar)) }),
		builtin("pickups", nil, entities, lightCost, func(c call) value { return c.list(c.runner.world.Fixtures(), ofKind(world.Pickup)) }),
		builtin("doors", nil, entities, lightCost, func(c call) value { return c.list(c.runner.world.Fixtures(), ofKind(world.Door)) }),
		builtin("nearestAvatar", nil, entityType, lightCost, func(c call) value { return c.nearest(c.runner.world.Avatars()) }),
		builtin("nearestEnemy", nil, entityType, lightCost, func(c call) value { return c.nearest(c.runner.world.Bodies()) }),
		builtin("hostile", takes(entityType), boolType, lightCost, func(c call) value {
			return behavior.Bool(c.bodyArg(0) != nil && c.body.Opposes(c.bodyArg(0)))
		}),
		builtin("sees", takes(entityType), boolType, rayCost, func(c call) value {
			return behavior.Bool(c.bodyArg(0) != nil && c.terrain().Sees(c.body.Pos, c.bodyArg(0).Pos))
		}),
		builtin("clearance", takes(vecType, floatType), floatType, rayCost, func(c call) value {
			return behavior.Number(c.terrain().Ray(c.body.Pos, toVec(c.args[0]).Unit(), min(max(c.args[1].X, 0), world.MaxReach)))
		}),
		builtin("canTake", takes(entityType), boolType, lightCost, func(c call) value {
			return behavior.Bool(c.bodyArg(0) != nil && c.body.CanTake(c.bodyArg(0)))
		}),
		builtin("ammo", takes(stringType), intType, lightCost, call.ammo),
		builtin("mode", nil, stringType, lightCost, func(c call) value { return c.runner.words.value(string(c.runner.world.Rules.Mode)) }),
	}
}

func ofKind(kind world.Kind) func(*world.Body) bool {
	return func(b *world.Body) bool { return b.Kind == kind }
}

// entityOf returns nil for a body that has entered since the runner last looked.
func (r *Runner) entityOf(b *world.Body) *behavior.Entity {
	if a := r.actors[b.ID]; a != nil && a.body == b {
		return a.entity
	}
	return nil
}

// list fills the list that is a call's last argument.
func (c call) list(bodies []*world.Body, wanted func(*world.Body) bool) value {
	list := c.args[len(c.args)-1]
	items := list.Items()
	for _, b := range bodies {
		if e := c.runner.entityOf(b); e != nil && wanted(b) {
			items = append(items, e.Value())
		}
	}
	c.task.Spend(behavior.Units(bodyCost * len(bodies)))
	list.SetItems(items)
	return list
}

func (c call) distanceSquared(b *world.Body) float64 {
	gap := b.Pos.Sub(c.body.Pos)
	return gap.Dot(gap)
}

// enemies keeps the nearest few, in order, as it goes through all within a radius.
func (c call) enemies() value {
	around := c.runner.world.Near(c.runner.found[:0], c.body.Pos, c.args[0].X, world.MaxBodies)
	c.runner.found = around
	nearest, most := around[:0], c.countArg(1)
	for _, b := range around {
		if !c.body.Opposes(b) {
			continue
		}
		at, gap := len(nearest), c.distanceSquared(b)
		for at > 0 && gap < c.distanceSquared(nearest[at-1]) {
			at--
		}
		if at < most {
			c.task.Spend(behavior.Units(len(nearest) - at))
			nearest = slices.Insert(nearest[:min(len(nearest), most-1)], at, b)
		}
	}
	c.task.Spend(behavior.Units(bodyCost * len(around)))
	return c.list(nearest, func(*world.Body) bool { return true })
}

// neighbors stops at the first few that it finds, so it costs the same in any crowd.
func (c call) neighbors() value {
	most := c.countArg(1)
	c.runner.found = c.runner.world.Near(c.runner.found[:0], c.body.Pos, c.args[0].X, most+1)
	return c.list(c.runner.found, func(b *world.Body) bool {
		if b == c.body || !b.Kind.Moves() || c.body.Opposes(b) {
			return false
		}
		most--
		return most >= 0
	})
}

// nearest returns the nearest living enemy that moves, through walls too.
func (c call) nearest(bodies []*world.Body) value {
	var best *behavior.Entity
	least := math.Inf(1)
	for _, b := range bodies {
		if gap := c.distanceSquared(b); gap < least && b.Active && b.Kind.Moves() && c.body.Opposes(b) {
			best, least = c.runner.entityOf(b), gap
		}
	}
	c.task.Spend(behavior.Units(len(bodies)))
	return best.Value()
}

func (c call) ammo() value {
	const endless = 999
	weapon, _ := c.weaponArg(0)
	return fromInt(min(c.body.Ammo.Left(weapon), endless))
}
