package room

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Status is how a room stands. Its JSON is part of GET /status.
type Status struct {
	Level      string           `json:"level"`
	Mode       world.Mode       `json:"mode"`
	Algorithm  reckon.Algorithm `json:"algorithm"`
	Round      int              `json:"round"`
	MaxClients int              `json:"max_clients"`
	Locked     bool             `json:"locked"`  // joining takes a password, or the room's owner has locked it
	Clients    int              `json:"clients"` // players and spectators
	Spectators int              `json:"spectators"`
	Bots       int              `json:"bots"`
	Players    []PlayerStatus   `json:"players"`
}

// PlayerStatus is a client or a bot.
type PlayerStatus struct {
	Name      string  `json:"name"`
	Bot       bool    `json:"bot"`
	Spectator bool    `json:"spectator"`
	Team      string  `json:"team,omitempty"`
	Transport string  `json:"transport"` // empty for a bot
	RTT       float64 `json:"rtt_ms"`
	Score     int     `json:"score"`
}

// Status returns how the room stands. It shares no memory with the room.
func (r *Room) Status() Status {
	status := Status{Level: r.world.Level.Name, Mode: r.world.Rules.Mode, Algorithm: r.match.Reckoning().Algorithm, Round: r.round,
		MaxClients: r.options.MaxClients, Locked: r.options.Password != "" || r.access.Locked, Clients: len(r.present), Players: []PlayerStatus{}}
	for _, m := range r.present {
		status.Players = append(status.Players, m.status())
		if m.avatar == nil {
			status.Spectators++
		}
	}
	for _, b := range r.world.Avatars() {
		if b.Control == world.Bot {
			status.Bots++
			status.Players = append(status.Players, PlayerStatus{Name: b.Name, Bot: true, Team: teamNames[b.Team], Score: b.Score})
		}
	}
	return status
}

func (m *Member) status() PlayerStatus {
	player := PlayerStatus{Name: m.name, Spectator: m.avatar == nil, Transport: m.visit.Transport,
		RTT: float64(m.client.RTT().Microseconds()) / 1000, Score: m.kept.Score}
	if m.avatar != nil {
		player.Team, player.Score = teamNames[m.avatar.Team], m.avatar.Score
	}
	return player
}
