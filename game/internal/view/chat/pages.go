package chat

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/ui"
)

// What comes before the admin key, in the chat and in the console.
var (
	chatLogin    = regexp.MustCompile(`(?i)^\s*/\s*login\s*`)
	consoleLogin = regexp.MustCompile(`(?i)^\s*(/\s*login\s*|login\s+)`)
)

// keyAfter returns what follows a login's lead, or else the whole line.
func keyAfter(lead *regexp.Regexp, line string) (key string, found bool) {
	before := lead.FindString(line)
	return line[len(before):], before != ""
}

func (c *Chat) log(keep func(client.ChatLine) bool) ui.Widget {
	var lines []ui.Line
	for _, line := range c.client.Chat() {
		if keep(line) {
			lines = append(lines, c.show(line))
		}
	}
	return ui.Lines(lines)
}

func (c *Chat) hasKeyboard() bool {
	return c.input.Device == controls.Keyboard || c.input.Device == controls.Mouse
}

// Open opens the page on which a line is written, to everyone or to the player's team.
func (c *Chat) Open(team bool) {
	keyboard := c.hasKeyboard()
	say := func(text string) {
		c.client.Say(text, team)
		if !strings.HasPrefix(text, "/") { // a command's answer shows on this page
			c.pages.CloseAll()
		}
	}
	send := func() {
		if key, found := keyAfter(chatLogin, c.draft); found {
			c.draft = "/login " + key
		}
		say(strings.TrimSpace(c.draft))
		c.draft = ""
	}
	field := func(placeholder string) ui.Widget {
		limit := room.MaxChat
		if lead := chatLogin.FindString(c.draft); lead != "" {
			limit = len(lead) + room.MaxPassword
		}
		return ui.Field("", placeholder, &c.draft, limit, send).SecretAfter(chatLogin)
	}
	if chatLogin.MatchString(c.draft) { // a key that was left unsent must not become the start of a line to everyone
		c.draft = ""
	}
	c.pages.Open(func() ui.Page {
		page := ui.Page{Title: "Chat", Width: 520, MaxHeight: 360, AtBottom: true, FollowEnd: true, Dense: keyboard, Back: c.pages.Back}
		page.Add(c.log(func(client.ChatLine) bool { return true }))
		placeholder := "Say something, or /help"
		if c.client.HasTeamChat() {
			if team {
				page.Title = "Team chat"
			}
			page.Listen = func(in *controls.Input) { team = team != in.Take(controls.Key(ebiten.KeyTab)) }
			placeholder = "Say something; Tab picks all or team"
		}
		if keyboard {
			page.Footer = ui.Row{field(placeholder).Primary().Share(5), ui.Button("Close", c.pages.Back)}
			return page
		}
		page.MaxHeight = 420
		for phrases := range slices.Chunk(room.QuickPhrases(), 4) {
			var row ui.Row
			for _, phrase := range phrases {
				row = append(row, ui.Button(phrase, func() { say(phrase) }))
			}
			page.Rows = append(page.Rows, row)
		}
		if c.client.HasTeamChat() {
			page.Add(ui.Toggle("Only to my team", team, func() { team = !team }))
		}
		page.Footer = ui.Row{
			field("Type…").Share(2),
			ui.Button("Send", send).EnabledIf(c.draft != ""),
			ui.Button("Close", c.pages.Back),
		}
		return page
	})
}

