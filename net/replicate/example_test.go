package replicate_test

import (
	"fmt"
	"log"

	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// A Pair tests replication with no sockets. Here a body runs for a second and
// stops, on a poor network. The example folder has a Host and a Client over UDP.
func ExamplePair() {
	scene := reckon.NewScene()
	network, _ := transport.Preset("poor")
	pair, err := replicate.NewPair(reckon.DefaultConfig(reckon.EPADR), scene, network, 1)
	if err != nil {
		log.Fatal(err)
	}
	runner := reckon.Thing{ID: 1, Width: 30, Vel: reckon.Vec{X: 120}}
	for tick := range reckon.Tick(4 * reckon.TickRate) {
		if tick == reckon.TickRate {
			runner.Vel = reckon.Vec{}
		}
		runner.Pos = runner.Pos.Add(runner.Vel.Scale(1.0 / reckon.TickRate))
		scene.Step(tick, []reckon.Thing{runner})
		if err := pair.Step(tick, reckon.Vec{}, reckon.Nobody); err != nil {
			log.Fatal(err)
		}
	}
	for c := range pair.Receiver.Copies() {
		fmt.Printf("thing %d is shown at x = %.0f\n", c.ID, c.Shown.X)
	}
	// Output: thing 1 is shown at x = 120
}
