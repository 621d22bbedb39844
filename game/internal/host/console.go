package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/net/replicate"
)

const maxConsoles = 32

// console is a pipe that has come only to give an admin's command.
type console struct {
	wire  *replicate.Peer
	visit *room.Visit
	since time.Duration
}

func (h *Host) openConsole(v visitor) {
	if len(h.consoles) == maxConsoles {
		h.consoles[0].wire.Close()
		h.consoles = slices.Delete(h.consoles, 0, 1)
	}
	v.wire.MessagesOnly = true
	c := &console{wire: v.wire, visit: v.visit, since: h.now}
	c.tell(&room.Welcome{Challenge: h.room.AdminChallenge(v.visit)})
	h.consoles = append(h.consoles, c)
}

func (h *Host) serveConsoles() {
	h.consoles = slices.DeleteFunc(h.consoles, func(c *console) bool {
		if c.serve(h.room) && c.wire.Err() == nil && h.now-c.since < protocol.Timeout {
			return false
		}
		c.wire.Close()
		return true
	})
}

func (c *console) tell(m room.Message) {
	if c.wire.Send(protocol.Encode(m)) != nil {
		c.wire.Close()
	}
}

// serve reports whether the admin has sent only commands.
func (c *console) serve(r *room.Room) bool {
	for data, ok := c.wire.Receive(); ok; data, ok = c.wire.Receive() {
		message, _ := protocol.Decode(data)
		command, ok := message.(*room.AdminCommand)
		if !ok {
			return false
		}
		r.Obey(c.visit, command)
	}
	c.visit.SendReplies(c.tell)
	return true
}
