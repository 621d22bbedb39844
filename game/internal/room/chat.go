package room

import (
	"fmt"

	"deadreckon/game/internal/world"
)

// maySpeak spends one line of a person's limit on chat, if there is one left. Votes and new names cost a line too.
func (r *Room) maySpeak(m *Member) bool { return m.person.chatLimit.AllowN(r.virtualTime(), 1) }

// chat passes a line on. Muting is each client's own affair, by the Person of the line.
func (r *Room) chat(m *Member, say *Say) {
	m.said = say.Serial
	m.client.Tell(&SayAck{Serial: say.Serial})
	if !r.maySpeak(m) {
		m.reply("Not sent, as you are talking too fast: %s", say.Text)
		return
	}
	line, audience := &Chat{Person: m.person.id, Avatar: m.AvatarID(), Name: m.name, Text: say.Text}, "all"
	if say.Team {
		if !m.spectating && r.teamOf(m) == world.Loners {
			m.reply("Not sent, as you have no team: %s", say.Text)
			return
		}
		line.Kind, audience = ChatTeam, "team"
	}
	r.log.Info("chat", "name", m.name, "to", audience, "text", say.Text)
	for _, listener := range r.present {
		if !say.Team || r.sameSide(listener, m) {
			listener.client.Tell(line)
		}
	}
}

// sameSide counts spectators as a side of their own.
func (r *Room) sameSide(a, b *Member) bool {
	return a.spectating == b.spectating && (a.spectating || r.teamOf(a) == r.teamOf(b))
}

// teamOf returns a player's side, even while they wait for an avatar.
func (r *Room) teamOf(m *Member) world.Team {
	switch {
	case m.avatar != nil:
		return m.avatar.Team
	case r.world.Rules.HasTeam(m.seat.team):
		return m.seat.team
	}
	return world.Loners
}

// reply tells one member why what it asked for was not done.
func (m *Member) reply(format string, args ...any) {
	m.client.Tell(&Chat{Kind: ChatReply, Avatar: world.Nobody, Text: fmt.Sprintf(format, args...)})
}

// announce says something to everyone, as the host.
func (r *Room) announce(format string, args ...any) {
	r.announced++
	r.broadcast(&Chat{Kind: ChatHost, Avatar: world.Nobody, Text: fmt.Sprintf(format, args...)})
}
