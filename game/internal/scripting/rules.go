package scripting

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const (
	ruleCost  = 40
	spawnCost = 300
)

var teamNames = [...]string{world.Loners: "", world.Blue: "blue", world.Orange: "orange", world.Swarm: "swarm"}

// rule makes a function that a bot may not use, since it is one of the players.
func rule(name string, params []behavior.Type, result behavior.Type, run func(call) value) yhvml.Builtin {
	b := builtin(name, params, result, ruleCost, func(c call) value {
		if c.body.Kind == world.Avatar {
			return c.fail(fmt.Errorf("a bot cannot call %s: it belongs in a mode", name))
		}
		return run(c)
	})
	b.Effects = behavior.Presentation
	return b
}

// ruleActions change the match.
func ruleActions() []yhvml.Builtin {
	// onMarker changes a marker or a hazard, and does nothing to one that has gone.
	onMarker := func(name string, change func(c call, a *actor), params ...behavior.Type) yhvml.Builtin {
		return rule(name, append(takes(entityType), params...), "", func(c call) value {
			if a := c.markerArg(0); a != nil {
				if change(c, a); c.task.Running() {
					a.publishMarker()
				}
			}
			return value{}
		})
	}
	return slices.Concat(playerRules(), wordRules(), []yhvml.Builtin{
		rule("addScore", takes(entityType, intType), "", call.addScore),
		rule("addTeamScore", takes(stringType, intType), "", func(c call) value {
			if team, ok := c.teamArg(0); ok {
				c.runner.world.AwardTeam(team, c.intArg(1))
			}
			return value{}
		}),
		rule("endRound", takes(entityType), "", call.endRound),
		rule("endRound", takes(stringType), "", call.endRoundFor),
		rule("hurt", takes(entityType, intType), boolType, func(c call) value {
			return behavior.Bool(c.actorArg(0).inWorld() && c.runner.world.Harm(c.bodyArg(0), c.intArg(1)))
		}),
		rule("heal", takes(entityType, intType), boolType, func(c call) value {
			return behavior.Bool(c.actorArg(0).inWorld() && c.runner.world.Heal(c.bodyArg(0), c.intArg(1)))
		}),
		rule("spawn", takes(stringType, vecType), entityType, call.spawn),
		rule("mark", takes(stringType, vecType, floatType, stringType), entityType, call.mark),
		rule("despawn", takes(entityType), "", call.despawn),
		rule("moveTo", takes(entityType, vecType), "", call.moveTo),
		rule("carry", takes(entityType, entityType), boolType, call.carry),
		onMarker("drop", func(_ call, a *actor) { a.putDown(a.body.Pos) }),
		onMarker("setColor", func(c call, a *actor) { a.marker.Color, _ = c.colorArg(1) }, stringType),
		onMarker("setLabel", func(c call, a *actor) { a.marker.Label = cleanText(c.args[1].Text(), world.MaxLabel) }, stringType),
		onMarker("setRadius", func(c call, a *actor) { a.resize(c.radiusArg(1), 0) }, floatType),
		onMarker("setRadius", func(c call, a *actor) { a.resize(c.radiusArg(1), c.ticksArg(2)) }, floatType, floatType),
		onMarker("setProgress", func(c call, a *actor) { a.marker.Progress = min(max(c.args[1].X, 0), 1) }, floatType),
		damageRule(),
	})
}

// matchSenses tell any script the state of the match.
func matchSenses() []yhvml.Builtin {
	return []yhvml.Builtin{
		builtin("teamScore", takes(stringType), intType, lightCost, func(c call) value {
			team, _ := c.teamArg(0)
			return fromInt(c.runner.world.Round.TeamScores[team])
		}),
		builtin("timeLeft", nil, floatType, lightCost, func(c call) value {
			switch w := c.runner.world; {
			case w.Round.Over:
				return value{}
			case w.Round.Phase != world.Playing:
				return fromInt(int(w.Rules.Length.Milliseconds()))
			}
			return c.phaseLeft()
		}),
		builtin("startsIn", nil, floatType, lightCost, func(c call) value {
			if c.runner.world.Round.Phase == world.Countdown {
				return c.phaseLeft()
			}
			return value{}
		}),
		builtin("goal", nil, intType, lightCost, func(c call) value { return fromInt(c.runner.world.Rules.Goal) }),
		builtin("places", takes(stringType), behavior.ListOf(vecType), searchCost, call.places),
		builtin("openGround", takes(vecType), vecType, rayCost, func(c call) value { return fromVec(c.groundArg(0)) }),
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
			return c.list(c.runner.world.Avatars(), func(b *world.Body) bool { return a != nil && b.Active && a.marker.Covers(b.Pos, 0) })
		}),
	}
}

