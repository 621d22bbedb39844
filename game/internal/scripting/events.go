package scripting

import (
	"maps"
	"math"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// useReach is how near to a fixture's or a marker's centre the use key works, in cells.
const useReach = 110

// An input tells one entity of something that was done to it.
const (
	useInput   = "use"
	hurtInput  = "hurt"
	spawnInput = "spawn"
)

var inputs = []string{useInput, hurtInput, spawnInput}

// An event tells every entity that waits for it, drones aside, of something in the match.
const (
	roundStartEvent = "roundStart"
	roundEndEvent   = "roundEnd"
	joinEvent       = "join"
	leaveEvent      = "leave"
	killEvent       = "kill"
	touchEvent      = "touch"
	enterEvent      = "enter"
	exitEvent       = "exit"
	dropEvent       = "drop"
	spawnEvent      = "spawn"
	damageEvent     = "damage"
	timeUpEvent     = "timeUp"
)

func entityParam(name string) yhvml.Param { return yhvml.Param{Type: entityType, Name: name} }

var (
	weaponParam  = yhvml.Param{Type: stringType, Name: "weapon"}
	damageParams = []yhvml.Param{entityParam("attacker"), entityParam("victim"), {Type: intType, Name: "amount"}, weaponParam}
)

var events = []yhvml.Event{
	{Name: roundStartEvent},
	{Name: roundEndEvent},
	{Name: joinEvent, Params: []yhvml.Param{entityParam("who"), {Type: floatType, Name: "away"}}},
	{Name: leaveEvent, Params: []yhvml.Param{entityParam("who")}},
	{Name: killEvent, Params: []yhvml.Param{entityParam("killer"), entityParam("victim"), weaponParam}},
	{Name: damageEvent, Params: damageParams},
	{Name: spawnEvent, Params: []yhvml.Param{entityParam("who")}},
	{Name: timeUpEvent},
	{Name: touchEvent, Params: []yhvml.Param{entityParam("who"), entityParam("what")}},
	{Name: enterEvent, Params: []yhvml.Param{entityParam("who"), {Type: stringType, Name: "region"}}},
	{Name: exitEvent, Params: []yhvml.Param{entityParam("who"), {Type: stringType, Name: "region"}}},
	{Name: dropEvent, Params: []yhvml.Param{entityParam("who"), entityParam("what")}},
}

func (s *script) awaits(event string) bool {
	return slices.ContainsFunc(s.Triggers, func(trigger yhvml.Use) bool { return trigger.Name == event })
}

func (s *script) listens() bool {
	return slices.ContainsFunc(events, func(e yhvml.Event) bool { return s.awaits(e.Name) })
}

func (r *Runner) awaited(event string) bool {
	return slices.ContainsFunc(r.listeners, func(a *actor) bool { return a.script.awaits(event) })
}

func (r *Runner) signal(event string, args ...value) {
	for _, a := range r.listeners {
		a.entity.Signal(event, args...)
	}
}

// Notice turns what happened in the world into entities and triggers.
func (r *Runner) Notice(happened []world.Event) {
	if r.options.Confinement != nil {
		defer r.oweSince(r.now())
	}
	for _, event := range happened {
		r.handleEvent(event)
	}
	r.updateMarkers()
	r.findTouches()
	if len(r.listeners) > 0 {
		r.findRegions()
	}
	r.followRound()
}

// overtime is how long a round waits for a mode that names the winner when the time is up.
const overtime = world.TickRate / 4

func (r *Runner) followRound() {
	switch w := r.world; {
	case w.Round.Over:
		if !r.ended {
			r.ended = true
			r.signal(roundEndEvent)
		}
	case r.practising && !w.Round.Practice():
		r.restart(r.running)
	case w.Round.Phase == world.Playing && !w.Rules.Endless && w.Tick.Since(w.Round.Ends) >= 0 && !r.timedUp:
		r.timedUp = true
		r.signal(timeUpEvent)
	}
}

// prepareWorld tells the world what the scripts wait for.
func (r *Runner) prepareWorld() {
	r.world.HoldWounds(r.awaited(damageEvent))
	if r.world.Overtime = 0; r.awaited(timeUpEvent) {
		r.world.Overtime = overtime
	}
}

func (r *Runner) handleEvent(event world.Event) {
	actor, target := r.entity(event.Actor), r.entity(event.Target)
	switch {
	case event.Kind == world.Added:
		r.attach(r.world.Body(event.Actor))
	case event.Kind == world.Removed:
		// The ID may be another's already, and that one may have its entity.
		if a := r.actors[event.Actor]; a != nil && a.body != r.world.Body(event.Actor) {
			r.leave(a)
		}
	case event.Kind == world.Hurt && target != nil:
		target.Input(hurtInput, actor)
	case event.Kind == world.Destroyed && target != nil:
		r.signal(killEvent, actor.Value(), target.Value(), r.words.value(world.WeaponName(event.Weapon, event.Actor != world.Nobody)))
	case actor == nil:
	case event.Kind == world.Spawned:
		actor.Input(spawnInput, nil)
		r.signal(spawnEvent, actor.Value())
	case event.Kind == world.Touched && target != nil:
		r.touch(actorOf(actor), actorOf(target))
	case event.Kind == world.Used:
		for _, a := range slices.Concat(r.actors[world.FirstFixture:world.FirstDrone], r.markers[:]) {
			if a != nil && a.body.Pos.Dist(event.At) < useReach {
				a.entity.Input(useInput, actor)
			}
		}
	}
}

// contact is an avatar and what it touches.
type contact struct{ who, what *actor }

// touch tells both parties of a collision, and the listeners if it has just begun.
func (r *Runner) touch(who, what *actor) {
	what.entity.Collide(who.entity)
	who.entity.Collide(what.entity)
	r.noteContact(who, what)
}

func (r *Runner) noteContact(who, what *actor) {
	if len(r.listeners) == 0 || who.body.Kind != world.Avatar {
		return
	}
	if _, lasting := r.contacts[contact{who, what}]; !lasting {
		r.signal(touchEvent, who.entity.Value(), what.entity.Value())
	}
	r.contacts[contact{who, what}] = r.world.Tick
}

// findTouches adds what the world does not report: avatars at markers, and at each other.
func (r *Runner) findTouches() {
	anyMarker := len(r.world.Objectives.Marks) > 0
	awaited := r.awaited(touchEvent)
	for _, b := range r.world.Avatars() {
		who := r.actors[b.ID]
		if who == nil || !b.Active {
			continue
		}
		for _, a := range r.markers {
			if !anyMarker {
				break
			}
			if a != nil && a.marker.carrier == nil && a.marker.Covers(b.Pos, b.Radius()) {
				r.touch(who, a)
			}
		}
		for _, other := range r.world.Avatars() {
			if awaited && other != b && other.Active && r.actors[other.ID] != nil && other.Pos.Dist(b.Pos) < b.Radius()+other.Radius() {
				r.noteContact(who, r.actors[other.ID])
			}
		}
	}
	maps.DeleteFunc(r.contacts, func(_ contact, last world.Tick) bool { return last != r.world.Tick })
}

// findRegions signals the avatars that have entered or left a region. One that dies leaves.
func (r *Runner) findRegions() {
	for _, a := range r.actors[:world.MaxAvatars] {
		if a == nil {
			continue
		}
		for i, region := range r.world.Level.Regions {
			bit, event := uint64(1)<<i, exitEvent
			inside := a.body.Active && within(region.Box, a.body.Pos)
			if inside == (a.regions&bit != 0) {
				continue
			}
			if a.regions ^= bit; inside {
				event = enterEvent
			}
			r.signal(event, a.entity.Value(), behavior.Text(region.Name))
		}
	}
}

func within(box levels.Rect, at world.Vec) bool {
	off := at.Sub(world.At(box.Center()))
	return math.Abs(off.X) <= box.W/2 && math.Abs(off.Y) <= box.H/2
}
