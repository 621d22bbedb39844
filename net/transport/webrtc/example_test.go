//go:build !js

package webrtc_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/netip"
	"strings"

	"deadreckon/net/transport"
	"deadreckon/net/transport/webrtc"
)

// A host behind a router answers a browser's offer with the router's address.
func Example() {
	const offer = `v=0
o=- 1 2 IN IP4 127.0.0.1
s=-
t=0 0
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
a=mid:0
a=ice-ufrag:abcd
a=ice-pwd:abcdefghijklmnopqrstuvwx
a=fingerprint:sha-256 00:11
a=setup:actpass
`
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		log.Fatal(err)
	}
	greet := func(pipe transport.Pipe) { pipe.Send(0, []byte("hello")) }
	host := webrtc.NewAcceptor(socket, greet, nil, new(transport.Drops))
	defer host.Close()

	router := netip.MustParseAddrPort("203.0.113.9:7777")
	answer, err := host.Answer(context.Background(), offer, netip.MustParseAddr("198.51.100.2"), []netip.AddrPort{router})
	fmt.Println(strings.Contains(answer, "203.0.113.9 7777 typ host"), err)
	// Output: true <nil>
}
