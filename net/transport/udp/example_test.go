//go:build !js

package udp_test

import (
	"fmt"
	"log"
	"net"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/udp"
)

func Example() {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		log.Fatal(err)
	}
	defer socket.Close()
	greet := func(pipe transport.Pipe) { pipe.Send(0, []byte("hello, "+pipe.Info().Remote)) }
	host, err := udp.NewAcceptor(socket, nil, greet, new(transport.Drops))
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	go func() {
		for buf := make([]byte, 2000); ; {
			n, from, err := socket.ReadFromUDPAddrPort(buf)
			if err != nil {
				return
			}
			host.Handle(buf[:n], from)
		}
	}()

	client := udp.Dial("127.0.0.1", socket.LocalAddr().(*net.UDPAddr).AddrPort().Port())
	defer client.Close()
	for ; client.Err() == nil; time.Sleep(time.Second / 60) {
		if datagram, ok := client.Receive(0); ok {
			fmt.Printf("%s\n", datagram)
			break
		}
	}
	// Output: hello, 127.0.0.1
}
