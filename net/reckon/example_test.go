package reckon_test

import (
	"fmt"
	"log"

	"deadreckon/net/reckon"
)

// A thing goes east for a second and then turns north. The packet with the turn
// is lost, and the repair puts the copy right.
func Example() {
	config := reckon.DefaultConfig(reckon.EPADR)
	scene := reckon.NewScene()
	sender, err := reckon.NewSender(config, scene)
	if err != nil {
		log.Fatal(err)
	}
	receiver, err := reckon.NewReceiver(config)
	if err != nil {
		log.Fatal(err)
	}

	var now reckon.Tick
	sender.Watch(func(u reckon.Update) { fmt.Printf("tick %d: %v, lost: %v\n", now, u.Cause, u.Lost) })

	thing := reckon.Thing{Width: 30, Vel: reckon.Vec{X: 30}}
	var packet reckon.Packet
	for now = 1; now <= 120; now++ {
		if now > 60 {
			thing.Vel = reckon.Vec{Y: -30}
		}
		thing.Pos = thing.Pos.Add(thing.Vel.Scale(1.0 / reckon.TickRate))
		scene.Step(now, []reckon.Thing{thing})
		sender.Step(reckon.Vec{}, reckon.Nobody)

		if sender.Bid() >= 1 {
			packet++
			payload := sender.Append(nil, packet, 1000)
			if packet == 2 {
				sender.Lost(packet)
			} else if err := receiver.Read(packet, now, payload); err != nil {
				log.Fatal(err)
			} else {
				sender.Acked(packet)
			}
		}
		receiver.Step(now)
	}
	for c := range receiver.Copies() {
		fmt.Println("shown at", c.Shown, "and truly at", thing.Pos)
	}
	// Output:
	// tick 1: first sight, lost: false
	// tick 68: medium turn, lost: false
	// tick 68: medium turn, lost: true
	// tick 69: repair, lost: false
	// shown at {30 -30} and truly at {30 -30}
}

// The paper's table has no row for a change of speed. This adds one.
func ExampleMotion() {
	config := reckon.DefaultConfig(reckon.EPADR)
	config.Motions = append(config.Motions, reckon.Motion{Name: "sprint", EPFactor: 2, Measure: reckon.SpeedChange, Min: 1.5, Max: 10})
	scene := reckon.NewScene()
	sender, err := reckon.NewSender(config, scene)
	if err != nil {
		log.Fatal(err)
	}

	var now reckon.Tick
	sender.Watch(func(u reckon.Update) { fmt.Printf("tick %d: %v\n", now, u.Cause) })
	thing := reckon.Thing{Width: 30, Vel: reckon.Vec{X: 30}}
	for now = 1; now <= 30; now++ {
		if now > 10 {
			thing.Vel.X = 60
		}
		thing.Pos.X += thing.Vel.X / reckon.TickRate
		scene.Step(now, []reckon.Thing{thing})
		sender.Step(reckon.Vec{}, reckon.Nobody)
		sender.Append(nil, reckon.Packet(now), 1000)
		sender.Acked(reckon.Packet(now))
	}
	// Output:
	// tick 1: first sight
	// tick 18: other motion
}

func ExampleConfig_Rings() {
	for _, ring := range reckon.DefaultConfig(reckon.EPADR).Rings() {
		fmt.Printf("to %v: %v cells, EPFactor %d\n", ring.Radius, ring.Threshold, ring.EPFactor)
	}
	// Output:
	// to 81.25: 15 cells, EPFactor 1
	// to 162.5: 21 cells, EPFactor 2
	// to 325: 30 cells, EPFactor 3
	// to +Inf: 60 cells, EPFactor 4
}
