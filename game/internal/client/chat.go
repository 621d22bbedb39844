package client

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const chatLines = 100 // that are kept

// ChatLine is a line of chat that has arrived.
type ChatLine struct {
	protocol.Chat
	At     time.Duration // on the clock that Update is given
	Serial int           // from 1
}

func init() { onMessage((*Client).hear) }

func (c *Client) hear(chat *protocol.Chat) {
	if c.muted[chat.Member] {
		return
	}
	if len(c.chat) == chatLines {
		c.chat = slices.Delete(c.chat, 0, 1)
	}
	c.lines++
	c.chat = append(c.chat, ChatLine{*chat, c.now, c.lines})
}

var columnGap = regexp.MustCompile(` {2,}`)

// reply shows text to this player alone.
func (c *Client) reply(text string) {
	for line := range strings.Lines(text) {
		line = columnGap.ReplaceAllString(strings.TrimSpace(line), " · ") // the chat cannot line columns up
		c.hear(&protocol.Chat{Kind: protocol.ChatReply, Avatar: world.Nobody, Text: protocol.CleanLine(line, protocol.MaxCommand)})
	}
}

// Chat returns the latest lines, oldest first.
func (s *social) Chat() []ChatLine { return s.chat }

// Muted reports whether a person's lines are hidden.
func (s *social) Muted(id protocol.MemberID) bool { return s.muted[id] }

// Mute hides a person's lines, past and future, or shows their future ones again. They are not told.
func (s *social) Mute(id protocol.MemberID, on bool) {
	if !on || id == 0 || id == s.Me() {
		delete(s.muted, id)
		return
	}
	if s.muted == nil {
		s.muted = map[protocol.MemberID]bool{}
	}
	s.muted[id] = true
	s.chat = slices.DeleteFunc(s.chat, func(line ChatLine) bool { return line.Member == id })
}

// Say sends a line to everyone, or to the player's side. A line that starts with
// one slash is a command, and is never shown to others; two slashes stand for one.
func (c *Client) Say(text string, team bool) {
	text, slashed := strings.CutPrefix(strings.TrimSpace(text), "/")
	if slashed && !strings.HasPrefix(text, "/") {
		c.obeySlash(text)
	} else if text = protocol.CleanLine(text, protocol.MaxChat); text != "" {
		c.ask(&protocol.Say{Text: text, Team: team})
	}
}

const slashHelp = `/name NAME, /team blue, /team orange, /mute NAME, /unmute NAME
/vote level LEVEL, /vote mode MODE, /vote kick NAME, /yes, /no
/login KEY, then an admin's commands, such as /status`

func cutWord(text string) (lowerCase, rest string) {
	word, rest, _ := strings.Cut(text, " ")
	return strings.ToLower(word), strings.TrimSpace(rest)
}

func (c *Client) obeySlash(line string) {
	switch verb, rest := cutWord(line); {
	case verb == "help" || verb == "":
		if c.reply(slashHelp); c.Admin() {
			c.Command("help")
		}
	case verb == "name" && rest != "":
		c.options.Name = protocol.CleanName(rest)
		c.ask(new(c.profile()))
	case verb == "team" && strings.EqualFold(rest, "blue"):
		c.ChooseTeam(world.Blue)
	case verb == "team" && strings.EqualFold(rest, "orange"):
		c.ChooseTeam(world.Orange)
	case verb == "mute" || verb == "unmute":
		if member, found := c.findMember(rest); found && member.ID != c.Me() {
			c.Mute(member.ID, verb == "mute")
			c.reply(member.Name + " is " + verb + "d.")
		}
	case verb == "yes" || verb == "no":
		c.Vote(verb == "yes")
	case verb == "vote":
		c.obeyVote(rest)
	case verb == "login" && rest != "":
		c.Login(rest)
	case verb == "name" || verb == "team" || verb == "login":
		c.reply(slashHelp)
	default:
		c.Command(line)
	}
}

func (c *Client) obeyVote(line string) {
	switch word, choice := cutWord(line); protocol.VoteKind(word) {
	case protocol.VoteLevel, protocol.VoteMode:
		c.CallVote(protocol.Motion{Kind: protocol.VoteKind(word), Choice: choice})
	case protocol.VoteKick:
		if member, found := c.findMember(choice); found {
			c.CallVote(protocol.Motion{Kind: protocol.VoteKick, Member: member.ID})
		}
	case "yes", "no":
		c.Vote(word == "yes")
	default:
		c.reply(slashHelp)
	}
}

// findMember prefers a name in the same letter case, and tells the player if there is none at all.
func (c *Client) findMember(name string) (member protocol.Member, found bool) {
	for _, m := range c.members {
		if m.Name == name || !found && strings.EqualFold(m.Name, name) {
			member, found = m, true
		}
	}
	if !found {
		c.reply(`Nobody here is called "` + name + `".`)
	}
	return member, found
}
