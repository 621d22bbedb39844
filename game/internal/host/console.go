package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/net/link"
	"deadreckon/net/transport"
)

const (
	maxConsoles      = 32
	consoleKeepAlive = 50 * time.Millisecond // between packets, when nothing is due
)

// console is a pipe that has come only to give an admin's command.
type console struct {
	pipe          transport.Pipe
	link          *link.Conn
	visit         *room.Visit
	since, sentAt time.Duration
}

func (h *Host) openConsole(v visitor) {
	if len(h.consoles) == maxConsoles {
		h.consoles[0].pipe.Close()
		h.consoles = slices.Delete(h.consoles, 0, 1)
	}
	c := &console{pipe: v.pipe, link: protocol.NewLink(), visit: v.visit, since: h.now}
	c.tell(&room.Welcome{Challenge: h.room.AdminChallenge(v.visit)})
	h.consoles = append(h.consoles, c)
}

func (h *Host) serveConsoles() {
	h.consoles = slices.DeleteFunc(h.consoles, func(c *console) bool {
		if c.serve(h.now, h.room) && c.pipe.Err() == nil && h.now-c.since < protocol.Timeout {
			return false
		}
		c.pipe.Close()
		return true
	})
}

func (c *console) tell(m room.Message) {
	if c.link.Queue(protocol.Encode(m)) != nil {
		c.pipe.Close()
	}
}

// serve reports whether the admin is still there.
func (c *console) serve(now time.Duration, r *room.Room) bool {
	for range maxDatagrams {
		datagram, ok := c.pipe.Receive(now)
		switch {
		case !ok || len(datagram) == 0:
		case datagram[0] == protocol.GoodbyeChannel:
			return false
		case link.IsCompact(datagram):
			_, _, _ = c.link.Open(now, datagram) // a refused packet is a lost one
		}
	}
	for data, ok := c.link.Message(); ok; data, ok = c.link.Message() {
		message, _ := protocol.Decode(data)
		command, ok := message.(*room.AdminCommand)
		if !ok {
			return false
		}
		r.Obey(c.visit, command)
	}
	c.visit.SendReplies(c.tell)
	for c.link.Due(now) || now-c.sentAt >= consoleKeepAlive {
		datagram, _ := c.link.Begin(now, nil)
		c.pipe.Send(now, datagram)
		c.sentAt = now
	}
	return true
}
