//go:build !linux && !js

package websocket

import "net"

// tcpBytes returns zeros, since only Linux counts a connection's bare acks.
func tcpBytes(net.Conn, int) (sent, received int) { return 0, 0 }
