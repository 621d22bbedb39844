// A host and a client of a 20 Hz game measured in metres, over UDP on loopback.
package main

import (
	"fmt"
	"log"
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport/udp"
)

const (
	tickRate = 20
	body     = 0.6 // metres across
)

// config is the same at both ends.
func config() reckon.Config {
	c := reckon.DefaultConfig(reckon.EPADR).InUnits(body)
	c.TickRate, c.Height = tickRate, true
	return c
}

// serve runs the world: a runner goes east for a second, up a ramp, and stops.
func serve(listener *udp.Listener) {
	host, err := replicate.NewHost(config())
	check(err)
	runner := reckon.Thing{ID: 1, Width: body}
	start, tick := time.Now(), reckon.Tick(0)
	for range time.Tick(time.Second / tickRate) {
		if pipe, ok := listener.Accept(); ok {
			peer, err := host.Join(pipe)
			check(err)
			peer.Eye = reckon.Vec{X: 4} // or peer.Self = the ID of its own body
			check(peer.Send([]byte("welcome")))
		}
		runner.Vel.X, runner.Climb = 0, 0
		if tick++; tick <= tickRate {
			runner.Vel.X, runner.Climb = 5, 1
		}
		runner.Pos.X += runner.Vel.X / tickRate
		runner.Height += runner.Climb / tickRate
		check(host.Step(time.Since(start), tick, []reckon.Thing{runner}))
	}
}

// watch runs a client's frames until it shows the runner at rest.
func watch(port uint16) {
	client, err := replicate.NewClient(config(), udp.Dial("127.0.0.1", port))
	check(err)
	defer client.Close()
	start := time.Now()
	for range time.Tick(time.Second / 60) {
		check(client.Step(time.Since(start)))
		if message, ok := client.Receive(); ok {
			fmt.Printf("the host says %s\n", message)
		}
		for c := range client.Copies() { // a game draws each at c.Shown
			if c.Line.Vel == (reckon.Vec{}) && !c.Converging {
				fmt.Printf("thing %d rests %.1f m east and %.1f m up\n", c.ID, c.Shown.X, c.Height)
				return
			}
		}
	}
}

func main() {
	listener, err := udp.Listen("127.0.0.1:0")
	check(err)
	defer listener.Close()
	go serve(listener)
	watch(listener.Port())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
