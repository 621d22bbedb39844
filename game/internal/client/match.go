package client

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Player is an avatar's entry in the roster.
type Player struct {
	protocol.Player
	world.Tally
	RTT   time.Duration
	Place int // in Players, from 1; equal scores share one
}

// match is what the client knows of one round.
type match struct {
	level       *levels.Level
	terrain     *world.Terrain
	setup       protocol.Setup // the newest
	round       world.Round
	objectives  world.Objectives
	summary     *protocol.Summary
	scriptError string
	players     [world.MaxAvatars]Player
	ranking     []Player

	epoch          protocol.Epoch
	receiver, next reckon.Receiver // of epoch; of the newest Setup, until its first packet

	tick     world.Tick // the host's present tick, as far as can be told
	fraction float64    // of the way to the next
	own      ownAvatar
	looks    [world.FirstDrone]look
	copies   []*shownCopy // by ID
	things   []Thing
	flights  []flight
	flying   []Projectile
	played   playedEffects
	debug    debugView
}

func newMatch(level *levels.Level, now world.Tick) *match {
	m := &match{level: level, terrain: world.NewTerrain(level), tick: now}
	m.setup.You, m.round = world.Nobody, world.Round{Ends: now, Winner: world.Nobody}
	return m
}

// Level returns the level in play, or nil before the first. Each round has a new pointer.
func (m *match) Level() *levels.Level { return m.level }

// Terrain returns the level's walls, and its doors as this client knows them.
func (m *match) Terrain() *world.Terrain { return m.terrain }

// Setup returns the round's number, its rules and reckoning, and this client's role.
func (m *match) Setup() *protocol.Setup { return &m.setup }

// Round returns how the round stands.
func (m *match) Round() world.Round { return m.round }

// Tick returns the tick on show, and how far the view is on its way to the next.
func (m *match) Tick() (world.Tick, float64) { return m.tick, m.fraction }

// TimeLeft returns the time to the round's end, or once it is over, to the next round.
func (m *match) TimeLeft() time.Duration { return world.Duration(max(m.round.Ends.Since(m.tick), 0)) }

// Summary returns what this client's view of the round was worth, or nil until the round is over.
func (m *match) Summary() *protocol.Summary { return m.summary }

// ScriptError returns why the host's scripts were last refused, or "" if they are sound.
func (m *match) ScriptError() string { return m.scriptError }

// Player returns an avatar's entry. Its name is empty if there is no such avatar.
func (m *match) Player(id world.ID) Player {
	if id >= world.MaxAvatars {
		return Player{}
	}
	return m.players[id]
}

// Players returns the roster, best first.
func (m *match) Players() []Player {
	m.ranking = m.ranking[:0]
	for _, p := range m.players {
		if p.Name != "" {
			m.ranking = append(m.ranking, p)
		}
	}
	Rank(m.ranking)
	return m.ranking
}

// Rank sorts players, best first, and gives them their places.
func Rank(players []Player) {
	slices.SortStableFunc(players, func(a, b Player) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Deaths, b.Deaths))
	})
	for i := range players {
		if players[i].Place = i + 1; i > 0 && players[i].Score == players[i-1].Score {
			players[i].Place = players[i-1].Place
		}
	}
}

// Paused reports whether the host's owner has paused the match for everyone.
func (c *Client) Paused() bool { return c.conn != nil && c.conn.paused }
