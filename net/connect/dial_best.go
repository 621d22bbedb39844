//go:build !js

package connect

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/udp"
)

const (
	// udpPatience is how long the host has to say where its UDP is, and then how long that has to connect.
	udpPatience = 3 * time.Second
	// udpRest is how long an address goes straight to WebSocket once UDP has failed.
	udpRest = 10 * time.Minute
)

const udpRoute = "udp"

// udpInvitation is the answer at udpRoute. Over HTTPS, the certificate vouches for it.
type udpInvitation struct {
	Addresses   []netip.AddrPort `json:"addresses"`
	Fingerprint string           `json:"fingerprint"`
}

// best is a pipe to an https link: UDP if that gets through, and otherwise a WebSocket.
type best struct {
	cancel context.CancelFunc

	mu     sync.Mutex
	chosen transport.Pipe
}

func dialBest(a Address) transport.Pipe {
	ctx, cancel := context.WithCancel(context.Background())
	b := &best{cancel: cancel, chosen: failed{kind: "udp"}} // with no error, it only drops what it is sent
	go func() {
		pipe := a.tryUDP(ctx)
		b.mu.Lock()
		defer b.mu.Unlock()
		switch {
		case ctx.Err() == nil && pipe == nil:
			b.chosen = a.dialWebSocket()
		case ctx.Err() == nil:
			b.chosen = pipe
		case pipe != nil:
			go pipe.Close()
		}
	}()
	return b
}

// tryUDP returns an open pipe, or nil.
func (a Address) tryUDP(ctx context.Context) transport.Pipe {
	invitation, err := a.askForUDP(ctx)
	if err != nil || invitation.Fingerprint == "" {
		return nil // the WebSocket will say what is wrong, if anything is
	}
	var pipes []transport.Pipe
	for _, address := range invitation.Addresses[:min(len(invitation.Addresses), maxInvitations)] {
		pipes = append(pipes, udp.Dial(address.Addr().String(), address.Port(), cmp.Or(a.fingerprint, invitation.Fingerprint)))
	}
	pipe := firstToOpen(ctx, pipes)
	if pipe == nil && ctx.Err() == nil {
		a.noUDPUntil.Store(time.Now().Add(udpRest).Unix())
	}
	return pipe
}

func (a Address) askForUDP(ctx context.Context) (invitation udpInvitation, err error) {
	ctx, cancel := context.WithTimeout(ctx, udpPatience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL(udpRoute), nil)
	if err != nil {
		return invitation, err
	}
	request.Close = true
	// A redirect could lead to plain HTTP, where anyone on the way could name a key.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return invitation, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(io.LimitReader(response.Body, maxOffer)).Decode(&invitation)
	return invitation, err
}

// firstToOpen returns the first of some UDP pipes whose host proves its key, or nil. It closes the others.
func firstToOpen(ctx context.Context, pipes []transport.Pipe) (first transport.Pipe) {
	ctx, cancel := context.WithTimeout(ctx, udpPatience)
	defer cancel()
	alive := func(p transport.Pipe) bool { return p.Err() == nil }
	for first == nil && ctx.Err() == nil && slices.ContainsFunc(pipes, alive) {
		sleep(ctx, 5*time.Millisecond)
		if i := slices.IndexFunc(pipes, func(p transport.Pipe) bool { return p.Info().Fingerprint != "" }); i >= 0 {
			first = pipes[i]
		}
	}
	for _, pipe := range pipes {
		if pipe != first {
			pipe.Close()
		}
	}
	return first
}

func (b *best) pipe() transport.Pipe {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.chosen
}

func (b *best) Send(now time.Duration, datagram []byte)  { b.pipe().Send(now, datagram) }
func (b *best) Receive(now time.Duration) ([]byte, bool) { return b.pipe().Receive(now) }
func (b *best) Waited() time.Duration                    { return b.pipe().Waited() }
func (b *best) Err() error                               { return b.pipe().Err() }
func (b *best) Info() transport.Info                     { return b.pipe().Info() }

func (b *best) Close() error {
	b.cancel()
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, waiting := b.chosen.(failed); waiting {
		b.chosen = failed{"udp", transport.ErrClosed}
	}
	return b.chosen.Close()
}
