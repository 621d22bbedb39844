package transport_test

import (
	"fmt"
	"time"

	"deadreckon/net/transport"
)

func ExampleImpair() {
	near, host := transport.Loopback()
	client := transport.Impair(near, transport.Conditions{RTT: 100 * time.Millisecond}, 1)

	client.Send(0, []byte("echo"))
	for now := time.Duration(0); now < time.Second; now += 10 * time.Millisecond {
		if datagram, ok := host.Receive(now); ok {
			host.Send(now, datagram)
		}
		if datagram, ok := client.Receive(now); ok {
			fmt.Printf("%s after %v\n", datagram, now)
		}
	}
	// Output: echo after 110ms
}