// OpenConsole opens the admin's console. It asks for the key first, unless the host already obeys the player.
func (c *Chat) OpenConsole() {
	var key, line string
	logIn := func() {
		if key, _ := keyAfter(chatLogin, key); key != "" {
			c.client.Login(key)
		}
		key = ""
	}
	run := func() {
		if again, found := keyAfter(consoleLogin, line); !found {
			c.client.Command(cmp.Or(strings.TrimPrefix(strings.TrimSpace(line), "/"), "help"))
		} else if again != "" { // as a command, the key itself would go to the host and its log
			c.client.Login(strings.TrimSpace(again))
		}
		line = ""
	}
	c.pages.Open(func() ui.Page {
		page := ui.Page{Title: "Console", Width: 640, MaxHeight: 460, AtBottom: true, FollowEnd: true, Dense: c.hasKeyboard(), Back: c.pages.Back}
		page.Add(c.log(func(line client.ChatLine) bool {
			return line.Kind == room.ChatReply || line.Kind == room.ChatHost
		}))
		field, submit := ui.Field("", "The host's admin key", &key, room.MaxPassword, logIn).Secret(), ui.Button("Log in", logIn)
		if c.client.Admin() {
			field, submit = ui.Field("", "A command, such as status or help", &line, room.MaxChat, run).SecretAfter(consoleLogin), ui.Button("Run", run)
		}
		page.Footer = ui.Row{field.Primary().Share(3), submit, ui.Button("Close", c.pages.Back)}
		return page
	})
}

// callVote goes back to the match, where the vote or the host's refusal shows.
func (c *Chat) callVote(motion room.Motion) {
	c.client.CallVote(motion)
	c.pages.CloseAll()
}

// OpenVote opens the page that answers the vote under way, or calls one for a level or a mode.
func (c *Chat) OpenVote() {
	var level, mode string
	offer := func(label string, kind room.VoteKind, options []string, chosen *string) []ui.Widget {
		if len(options) == 0 {
			return nil
		}
		*chosen = cmp.Or(*chosen, options[0])
		return []ui.Widget{
			ui.Choice(label, options, *chosen, func(next string) { *chosen = next }),
			ui.Button("Vote for "+string(kind), func() { c.callVote(room.Motion{Kind: kind, Choice: *chosen}) }),
		}
	}
	answer := func(yes bool) func() {
		return func() {
			c.client.Vote(yes)
			c.pages.CloseAll()
		}
	}
	c.pages.Open(func() ui.Page {
		page := ui.Page{Title: "Vote", Width: 440, Back: c.pages.Back, Footer: ui.Row{ui.Button("Back", c.pages.Back)}}
		if poll := c.client.Poll(); poll != nil {
			question, tally := pollTexts(poll)
			page.Add(ui.Text(question, ui.Plain), ui.Note(tally))
			page.Rows = append(page.Rows, ui.Row{ui.Button("Yes", answer(true)).EnabledIf(!poll.Voted), ui.Button("No", answer(false)).EnabledIf(!poll.Voted)})
			return page
		}
		choices := c.client.Choices()
		page.Add(ui.Note("Choose a level or a mode, and ask the others. A vote to remove someone is under Players."))
		page.Add(offer("Level", room.VoteLevel, choices.Levels, &level)...)
		page.Add(offer("Mode", room.VoteMode, choices.Modes, &mode)...)
		return page
	})
}

// PlayersPage lists the other people, each of whom can be muted or voted out.
func (c *Chat) PlayersPage() ui.Page {
	page := ui.Page{Title: "Players", Width: 440, Back: c.pages.Back, Footer: ui.Row{ui.Button("Back", c.pages.Back)}}
	me := c.client.Person()
	for _, member := range c.client.Members() {
		if member.Person == me {
			continue
		}
		muted := c.client.Muted(member.Person)
		page.Rows = append(page.Rows, ui.Row{
			ui.Toggle("Mute "+member.Name, muted, func() { c.client.Mute(member.Person, !muted) }).Share(2.4).Hint("Hides their chat from you. They are not told."),
			ui.Button("Vote out", func() { c.callVote(room.Motion{Kind: room.VoteKick, Member: member.ID}) }).Hint("Ask everyone whether to remove " + member.Name + "."),
		})
	}
	if page.Rows == nil {
		page.Add(ui.Note("Nobody else is here but bots."))
	}
	return page
}
