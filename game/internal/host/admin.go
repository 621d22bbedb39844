package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/net/link"
	"deadreckon/net/transport"
)

const (
	maxCallers  = 32
	callerEvery = 50 * time.Millisecond // between packets to a caller, when nothing is due
)

// admins lets those who have the key use the console, from the match or from outside it.
type admins struct {
	guessers guessers
	pipes    uint64 // that have had a challenge
	callers  []*caller
}

// login is one pipe's standing with the console.
type login struct {
	pipe     uint64
	serial   int // of its last command
	accepted bool
}

// caller is a pipe that has come only to give a command.
type caller struct {
	pipe          transport.Pipe
	link          *link.Conn
	login         login
	since, sentAt time.Duration
}

func init() {
	onMessage(func(h *Host, p *peer, command *protocol.AdminCommand) error {
		reply := h.admins.check(h, &p.admin, p.origin, p.owner, command)
		if reply == nil {
			reply = new(h.Command(p.name, command.Line))
		}
		p.tell(reply)
		return nil
	})
}

func (a *admins) challenge(h *Host, l *login) protocol.Challenge {
	if h.options.Admin == (protocol.AdminKey{}) {
		return protocol.Challenge{}
	}
	if l.pipe == 0 {
		a.pipes++
		l.pipe = a.pipes
	}
	return protocol.Challenge{Salt: h.options.Admin.Salt, Pipe: l.pipe}
}

// check returns the answer to a command that is not to be run, or nil.
func (a *admins) check(h *Host, l *login, from string, owner bool, command *protocol.AdminCommand) *protocol.Reply {
	deny := func(why string) *protocol.Reply {
		l.accepted = false
		return &protocol.Reply{Outcome: protocol.Denied, Text: why}
	}
	switch {
	case owner:
	case h.options.Admin == (protocol.AdminKey{}):
		return deny("admin is off: the host was started without an admin key")
	case !l.accepted && a.guessers.blocked(from, h.now):
		return deny("too many wrong admin keys; try again in a minute")
	case command.Serial <= l.serial || !h.options.Admin.Signed(l.pipe, command):
		a.guessers.fail(from, h.now)
		h.log.Warn("refused", "from", from, "reason", "admin key")
		return deny("wrong admin key")
	}
	l.serial, l.accepted = command.Serial, true
	if command.Line == "" {
		return &protocol.Reply{Text: "You are an admin. /help lists the commands."}
	}
	return nil
}

// admit takes a caller. It needs no place and no password, and no ban applies, so that an admin can always get in.
func (a *admins) admit(h *Host, pipe transport.Pipe) {
	if len(a.callers) == maxCallers {
		a.callers[0].pipe.Close()
		a.callers = slices.Delete(a.callers, 0, 1)
	}
	c := &caller{pipe: pipe, link: protocol.NewLink(), since: h.now}
	c.queue(&protocol.Welcome{Challenge: a.challenge(h, &c.login)})
	a.callers = append(a.callers, c)
}

func (c *caller) queue(m protocol.Message) {
	if c.link.Queue(protocol.Encode(m)) != nil {
		c.pipe.Close()
	}
}

func (a *admins) step(h *Host) {
	a.callers = slices.DeleteFunc(a.callers, func(c *caller) bool {
		if a.serve(h, c) && c.pipe.Err() == nil && h.now-c.since < protocol.Timeout {
			return false
		}
		c.pipe.Close()
		return true
	})
}

// serve reports whether the caller is still there.
func (a *admins) serve(h *Host, c *caller) bool {
	for range maxDatagrams {
		datagram, ok := c.pipe.Receive(h.now)
		switch {
		case !ok || len(datagram) == 0:
		case datagram[0] == protocol.GoodbyeChannel:
			return false
		case link.IsCompact(datagram):
			_, _, _ = c.link.Open(h.now, datagram) // a refused packet is a lost one
		}
	}
	for data, ok := c.link.Message(); ok; data, ok = c.link.Message() {
		message, _ := protocol.Decode(data)
		command, ok := message.(*protocol.AdminCommand)
		if !ok {
			return false
		}
		from := c.pipe.Info().Remote
		reply := a.check(h, &c.login, origin(from), false, command)
		if reply == nil {
			reply = new(h.Command(from, command.Line))
		}
		c.queue(reply)
	}
	for c.link.Due(h.now) || h.now-c.sentAt >= callerEvery {
		h.buffer, _ = c.link.Begin(h.now, h.buffer[:0])
		c.pipe.Send(h.now, h.buffer)
		c.sentAt = h.now
	}
	return true
}
