package behavior_test

import (
	"fmt"
	"log"
	"time"

	"deadreckon/game/behavior"
)

// A lighthouse, in plain Go. Its lamp turns by the clock, and after a full turn
// it sounds its horn and writes its log in parallel.
func Example() {
	bearing := &behavior.Attribute{Name: "bearing", Type: behavior.IntType, Presentation: true}
	say := func(t *behavior.Task, text string) { fmt.Println(t.Now(), text) }

	turn := &behavior.Behavior{
		Name: "Turn", Trigger: behavior.OnClock(100 * time.Millisecond), Effects: bearing.Class(),
		Body: func(t *behavior.Task) { t.Entity().Attr(bearing).X += 120 },
	}
	horn := &behavior.Behavior{Name: "Horn", Effects: behavior.Presentation, Body: func(t *behavior.Task) {
		if t.Stage++; t.Stage == 1 {
			say(t, "horn on")
			t.Wait(50 * time.Millisecond)
			return
		}
		say(t, "horn off")
	}}
	note := &behavior.Behavior{Name: "Note", Body: func(t *behavior.Task) { say(t, "noted") }}
	signal := &behavior.Behavior{
		Name:    "Signal",
		Trigger: behavior.When(func(t *behavior.Task) bool { return t.Entity().Attr(bearing).X >= 360 }),
		Body: func(t *behavior.Task) {
			if t.Stage++; t.Stage == 1 {
				t.Call(t.Entity(), horn)
				t.Call(t.Entity(), note)
				return
			}
			say(t, "both have ended")
		},
	}
	lighthouse, err := behavior.NewKind("Lighthouse", []*behavior.Attribute{bearing}, []*behavior.Behavior{turn, horn, note, signal}, nil)
	if err != nil {
		log.Fatal(err)
	}

	runtime := behavior.New(behavior.Config{Step: 10 * time.Millisecond, Budget: 10_000})
	runtime.Spawn(lighthouse, "north light", nil)
	for range 40 {
		runtime.Step()
	}
	fmt.Println(turn.Class(), "/", note.Class())
	// Output:
	// 320ms horn on
	// 320ms noted
	// 370ms horn off
	// 380ms both have ended
	// presentation / non-presentation
}

// Three jobs of 1,000 units are ready in a step that has room for one. What is
// seen goes first, and then what has the least time to spare.
func ExampleRuntime_Step() {
	job := func(name string, effects behavior.Class, deadline time.Duration) *behavior.Behavior {
		return &behavior.Behavior{
			Name: name, Trigger: behavior.OnClock(time.Second), Effects: effects, Deadline: deadline,
			Body: func(t *behavior.Task) {
				t.Spend(1000)
				fmt.Println(t.Now(), name)
			},
		}
	}
	guard, err := behavior.NewKind("Guard", nil, []*behavior.Behavior{
		job("plans a route", behavior.NonPresentation, 500*time.Millisecond),
		job("picks a target", behavior.NonPresentation, 100*time.Millisecond),
		job("turns its head", behavior.Presentation, 500*time.Millisecond),
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	runtime := behavior.New(behavior.Config{Step: 10 * time.Millisecond})
	runtime.Spawn(guard, "the guard", nil)
	for runtime.Now() < 2500*time.Millisecond {
		if runtime.Now() == 1500*time.Millisecond { // by now it has learned the costs
			runtime.SetBudget(1500)
		}
		runtime.Step()
	}
	fmt.Println("missed deadlines:", runtime.Stats().MissedDeadlines)
	// Output:
	// 1s plans a route
	// 1s picks a target
	// 1s turns its head
	// 2s turns its head
	// 2.01s picks a target
	// 2.02s plans a route
	// missed deadlines: 0
}
