// Package pump makes a pipe of a connection that blocks. Two goroutines move
// datagrams between the connection and the pipe's bounded queues, so whoever
// polls the pipe waits for neither the network nor the encryption.
package pump

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/queue"
)

const (
	// DialTimeout is how long connecting may take, on either side.
	DialTimeout = 10 * time.Second
	// linger is how long a closed pipe may take to send what it still holds.
	linger = time.Second
	// lastWords is how long closing a dialled pipe waits for that, as the program may be about to exit.
	lastWords = 100 * time.Millisecond
)

// Conn is a connection that blocks. One goroutine reads while another writes.
type Conn interface {
	// Read returns the next datagram, valid until the next call. An error ends the pipe.
	Read() ([]byte, error)
	Write(datagram []byte) error
	// Close takes leave of the peer. Abort does not wait for it. Either interrupts Read.
	Close()
	Abort()
}

// pipe drops what it is sent until it is open.
type pipe struct {
	in, out queue.Queue
	made    time.Time
	waited  time.Duration
	info    atomic.Pointer[transport.Info]
	open    atomic.Bool
	counter counter // or nil; it is set before open
	wake    chan struct{}
	flushed chan struct{}
	ctx     context.Context
	cancel  context.CancelFunc
}

func newPipe(info transport.Info) *pipe {
	p := &pipe{made: time.Now(), wake: make(chan struct{}, 1), flushed: make(chan struct{})}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.info.Store(&info)
	return p
}

// Dial returns a pipe at once, and connects it in the background.
func Dial(info transport.Info, connect func(context.Context) (Conn, transport.Info, error)) transport.Pipe {
	p := newPipe(info)
	go func() {
		ctx, cancel := context.WithTimeout(p.ctx, DialTimeout)
		conn, info, err := connect(ctx)
		cancel()
		if err != nil {
			p.end(err)
			return
		}
		p.info.Store(&info)
		p.counter, _ = conn.(counter)
		p.open.Store(true)
		p.run(conn)
	}()
	return dialled{p}
}

type dialled struct{ *pipe }

func (d dialled) Close() error {
	err := d.pipe.Close()
	if d.open.Load() {
		select {
		case <-d.flushed:
		case <-time.After(lastWords):
		}
	}
	return err
}

// Accept hands admit a pipe over conn, and returns when both are closed. The end of ctx closes them.
func Accept(ctx context.Context, conn Conn, info transport.Info, admit func(transport.Pipe)) {
	p := newPipe(info)
	p.counter, _ = conn.(counter)
	p.open.Store(true)
	defer context.AfterFunc(ctx, func() { p.end(transport.ErrClosed) })()
	admit(p)
	p.run(conn)
}

func (p *pipe) end(cause error) {
	p.in.End(cause)
	p.out.End(cause)
	p.cancel()
}

func (p *pipe) run(conn Conn) {
	written := make(chan struct{})
	var helpers sync.WaitGroup
	helpers.Go(func() { p.end(p.read(conn)) })
	helpers.Go(func() {
		defer close(written)
		p.write(conn)
		close(p.flushed)
		conn.Close()
	})
	<-p.ctx.Done()
	select {
	case <-written:
	case <-time.After(linger):
		conn.Abort()
	}
	helpers.Wait()
}

func (p *pipe) read(conn Conn) error {
	for {
		datagram, err := conn.Read()
		if errors.Is(err, io.EOF) {
			return transport.ErrPeerClosed
		}
		if err != nil {
			return err
		}
		p.in.PushAt(time.Since(p.made), datagram)
	}
}

// write ignores failures: to a datagram they are loss, and Read learns of a dead connection.
func (p *pipe) write(conn Conn) {
	for last := false; !last; {
		select {
		case <-p.wake:
		case <-p.ctx.Done():
			last = true
		}
		for datagram, ok := p.out.Pop(); ok; datagram, ok = p.out.Pop() {
			_ = conn.Write(datagram)
		}
	}
}

func (p *pipe) Send(_ time.Duration, datagram []byte) {
	if !p.open.Load() || len(datagram) > transport.MaxDatagram {
		return
	}
	p.out.Push(datagram)
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *pipe) Receive(time.Duration) ([]byte, bool) {
	datagram, ok := p.in.Pop()
	if ok {
		p.waited = time.Since(p.made) - p.in.Stamp()
	}
	return datagram, ok
}

// Waited returns how long the datagram that Receive last returned had lain in the pipe.
func (p *pipe) Waited() time.Duration { return p.waited }

func (p *pipe) Err() error { return p.in.Err() }

func (p *pipe) Info() transport.Info {
	info := *p.info.Load()
	if p.open.Load() && p.counter != nil {
		info = p.counter.count(info)
	}
	return info
}

func (p *pipe) Close() error {
	p.in.Abandon(transport.ErrClosed)
	p.end(transport.ErrClosed)
	return nil
}
