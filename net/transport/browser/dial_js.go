package browser

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"syscall/js"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// patience is how long WebRTC has to open, once the host has answered.
const patience = 4 * time.Second

// Dial returns a pipe to the host whose page is at base. An http or https address
// tries WebRTC and then WebSocket; a ws or wss address goes straight to WebSocket.
// The pipe connects in the background; until then it drops what it is sent, and
// if connecting fails, Err says why.
func Dial(base *url.URL) transport.Pipe {
	describe := func(kind string, overhead int) transport.Info {
		address, _ := netip.ParseAddr(base.Hostname()) // a name counts as IPv4
		return transport.Info{Kind: kind, Remote: base.Hostname(), Overhead: pump.IP(address) + overhead}
	}
	rtc, socket := describe("webrtc", pump.DataChannel), describe("websocket", pump.WebSocket)
	return pump.Dial(rtc, func(ctx context.Context) (pump.Conn, transport.Info, error) {
		secure := base.Scheme == "https" || base.Scheme == "wss"
		if !secure && js.Global().Get("location").Get("protocol").String() == "https:" && !isLocal(base.Hostname()) {
			return nil, socket, fmt.Errorf("a page on https cannot reach %s, which is not; open the host's own link", base.Host)
		}
		if (base.Scheme == "http" || base.Scheme == "https") && !webRTCIsHopeless(base) {
			c, err := dialWebRTC(ctx, base.JoinPath("rtc").String())
			if err == nil {
				return c, rtc, nil
			}
			if errors.As(err, new(refusal)) {
				return nil, rtc, err
			}
		}
		address := base.JoinPath("ws")
		if address.Scheme = "ws"; secure {
			address.Scheme = "wss"
		}
		c, err := dialWebSocket(ctx, address.String())
		if err != nil {
			return nil, socket, fmt.Errorf("%w at %s", transport.ErrNoHost, base.Host)
		}
		return c, socket, nil
	})
}

func isLocal(host string) bool {
	address, _ := netip.ParseAddr(host)
	return host == "localhost" || address.IsLoopback()
}

// webRTCIsHopeless reports whether this is Firefox with its own page's host on loopback, which it refuses only by silence.
// For another site's host it is tried anyway, since that is how a page learns why it is not welcome.
func webRTCIsHopeless(base *url.URL) bool {
	return isLocal(base.Hostname()) && base.Host == js.Global().Get("location").Get("host").String() &&
		strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Firefox/")
}

func dialWebSocket(ctx context.Context, address string) (c *conn, err error) {
	defer catch(&err)
	socket := js.Global().Get("WebSocket").New(address)
	c = newConn(socket, socket)
	return c, c.await(ctx)
}

func dialWebRTC(ctx context.Context, signalling string) (c *conn, err error) {
	defer func() {
		if err != nil && c != nil {
			c.Abort()
		}
	}()
	defer catch(&err) // privacy settings remove RTCPeerConnection
	peer := js.Global().Get("RTCPeerConnection").New()
	c = newConn(peer.Call("createDataChannel", "", object{"negotiated": true, "id": 0, "ordered": false, "maxRetransmits": 0}), peer)
	c.listen(peer, "connectionstatechange", func(js.Value) {
		if peer.Get("connectionState").String() == "failed" {
			c.end()
		}
	})
	offer, err := await(ctx, peer.Call("createOffer"))
	if err != nil {
		return c, err
	}
	if _, err := await(ctx, peer.Call("setLocalDescription", offer)); err != nil {
		return c, err
	}
	answer, err := signal(ctx, signalling, offer.Get("sdp").String())
	if err != nil {
		return c, err
	}
	if _, err := await(ctx, peer.Call("setRemoteDescription", object{"type": "answer", "sdp": answer})); err != nil {
		return c, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return c, c.await(ctx)
}

// refusal is the host's reason for not letting this page in, by WebSocket either.
type refusal string

func (r refusal) Error() string { return string(r) }

func signal(ctx context.Context, address, offer string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	response, err := await(ctx, js.Global().Call("fetch", address, object{"method": "POST", "body": offer, "referrerPolicy": "origin"}))
	if err != nil {
		return "", err
	}
	body, err := await(ctx, response.Call("text"))
	if err != nil {
		return "", err
	}
	if reason := response.Get("headers").Call("get", "Deadreckon-Refusal"); reason.Truthy() {
		return "", refusal(reason.String())
	}
	if !response.Get("ok").Bool() {
		return "", errors.New(body.String())
	}
	return body.String(), nil
}
