// Package display holds what one player's screen shows at one moment.
//
// A live client fills a [State] from the network, and a replay fills one from a
// demo. The arena, the overlays and a guest's recorder read it, and cannot tell
// which of the two filled it. Its slices are reused, so they are valid only
// until it is next filled.
package display

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// LongestStep is the most cells that a body is drawn gliding in one tick. Any further is a jump.
const LongestStep = 40

// State is one frame of one player's screen.
type State struct {
	Match // empty until there is a level; kept while reconnecting

	Observer world.ID  // the avatar whose rings apply, or Nobody
	Eye      world.Vec // the place that they centre on

	// Effects are what happened since the last frame, for flashes and sounds: Fired, Landed,
	// Hurt, Destroyed, Took and Spawned. The player's own Fired comes at once, with Target
	// set if it hit on this screen. Every projectile has a Landed.
	Effects []world.Event
	Hits    []Hit           // that the player's shots have made on this screen since the last frame
	Kills   []protocol.Kill // avatars' deaths since the last frame; none is missed or doubled
	Notices []string        // from the host, since the last frame

	Killcam *protocol.Killcam // the host's account of the player's latest death, which arrives just before the Kill; may be nil
	OwnPath Path              // where this screen showed the player's avatar; only a client fills it

	Interest protocol.Interest // what the host has been asked for, which decides what Debug holds
	Status   Status
	Err      error         // why the client has failed, or is reconnecting
	Paused   bool          // by the match's owner, for everyone
	Silence  time.Duration // since the host was last heard
	Stats    Stats
}

// Match is the part of a [State] that starts afresh with each round.
type Match struct {
	Level       *levels.Level  // a new pointer marks a new round
	Terrain     *world.Terrain // the level's walls, and its doors as they are shown
	Setup       protocol.Setup // the round's number, its rules and reckoning, and the player's role
	Round       world.Round
	Objectives  world.Objectives  // what the host's scripts show
	Summary     *protocol.Summary // the errors of this player's view; nil until the round is over
	ScriptError string            // why the host's scripts were last refused, if they were
	Roster      [world.MaxAvatars]Player

	Tick     world.Tick
	Fraction float64 // of the way to the next tick

	things      []Thing
	Projectiles []Projectile
	Weapon      world.Weapon // in the player's hands
	Ammo        world.Ammo   // less the shots that the host has yet to hear of
	Return      protocol.Return
	Debug       Debug

	ranking []Player // reused by Players
}

// Status is how the connection to the host stands. A replay is always Playing.
type Status uint8

// The statuses.
const (
	Connecting   Status = iota
	Playing             // there is a match to draw
	Reconnecting        // the last frame stays, frozen
	Failed              // for good
)

// Thing is a body as it is shown.
type Thing struct {
	ID        world.ID
	Kind      world.Kind
	Life      uint8
	Team      world.Team
	Name      string // avatars and fixtures
	Own       bool
	Pos, Vel  world.Vec
	Aim       float64 // a drone faces the way it goes
	Health    int     // avatars and turrets
	MaxHealth int     // of an avatar, if its mode has changed that
	Weapon    world.Weapon
	Active    bool // false only for an open door, a taken pickup or a wrecked turret
	Shielded  bool

	Fixture *levels.Fixture // fixtures
	Copy    *reckon.Copy    // whatever is reckoned, as of the next whole tick
}

// FullHealth returns the health of t when it is unhurt.
func (t *Thing) FullHealth() int { return cmp.Or(t.MaxHealth, t.Kind.Spec().Health) }

// Hit is a body that one of the player's shots struck, or caught in its blast.
type Hit struct {
	world.Blow
	Target world.ID
	At     world.Vec
}

// Projectile is a shot in flight.
type Projectile struct {
	Owner world.ID
	world.Blow
	Pos, Heading world.Vec
	Flown        float64 // cells from its start
}

// Player is an avatar's entry in the roster. Its name is empty if there is no such avatar.
type Player struct {
	protocol.Player
	world.Tally
	RTT   time.Duration
	Place int // set only by Players, from 1; equals share one
}

// Things returns what is on show, by ID: living avatars, all fixtures, then drones.
func (m *Match) Things() []Thing { return m.things }

// ClearThings starts a frame's things afresh.
func (m *Match) ClearThings() { m.things = m.things[:0] }

// AddThing puts a thing on show. By the frame's end they must be in order of ID.
func (m *Match) AddThing(t Thing) { m.things = append(m.things, t) }

// Thing returns the thing with an ID, or nil if it is not on show.
func (m *Match) Thing(id world.ID) *Thing {
	if i, found := slices.BinarySearchFunc(m.things, id, func(t Thing, id world.ID) int { return cmp.Compare(t.ID, id) }); found {
		return &m.things[i]
	}
	return nil
}

// Own returns the player's avatar, or nil if it is dead or there is none.
func (m *Match) Own() *Thing { return m.Thing(m.Setup.You) }

// Player returns the roster's entry for any ID, which is empty unless it is an avatar's.
func (m *Match) Player(id world.ID) Player {
	if id >= world.MaxAvatars {
		return Player{}
	}
	return m.Roster[id]
}

// Players returns the roster, best first. The result is valid until the next call.
func (m *Match) Players() []Player {
	players := m.ranking[:0]
	for i := range m.Roster {
		if m.Roster[i].Name != "" {
			players = append(players, m.Roster[i])
		}
	}
	rank := func(a, b Player) int {
		return cmp.Or(cmp.Compare(m.Setup.Rules.Survival(b.Out, b.Lasted), m.Setup.Rules.Survival(a.Out, a.Lasted)), cmp.Compare(b.Score, a.Score))
	}
	slices.SortStableFunc(players, func(a, b Player) int { return cmp.Or(rank(a, b), cmp.Compare(a.Deaths, b.Deaths)) })
	for i := range players {
		if players[i].Place = i + 1; i > 0 && rank(players[i], players[i-1]) == 0 {
			players[i].Place = players[i-1].Place
		}
	}
	m.ranking = players
	return players
}

// TimeLeft returns the time to the end of the round's phase, or once it is over, to the next round.
func (m *Match) TimeLeft() time.Duration { return world.Duration(max(m.Round.Ends.Since(m.Tick), 0)) }
