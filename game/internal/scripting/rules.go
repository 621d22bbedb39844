package scripting

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const (
	ruleCost  = 40
	spawnCost = 300

	// orderLasts is how long a bot keeps an order, so that a mode that has failed leaves none behind.
	orderLasts = 2 * time.Second
)

var teamNames = [...]string{world.Loners: "", world.Blue: "blue", world.Orange: "orange", world.Swarm: "swarm"}

// ruleActions change the match. A bot may not use them, since it is one of the players.
func ruleActions() []yhvml.Builtin {
	rule := func(name string, params []behavior.Type, result behavior.Type, run func(call) value) yhvml.Builtin {
		b := builtin(name, params, result, ruleCost, func(c call) value {
			if c.body.Kind == world.Avatar {
				return c.fail(fmt.Errorf("a bot cannot call %s: it belongs in a mode", name))
			}
			return run(c)
		})
		b.Effects = behavior.Presentation
		return b
	}
	// onMarker changes a marker or a hazard, and does nothing to one that has gone.
	onMarker := func(name string, change func(c call, a *actor), params ...behavior.Type) yhvml.Builtin {
		return rule(name, append(takes(entityType), params...), "", func(c call) value {
			if a := c.markerArg(0); a != nil {
				if change(c, a); c.task.Running() {
					a.show()
				}
			}
			return value{}
		})
	}
	return []yhvml.Builtin{
		rule("addScore", takes(entityType, intType), "", call.addScore),
		rule("addTeamScore", takes(stringType, intType), "", func(c call) value {
			if team, ok := c.team(0); ok {
				c.runner.world.AwardTeam(team, c.whole(1))
			}
			return value{}
		}),
		rule("endRound", takes(entityType), "", call.endRound),
		rule("hurt", takes(entityType, intType), boolType, func(c call) value {
			return behavior.Bool(c.actorArg(0).inWorld() && c.runner.world.Harm(c.other(0), c.whole(1)))
		}),
		rule("heal", takes(entityType, intType), boolType, func(c call) value {
			return behavior.Bool(c.actorArg(0).inWorld() && c.runner.world.Heal(c.other(0), c.whole(1)))
		}),
		rule("spawn", takes(stringType, vecType), entityType, call.spawn),
		rule("mark", takes(stringType, vecType, floatType, stringType), entityType, call.mark),
		rule("despawn", takes(entityType), "", call.despawn),
		rule("moveTo", takes(entityType, vecType), "", call.moveTo),
		rule("carry", takes(entityType, entityType), boolType, call.carry),
		onMarker("drop", func(_ call, a *actor) { a.put(a.body.Pos) }),
		onMarker("setColor", func(c call, a *actor) { a.marker.Color, _ = c.color(1) }, stringType),
		onMarker("setLabel", func(c call, a *actor) { a.marker.Label = label(c.args[1].Text(), world.MaxLabel) }, stringType),
		onMarker("setRadius", func(c call, a *actor) { a.marker.Radius, a.marker.Box = c.radius(1), world.Vec{} }, floatType),
		onMarker("setProgress", func(c call, a *actor) { a.marker.Progress = min(max(c.args[1].X, 0), 1) }, floatType),
		rule("announce", takes(stringType, stringType), "", func(c call) value {
			if color, ok := c.color(1); ok {
				c.runner.world.Objectives.Announce(label(c.args[0].Text(), world.MaxNews), color)
			}
			return value{}
		}),
		rule("counter", takes(stringType, intType, stringType), "", call.counter),
		rule("hideCounter", takes(stringType), "", func(c call) value {
			c.runner.world.Objectives.RemoveCounter(label(c.args[0].Text(), world.MaxLabel))
			return value{}
		}),
		rule("order", takes(entityType, vecType, floatType), "", func(c call) value {
			if a := c.actorArg(0); a != nil {
				a.order = order{inArena(toVec(c.args[1])), min(max(c.args[2].X, 0), world.MaxReach), c.task.Now() + orderLasts}
			}
			return value{}
		}),
	}
}

