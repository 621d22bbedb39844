package host

import (
	"cmp"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

const (
	scoresEvery = world.TickRate        // ticks; a horde changes scores too often to tell each change
	rttStep     = 25 * time.Millisecond // the least change in a round trip that is worth telling
)

// roster is what every client has been told of the avatars and the round.
type roster struct {
	players [world.MaxAvatars]protocol.Player
	scores  [world.MaxAvatars]protocol.Score
	bodies  [world.MaxAvatars]*world.Body
	round   world.Round
	present []world.ID
}

// introduce brings a newcomer up to date.
func (r *roster) introduce(p *peer) {
	standings := protocol.Standings{Round: r.round}
	for _, id := range r.present {
		p.tell(&r.players[id])
		standings.Scores = append(standings.Scores, r.scores[id])
	}
	p.tell(&standings)
}

// publish tells everyone what has changed among the avatars. It looks at the
// world rather than at joins and leaves, so that bots and puppets need no more.
func (h *Host) publish() {
	changed := h.roster.publishPlayers(h)
	publishMembers(h)
	for _, e := range h.world.Events() {
		if e.Kind == world.Destroyed && e.Victim == world.Avatar {
			h.broadcast(&protocol.Kill{Killer: e.Actor, KillerKind: e.Attacker, Victim: e.Target, Weapon: e.Weapon})
			changed = changed || !h.world.Rules.Spec().Drones
		}
	}
	round, told := h.world.Round, h.roster.round
	changed = changed || round.TeamScores != told.TeamScores && !h.world.Rules.Spec().Drones
	if changed || round.Over != told.Over || round.Wave != told.Wave || h.steps%scoresEvery == 0 {
		h.roster.publishStandings(h)
	}
}

func (r *roster) publishPlayers(h *Host) (changed bool) {
	for _, id := range r.present {
		// If another has the ID already, clients must still learn that it is another.
		if h.world.Body(id) != r.bodies[id] {
			r.players[id], changed = protocol.Player{ID: id}, true
			h.broadcast(&r.players[id])
		}
	}
	var emblems [world.MaxAvatars]room.Emblem
	for _, p := range h.peers {
		if p.avatar != nil {
			emblems[p.avatar.ID] = p.emblem
		}
	}
	r.present = r.present[:0]
	for _, b := range h.world.Avatars() {
		r.present, r.bodies[b.ID] = append(r.present, b.ID), b
		if b.Control != world.Person {
			emblems[b.ID] = h.bots.emblemOf(h, b.ID)
		}
		emblem := cmp.Or(emblems[b.ID], r.players[b.ID].Emblem) // one who has left stays on the end screen
		if player := (protocol.Player{ID: b.ID, Name: b.Name, Team: b.Team, Control: b.Control, Emblem: emblem}); player != r.players[b.ID] {
			r.players[b.ID], r.scores[b.ID], changed = player, protocol.Score{ID: b.ID}, true
			h.broadcast(&r.players[b.ID])
		}
	}
	return changed
}

func publishMembers(h *Host) {
	for _, p := range h.peers {
		if entry := (room.MemberInfo{ID: p.id, Person: p.person.id, Name: p.name, Avatar: p.self()}); entry != p.listed {
			p.listed = entry
			h.broadcast(&p.listed)
		}
	}
}

func (r *roster) publishStandings(h *Host) {
	var rtts [world.MaxAvatars]time.Duration
	for _, p := range h.peers {
		if p.avatar != nil {
			rtts[p.avatar.ID] = p.link.Stats().RTT.Truncate(time.Millisecond)
		}
	}
	var scores []protocol.Score
	for _, b := range h.world.Avatars() {
		told, rtt := &r.scores[b.ID], rtts[b.ID]
		if b.Tally != told.Tally || (rtt-told.RTT).Abs() >= rttStep || told.RTT == 0 && rtt != 0 {
			*told = protocol.Score{ID: b.ID, Tally: b.Tally, RTT: rtt}
			scores = append(scores, *told)
		}
	}
	if len(scores) > 0 || h.world.Round != r.round {
		r.round = h.world.Round
		h.broadcast(&protocol.Standings{Round: r.round, Scores: scores})
	}
}
