package room

import (
	"cmp"

	"deadreckon/game/internal/world"
)

// Seats change only while a round is under way: its result never changes once it is over.

// seatEvery is how often, in ticks, a member may change between playing and spectating.
const seatEvery = world.TickRate / 4

// seat is what an avatar keeps from one round to the next, and through a break.
type seat struct {
	id   world.ID
	team world.Team // Loners until it has played in a mode with two teams
}

// kept is what a member's next avatar in the same round starts with.
type kept struct {
	world.Tally
	fate   world.Fate
	health int // so that rejoining does not heal; 0 is full
}

// Begin brings the members and the bots into a new round.
func (r *Room) Begin(round Round) {
	var played []*Member
	for _, m := range r.members() {
		if m.client != nil && m.avatar != nil && !m.spectating {
			played = append(played, m)
		}
		m.avatar, m.kept, m.benchedUntil = nil, kept{}, 0
	}
	last := r.world
	r.round, r.world, r.ownBots = round.Number, round.World, round.OwnBots
	if r.options.BotsByMode {
		r.options.Bots = r.world.Rules.Spec().Bots
	}

	// Those who play on sit first and keep their IDs, so that whoever watches one goes on doing so.
	for _, m := range played {
		r.sit(m)
	}
	if last != nil {
		r.bots.carryOver(last, r.world)
	}
	for _, m := range r.present {
		if !m.spectating {
			r.sit(m)
		}
	}
	r.fillBots()
	r.evenWithPeople()
}

// Reseat lets a member play or watch, as it wishes, and reports whether its avatar has changed. Call it on each tick of play.
func (r *Room) Reseat(m *Member) (changed bool) {
	had := m.avatar
	switch {
	case r.steps%seatEvery != 0 || r.world.Round.Over:
	case m.spectating && had != nil:
		if chargeForHealing(had) {
			m.benchedUntil = r.steps + world.RespawnTicks
		}
		r.stand(m)
		m.kept.health = 0
	case !m.spectating:
		r.sit(m)
	}
	if m.avatar != had {
		r.fillBots()
	}
	return m.avatar != had
}

// sit gives a member an avatar, where it last sat if it can.
func (r *Room) sit(m *Member) {
	if m.avatar != nil || r.world.Round.Over || r.steps < m.benchedUntil {
		return
	}
	if m.avatar = r.world.AddAvatarAs(m.name, world.Person, m.seat.id, m.seat.team); m.avatar != nil {
		r.world.Resume(m.avatar, m.kept.fate)
		m.avatar.Tally, m.avatar.Health = m.kept.Tally, min(cmp.Or(m.kept.health, m.avatar.Health), m.avatar.Health)
		r.noteSeat(m)
	}
}

func (r *Room) noteSeat(m *Member) {
	if m.seat.id = m.avatar.ID; r.world.Rules.HasTeam(m.avatar.Team) && !r.world.TeamsAssigned() && m.seat.team != m.avatar.Team {
		m.seat.team, m.teamSince, m.choseTeam = m.avatar.Team, r.now, false
	}
}

// stand takes a member's avatar away, and keeps its score.
func (r *Room) stand(m *Member) {
	if m.avatar == nil || r.world.Round.Over {
		return
	}
	r.noteSeat(m)
	m.kept = kept{m.avatar.Tally, r.world.FateOf(m.avatar), m.avatar.Health}
	if r.world.Round.Practice() {
		m.kept = kept{}
	}
	if !m.avatar.Active { // coming back is no quicker than waiting to respawn
		m.kept.health, m.benchedUntil = 0, r.steps+world.RespawnTicks
	}
	r.world.RemoveAvatar(m.avatar)
	m.avatar = nil
}

// chargeForHealing counts a death against a hurt avatar that is about to enter
// anew, which would otherwise be a quick way to heal. It reports whether it is hurt.
func chargeForHealing(b *world.Body) bool {
	hurt := b.Health < b.MaxHealth()
	if hurt && b.Active {
		b.Deaths++
	}
	return hurt
}
