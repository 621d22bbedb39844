package world

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// World is one round on one level.
type World struct {
	Level   *levels.Level
	Terrain *Terrain
	Rules   Rules
	Tick    Tick // of the last step
	Began   Tick // the round, or once it is played, its clock
	Round   Round

	// Scripts write these.
	Objectives Objectives
	Overtime   int // ticks past its end for which a round waits, for its script to name a winner

	byID          [MaxBodies]*Body
	bodies        []*Body // by ID
	avatars       []*Body // by ID
	lives         [MaxBodies]uint8
	deadDrones    []*Body // drones, kept for reuse
	breeds        []*BreedSpec
	droneIDs      int // used so far
	mostDrones    int // 0 unless it is confined
	mode          mode
	teamsAssigned bool
	releases      int  // calls of ReleaseAvatars
	holding       bool // wounds
	held          []Wound
	projectiles   []projectile
	grid          grid
	events        []Event
	nearby        []*Body
	random        *rand.Rand
}

// New starts a round at a tick.
func New(level *levels.Level, rules Rules, now Tick, seed uint64) *World {
	w := &World{Level: level, Terrain: NewTerrain(level), Rules: rules.WithDefaults(), Tick: now, Began: now,
		random: rand.New(rand.NewPCG(seed, uint64(now)))}
	w.Round, w.mode = w.Rules.firstRound(now), w.Rules.mode()
	if m, ok := w.mode.(stateful); ok {
		w.mode = m.fresh(w)
	}
	for i := range level.Fixtures {
		fixture := &level.Fixtures[i]
		b := &Body{ID: FirstFixture + ID(i), Kind: FixtureKind(fixture), Name: fixture.Name, Fixture: fixture, Team: w.Rules.FixtureTeam()}
		w.insert(b)
		w.beginLife(b, At(fixture.Box.Center()))
		b.changedAt = now.Add(-maxRewindTicks)
	}
	return w
}

// Body returns the body with an ID, or nil. A drone's ID and memory are used
// again some time after its Removed event, with another Life.
func (w *World) Body(id ID) *Body {
	if int(id) >= MaxBodies {
		return nil
	}
	return w.byID[id]
}

// Bodies returns every body by ID, dead avatars and open doors included.
func (w *World) Bodies() []*Body { return w.bodies }

// Avatars returns the avatars by ID, dead ones included.
func (w *World) Avatars() []*Body { return w.avatars }

// Fixtures returns the doors, turrets and pickups in the level's order.
func (w *World) Fixtures() []*Body { return w.bodies[len(w.avatars):][:len(w.Level.Fixtures)] }

// Drones returns the drones by ID. One that died since the last step is still listed, inactive.
func (w *World) Drones() []*Body { return w.bodies[len(w.avatars)+len(w.Level.Fixtures):] }

// Things appends what the reckoners replicate: the active bodies that move.
func (w *World) Things(things []reckon.Thing) []reckon.Thing {
	for _, b := range w.bodies {
		if b.Active && b.Kind.Moves() {
			things = append(things, b.Thing())
		}
	}
	return things
}

// Thing returns b as a reckoner sees it.
func (b *Body) Thing() reckon.Thing {
	return reckon.Thing{ID: b.ID, Life: b.Life, Tag: uint8(b.Kind), Pos: b.Pos, Vel: b.Vel, Intent: b.intent, Width: b.Kind.Spec().Width}
}

// Step advances the world by one tick.
func (w *World) Step() {
	w.Tick++
	w.advancePhase()
	w.respawn()
	if !w.Round.Over {
		w.topUpDrones()
		w.mode.step(w)
		w.Objectives.Advance(w.Tick, 0)
	}
	for _, b := range w.bodies {
		if b.Active && b.Kind.Moves() {
			w.move(b)
		}
	}
	w.grid.rebuild(w.bodies)
	w.flyProjectiles()
	w.touchFixtures()
	w.removeDeadDrones()
	if !w.Round.Over && !w.Rules.Endless && w.Round.Phase == Playing {
		w.mode.checkEnd(w, w.Tick.Since(w.Round.Ends) >= w.Overtime)
	}
}

func (w *World) move(b *Body) {
	to := b.Pos
	b.intent = Vec{}
	switch {
	case b.Control == Puppet:
		to = b.placed
	case !Finite(b.Steer) || w.Round.Over:
	case b.drivenFor == w.Tick && b.Control == Person && b.changedAt != w.Tick:
		to, b.intent = w.Terrain.walk(b.Spec(), b.Pos, b.Steer, b.driven, w.Rules.Pace)
	default:
		to, b.intent = w.Terrain.walk(b.Spec(), b.Pos, b.Steer, w.motionAt(b, w.Tick-1), w.Rules.Pace)
	}
	b.Pos, b.Vel = to, to.Sub(b.Pos).Scale(TickRate)
	b.history.set(w.Tick, to)
}

func byID(b *Body, id ID) int { return cmp.Compare(b.ID, id) }

func (w *World) insert(b *Body) {
	w.byID[b.ID] = b
	at, _ := slices.BinarySearchFunc(w.bodies, b.ID, byID)
	w.bodies = slices.Insert(w.bodies, at, b)
	if b.Kind == Avatar {
		w.avatars = slices.Insert(w.avatars, at, b)
	}
	if b.Kind.Moves() && b.history == nil {
		b.history = new(history)
	}
	w.record(Event{Kind: Added, Actor: b.ID})
}

// beginLife puts b at a place with full health, its first weapon and a new Life.
func (w *World) beginLife(b *Body, at Vec) {
	if w.lives[b.ID]++; !b.Active {
		b.moves = 0
	} else if b.moves < math.MaxUint8 {
		b.moves++
	}
	b.Life, b.Active, b.changedAt = w.lives[b.ID], true, w.Tick
	b.Pos, b.placed, b.Vel, b.intent = at, at, Vec{}, Vec{}
	if b.Health, b.Weapon, b.Ammo = b.MaxHealth(), b.Spec().Weapon, b.issued; b.Kind == Avatar {
		b.Weapon, b.Out, b.entry = b.Ammo.Prefer(b.handed), false, entry{}
	}
	b.readyAt, b.shieldUntil = w.Tick, w.Tick
	if b.history != nil {
		b.history.set(w.Tick, at)
	}
}
