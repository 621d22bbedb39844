package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

const (
	teamChangeEvery = 5 * time.Second
	// unevenLimit is how long teams may differ by two or more, in case someone comes back, before a person is moved.
	unevenLimit = 30 * time.Second
)

var teamNames = [...]string{world.Loners: "", world.Blue: "blue", world.Orange: "orange", world.Swarm: "swarm"}

func init() { onMessage(takeJoinTeam) }

func otherTeam(t world.Team) world.Team { return world.Blue + world.Orange - t }

func teamSizes(w *world.World) (size [world.Swarm + 1]int) {
	for _, b := range w.Avatars() {
		if b.Control != world.Puppet {
			size[b.Team]++
		}
	}
	return size
}

// largerTeam returns the side that has two or more players over the other, if there is one.
func largerTeam(w *world.World) (_ world.Team, uneven bool) {
	size, larger := teamSizes(w), world.Blue
	if size[world.Orange] > size[world.Blue] {
		larger = world.Orange
	}
	return larger, w.Rules.HasTeam(larger) && size[larger] > size[otherTeam(larger)]+1
}

// movableBot returns the last built-in bot of a team, or nil.
func movableBot(h *Host, team world.Team) *world.Body {
	for _, b := range slices.Backward(h.world.Avatars()) {
		if b.Control == world.Bot && b.Team == team && !h.behaviours.runner.RunsOwnBot(b) {
			return b
		}
	}
	return nil
}

func evenWithBots(h *Host) {
	for larger, uneven := largerTeam(h.world); uneven; larger, uneven = largerTeam(h.world) {
		if b := movableBot(h, larger); b == nil || !h.world.SetTeam(b, otherTeam(larger)) {
			return
		}
	}
}

// balance moves people when bots cannot even the teams.
type balance struct{ evenAt time.Duration }

// step moves a person once the teams have been uneven for long, at their next death.
func (t *balance) step(h *Host) {
	larger, uneven := largerTeam(h.world)
	if !uneven || h.paused {
		t.evenAt = h.now
	} else if p := firstToMove(h, larger); p != nil && h.now-t.evenAt >= unevenLimit && (!p.avatar.Active || h.now-t.evenAt >= 2*unevenLimit) {
		t.move(h, p)
	}
}

// settle evens the teams at once, for a round that is starting.
func (t *balance) settle(h *Host) {
	for larger, uneven := largerTeam(h.world); uneven; larger, uneven = largerTeam(h.world) {
		if p := firstToMove(h, larger); p == nil || !t.move(h, p) {
			return
		}
	}
}

func (*balance) move(h *Host, p *peer) bool {
	moved := p.changeTeam(h, otherTeam(p.avatar.Team))
	if moved {
		h.announce("%s was moved to %s, to even the teams.", p.name, teamNames[p.avatar.Team])
	}
	return moved
}

// firstToMove returns one who wants to leave a team, or else the last to have joined it.
func firstToMove(h *Host, team world.Team) (newest *peer) {
	for _, p := range h.peers {
		switch {
		case p.avatar == nil || p.avatar.Team != team:
		case p.wantsTeam == otherTeam(team):
			return p
		case newest == nil || p.teamSince >= newest.teamSince:
			newest = p
		}
	}
	return newest
}

func (m *member) changeTeam(h *Host, team world.Team) bool {
	if !h.world.SetTeam(m.avatar, team) {
		return false
	}
	m.wantsTeam = world.Loners
	m.noteSeat(h)
	return true
}

// takeJoinTeam lets a person change sides if that leaves them even, with a bot or another person going the other way if need be.
func takeJoinTeam(h *Host, p *peer, m *room.JoinTeam) error {
	w, team := h.world, m.Team
	switch {
	case !w.Rules.HasTeam(team):
		p.reply("This mode has no teams.")
	case p.avatar == nil || w.Round.Over:
		p.seat.team, p.teamSince = team, h.now
		p.reply("You will play for %s.", teamNames[team])
	case p.avatar.Team == team:
		p.wantsTeam = world.Loners
	case p.choseTeam && h.now-p.teamSince < teamChangeEvery:
		p.reply("You have only just changed sides.")
	default:
		movers, size := []*peer{p}, teamSizes(w)
		if other := firstToMove(h, team); other != nil && other.wantsTeam == p.avatar.Team {
			movers = append(movers, other)
		} else if size[team] >= size[p.avatar.Team] && movableBot(h, team) == nil {
			p.wantsTeam = team
			p.reply("That would make the teams uneven. You will swap when someone asks for your side.")
			return nil
		}
		for _, mover := range movers {
			chargeForHealing(mover.avatar)
			mover.changeTeam(h, otherTeam(mover.avatar.Team))
			mover.choseTeam = true
			h.announce("%s joined %s.", mover.name, teamNames[mover.avatar.Team])
		}
		evenWithBots(h)
	}
	return nil
}
