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
	runtime.Spawn(program.Kinds[0], "the bell", nil)
	for range 120 {
		runtime.Step()
	}
	// Output:
	// 0.0 s: the bell rings at 220 Hz
	// 0.5 s: the bell rings at 440 Hz
	// 1.0 s: the bell rings at 660 Hz
}

func ExampleErrors() {
	_, err := yhvml.Compile("guard.yhv", []byte("entity Guard {\n  int health;\n  behavior Heal { helth++; }\n}"), yhvml.Environment{})
	fmt.Println(err)
	// Output:
	// guard.yhv:3:19: unknown name helth; did you mean health?
	//       behavior Heal { helth++; }
	//                       ^
}