// matchSenses tell any script how the match stands.
func matchSenses() []yhvml.Builtin {
	return []yhvml.Builtin{
		builtin("teamScore", takes(stringType), intType, lightCost, func(c call) value {
			team, _ := c.team(0)
			return fromInt(c.runner.world.Round.TeamScores[team])
		}),
		builtin("timeLeft", nil, floatType, lightCost, func(c call) value {
			if w := c.runner.world; !w.Round.Over {
				return fromInt(int(world.Duration(max(w.Round.Ends.Since(w.Tick), 0)).Milliseconds()))
			}
			return value{}
		}),
		builtin("places", takes(stringType), behavior.ListOf(vecType), searchCost, call.places),
		builtin("openGround", takes(vecType), vecType, rayCost, func(c call) value {
			return fromVec(c.terrain().Nearest(inArena(toVec(c.args[0])), world.Avatar.Spec().Width))
		}),
		builtin("base", takes(stringType), vecType, searchCost, call.base),
		builtin("markers", nil, behavior.ListOf(entityType), searchCost, func(c call) value {
			for _, a := range c.runner.markers {
				if a != nil && a.entity != nil {
					c.args[0].SetItems(append(c.args[0].Items(), a.entity.Value()))
				}
			}
			return c.args[0]
		}),
		builtin("occupants", takes(entityType), behavior.ListOf(entityType), lightCost, func(c call) value {
			a := c.markerArg(0)
			return c.list(c.runner.world.Avatars(), func(b *world.Body) bool { return a != nil && b.Active && a.marker.covers(b.Pos, 0) })
		}),
	}
}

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

// whole returns an int argument, cut to what fits on any machine.
func (c call) whole(i int) int { return int(min(max(c.args[i].X, -math.MaxInt32), math.MaxInt32)) }

func (c call) radius(i int) float64 { return min(max(c.args[i].X, 1), levels.Width) }

func checkColor(name string) error {
	if name != "" && !slices.Contains(world.ColorNames[:], name) {
		return fmt.Errorf("unknown color %.32q: there are %s", name, strings.Join(world.ColorNames[:], ", "))
	}
	return nil
}

// color reads an argument as a color's name. "" is white, so that a team's name always serves.
func (c call) color(i int) (world.Color, bool) {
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

func (c call) team(i int) (world.Team, bool) {
	if err := checkTeam(c.args[i].Text()); err != nil {
		c.fail(err)
		return world.Loners, false
	}
	return world.Team(slices.Index(teamNames[:], c.args[i].Text())), true
}

// addScore does nothing for what is no avatar, so that a kill's killer can be passed as it is.
func (c call) addScore() value {
	if a := c.actorArg(0); a.inWorld() && a.body.Kind == world.Avatar {
		c.runner.world.Award(a.body, c.whole(1))
	}
	return value{}
}

func (c call) endRound() value {
	switch w, winner := c.runner.world, c.other(0); {
	case winner == nil || winner.Kind != world.Avatar:
		w.EndRoundNow()
	case winner.Team == world.Loners:
		w.EndRound(winner.ID, world.Loners)
	default:
		w.EndRound(world.Nobody, winner.Team)
	}
	return value{}
}

func errUnknownKind(name string) error {
	return fmt.Errorf("cannot spawn %.32q: it is not gnat, spitter or brute, nor declared as a drone, a hazard or a marker", name)
}

func (c call) spawn() value {
	r, name, at := c.runner, c.args[0].Text(), inArena(toVec(c.args[1]))
	c.task.Spend(spawnCost)
	s := named(c.script.siblings, name)
	if s == nil || s.Role == droneRole {
		s = r.scripts[name]
	}
	kind, builtIn := droneKind(name)
	var breed *world.BreedSpec
	switch {
	case s != nil && (s.Role == markerRole || s.Role == hazardRole):
		return c.added(r.addMarker(s, newMarker(s, at)))
	case s != nil && s.breed != nil:
		kind, breed = s.breed.Like, s.breed
	case !builtIn:
		return c.fail(errUnknownKind(name))
	}
	b := r.world.AddDrone(kind, breed, at)
	if b == nil {
		return value{}
	}
	r.attach(b)
	return r.entity(b.ID).Value()
}

func (c call) added(a *actor) value {
	if a == nil {
		return c.fail(errTooManyMarks)
	}
	return a.entity.Value()
}

// plainMarker is the script of what mark makes.
var plainMarker = &script{Declaration: yhvml.Declaration{Role: markerRole}, kind: must(behavior.NewKind("Mark", nil, nil, nil))}

func (c call) mark() value {
	color, ok := c.color(3)
	if !ok {
		return value{}
	}
	c.task.Spend(spawnCost)
	return c.added(c.runner.addMarker(plainMarker, &marker{Mark: world.Mark{
		Label: label(c.args[0].Text(), world.MaxLabel), At: toVec(c.args[1]), Radius: c.radius(2), Color: color}}))
}

func (c call) despawn() value {
	switch a := c.actorArg(0); {
	case a == nil || !a.entity.Exists():
	case a.marker != nil:
		c.runner.detach(a)
	case a.body.Kind.IsDrone():
		c.runner.world.RemoveDrone(a.body)
	default:
		c.fail(fmt.Errorf("only a drone, a hazard or a marker can be despawned, not %s", a.name()))
	}
	return value{}
}

func (c call) moveTo() value {
	switch a, to := c.actorArg(0), inArena(toVec(c.args[1])); {
	case a == nil || !a.entity.Exists() || !a.body.Active:
	case a.marker != nil:
		a.put(to)
	case a.body.Kind.Moves():
		c.runner.world.Relocate(a.body, to)
	default:
		c.fail(fmt.Errorf("%s cannot be moved", a.name()))
	}
	return value{}
}

func (c call) carry() value {
	who, what := c.actorArg(0), c.markerArg(1)
	if what == nil || what.marker.carrier != nil || !who.inWorld() || !who.body.Active || !who.body.Kind.Moves() {
		return behavior.Bool(false)
	}
	what.marker.carrier, what.marker.carrierLife, what.body.Pos = who, who.body.Life, who.body.Pos
	what.show()
	return behavior.Bool(true)
}

func (c call) counter() value {
	color, ok := c.color(2)
	if ok && !c.runner.world.Objectives.SetCounter(world.Counter{Label: label(c.args[0].Text(), world.MaxLabel), Value: c.whole(1), Color: color}) {
		c.fail(fmt.Errorf("there may be %d counters at once: hideCounter takes one away", world.MaxCounters))
	}
	return value{}
}

// places lists, for each region whose name starts with a text, the spot nearest its centre where an avatar fits.
func (c call) places() value {
	prefix, list := c.args[0].Text(), c.args[1]
	for _, region := range c.runner.world.Level.Regions {
		c.task.Spend(lightCost)
		if len(region.Name) >= len(prefix) && strings.EqualFold(region.Name[:len(prefix)], prefix) {
			list.SetItems(append(list.Items(), fromVec(c.terrain().Nearest(world.At(region.Box.Center()), world.Avatar.Spec().Width))))
		}
	}
	return list
}

// base returns the spawn that is deepest in a team's side. Where no spawn is
// reserved, that is the furthest to the left for blue, and to the right for orange.
func (c call) base() value {
	team, _ := c.team(0)
	spawns := c.runner.world.Level.Spawns
	c.task.Spend(behavior.Units(4 * len(spawns)))
	away := world.Vec{X: 1e-3}
	if team == world.Blue {
		away.X = -away.X
	}
	for _, spawn := range spawns {
		if off := world.At(spawn.At).Sub(world.Middle()); world.Team(spawn.Team) == team {
			away = away.Add(off)
		} else if spawn.Team != 0 {
			away = away.Sub(off)
		}
	}
	return fromVec(world.At(slices.MaxFunc(spawns, func(a, b levels.Spawn) int {
		return int(math.Copysign(1, world.At(a.At).Sub(world.At(b.At)).Dot(away)))
	}).At))
}
