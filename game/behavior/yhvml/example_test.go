package yhvml_test

import (
	"fmt"
	"log"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
)

// A game gives its scripts a built-in, and runs them.
func Example() {
	const source = `
		entity Bell {
			behavior Strike on start {
				for (int stroke = 1; stroke <= 3; stroke++) { ring(220 * stroke); wait(500); }
			}
		}`
	ring := yhvml.Builtin{
		Name: "ring", Params: []behavior.Type{behavior.FloatType}, Effects: behavior.Presentation, Cost: 10,
		Func: func(t *behavior.Task, args []behavior.Value) behavior.Value {
			fmt.Printf("%.1f s: %v rings at %v Hz\n", t.Now().Seconds(), t.Entity(), args[0].X)
			return behavior.Value{}
		},
	}
	program, err := yhvml.Compile("bell.yhv", []byte(source), yhvml.Environment{Builtins: []yhvml.Builtin{ring}})
	if err != nil {
		log.Fatal(err)
	}
	runtime := behavior.New(behavior.Config{})
	runtime.Spawn(program.Entities[0].Kind, "the bell", nil)
	for range 120 {
		runtime.Step()
	}
	// Output:
	// 0.0 s: the bell rings at 220 Hz
	// 0.5 s: the bell rings at 440 Hz
	// 1.0 s: the bell rings at 660 Hz
}

// A game lets scripts read its own objects through a property, and tells them
// of what happens through an event. Scripts tune the game through a role's settings.
func ExampleEnvironment() {
	const source = `
		monster Troll {
			armor = 5;
			behavior Complain(int damage) on hit {
				if (health < 50) print("Ow! That was", damage);
			}
		}`
	type monster struct{ health, armor float64 }
	program, err := yhvml.Compile("troll.yhv", []byte(source), yhvml.Environment{
		Roles:  []yhvml.Role{{Name: "monster", Settings: []yhvml.Setting{{Name: "armor", Type: behavior.IntType}}}},
		Events: []yhvml.Event{{Name: "hit", Params: []yhvml.Param{{Type: behavior.IntType, Name: "damage"}}}},
		Builtins: []yhvml.Builtin{{
			Name: "health", Property: true, Result: behavior.FloatType, Cost: 2,
			Func: func(_ *behavior.Task, args []behavior.Value) behavior.Value {
				return behavior.Number(args[0].Entity().Data.(*monster).health)
			},
		}},
		Print: func(t *behavior.Task, text string) { fmt.Printf("%v: %s\n", t.Entity(), text) },
	})
	if err != nil {
		log.Fatal(err)
	}
	declared := program.Entities[0]
	troll := &monster{health: 100, armor: declared.Settings["armor"].X}
	runtime := behavior.New(behavior.Config{Budget: 10_000, OnFault: func(f behavior.Fault) { fmt.Println(f) }})
	entity := runtime.Spawn(declared.Kind, "Grendel", troll)
	for _, blow := range []float64{30, 40} {
		troll.health -= blow - troll.armor
		entity.Signal("hit", behavior.Number(blow-troll.armor))
		runtime.Step()
	}
	// Output: Grendel: Ow! That was 35
}

func ExampleErrors() {
	_, err := yhvml.Compile("guard.yhv", []byte("entity Guard {\n  int health;\n  behavior Heal { helth++; }\n}"), yhvml.Environment{})
	fmt.Println(err)
	// Output:
	// guard.yhv:3:19: unknown name helth; did you mean health?
	//       behavior Heal { helth++; }
	//                       ^
}
