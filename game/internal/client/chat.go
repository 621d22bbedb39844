package client

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

const (
	chatLines = 100 // that are kept
	// justLeft is how long a name may well mean someone who has gone.
	justLeft = time.Minute
)

// ChatLine is a line of chat that has arrived.
type ChatLine struct {
	room.Chat
	At     time.Duration // on the clock that Update is given
	Serial int           // from 1
}

func init() { onMessage((*Client).hear) }

func (c *Client) hear(chat *room.Chat) {
	if c.Muted(chat.Person) {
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
		c.hear(&room.Chat{Kind: room.ChatReply, Avatar: world.Nobody, Text: room.CleanLine(line, room.MaxCommand)})
	}
}

// Chat returns the latest lines, oldest first.
func (s *social) Chat() []ChatLine { return s.chat }

// Muted reports whether a person's lines are hidden.
func (s *social) Muted(id room.PersonID) bool { return slices.Contains(s.muted, id) }

// Mute hides a person's lines, past and future, or shows their future ones again. They are not told.
func (s *social) Mute(id room.PersonID, on bool) {
	s.muted = slices.DeleteFunc(slices.Clone(s.muted), func(other room.PersonID) bool { return other == id }) // Memory has given the old list out
	if on && id != "" {
		s.muted = append(s.muted[max(len(s.muted)+1-room.MaxMuted, 0):], id)
		s.chat = slices.DeleteFunc(s.chat, func(line ChatLine) bool { return line.Person == id })
	}
}

// Say sends a line to everyone, or to the player's side. A line that starts with
// one slash is a command, and is never shown to others; two slashes stand for one.
func (c *Client) Say(text string, team bool) {
	text, slashed := strings.CutPrefix(strings.TrimSpace(text), "/")
	if slashed && !strings.HasPrefix(text, "/") {
		c.obeySlash(text)
	} else if text = room.CleanLine(text, room.MaxChat); text != "" {
		c.queueChat(room.Say{Text: text, Team: team && c.HasTeamChat()})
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
		c.options.Name = room.CleanName(rest)
		c.ask(new(c.profile()))
	case verb == "team" && strings.EqualFold(rest, "blue"):
		c.ChooseTeam(world.Blue)
	case verb == "team" && strings.EqualFold(rest, "orange"):
		c.ChooseTeam(world.Orange)
	case verb == "mute" || verb == "unmute":
		if member, found := c.findMember(rest); found && member.Person != c.Person() {
			c.Mute(member.Person, verb == "mute")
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
	switch word, choice := cutWord(line); room.VoteKind(word) {
	case room.VoteLevel, room.VoteMode:
		c.CallVote(room.Motion{Kind: room.VoteKind(word), Choice: choice})
	case room.VoteKick:
		if member, found := c.findMember(choice); found {
			c.CallVote(room.Motion{Kind: room.VoteKick, Member: member.ID})
		}
	case "yes", "no":
		c.Vote(word == "yes")
	default:
		c.reply(slashHelp)
	}
}

// findMember returns the one person, here or just gone, who has a name, best in the same letter case. Otherwise it tells the player why not.
func (c *Client) findMember(name string) (_ room.MemberInfo, found bool) {
	known := slices.Clone(c.members)
	for _, gone := range c.leavers {
		if c.now-gone.at < justLeft {
			known = append(known, gone.MemberInfo)
		}
	}
	known = slices.DeleteFunc(known, func(m room.MemberInfo) bool { return !strings.EqualFold(m.Name, name) })
	if slices.ContainsFunc(known, func(m room.MemberInfo) bool { return m.Name == name }) {
		known = slices.DeleteFunc(known, func(m room.MemberInfo) bool { return m.Name != name })
	}
	switch {
	case len(known) == 0:
		c.reply(`Nobody here is called "` + name + `".`)
	case slices.ContainsFunc(known, func(m room.MemberInfo) bool { return m.Person != known[0].Person }):
		c.reply(`More than one person has just been called "` + name + `". Pick one under Players, in the menu.`)
	default:
		return known[0], true
	}
	return room.MemberInfo{}, false
}
