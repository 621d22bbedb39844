// Package relaytest counts real datagrams, for tests of the bill.
package relaytest

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Relay passes UDP between one client and a host on loopback.
type Relay struct {
	// Up and Down are the bytes that it has been sent each way, as IPv4 carries them.
	Up, Down atomic.Int64

	socket  *net.UDPConn
	delay   time.Duration
	loss    float64
	running sync.WaitGroup
}

// New opens a relay until the test ends. It delays each direction by half of rtt, and loses a share of the datagrams.
func New(t testing.TB, rtt time.Duration, loss float64) *Relay {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{socket: socket, delay: rtt / 2, loss: loss}
	t.Cleanup(func() {
		socket.Close()
		r.running.Wait()
	})
	return r
}

// Address returns what the client dials.
func (r *Relay) Address() string { return r.socket.LocalAddr().String() }

type flight struct {
	due      time.Time
	to       netip.AddrPort
	datagram []byte
}

// Serve starts passing datagrams to and from a host.
func (r *Relay) Serve(host netip.AddrPort) {
	const ipAndUDP = 20 + 8
	flying, random := make(chan flight, 1024), rand.New(rand.NewPCG(1, 2))
	r.running.Go(func() {
		for f := range flying {
			time.Sleep(time.Until(f.due))
			_, _ = r.socket.WriteToUDPAddrPort(f.datagram, f.to) // a failure is a loss
		}
	})
	r.running.Go(func() {
		defer close(flying)
		var client netip.AddrPort
		for buf := make([]byte, 2048); ; {
			n, from, err := r.socket.ReadFromUDPAddrPort(buf)
			if err != nil {
				return
			}
			to, count := client, &r.Down
			if from != host {
				if client.IsValid() && from != client {
					continue // a browser tries from each of its interfaces
				}
				client, to, count = from, host, &r.Up
			}
			if count.Add(int64(n + ipAndUDP)); random.Float64() >= r.loss {
				flying <- flight{time.Now().Add(r.delay), to, bytes.Clone(buf[:n])}
			}
		}
	})
}
