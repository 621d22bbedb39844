package connect_test

import (
	"fmt"
	"log"
	"time"

	"deadreckon/net/connect"
)

// A host greets a client that follows its link. To invite others, listen on ":7777",
// and give the folder of the game's browser build in place of nil.
func Example() {
	host, err := connect.Listen("127.0.0.1:0", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()

	client := connect.Dial(host.Links()[0])
	defer client.Close()
	for tick := 0; tick < 600 && client.Err() == nil; tick++ {
		if pipe, ok := host.Accept(); ok {
			pipe.Send(0, []byte("hello over "+pipe.Info().Kind))
		}
		if datagram, ok := client.Receive(0); ok {
			fmt.Printf("%s\n", datagram)
			return
		}
		time.Sleep(time.Second / 60)
	}
	fmt.Println("no greeting:", client.Err())
	// Output: hello over udp
}
