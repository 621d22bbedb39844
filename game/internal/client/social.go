package client

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

// social is what a client knows of the other people, and what it asks to be among them. It outlasts rounds and pipes.
type social struct {
	passwordKeys [room.MaxProofs]room.Key
	emblem       room.Emblem
	watched      string // whom it observed when the last round ended, until they are found in this one

	welcome room.Welcome
	room    room.Info
	members []room.MemberInfo // by ID
	leavers []leaver          // oldest first
	muted   []room.PersonID
	outbox  outbox
	chat    []ChatLine
	lines   int // of chat, ever

	poll     room.Poll
	pollEnds time.Duration

	admin signer
}

// leaver is a member that has gone.
type leaver struct {
	room.MemberInfo
	at time.Duration
}

func init() {
	onMessage((*Client).takeWelcome)
	onMessage((*Client).takeMember)
	onMessage(func(c *Client, info *room.Info) { c.room = *info })
	onMessage(func(c *Client, poll *room.Poll) { c.poll, c.pollEnds = *poll, c.now+poll.Left })
}

func (c *Client) hello() protocol.Hello {
	return protocol.Hello{Version: protocol.Version, Name: c.options.Name, Emblem: c.emblem,
		Token: c.options.Token, Identity: c.options.Identity, Spectate: c.Interest.Spectate, Room: cmp.Or(c.options.Room, c.room.Code),
		HasPassword: c.options.Password != "", Proofs: c.conn.proofs}
}

// Name returns the name that the player has asked for. The host may have numbered it.
func (c *Client) Name() string { return c.options.Name }

func (c *Client) passwords() [room.MaxProofs]string {
	return [...]string{c.options.Password, c.options.OtherPassword}
}

// Password returns the reading of the password that the host has taken.
func (c *Client) Password() string { return c.passwords()[c.welcome.Proof] }

// Memory returns what to give the next client on this host.
func (c *Client) Memory() Memory {
	memory := Memory{Muted: c.muted}
	if c.admin.proven {
		memory.Admin = c.admin.stretched
	}
	return memory
}

func (c *Client) takeWelcome(welcome *room.Welcome) {
	if !c.conn.welcomed {
		c.conn.welcomed, c.members, c.leavers, c.poll = true, nil, nil, room.Poll{}
		c.outbox.resume(welcome.Said, welcome.You == c.welcome.You)
		if c.conn.profile != c.profile() { // it changed while the hello was on its way
			c.sendProfile()
		}
	}
	c.welcome = *welcome
	c.resumeLogin()
}

func (c *Client) takeMember(member *room.MemberInfo) {
	at, known := slices.BinarySearchFunc(c.members, member.ID, func(m room.MemberInfo, id room.MemberID) int { return cmp.Compare(m.ID, id) })
	if known && member.Name == "" {
		c.leavers = append(c.leavers[max(len(c.leavers)-room.MaxClients, 0):], leaver{c.members[at], c.now})
	}
	if known {
		c.members = slices.Delete(c.members, at, at+1)
	}
	if member.Name != "" && len(c.members) < 2*room.MaxClients {
		c.members = slices.Insert(c.members, at, *member)
	}
}

// Waiting reports whether the player means to play but has no avatar yet, as after joining during the end screen or while dead.
func (c *Client) Waiting() bool {
	return c.Level != nil && c.Setup.You == world.Nobody && !c.Interest.Spectate
}

// Members returns the people in the match, spectators too, in the order in which they first joined.
func (s *social) Members() []room.MemberInfo { return s.members }

// Me returns this player's number among the members.
func (s *social) Me() room.MemberID { return s.welcome.You }

// Person returns what others know this player by, in any tab.
func (c *Client) Person() room.PersonID {
	return protocol.Hello{Token: c.options.Token, Identity: c.options.Identity}.Person()
}

// Room returns how the room is set. Its code is empty unless the match is one of a server's rooms.
func (s *social) Room() room.Info { return s.room }

// Owns reports whether the player may change the match with no key.
func (c *Client) Owns() bool { return c.Setup.Local || c.room.Code != "" && c.room.Owner == c.Person() }

// Choices returns the levels and modes that can be voted for.
func (s *social) Choices() room.Choices { return s.welcome.Choices }

// Rename asks for another name, before joining or in the match.
func (c *Client) Rename(name string) {
	if name = room.CleanName(name); name != c.options.Name {
		c.options.Name = name
		c.sendProfile()
	}
}

// SetEmblem asks for a color and a shape, before joining or in the match.
func (c *Client) SetEmblem(emblem room.Emblem) {
	if emblem != c.emblem {
		c.emblem = emblem
		c.sendProfile()
	}
}

func (c *Client) profile() room.Profile {
	return room.Profile{Name: c.options.Name, Emblem: c.emblem}
}

func (c *Client) sendProfile() { c.Tell(new(c.profile())) }

// HasTeams reports whether the player can choose a side.
func (c *Client) HasTeams() bool { return c.Setup.Rules.HasTeam(world.Blue) }

// HasTeamChat reports whether the player has a side to talk to. Spectators are one, in any mode.
func (c *Client) HasTeamChat() bool { return c.HasTeams() || c.Interest.Spectate }

// ChooseTeam asks for a side. A refusal comes as a line of chat.
func (c *Client) ChooseTeam(team world.Team) { c.ask(&room.JoinTeam{Team: team}) }

const notConnected = "Not connected; try again in a moment."

func (c *Client) welcomed() bool { return c.conn != nil && c.conn.welcomed }

// ask sends a message that the player has asked for, or says in the chat why it cannot.
func (c *Client) ask(m protocol.Message) {
	if !c.welcomed() {
		c.reply(notConnected)
	} else {
		c.Tell(m)
	}
}

// Poll is a vote under way.
type Poll = room.Poll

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
func (c *Client) CallVote(motion room.Motion) { c.ask(&motion) }

// Vote answers the vote under way. Only the first answer counts.
func (c *Client) Vote(yes bool) {
	if c.poll.Text == "" {
		c.reply("There is no vote.")
	} else if !c.poll.Voted {
		c.poll.Voted = true
		c.ask(&room.Ballot{Serial: c.poll.Serial, Yes: yes})
	}
}
