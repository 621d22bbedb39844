package browser

import (
	"context"
	"io"
	"sync"
	"syscall/js"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
	"deadreckon/net/transport/internal/queue"
)

// maxBuffered is how many unsent bytes the browser may hold before datagrams are dropped.
const maxBuffered = 16 << 10

// conn is a WebSocket or a data channel, which browsers give the same shape, as a pump.Conn.
type conn struct {
	pump.Tally
	channel, owner js.Value // closing owner closes channel
	bytes          js.Value // Uint8Array
	arrived        queue.Queue
	buf            [transport.MaxDatagram]byte
	opened, wake   chan struct{}
	ended          chan struct{}
	end            func()
	unlisten       []func()
}

func newConn(channel, owner js.Value) *conn {
	c := &conn{channel: channel, owner: owner, bytes: js.Global().Get("Uint8Array")}
	c.opened, c.wake, c.ended = make(chan struct{}), make(chan struct{}, 1), make(chan struct{})
	c.end = sync.OnceFunc(func() { close(c.ended) })
	open := sync.OnceFunc(func() { close(c.opened) })
	channel.Set("binaryType", "arraybuffer")
	c.listen(channel, "open", func(js.Value) { open() })
	c.listen(channel, "close", func(js.Value) { c.end() })
	c.listen(channel, "message", c.arrive)
	return c
}

func (c *conn) listen(target js.Value, event string, handle func(js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", event, listener)
	c.unlisten = append(c.unlisten, func() {
		target.Call("removeEventListener", event, listener)
		listener.Release()
	})
}

func (c *conn) arrive(event js.Value) {
	data := event.Get("data")
	if data.Type() == js.TypeString {
		c.Hear(data.String())
		return
	}
	if data.Type() != js.TypeObject || data.Get("byteLength").Int() > len(c.buf) {
		return
	}
	c.arrived.Push(c.buf[:js.CopyBytesToGo(c.buf[:], c.bytes.New(data))])
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// await waits for the channel to open, and closes it if it does not.
func (c *conn) await(ctx context.Context) error {
	select {
	case <-c.opened:
		return nil
	case <-c.ended:
	case <-ctx.Done():
	}
	c.Abort()
	return transport.ErrNoHost
}

func (c *conn) Read() ([]byte, error) {
	for ended := false; ; {
		if datagram, ok := c.arrived.Pop(); ok {
			return datagram, nil
		}
		if ended {
			return nil, io.EOF
		}
		select {
		case <-c.wake:
		case <-c.ended:
			ended = true
		}
	}
}

func (c *conn) Write(datagram []byte) (err error) {
	defer catch(&err)
	if c.channel.Get("bufferedAmount").Int() < maxBuffered {
		array := c.bytes.New(len(datagram))
		js.CopyBytesToJS(array, datagram)
		c.channel.Call("send", array)
	}
	return nil
}

// Close closes the channel first, which sends what it holds; the pump aborts if that takes long.
func (c *conn) Close() {
	c.channel.Call("close")
	<-c.ended
	c.Abort()
}

func (c *conn) Abort() {
	for _, unlisten := range c.unlisten {
		unlisten()
	}
	c.unlisten = nil
	c.owner.Call("close")
	c.end()
}
