package client

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// social is what a client knows of the other people, and what it asks to be among them. It outlasts rounds and pipes.
type social struct {
	otherPassword string
	emblem        protocol.Emblem
	watched       string // whom it observed when the last round ended, until they are found in this one

	welcome protocol.Welcome
	members []protocol.Member // by ID
	muted   map[protocol.MemberID]bool
	chat    []ChatLine
	lines   int // of chat, ever

	poll     protocol.Poll
	pollEnds time.Duration

	admin signer
}

func init() {
	onMessage((*Client).takeWelcome)
	onMessage((*Client).takeMember)
	onMessage(func(c *Client, poll *protocol.Poll) { c.poll, c.pollEnds = *poll, c.now+poll.Left })
}

// SetOtherPassword gives a password to try once, if the host says that the first is wrong.
func (s *social) SetOtherPassword(password string) { s.otherPassword = password }

func (c *Client) hello() protocol.Hello {
	return protocol.Hello{Version: protocol.Version, Name: c.options.Name, Emblem: c.emblem,
		Password: c.options.Password, Token: c.options.Token, Spectate: c.interest.Spectate}
}

// Name returns the name that the player has asked for. The host may have numbered it.
func (c *Client) Name() string { return c.options.Name }

// Password returns the password that the client gives the host.
func (c *Client) Password() string { return c.options.Password }

func (c *Client) takeWelcome(welcome *protocol.Welcome) {
	if welcome.You != c.welcome.You {
		clear(c.muted) // the host has started afresh, and numbers people anew
	}
	if !c.conn.welcomed {
		c.conn.welcomed, c.members, c.poll = true, nil, protocol.Poll{}
		if c.conn.profile != c.profile() { // it changed while the hello was on its way
			c.sendProfile()
		}
	}
	c.welcome = *welcome
	if c.admin.accepted = false; c.admin.key != "" {
		c.Command("")
	}
}

func (c *Client) takeMember(member *protocol.Member) {
	at, known := slices.BinarySearchFunc(c.members, member.ID, func(m protocol.Member, id protocol.MemberID) int { return cmp.Compare(m.ID, id) })
	if known {
		c.members = slices.Delete(c.members, at, at+1)
	}
	if member.Name != "" && len(c.members) < 2*protocol.MaxClients {
		c.members = slices.Insert(c.members, at, *member)
	}
}

// Waiting reports whether the player means to play but has no avatar yet, as after joining during the end screen.
func (c *Client) Waiting() bool {
	return c.level != nil && c.setup.You == world.Nobody && !c.interest.Spectate
}

// Members returns the people in the match, spectators too, in the order in which they first joined.
func (s *social) Members() []protocol.Member { return s.members }

// Me returns this player's number among the members.
func (s *social) Me() protocol.MemberID { return s.welcome.You }

// Choices returns the levels and modes that can be voted for.
func (s *social) Choices() protocol.Choices { return s.welcome.Choices }

// Rename asks for another name, before joining or in the match.
func (c *Client) Rename(name string) {
	if name = protocol.CleanName(name); name != c.options.Name {
		c.options.Name = name
		c.sendProfile()
	}
}

// SetEmblem asks for a color and a shape, before joining or in the match.
func (c *Client) SetEmblem(emblem protocol.Emblem) {
	if emblem != c.emblem {
		c.emblem = emblem
		c.sendProfile()
	}
}

func (c *Client) profile() protocol.Profile {
	return protocol.Profile{Name: c.options.Name, Emblem: c.emblem}
}

func (c *Client) sendProfile() { c.Tell(new(c.profile())) }

// HasTeams reports whether the player can choose a side.
func (c *Client) HasTeams() bool { return c.setup.Rules.HasTeam(world.Blue) }

// ChooseTeam asks for a side. A refusal comes as a line of chat.
func (c *Client) ChooseTeam(team world.Team) { c.ask(&protocol.JoinTeam{Team: team}) }

// ask sends a message that the player has asked for, or says in the chat why it cannot.
func (c *Client) ask(m protocol.Message) {
	if c.conn == nil || !c.conn.welcomed {
		c.reply("Not connected.")
	} else {
		c.Tell(m)
	}
}

// Poll is a vote under way.
type Poll = protocol.Poll

// Poll returns the vote under way, or nil.
func (c *Client) Poll() *Poll {
	if c.poll.Text == "" {
		return nil
	}
	poll := c.poll
	poll.Left = max(c.pollEnds-c.now, 0)
	return &poll
}

// CallVote starts a vote, with the caller in favour. A refusal comes as a line of chat.
func (c *Client) CallVote(motion protocol.Motion) { c.ask(&motion) }

// Vote answers the vote under way. Only the first answer counts.
func (c *Client) Vote(yes bool) {
	if c.poll.Text == "" {
		c.reply("There is no vote.")
	} else if !c.poll.Voted {
		c.poll.Voted = true
		c.ask(&protocol.Ballot{Serial: c.poll.Serial, Yes: yes})
	}
}
