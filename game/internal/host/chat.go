package host

import (
	"fmt"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

// allowance limits how often a person is heard. The zero value is full.
type allowance struct{ fullAt time.Duration }

func (a *allowance) spend(now time.Duration) bool {
	fullAt := max(a.fullAt, now) + room.ChatEvery
	if fullAt-now > room.ChatBurst*room.ChatEvery {
		return false
	}
	a.fullAt = fullAt
	return true
}

func init() { onMessage(takeSay) }

func takeSay(h *Host, p *peer, say *room.Say) error {
	p.said = say.Serial
	p.tell(&room.SayAck{Serial: say.Serial})
	if !p.person.speech.spend(h.now) {
		p.reply("Not sent, as you are talking too fast: %s", say.Text)
		return nil
	}
	chat := &room.Chat{Person: p.person.id, Avatar: p.self(), Name: p.name, Text: say.Text}
	audience := "all"
	if say.Team {
		if chat.Kind, audience = room.ChatTeam, "team"; !p.sideWith(h, p) {
			p.reply("Not sent, as you have no team: %s", say.Text)
			return nil
		}
	}
	h.log.Info("chat", "name", p.name, "to", audience, "text", say.Text)
	for _, listener := range h.peers {
		if chat.Kind == room.ChatAll || listener.sideWith(h, p) {
			listener.tell(chat)
		}
	}
	return nil
}

// sideWith reports whether two clients are on one team. Spectators are a side of their own.
func (p *peer) sideWith(h *Host, other *peer) bool {
	if p.interest.Spectate || other.interest.Spectate {
		return p.interest.Spectate == other.interest.Spectate
	}
	return p.team(h) != world.Loners && p.team(h) == other.team(h)
}

// team returns a player's side, even while they wait for an avatar.
func (m *member) team(h *Host) world.Team {
	switch {
	case m.avatar != nil:
		return m.avatar.Team
	case h.world.Rules.HasTeam(m.seat.team):
		return m.seat.team
	}
	return world.Loners
}

// reply tells one person why what they asked for was not done.
func (p *peer) reply(format string, args ...any) {
	p.tell(&room.Chat{Kind: room.ChatReply, Avatar: world.Nobody, Text: fmt.Sprintf(format, args...)})
}

// announce says something to everyone, as the host.
func (h *Host) announce(format string, args ...any) {
	h.broadcast(&room.Chat{Kind: room.ChatHost, Avatar: world.Nobody, Text: fmt.Sprintf(format, args...)})
}
