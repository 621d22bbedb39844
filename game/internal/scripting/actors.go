package scripting

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

// actor joins a body to its entity.
type actor struct {
	runner       *Runner
	body         *world.Body // a placeholder for a mode, a marker or a hazard
	script       *script
	entity       *behavior.Entity
	skill        int
	usedAt       time.Duration
	originalName string // a bot's name from before a person's script took its seat

	order   order  // of a bot
	regions uint64 // of an avatar: a bit for each that it is in
	marker  *marker

	standing standing // of a person
}

// assignment is a script chosen for one body, in place of the usual one.
type assignment struct {
	script *script // nil for the game's own
	skill  int
}

const (
	stockBot   = "Bot"
	unscripted = "" // the kind for people and puppets
)

var (
	skills       = []string{"easy", "normal", "hard"}
	stockScripts = [...]string{
		world.Avatar: stockBot, world.Gnat: "Gnat", world.Spitter: "Spitter", world.Brute: "Brute",
		world.Door: "Door", world.Turret: "Turret", world.Pickup: "Pickup",
	}
)

const normalSkill = 1

// MixedSkill deals easy, normal and hard to the bots in turn.
const MixedSkill = "mixed"

// isOwnBot reports whether an entity's name makes it take the seat of one bot.
func isOwnBot(name string) bool { return name != stockBot && strings.HasSuffix(name, stockBot) }

func actorOf(e *behavior.Entity) *actor { return e.Data.(*actor) }

// placeholder returns a body that is in no world, so that the senses work for an entity that has none.
func placeholder(at world.Vec) *world.Body {
	return &world.Body{ID: world.Nobody, Kind: world.Pickup, Active: true, Pos: at}
}

// inWorld reports whether the actor has a body that is in the world now.
func (a *actor) inWorld() bool { return a != nil && a.runner.actor(a.body.ID) == a }

// actor returns the actor of a body, or nil.
func (r *Runner) actor(id world.ID) *actor {
	if int(id) >= len(r.actors) {
		return nil
	}
	return r.actors[id]
}

// entity returns the entity of a body, or nil.
func (r *Runner) entity(id world.ID) *behavior.Entity {
	if a := r.actor(id); a != nil {
		return a.entity
	}
	return nil
}

// attach gives a body, which may be nil, its entity unless it has one.
func (r *Runner) attach(b *world.Body) {
	if b == nil || r.actors[b.ID] != nil && r.actors[b.ID].body == b {
		return
	}
	r.leave(r.actors[b.ID])
	s := r.scriptFor(b)
	name := cmp.Or(b.Name, s.Kind.Name())
	if b.Breed != nil {
		name = b.Breed.Spec.Name
	}
	a := r.addActor(b, s, name)
	if b.Kind == world.Avatar {
		if slices.Contains(r.ownBots, s) {
			a.originalName, b.Name = b.Name, room.CleanName(s.Kind.Name())
		}
		r.signal(joinEvent, a.entity.Value(), fromInt(int(world.Duration(b.Away).Milliseconds())))
	}
}

func (r *Runner) addActor(b *world.Body, s *script, name string) *actor {
	a := &actor{runner: r, body: b, script: s, skill: r.skillFor(b)}
	if b.ID != world.Nobody {
		r.actors[b.ID] = a
	}
	r.spawnEntity(a, name)
	return a
}

func (r *Runner) spawnEntity(a *actor, name string) {
	a.entity = r.runtime.Spawn(a.script.Kind, name, a)
	if !a.body.Kind.IsDrone() && a.script.listens() {
		r.listeners = append(r.listeners, a)
	}
}

// leave detaches the actor, which may be nil, of a body that has gone from the world.
func (r *Runner) leave(a *actor) {
	if r.detach(a); a != nil && a.body.Kind == world.Avatar {
		r.signal(leaveEvent, a.entity.Value())
	}
}

// detach removes an actor, which may be nil. Scripts that still hold its entity see the body as it last was.
func (r *Runner) detach(a *actor) {
	if a == nil {
		return
	}
	switch {
	case a == r.mode:
		r.mode = nil
	case a.marker != nil:
		r.markers[a.marker.ID], a.marker.carrier = nil, nil
		r.world.Objectives.RemoveMark(a.marker.ID)
	default:
		r.actors[a.body.ID] = nil
	}
	if a.originalName != "" {
		a.body.Name = a.originalName
	}
	if len(a.entity.Kind().Behaviors()) > 0 {
		a.body.Steer = world.Vec{}
	}
	if i := slices.Index(r.listeners, a); i >= 0 {
		r.listeners = slices.Delete(r.listeners, i, i+1)
	}
	remains := *a.body
	remains.Active = false
	a.body = &remains
	a.entity.Remove()
}

func (r *Runner) scriptFor(b *world.Body) *script {
	chosen, isAssigned := r.assigned[b.ID]
	switch {
	case b.Kind == world.Avatar && b.Control != world.Bot:
		return r.scripts[unscripted]
	case isAssigned:
		if chosen.script != nil {
			return chosen.script
		}
	case b.Breed != nil:
		if s := r.scripts[b.Breed.Spec.Name]; len(s.Kind.Behaviors()) > 0 {
			return s
		}
	case b.Fixture != nil && b.Fixture.Script != "":
		if s := r.plain(b.Fixture.Script); s != nil {
			return s
		}
		r.reportFault(r.options.Scripts.unknownScript(b.Fixture).Error())
	case b.Kind != world.Avatar:
	case r.everyBot() != nil:
		return r.everyBot()
	default:
		for _, own := range r.ownBots {
			if !slices.ContainsFunc(r.actors[:world.MaxAvatars], func(a *actor) bool { return a != nil && a.script == own }) {
				return own
			}
		}
	}
	return r.scripts[stockScripts[b.Kind]]
}

// plain returns the script with a name, unless there is none or it has a role.
func (r *Runner) plain(name string) *script {
	if s := r.scripts[name]; s != nil && s.Role == "" {
		return s
	}
	return nil
}

// everyBot returns the script that Options.Skill names, or nil.
func (r *Runner) everyBot() *script {
	if isSkill(r.options.Skill) {
		return nil
	}
	return r.plain(r.options.Skill)
}

func isSkill(name string) bool {
	return name == "" || name == MixedSkill || name == AdaptiveSkill || slices.Contains(skills, name)
}

// skillFor deals mixed skills in turn, the easiest first.
func (r *Runner) skillFor(b *world.Body) int {
	if chosen, ok := r.assigned[b.ID]; ok {
		return chosen.skill
	}
	if skill := slices.Index(skills, r.options.Skill); skill >= 0 {
		return skill
	}
	return int(b.ID) % len(skills)
}

// name returns the body's name, or its kind's if it has none.
func (a *actor) name() string {
	switch {
	case a.body.Breed != nil:
		return a.body.Breed.Spec.Name
	case a.body.ID == world.Nobody:
		return a.script.Kind.Name()
	}
	return cmp.Or(a.body.Name, stockScripts[a.body.Kind])
}

// OwnBots returns how many bots the host's own scripts would run.
func (r *Runner) OwnBots() int {
	if r.everyBot() != nil {
		return world.MaxAvatars
	}
	return len(r.ownBots) + len(r.options.Lineup)
}

// RunsOwnBot reports whether one of the host's own scripts has taken a bot's seat.
func (r *Runner) RunsOwnBot(b *world.Body) bool {
	r.attach(b)
	_, isAssigned := r.assigned[b.ID]
	return b.Control == world.Bot && (isAssigned || r.actors[b.ID].script != r.scripts[stockBot])
}
