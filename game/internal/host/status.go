package host

import (
	"maps"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Status is a match as GET /status shows it.
type Status struct {
	Tick       uint64           `json:"tick"` // steps since the host started
	Level      string           `json:"level"`
	Mode       world.Mode       `json:"mode"`
	Algorithm  reckon.Algorithm `json:"algorithm"`
	Round      int              `json:"round"`
	MaxClients int              `json:"max_clients"`
	Locked     bool             `json:"locked"`  // joining takes a password
	Clients    int              `json:"clients"` // players and spectators
	Spectators int              `json:"spectators"`
	Bots       int              `json:"bots"`
	Players    []PlayerStatus   `json:"players"`
	Dropped    map[string]int   `json:"dropped"` // packets and messages, by reason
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

// Status returns how the match stands. It shares no memory with the host.
func (h *Host) Status() Status {
	status := Status{Tick: h.steps, Level: h.world.Level.Name, Mode: h.world.Rules.Mode, Algorithm: h.reckoning.Algorithm,
		Round: h.round, MaxClients: h.options.MaxClients, Locked: h.options.Password != "", Players: []PlayerStatus{}, Dropped: maps.Clone(h.dropped)}
	for _, p := range h.peers {
		status.Players = append(status.Players, p.status())
		if status.Clients++; p.avatar == nil {
			status.Spectators++
		}
	}
	for _, b := range h.world.Avatars() {
		if b.Control == world.Bot {
			status.Bots++
			status.Players = append(status.Players, PlayerStatus{Name: b.Name, Bot: true, Team: teamNames[b.Team], Score: b.Score})
		}
	}
	return status
}

func (p *peer) status() PlayerStatus {
	player := PlayerStatus{Name: p.name, Spectator: p.avatar == nil, Transport: p.info.Kind,
		RTT: float64(p.link.Stats().RTT.Microseconds()) / 1000, Score: p.kept.Score}
	if p.avatar != nil {
		player.Team, player.Score = teamNames[p.avatar.Team], p.avatar.Score
	}
	return player
}

// Verdicts returns how many hits reported by clients have had each verdict.
func (n *netcode) Verdicts() [world.VerdictCount]int { return n.verdicts }

// Updates returns how many position updates the host has sent, to all clients together.
func (n *netcode) Updates() int { return n.updates }

// BelievedLine returns the line that the host takes the client with an avatar to have for a thing.
func (h *Host) BelievedLine(observer, thing world.ID) (reckon.Line, bool) {
	for _, p := range h.peers {
		if p.self() == observer && p.stream != nil {
			return p.stream.positions.Line(thing)
		}
	}
	return reckon.Line{}, false
}

// Round returns the number of the present round, from 1.
func (h *Host) Round() int { return h.round }
