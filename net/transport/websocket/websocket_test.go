//go:build !js

package websocket

import (
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pipetest"
)

func listen(t *testing.T) (*Acceptor, pipetest.Door, *url.URL) {
	door := pipetest.NewDoor()
	a := NewAcceptor(door.Admit, new(transport.Drops))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.Serve(w, r, netip.MustParseAddr("127.0.0.1"))
	}))
	t.Cleanup(server.Close)
	t.Cleanup(a.Close)
	return a, door, addressOf(server)
}

func addressOf(server *httptest.Server) *url.URL {
	address, _ := url.Parse(strings.Replace(server.URL, "http", "ws", 1))
	return address
}

func dialBare(t *testing.T, address *url.URL) *websocket.Conn {
	socket, _, err := websocket.Dial(t.Context(), address.String(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.CloseNow() })
	return socket
}

func TestPipesWorkWhicheverSideLeaves(t *testing.T) {
	_, door, address := listen(t)
	client := Dial(address)
	pipetest.Converse(t, client, door.Next(t))
	client = Dial(address)
	pipetest.Converse(t, door.Next(t), client)
}

func TestAStalledPeerHoldsUpNobody(t *testing.T) {
	a, door, address := listen(t)
	dialBare(t, address) // and never read
	stalled := door.Next(t)
	client := Dial(address)
	served := door.Next(t)
	for range 50 {
		for range 1000 {
			stalled.Send(0, make([]byte, transport.MaxDatagram))
		}
		pipetest.Cross(t, served, client, []byte("still here"))
	}
	pipetest.Converse(t, served, client)
	a.Close() // returns, though the stalled peer never takes its leave
}

func TestJunkIsCountedAndSkipped(t *testing.T) {
	a, door, address := listen(t)
	socket := dialBare(t, address)
	served := door.Next(t)
	err := errors.Join(
		socket.Write(t.Context(), websocket.MessageText, []byte("text")),
		socket.Write(t.Context(), websocket.MessageBinary, make([]byte, transport.MaxDatagram+1)),
		socket.Write(t.Context(), websocket.MessageBinary, make([]byte, 9000)),
		socket.Write(t.Context(), websocket.MessageBinary, []byte("good")),
	)
	var first []byte
	pipetest.Until(t, "something arrives", func() (ok bool) { first, ok = served.Receive(0); return ok })
	if counts := a.drops.Counts(); err != nil || string(first) != "good" || counts["malformed"] != 1 || counts["oversized"] != 2 {
		t.Errorf("got %q after dropping %v; error %v", first, counts, err)
	}
	_ = socket.Write(t.Context(), websocket.MessageBinary, make([]byte, maxMessage+2))
	pipetest.Until(t, "a huge message ends the pipe", func() bool { return served.Err() != nil })
}

func TestDialSaysWhatIsWrong(t *testing.T) {
	other, untrusted, gone := httptest.NewServer(http.NotFoundHandler()), httptest.NewUnstartedServer(nil), httptest.NewServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer other.Close()
	defer untrusted.Close()
	gone.Close()
	for server, want := range map[*httptest.Server]string{other: "it answers 404 not found", untrusted: "is not trusted", gone: "no host answers at 127.0.0.1:"} {
		client := Dial(addressOf(server))
		pipetest.Until(t, "dialling fails", func() bool { return client.Err() != nil })
		if !strings.Contains(client.Err().Error(), want) {
			t.Errorf("%v, want %q", client.Err(), want)
		}
	}
}
