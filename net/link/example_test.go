package link_test

import (
	"fmt"
	"time"

	"deadreckon/net/link"
)

// The first packet is lost. Its payload is gone for good and the sender learns
// so, while the reliable message that it carried comes again.
func Example() {
	host, client := link.New(), link.New()
	_ = host.Queue([]byte("round over"))
	for round := range 2 {
		now := time.Duration(round) * 200 * time.Millisecond
		packet, _ := host.Begin(now, nil)
		packet = fmt.Appendf(packet, "positions at %v", now)
		if round == 0 {
			continue
		}
		_, payload, _ := client.Open(now, packet)
		message, _ := client.Message()
		fmt.Printf("%s; %s\n", payload, message)

		reply, _ := client.Begin(now, nil)
		_, _, _ = host.Open(now, reply)
		for seq, acked, ok := host.Fate(now); ok; seq, acked, ok = host.Fate(now) {
			fmt.Println("packet", seq, "acked:", acked)
		}
	}
	// Output:
	// positions at 200ms; round over
	// packet 0 acked: false
	// packet 1 acked: true
}
