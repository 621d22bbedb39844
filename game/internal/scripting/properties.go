package scripting

import (
	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

type value = behavior.Value

const (
	boolType   = behavior.BoolType
	intType    = behavior.IntType
	floatType  = behavior.FloatType
	vecType    = behavior.VecType
	stringType = behavior.StringType
	entityType = behavior.EntityType
)

func fromVec(v world.Vec) value { return value{X: v.X, Y: v.Y} }
func toVec(v value) world.Vec   { return world.Vec{X: v.X, Y: v.Y} }
func fromInt(n int) value       { return value{X: float64(n)} }

func constants() []yhvml.Constant {
	return []yhvml.Constant{
		{Name: "WIDTH", Type: floatType, Value: fromInt(levels.Width)},
		{Name: "HEIGHT", Type: floatType, Value: fromInt(levels.Height)},
	}
}

// stringCache makes each of a few strings into a Value once, so that reading one allocates nothing.
type stringCache map[string]value

func (w stringCache) value(s string) value {
	v, known := w[s]
	if !known {
		const most = 1024 // players' names come and go
		if len(w) == most {
			clear(w)
		}
		v = behavior.Text(s)
		w[s] = v
	}
	return v
}

const propertyCost = 3

func property(name string, result behavior.Type, read func(*actor) value) yhvml.Builtin {
	return yhvml.Builtin{Name: name, Result: result, Property: true, Cost: propertyCost, Func: func(_ *behavior.Task, args []value) value {
		return read(actorOf(args[0].Entity()))
	}}
}

// properties are what a script can read of any body.
func properties() []yhvml.Builtin {
	word := func(name string, read func(*actor) string) yhvml.Builtin {
		b := property(name, stringType, func(a *actor) value { return a.runner.words.value(read(a)) })
		b.Cost = 3 * propertyCost
		return b
	}
	paced := func(a *actor, speed float64) value { return behavior.Number(speed * a.runner.world.Rules.Pace.Scale()) }
	return []yhvml.Builtin{
		property("pos", vecType, func(a *actor) value { return fromVec(a.body.Pos) }),
		property("vel", vecType, func(a *actor) value { return fromVec(a.body.Vel) }),
		property("facing", vecType, func(a *actor) value { return fromVec(world.Heading(a.body.Aim)) }),
		property("radius", floatType, func(a *actor) value { return behavior.Number(a.radius()) }),
		property("speed", floatType, func(a *actor) value { return paced(a, a.body.TopSpeed()) }),
		property("alive", boolType, func(a *actor) value { return behavior.Bool(a.body.Active) }),
		property("closed", boolType, func(a *actor) value { return behavior.Bool(a.body.Kind == world.Door && a.body.Active) }),
		property("shielded", boolType, func(a *actor) value { return behavior.Bool(a.runner.world.Shielded(a.body)) }),
		property("health", intType, func(a *actor) value { return fromInt(a.body.Health) }),
		property("maxHealth", intType, func(a *actor) value { return fromInt(a.body.MaxHealth()) }),
		property("eliminated", boolType, func(a *actor) value { return behavior.Bool(a.body.Out) }),
		property("kills", intType, func(a *actor) value { return fromInt(a.body.Kills) }),
		property("deaths", intType, func(a *actor) value { return fromInt(a.body.Deaths) }),
		property("score", intType, func(a *actor) value { return fromInt(a.body.Score) }),
		property("skill", intType, func(a *actor) value { return fromInt(a.skill) }),
		property("ready", boolType, func(a *actor) value { return behavior.Bool(a.runner.world.Ready(a.body)) }),
		property("range", floatType, func(a *actor) value { return behavior.Number(a.runner.world.Rules.Range(a.body.Weapon)) }),
		property("shotSpeed", floatType, func(a *actor) value { return paced(a, a.body.Weapon.Spec().Speed) }),
		property("name", stringType, func(a *actor) value { return behavior.Text(a.name()) }),
		word("species", (*actor).species),
		word("weapon", func(a *actor) string { return a.body.Weapon.Spec().Name }),
		word("item", func(a *actor) string { return string(a.fixture().Item) }),
		word("group", func(a *actor) string { return a.fixture().Group }),
		word("team", func(a *actor) string { return teamNames[a.body.Team] }),
		property("isBot", boolType, func(a *actor) value { return behavior.Bool(a.body.Control == world.Bot) }),
		property("carrier", entityType, func(a *actor) value {
			if a.marker == nil || a.marker.carrier == nil {
				return value{}
			}
			return a.marker.carrier.entity.Value()
		}),
		{Name: "carrying", Result: entityType, Property: true, Cost: world.MaxMarks / 2, Func: func(_ *behavior.Task, args []value) value {
			who := actorOf(args[0].Entity())
			for _, a := range who.runner.markers {
				if a != nil && a.marker.carrier == who {
					return a.entity.Value()
				}
			}
			return value{}
		}},
	}
}

// fixture returns the body's place in the level, which is empty unless it is a fixture.
func (a *actor) fixture() levels.Fixture {
	if a.body.Fixture == nil {
		return levels.Fixture{}
	}
	return *a.body.Fixture
}

func (a *actor) radius() float64 {
	if a.marker != nil {
		return a.marker.Radius
	}
	return a.body.Radius()
}

func (a *actor) species() string {
	switch {
	case a.body.Breed != nil:
		return a.body.Breed.Name
	case a.body.ID == world.Nobody:
		return a.script.Role
	}
	return a.body.Kind.Spec().Name
}
