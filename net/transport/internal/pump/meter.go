package pump

import (
	"fmt"
	"sync"
	"time"

	"deadreckon/net/transport"
)

// Watched is a host's Conn that sees every byte of its connection.
type Watched interface {
	Conn
	// Wire returns the bytes so far, with IP's headers.
	Wire() (down, up int)
	// Tell sends a text message. A datagram follows at once.
	Tell(text []byte)
}

// meter works out the upkeep: what has crossed the wire, less what the datagrams explain.
type meter struct {
	Watched
	info   transport.Info
	toldAt time.Time

	mu       sync.Mutex
	down, up int // explained, by the handshake or by a datagram
	upkeep   transport.Upkeep
}

// Meter returns a Conn that counts its upkeep from now on, and tells the client's [Tally].
func Meter(conn Watched, info transport.Info) Conn {
	m := &meter{Watched: conn, info: info, toldAt: time.Now()}
	m.down, m.up = conn.Wire()
	return m
}

func (m *meter) Read() ([]byte, error) {
	datagram, err := m.Watched.Read()
	if err == nil {
		m.mu.Lock()
		m.up += len(datagram) + m.info.UpOverhead()
		m.mu.Unlock()
	}
	return datagram, err
}

func (m *meter) Write(datagram []byte) error {
	down, up := m.Wire()
	m.mu.Lock()
	// A datagram between the socket and this count passes for upkeep for a moment, and a total must not fall.
	m.upkeep = transport.Upkeep{Down: max(m.upkeep.Down, down-m.down), Up: max(m.upkeep.Up, up-m.up)}
	m.down += len(datagram) + m.info.Overhead
	upkeep := m.upkeep
	m.mu.Unlock()
	if now := time.Now(); now.Sub(m.toldAt) >= tallyEvery {
		m.toldAt = now
		m.Tell(fmt.Append(nil, m.info.Overhead, upkeep.Down, upkeep.Up))
	}
	return m.Watched.Write(datagram)
}

func (m *meter) count(info transport.Info) transport.Info {
	m.mu.Lock()
	defer m.mu.Unlock()
	info.Upkeep = m.upkeep
	return info
}