// phaseLeft returns the ms until the round's phase ends.
func (c call) phaseLeft() value {
	w := c.runner.world
	return fromInt(int(world.Duration(max(w.Round.Ends.Since(w.Tick), 0)).Milliseconds()))
}

// addScore does nothing for what is no avatar, so that a kill's killer can be passed as it is.
func (c call) addScore() value {
	if b := c.avatarArg(0); b != nil {
		c.runner.world.Award(b, c.intArg(1))
	}
	return value{}
}

func (c call) endRound() value {
	switch w, winner := c.runner.world, c.bodyArg(0); {
	case winner == nil || winner.Kind != world.Avatar:
		w.EndRoundNow()
	case winner.Team == world.Loners:
		w.EndRound(winner.ID, world.Loners)
	default:
		w.EndRound(world.Nobody, winner.Team)
	}
	return value{}
}

func checkWinner(name string) error {
	if name == teamNames[world.Swarm] {
		return nil
	}
	return checkTeam(name)
}

// endRoundFor ends the round for a team by its name. With the swarm's, the players all lose.
func (c call) endRoundFor() value {
	w, name := c.runner.world, c.args[0].Text()
	team := world.Team(slices.Index(teamNames[:], name))
	if err := checkWinner(name); err != nil {
		return c.fail(err)
	} else if together := w.Rules.Spec().Sides == world.Together; team != world.Swarm && !w.Rules.HasTeam(team) && !(together && team == world.Blue) {
		return c.fail(errNoTeams)
	}
	w.EndRound(world.Nobody, team)
	return value{}
}

func errUnknownKind(name string) error {
	return fmt.Errorf("cannot spawn %.32q: it is not gnat, spitter or brute, nor declared as a drone, a hazard or a marker", name)
}

func (c call) spawn() value {
	r, name, at := c.runner, c.args[0].Text(), c.placeArg(1)
	c.task.Spend(spawnCost)
	s := named(c.script.siblings, name)
	if s == nil || s.Role == droneRole {
		s = r.scripts[name]
	}
	kind, builtIn := droneKind(name)
	var breed *world.BreedSpec
	switch {
	case s != nil && (s.Role == markerRole || s.Role == hazardRole):
		return c.markerResult(r.addMarker(s, newMarker(s, at)))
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

func (c call) markerResult(a *actor) value {
	if a == nil {
		return c.fail(errTooManyMarks)
	}
	return a.entity.Value()
}

// plainMarker is the script of what mark makes.
var plainMarker = &script{Declaration: yhvml.Declaration{Kind: must(behavior.NewKind("Mark", nil, nil, nil)), Role: markerRole}}

func (c call) mark() value {
	color, ok := c.colorArg(3)
	if !ok {
		return value{}
	}
	c.task.Spend(spawnCost)
	return c.markerResult(c.runner.addMarker(plainMarker, &marker{Mark: world.Mark{
		Label: cleanText(c.args[0].Text(), world.MaxLabel), At: toVec(c.args[1]), Radius: c.radiusArg(2), Color: color}}))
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
	switch a, to := c.actorArg(0), c.placeArg(1); {
	case a == nil || !a.entity.Exists() || !a.body.Active:
	case a.marker != nil:
		a.putDown(to)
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
	what.marker.carrier, what.marker.carrierLife, what.marker.carrierTeam, what.body.Pos = who, who.body.Life, who.body.Team, who.body.Pos
	what.publishMarker()
	return behavior.Bool(true)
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
	team, _ := c.teamArg(0)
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
