package websocket

import (
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// tcpBytes returns what a connection has sent and received, with a header on each segment, or zeros if it cannot tell.
func tcpBytes(conn net.Conn, header int) (sent, received int) {
	socket, ok := conn.(syscall.Conn)
	if !ok {
		return 0, 0
	}
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // it fails once the connection is closed
			if info, err := unix.GetsockoptTCPInfo(int(fd), unix.IPPROTO_TCP, unix.TCP_INFO); err == nil {
				sent, received = int(info.Bytes_sent)+header*int(info.Segs_out), int(info.Bytes_received)+header*int(info.Segs_in)
			}
		})
	}
	return sent, received
}
