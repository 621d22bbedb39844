package room

import (
	"slices"
	"time"

	"deadreckon/game/internal/world"
)

const (
	teamChangeEvery = 5 * time.Second
	// unevenLimit is how long teams may differ by two or more, in case someone comes back, before a person is moved.
	unevenLimit = 30 * time.Second
)

var teamNames = [...]string{world.Loners: "", world.Blue: "blue", world.Orange: "orange", world.Swarm: "swarm"}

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
	return larger, w.Rules.HasTeam(larger) && !w.TeamsAssigned() && size[larger] > size[otherTeam(larger)]+1
}

// movableBot returns the last built-in bot of a team, or nil.
func (r *Room) movableBot(team world.Team) *world.Body {
	for _, b := range slices.Backward(r.world.Avatars()) {
		if b.Control == world.Bot && b.Team == team && !r.ownBots.RunsOwnBot(b) {
			return b
		}
	}
	return nil
}

func (r *Room) evenWithBots() {
	for larger, uneven := largerTeam(r.world); uneven; larger, uneven = largerTeam(r.world) {
		if b := r.movableBot(larger); b == nil || !r.world.SetTeam(b, otherTeam(larger)) {
			return
		}
	}
}

// balanceTeams moves a person once the teams have been uneven for long: at their next death, or after as long again.
func (r *Room) balanceTeams(paused bool) {
	larger, uneven := largerTeam(r.world)
	if !uneven || paused {
		r.teamsEvenAt = r.now
		return
	}
	unevenFor := r.now - r.teamsEvenAt
	if m := r.firstToMove(larger); m != nil && unevenFor >= unevenLimit && (!m.avatar.Active || unevenFor >= 2*unevenLimit) {
		r.moveToEven(m)
	}
}

// evenWithPeople evens the teams at once, for a round that is starting.
func (r *Room) evenWithPeople() {
	for larger, uneven := largerTeam(r.world); uneven; larger, uneven = largerTeam(r.world) {
		if m := r.firstToMove(larger); m == nil || !r.moveToEven(m) {
			return
		}
	}
}

func (r *Room) moveToEven(m *Member) bool {
	moved := r.switchSides(m)
	if moved {
		r.announce("%s was moved to %s, to even the teams.", m.name, teamNames[m.avatar.Team])
	}
	return moved
}

// firstToMove returns one who wants to leave a team, or else the last to have joined it.
func (r *Room) firstToMove(team world.Team) (newest *Member) {
	for _, m := range r.present {
		switch {
		case m.avatar == nil || m.avatar.Team != team:
		case m.wantsTeam == otherTeam(team):
			return m
		case newest == nil || m.teamSince >= newest.teamSince:
			newest = m
		}
	}
	return newest
}

func (r *Room) switchSides(m *Member) bool {
	if !r.world.SetTeam(m.avatar, otherTeam(m.avatar.Team)) {
		return false
	}
	m.wantsTeam = world.Loners
	r.noteSeat(m)
	return true
}

// joinTeam lets a person change sides if that leaves them even, with a bot or another person going the other way if need be.
func (r *Room) joinTeam(m *Member, team world.Team) {
	w := r.world
	switch {
	case !w.Rules.HasTeam(team):
		m.reply("This mode has no teams.")
	case w.TeamsAssigned():
		m.reply("This mode chooses the teams.")
	case m.avatar == nil || w.Round.Over:
		m.seat.team, m.teamSince = team, r.now
		m.reply("You will play for %s.", teamNames[team])
	case m.avatar.Team == team:
		m.wantsTeam = world.Loners
	case m.choseTeam && r.now-m.teamSince < teamChangeEvery:
		m.reply("You have only just changed sides.")
	default:
		movers, size := []*Member{m}, teamSizes(w)
		if other := r.firstToMove(team); other != nil && other.wantsTeam == m.avatar.Team {
			movers = append(movers, other)
		} else if size[team] >= size[m.avatar.Team] && r.movableBot(team) == nil {
			m.wantsTeam = team
			m.reply("That would make the teams uneven. You will swap when someone asks for your side.")
			return
		}
		for _, mover := range movers {
			chargeForHealing(mover.avatar)
			r.switchSides(mover)
			mover.choseTeam = true
			r.announce("%s joined %s.", mover.name, teamNames[mover.avatar.Team])
		}
		r.evenWithBots()
	}
}
