package host

import (
	"time"

	"deadreckon/game/internal/protocol"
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
	changed := h.publishPlayers()
	for _, e := range h.world.Events() {
		if e.Kind == world.Destroyed && e.Victim == world.Avatar {
			h.broadcast(&protocol.Kill{Killer: e.Actor, KillerKind: e.Attacker, Victim: e.Target, Weapon: e.Weapon})
			changed = changed || h.world.Rules.Mode != world.Horde
		}
	}
	round, told := h.world.Round, h.roster.round
	if changed || round.Over != told.Over || round.Wave != told.Wave || h.steps%scoresEvery == 0 {
		h.publishStandings()
	}
}

func (h *Host) publishPlayers() (changed bool) {
	r := &h.roster
	for _, id := range r.present {
		if h.world.Body(id) == nil {
			r.players[id], changed = protocol.Player{ID: id}, true
			h.broadcast(&r.players[id])
		}
	}
	r.present = r.present[:0]
	for _, b := range h.world.Avatars() {
		r.present = append(r.present, b.ID)
		if player := (protocol.Player{ID: b.ID, Name: b.Name, Team: b.Team, Control: b.Control}); player != r.players[b.ID] {
			r.players[b.ID], r.scores[b.ID], changed = player, protocol.Score{ID: b.ID}, true
			h.broadcast(&r.players[b.ID])
		}
	}
	return changed
}

func (h *Host) publishStandings() {
	r := &h.roster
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
