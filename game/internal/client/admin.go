package client

import (
	"fmt"
	"strings"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/net/link"
	"deadreckon/net/transport"
)

// signer signs admin commands.
type signer struct {
	key       string
	stretched protocol.AdminKey
	serial    int
	accepted  bool // by the host, on this pipe
}

func (s *signer) sign(challenge protocol.Challenge, line string) *protocol.AdminCommand {
	if s.stretched.Salt != challenge.Salt {
		s.stretched = protocol.NewAdminKey(s.key, challenge.Salt)
	}
	s.serial++
	return s.stretched.Sign(challenge.Pipe, s.serial, strings.ToValidUTF8(line, ""))
}

var errLongCommand = fmt.Errorf("a command is limited to %d bytes", protocol.MaxCommand)

func init() { onMessage((*Client).takeReply) }

// Login offers the host's admin key, now and after each reconnection. The answer comes as a line of chat.
func (c *Client) Login(key string) {
	c.admin = signer{key: key, serial: c.admin.serial}
	if c.level != nil { // otherwise the Welcome will prompt it
		c.Command("")
	}
}

// Admin reports whether the host obeys this player's commands.
func (c *Client) Admin() bool { return c.setup.Owner || c.admin.accepted }

// Command sends a line to the host's console. The answer comes as lines of chat.
func (c *Client) Command(line string) {
	switch {
	case len(line) > protocol.MaxCommand:
		c.reply(errLongCommand.Error())
	case c.admin.key == "" && !c.setup.Owner: // nothing is sent, since it may be a mistyped login
		c.reply("That is for admins, after /login KEY. /help lists the rest.")
	default:
		c.ask(c.admin.sign(c.welcome.Challenge, line))
	}
}

func (c *Client) takeReply(reply *protocol.Reply) {
	if c.admin.accepted = reply.Outcome != protocol.Denied; !c.admin.accepted {
		c.admin.key = "" // so that reconnecting spends no more tries
	}
	c.reply(reply.Text)
}

// Console runs one admin command on a host without joining its match.
type Console struct {
	pipe   transport.Pipe
	link   *link.Conn
	signer signer
	line   string

	answered bool
	sendAt   time.Duration
}

// NewConsole returns a console that uses a fresh pipe, which the caller closes.
func NewConsole(pipe transport.Pipe, key, line string) *Console {
	return &Console{pipe: pipe, link: protocol.NewLink(), signer: signer{key: key}, line: line}
}

// Update carries the exchange on, until it returns a reply or an error. Now counts from 0.
func (c *Console) Update(now time.Duration) (*protocol.Reply, error) {
	if len(c.line) > protocol.MaxCommand {
		return nil, errLongCommand
	}
	for datagram, ok := c.pipe.Receive(now); ok; datagram, ok = c.pipe.Receive(now) {
		if reply, err := c.read(now, datagram); reply != nil || err != nil {
			c.pipe.Send(now, protocol.Goodbye{Reason: protocol.Left}.Datagram())
			return reply, err
		}
	}
	switch {
	case c.pipe.Err() != nil:
		return nil, c.pipe.Err()
	case now > helloLimit:
		return nil, errNoAnswer
	case now < c.sendAt:
	case c.answered:
		datagram, _ := c.link.Begin(now, nil)
		c.pipe.Send(now, datagram)
		c.sendAt = now + helloEvery/4
	default:
		c.pipe.Send(now, protocol.Hello{Version: protocol.Version, Token: "console", Console: true}.Datagram())
		c.sendAt = now + helloEvery
	}
	return nil, nil
}

func (c *Console) read(now time.Duration, datagram []byte) (*protocol.Reply, error) {
	if len(datagram) == 0 {
		return nil, nil
	}
	if datagram[0] == protocol.GoodbyeChannel {
		goodbye, err := protocol.ParseGoodbye(datagram[1:])
		if err != nil {
			return nil, err
		}
		return nil, goodbye
	}
	if _, _, err := c.link.Open(now, datagram); err != nil {
		return nil, nil // lost, like any other
	}
	c.answered = true
	for data, ok := c.link.Message(); ok; data, ok = c.link.Message() {
		switch message, _ := protocol.Decode(data); m := message.(type) {
		case *protocol.Welcome:
			if err := c.link.Queue(protocol.Encode(c.signer.sign(m.Challenge, c.line))); err != nil {
				return nil, err
			}
			c.sendAt = now
		case *protocol.Reply:
			return m, nil
		}
	}
	return nil, nil
}
