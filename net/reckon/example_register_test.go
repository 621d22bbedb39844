package reckon_test

import (
	"fmt"
	"log"

	"deadreckon/net/reckon"
)

// A new rule for when to send is one function. This one tolerates less error
// the older the last update is. It inherits first sight, encoding and repair.
func ExampleRegister() {
	if _, done := reckon.Lookup("eager"); !done { // a program calls Register from init
		reckon.Register(reckon.Spec{
			Name:    "eager",
			Summary: "tightens the threshold as an update ages",
			Params:  []reckon.Param{{Name: "haste", Summary: "how fast it tightens", Default: 4}},
			Send: func(s reckon.Situation) bool {
				return s.Error > s.Threshold/(1+s.Config.Param("haste")*s.Age.Seconds())
			},
		})
	}
	for _, algorithm := range []reckon.Algorithm{reckon.SDR, "eager"} {
		tick := 0
		follow(algorithm, func(c reckon.Copy) bool { tick++; return c.Converging })
		fmt.Println(algorithm, "corrects on tick", tick)
	}
	// Output:
	// sdr corrects on tick 32
	// eager corrects on tick 17
}

// A new way to converge is one function too. This one eases out: most of the
// error goes at once, and the rest gently.
func ExampleBlend() {
	if _, done := reckon.Lookup("eased"); !done {
		reckon.Register(reckon.Spec{Name: "eased", Converge: func(b reckon.Blend) reckon.Vec {
			return b.Target.Add(b.Offset.Scale((1 - b.Done) * (1 - b.Done)))
		}})
	}
	follow("eased", func(c reckon.Copy) bool {
		if c.Converging {
			fmt.Printf("%.0f ", c.Shown.X)
		}
		return c.Shown.X > 29
	})
	// Output:
	// 0 6 11 16 20 23 26 28 30
}

// follow shows a thing that creeps east, though it reports no velocity, until done says so.
func follow(algorithm reckon.Algorithm, done func(reckon.Copy) bool) {
	config, scene := reckon.DefaultConfig(algorithm), reckon.NewScene()
	sender, err := reckon.NewSender(config, scene)
	if err != nil {
		log.Fatal(err)
	}
	receiver, err := reckon.NewReceiver(config)
	if err != nil {
		log.Fatal(err)
	}
	for now := reckon.Tick(0); ; now++ {
		scene.Step(now, []reckon.Thing{{Width: 30, Pos: reckon.Vec{X: float64(now)}}})
		sender.Step(reckon.Vec{}, reckon.Nobody)
		if err := receiver.Read(reckon.Packet(now), now, sender.Append(nil, reckon.Packet(now), 1000)); err != nil {
			log.Fatal(err)
		}
		sender.Acked(reckon.Packet(now))
		receiver.Step(now)
		if c, _ := receiver.Copy(0); done(c) {
			return
		}
	}
}
