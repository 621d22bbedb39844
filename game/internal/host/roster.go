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

	// changeCost lets a mode change 30 players at once, and then 30 a second.
	changeCost = 2 * allowedPerTick
)

// roster is what every client has been told of the avatars and the round.
type roster struct {
	players [world.MaxAvatars]protocol.Player
	scores  [world.MaxAvatars]protocol.Score
	bodies  [world.MaxAvatars]*world.Body
	round   world.Round
	present []world.ID
	changes allowance // for those that a mode makes to the players
}

// introduce brings a newcomer up to date.
func (r *roster) introduce(p *peer) {
	standings := protocol.Standings{Round: r.round}
	for _, id := range r.present {
		p.Tell(&r.players[id])
		standings.Scores = append(standings.Scores, r.scores[id])
	}
	p.Tell(&standings)
}

// publish tells everyone what has changed among the avatars. It looks at the
// world rather than at joins and leaves, so that bots and puppets need no more.
func (r *roster) publish(w *world.World, step uint64, people *room.Room, peers peerList) {
	changed := r.publishPlayers(w, people, peers)
	people.PublishMembers()
	for _, e := range w.Events() {
		if e.Kind == world.Destroyed && e.Victim == world.Avatar {
			peers.broadcast(&protocol.Kill{Killer: e.Actor, KillerKind: e.Attacker, Victim: e.Target, Weapon: e.Weapon})
			changed = changed || !w.Rules.Spec().Drones
		}
	}
	round, told := w.Round, r.round
	changed = changed || round.TeamScores != told.TeamScores && !w.Rules.Spec().Drones
	if changed || round.Over != told.Over || round.Phase != told.Phase || round.Wave != told.Wave || step%scoresEvery == 0 {
		r.publishStandings(w, peers)
	}
}

func (r *roster) publishPlayers(w *world.World, people *room.Room, peers peerList) (changed bool) {
	for _, id := range r.present {
		// If another has the ID already, clients must still learn that it is another.
		if w.Body(id) != r.bodies[id] {
			r.players[id], changed = protocol.Player{ID: id}, true
			peers.broadcast(&r.players[id])
		}
	}
	var emblems [world.MaxAvatars]room.Emblem
	for _, p := range peers {
		if p.avatar() != nil {
			emblems[p.self()] = p.member.Emblem()
		}
	}
	r.present = r.present[:0]
	for _, b := range w.Avatars() {
		r.present, r.bodies[b.ID] = append(r.present, b.ID), b
		if b.Control != world.Person {
			emblems[b.ID] = people.BotEmblem(b.ID)
		}
		emblem := cmp.Or(emblems[b.ID], r.players[b.ID].Emblem) // one who has left stays on the end screen
		told, player := &r.players[b.ID], protocol.PlayerOf(b, emblem)
		switch {
		case player == *told:
			continue
		case player.Name != told.Name:
			r.scores[b.ID], changed = protocol.Score{ID: b.ID}, true
		case r.changes.spent():
			continue
		default:
			r.changes.owed += changeCost
		}
		*told = player
		peers.broadcast(told)
	}
	r.changes.tick()
	return changed
}

func (r *roster) publishStandings(w *world.World, peers peerList) {
	var rtts [world.MaxAvatars]time.Duration
	for _, p := range peers {
		if p.avatar() != nil {
			rtts[p.self()] = p.RTT().Truncate(time.Millisecond)
		}
	}
	var scores []protocol.Score
	for _, b := range w.Avatars() {
		told, rtt := &r.scores[b.ID], rtts[b.ID]
		if b.Tally != told.Tally || (rtt-told.RTT).Abs() >= rttStep || told.RTT == 0 && rtt != 0 {
			*told = protocol.Score{ID: b.ID, Tally: b.Tally, RTT: rtt}
			scores = append(scores, *told)
		}
	}
	if len(scores) > 0 || w.Round != r.round {
		r.round = w.Round
		peers.broadcast(&protocol.Standings{Round: r.round, Scores: scores})
	}
}
