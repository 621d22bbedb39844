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
	maxCallers  = 32
	callerEvery = 50 * time.Millisecond // between packets to a caller, when nothing is due
)

// admins lets those who have the key use the console, from the match or from outside it.
type admins struct{ callers []*caller }

// login is one pipe's standing with the console.
type login struct {
	binding  room.Binding
	serial   int // of its last command
	accepted bool
	answers  []Response // that it is owed, in order
}

// caller is a pipe that has come only to give a command.
type caller struct {
	pipe          transport.Pipe
	link          *link.Conn
	login         login
	since, sentAt time.Duration
}

func init() {
	onMessage(func(h *Host, p *peer, command *room.AdminCommand) error {
		p.login.obey(h, p.name, p.origin, p.owner, command)
		p.admin = p.login.accepted
		p.login.answer(p.tell)
		return nil
	})
}

func (l *login) challenge(h *Host) room.Challenge {
	if h.options.AdminKey == "" {
		return room.Challenge{}
	}
	return h.secrets.challenge(l.binding)
}

// obey runs a command, if it is signed. Who is for the log.
func (l *login) obey(h *Host, who, from string, owner bool, command *room.AdminCommand) {
	var answer Response
	denial := ""
	if !owner {
		denial = l.check(h, from, command)
	}
	switch l.accepted = denial == ""; {
	case !l.accepted:
		answer.Reply = room.Reply{Outcome: room.Denied, Text: denial}
	case command.Line == "":
		answer.Text = "You are an admin. /help lists the commands."
	default:
		answer = h.Command(who, command.Line)
	}
	l.answers = append(l.answers, answer)
}

// check returns why a command is not to be run, or "".
func (l *login) check(h *Host, from string, command *room.AdminCommand) string {
	switch secret := &h.secrets.admin; {
	case secret.text == "":
		return "admin is off: the host was started without an admin key"
	case !l.accepted && secret.guessers.blocked(from, h.now):
		return "too many wrong admin keys; try again in a minute"
	case command.Serial <= l.serial || !secret.key.Proves(command.Proof, l.binding, command.Signed()):
		secret.guessers.fail(from, h.now)
		h.log.Warn("refused", "from", from, "reason", "admin key")
		return "wrong admin key"
	}
	l.serial = command.Serial
	return ""
}

// answer sends the answers that are ready.
func (l *login) answer(send func(protocol.Message)) {
	for len(l.answers) > 0 && l.answers[0].ready() {
		send(new(l.answers[0].Wait()))
		l.answers = l.answers[1:]
	}
}

// logOut follows a change of the key.
func (*admins) logOut(h *Host) {
	for _, m := range h.members() {
		if m.admin = false; m.client != nil {
			m.client.login.accepted = false
		}
	}
}

// admit takes a caller. It needs no place and no password, and no ban applies, so that an admin can always get in.
func (a *admins) admit(h *Host, v visitor) {
	if len(a.callers) == maxCallers {
		a.callers[0].pipe.Close()
		a.callers = slices.Delete(a.callers, 0, 1)
	}
	c := &caller{pipe: v.pipe, link: protocol.NewLink(), login: login{binding: v.binding}, since: h.now}
	c.queue(&room.Welcome{Challenge: c.login.challenge(h)})
	a.callers = append(a.callers, c)
}

func (c *caller) queue(m protocol.Message) {
	if c.link.Queue(protocol.Encode(m)) != nil {
		c.pipe.Close()
	}
}

func (a *admins) step(h *Host) {
	for _, p := range h.peers {
		p.login.answer(p.tell)
	}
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
		command, ok := message.(*room.AdminCommand)
		if !ok {
			return false
		}
		from := c.pipe.Info().Remote
		c.login.obey(h, from, origin(from), false, command)
	}
	c.login.answer(c.queue)
	for c.link.Due(h.now) || h.now-c.sentAt >= callerEvery {
		h.buffer, _ = c.link.Begin(h.now, h.buffer[:0])
		c.pipe.Send(h.now, h.buffer)
		c.sentAt = h.now
	}
	return true
}
