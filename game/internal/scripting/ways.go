package scripting

import (
	"math"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const (
	routeCost = 70

	// surveyTicks is how often the hazards are mapped, at most.
	surveyTicks = world.TickRate / 4
	// hazardMargin is how near to a hazard a place counts as in it, in cells.
	hazardMargin = 6
)

// survey is the runner's map of the hazards.
type survey struct {
	danger *world.Danger // nil until it is needed
	at     world.Tick
}

// ways find where to go.
func ways() []yhvml.Builtin {
	return []yhvml.Builtin{
		builtin("route", takes(vecType), vecType, routeCost, func(c call) value {
			heading, _ := c.route()
			return fromVec(heading)
		}),
		builtin("routeLength", takes(vecType), floatType, routeCost, func(c call) value {
			const noWay = 1e6
			_, length := c.route()
			return behavior.Number(min(length, noWay))
		}),
		builtin("randomPlace", nil, vecType, routeCost, call.randomPlace),
		builtin("hazardous", takes(vecType), boolType, rayCost, func(c call) value { return behavior.Bool(c.hazardous(toVec(c.args[0]))) }),
		builtin("safeGround", takes(vecType), vecType, rayCost, func(c call) value {
			if at := inArena(toVec(c.args[0])); c.hazardous(at) {
				return fromVec(c.danger().SafeGround(at))
			}
			return c.args[0]
		}),
		builtin("refuge", takes(vecType, floatType), vecType, routeCost, func(c call) value {
			return fromVec(c.danger().Refuge(c.body.Pos, inArena(toVec(c.args[0])), min(c.args[1].X, world.MaxReach)))
		}),
	}
}

// hurts reports whether an actor, which may be nil, is a hazard that does damage now.
func (a *actor) hurts() bool { return a != nil && a.marker.damage > 0 && a.marker.carrier == nil }

func (c call) hazardous(at world.Vec) bool {
	c.task.Spend(behavior.Units(len(c.runner.world.Objectives.Marks)))
	for _, a := range c.runner.markers {
		if a.hurts() && a.marker.Covers(at, hazardMargin) {
			return true
		}
	}
	return false
}

// danger maps the hazards if that is due.
func (c call) danger() *world.Danger {
	r, s := c.runner, &c.runner.survey
	if s.danger == nil {
		s.danger = world.NewDanger(c.terrain())
	} else if r.world.Tick.Since(s.at) < surveyTicks {
		return s.danger
	}
	var tolls world.Tolls
	for _, a := range r.markers {
		if a.hurts() {
			c.task.SpendOnce(behavior.Units(tolls.Shun(a.marker.Covers)))
		}
	}
	s.at = r.world.Tick
	s.danger.SetTolls(&tolls)
	return s.danger
}

// route leads a bot round the hazards. It leads a drone through them, so that they serve as traps.
func (c call) route() (heading world.Vec, length float64) {
	from, to, width := c.body.Pos, inArena(toVec(c.args[0])), c.body.Kind.Spec().Width
	if c.body.Kind == world.Avatar {
		return c.danger().Route(from, to, width)
	}
	return c.terrain().Route(from, to, width)
}

// randomPlace returns somewhere that the body fits and can get to.
func (c call) randomPlace() value {
	const tries = 30
	random, width := c.runner.random, c.body.Kind.Spec().Width
	for range tries {
		at := world.Vec{X: float64(levels.TileSize * random.IntN(levels.Cols)), Y: float64(levels.TileSize * random.IntN(levels.Rows))}
		if c.task.Spend(lightCost); !c.terrain().Fits(at, width) {
			continue
		}
		if _, length := c.terrain().Route(at, c.body.Pos, width); !math.IsInf(length, 1) {
			return fromVec(at)
		}
	}
	return fromVec(c.body.Pos)
}
