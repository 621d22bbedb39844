package client

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// signer signs admin commands.
type signer struct {
	key        string   // "" after a reload, when only the stretched key is left
	stretched  room.Key // for the host's latest salt
	serial     int
	unanswered int  // commands on this pipe
	warned     bool // that an earlier login is over
	proven     bool // the host has accepted the key
	accepted   bool // on this pipe
}

// canSign reports whether there is a key for a challenge.
func (s *signer) canSign(challenge room.Challenge) bool {
	return s.key != "" || s.stretched.Salt == challenge.Salt && challenge.Salt != ""
}

// sign leaves a command unsigned if there is no key, which an owner does not need.
func (s *signer) sign(pipe transport.Pipe, challenge room.Challenge, line string) *room.AdminCommand {
	command := &room.AdminCommand{Line: strings.ToValidUTF8(line, "")}
	if !s.canSign(challenge) {
		return command
	}
	if s.stretched.Salt != challenge.Salt {
		s.stretched = room.Stretch(room.ForAdmin, s.key, challenge.Salt)
	}
	s.serial++
	command.Serial = s.serial
	command.Proof = s.stretched.Prove(bind(pipe, challenge), command.Signed())
	return command
}

var errLongCommand = fmt.Errorf("a command is limited to %d bytes", room.MaxCommand)

func init() { onMessage((*Client).takeReply) }

// Login offers the host's admin key, now and after each reconnection. The answer comes as a line of chat.
func (c *Client) Login(key string) {
	c.admin = signer{key: key, serial: c.admin.serial, unanswered: c.admin.unanswered}
	if c.welcomed() { // otherwise the Welcome will prompt it
		c.Command("")
	}
}

// resumeLogin follows a Welcome. It logs in again, or says that it cannot.
func (c *Client) resumeLogin() {
	switch c.admin.accepted = false; {
	case c.admin.canSign(c.welcome.Challenge):
		c.Command("")
	case !c.Setup.Local && !c.admin.warned && (c.welcome.WasAdmin || c.admin.stretched != room.Key{}):
		c.admin = signer{serial: c.admin.serial, unanswered: c.admin.unanswered, warned: true}
		c.reply("You are no longer logged in as an admin. /login KEY logs in again.")
	}
}

// abandonCommands follows a break. Commands are not sent again, since they may have run.
func (c *Client) abandonCommands() {
	if c.admin.unanswered > 0 {
		c.reply("The connection broke before the host answered your last command, so it may not have run.")
	}
	c.admin.unanswered = 0
}

// Admin reports whether the host obeys this player's commands.
func (c *Client) Admin() bool { return c.Owns() || c.admin.accepted }

// Command sends a line to the host's console. The answer comes as lines of chat.
func (c *Client) Command(line string) {
	switch {
	case len(line) > room.MaxCommand:
		c.reply(errLongCommand.Error())
	case !c.admin.canSign(c.welcome.Challenge) && !c.Owns(): // nothing is sent, since it may be a mistyped login
		c.reply("That is for admins, after /login KEY. /help lists the rest.")
	case !c.welcomed():
		c.reply(notConnected)
	default:
		c.admin.unanswered++
		c.Tell(c.admin.sign(c.conn.pipe, c.welcome.Challenge, line))
	}
}

func (c *Client) takeReply(reply *room.Reply) {
	c.admin.unanswered = max(c.admin.unanswered-1, 0)
	c.admin.accepted = reply.Outcome != room.Denied && c.admin.canSign(c.welcome.Challenge)
	if c.admin.proven = c.admin.accepted; !c.admin.accepted {
		c.admin.key, c.admin.stretched = "", room.Key{} // so that reconnecting spends no more tries
	}
	c.reply(reply.Text)
}

// Console runs one admin command on a host without joining its match.
type Console struct {
	pipe   transport.Pipe
	wire   *replicate.Client
	signer signer
	line   string
}

// NewConsole returns a console that uses a fresh pipe, which the caller closes. With no code, a server of rooms takes the command itself.
func NewConsole(pipe transport.Pipe, code room.Code, key, line string) *Console {
	wire := newWire(pipe)
	wire.Hello = protocol.Hello{Version: protocol.Version, Token: "console", Console: true, Room: code}.Bytes
	return &Console{pipe: pipe, wire: wire, signer: signer{key: key}, line: line}
}

// Update carries the exchange on, until it returns a reply or an error. Now counts from 0.
func (c *Console) Update(now time.Duration) (*room.Reply, error) {
	if len(c.line) > room.MaxCommand {
		return nil, errLongCommand
	}
	err := c.wire.Step(now)
	for data, ok := c.wire.Receive(); ok; data, ok = c.wire.Receive() {
		switch message, _ := protocol.Decode(data); m := message.(type) {
		case *room.Welcome:
			err = cmp.Or(err, c.wire.Send(protocol.Encode(c.signer.sign(c.pipe, m.Challenge, c.line))))
		case *room.Reply:
			c.wire.Close()
			return m, nil
		}
	}
	if refusal, refused := errors.AsType[replicate.Refusal](err); refused {
		return nil, protocol.GoodbyeOf(refusal)
	}
	if errors.Is(err, replicate.ErrSilent) {
		return nil, errNoAnswer
	}
	return nil, err
}
