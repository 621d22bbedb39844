//go:build !js

package connect

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// socketBuffer holds a tick's packets for many clients. The system may grant less.
const socketBuffer = 2 << 20

// ErrNotLocal is wrapped by the error of listening on another machine's address. A router's belongs in [Config.Public].
var ErrNotLocal = errors.New("that is not an address of this machine")

// bind opens TCP and UDP on the same port number.
func bind(listen string, defaultPort uint16) (*net.TCPListener, *net.UDPConn, error) {
	name, port, err := splitAddress(listen, defaultPort)
	if err != nil {
		return nil, nil, err
	}
	listen = joinAddress(name, port)
	address, err := net.ResolveTCPAddr("tcp", listen)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot listen on %s: no address has the name %s", listen, name)
	}
	for tries := 1; ; tries++ {
		stream, err := net.ListenTCP("tcp", address)
		if err != nil {
			return nil, nil, explain(listen, "TCP", err)
		}
		socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: address.IP, Zone: address.Zone, Port: stream.Addr().(*net.TCPAddr).Port})
		if err == nil {
			_, _ = socket.SetReadBuffer(socketBuffer), socket.SetWriteBuffer(socketBuffer)
			return stream, socket, nil
		}
		stream.Close()
		// A port that the system found free for TCP may still be taken for UDP.
		if port != 0 || tries == 20 {
			return nil, nil, explain(listen, "UDP", err)
		}
	}
}

func explain(listen, protocol string, err error) error {
	const windowsInUse, windowsNotAvailable = syscall.Errno(10048), syscall.Errno(10049)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsInUse):
		return fmt.Errorf("cannot listen on %s: the %s port is in use; stop the other program or choose another port", listen, protocol)
	case errors.Is(err, syscall.EADDRNOTAVAIL), errors.Is(err, windowsNotAvailable):
		return fmt.Errorf("cannot listen on %s: %w", listen, ErrNotLocal)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("cannot listen on %s: permission denied; choose a port above 1023, or give the program the right to lower ones (on Linux, CAP_NET_BIND_SERVICE)", listen)
	}
	return fmt.Errorf("cannot listen on %s: %w", listen, err)
}

// splitAddress reads HOST:PORT, in which either part may be left out.
func splitAddress(text string, fallback uint16) (name string, port uint16, err error) {
	if ip, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		return ip.String(), fallback, nil
	}
	if !strings.Contains(text, ":") {
		if strings.Trim(text, "0123456789") != "" || text == "" {
			return text, fallback, nil
		}
		return "", 0, fmt.Errorf("%q needs a host: 127.0.0.1:%[2]s is this machine only, and :%[2]s every interface", text, text)
	}
	name, digits, err := net.SplitHostPort(text)
	number, portErr := strconv.ParseUint(digits, 10, 16)
	if err != nil || portErr != nil {
		return "", 0, fmt.Errorf("%q is not HOST:PORT with a port up to 65535", text)
	}
	return name, uint16(number), nil
}

func joinAddress(name string, port uint16) string {
	return net.JoinHostPort(name, strconv.Itoa(int(port)))
}

func unmap(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }
