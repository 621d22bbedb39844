//go:build !js

package websocket_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/websocket"
)

func Example() {
	greet := func(pipe transport.Pipe) { pipe.Send(0, []byte("hello, "+pipe.Info().Remote)) }
	host := websocket.NewAcceptor(greet, new(transport.Drops))
	defer host.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host.Serve(w, r, netip.MustParseAddrPort(r.RemoteAddr).Addr())
	}))
	defer server.Close()

	client := websocket.Dial(&url.URL{Scheme: "ws", Host: server.Listener.Addr().String()})
	defer client.Close()
	for ; client.Err() == nil; time.Sleep(time.Second / 60) {
		if datagram, ok := client.Receive(0); ok {
			fmt.Printf("%s\n", datagram)
			break
		}
	}
	// Output: hello, 127.0.0.1
}
