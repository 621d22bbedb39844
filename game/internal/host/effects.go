package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
)

// effectSerial numbers the effects in the log, and wraps.
type effectSerial uint16

const effectRing = 4096 // divides the range of an effectSerial

// effectLog is the recent events that clients show, shared by all of them.
type effectLog struct {
	ring [effectRing]loggedEffect
	next effectSerial
}

type loggedEffect struct {
	world.Event
	serial effectSerial
	fatal  bool // a wound that killed a drone
}

func (l *effectLog) add(events []world.Event) {
	for i, e := range events {
		var next world.Event
		if i+1 < len(events) {
			next = events[i+1]
		}
		if e.Kind == world.Fired && e.Weapon.Instant() && next.Kind == world.Hurt && next.Actor == e.Actor && next.Weapon == e.Weapon {
			e.Target = next.Target
		}
		if e.Kind <= world.Took {
			// A drone's death says all that there is to see of the blow that caused it.
			l.put(e, e.Kind == world.Hurt && e.Victim.IsDrone() && next.Kind == world.Destroyed)
		}
	}
}

func (l *effectLog) put(e world.Event, fatal bool) {
	l.ring[l.next%effectRing] = loggedEffect{e, l.next, fatal}
	l.next++
}

// effectFeed is one client's place in the log. Effects are not reliable
// messages: none waits for an older one, and a stale one is not worth sending.
type effectFeed struct {
	next         effectSerial
	lost, unsent []queuedEffect
}

type queuedEffect struct {
	serial effectSerial
	origin protocol.Origin
	exact  bool // send its true place
	repair bool // worth sending again if it is lost
}

// collect queues the new effects that the client should see, and returns what they bid for each tick.
// On a congested link it leaves out what is far away, and the blows of others.
func (e *effectFeed) collect(f *frame, p *peer, congested bool) (bid float64) {
	self, radius := p.self(), f.config.Radius
	for ; e.next != f.effects.next; e.next++ {
		event := &f.effects.ring[e.next%effectRing].Event
		mine := involves(event, self)
		offset := event.At.Sub(p.eye)
		near := offset.Dot(offset) <= radius*radius
		switch {
		case event.Kind == protocol.Refused && !mine:
		case event.Kind == world.Fired && event.Actor == self: // the client showed it at once
		case event.Kind == world.Hurt && !mine && (!near || congested || event.Weapon.Melee() || f.effects.ring[e.next%effectRing].fatal):
		case congested && !mine && !near && !wantsPlace(event, p):
		case len(e.unsent) < effectRing:
			flash := event.Kind == world.Fired && event.Weapon.Instant()
			e.unsent = append(e.unsent, queuedEffect{serial: e.next, exact: wantsPlace(event, p), repair: mine || near || !flash})
			bid += f.effectBid(event, p)
		}
	}
	return bid
}

// involves reports whether an avatar did or suffered an event. It is false for a spectator's Nobody.
func involves(e *world.Event, avatar world.ID) bool {
	return avatar != world.Nobody && (e.Actor == avatar || e.Target == avatar)
}

// wantsPlace reports whether the client needs an effect's true place, and not just that of its own copy of the body.
func wantsPlace(e *world.Event, p *peer) bool {
	switch {
	case e.Weapon.Spec().Splash > 0:
		return true
	case e.Kind != world.Fired:
		return false
	case e.Weapon.Instant():
		return e.Target == p.self() && p.avatar() != nil
	}
	// A projectile that the player could run into.
	spec, distance := e.Weapon.Spec(), e.At.Dist(p.eye)
	within := aimedWithin + distance*world.Avatar.Spec().Speed/spec.Speed
	return (spec.Range == 0 || distance <= spec.Range+within) && passes(e, p.eye, within)
}

// pick appends the effects for packet seq, in at most space bytes, and what to queue again if it is lost.
func (e *effectFeed) pick(f *frame, seq link.Seq, space int, effects []protocol.Effect, carried []queuedEffect) ([]protocol.Effect, []queuedEffect) {
	for _, list := range [...]*[]queuedEffect{&e.lost, &e.unsent} {
		taken := 0
		for ; taken < len(*list) && len(effects) < protocol.MaxEffects; taken++ {
			queued := (*list)[taken]
			logged := &f.effects.ring[queued.serial%effectRing]
			if logged.serial != queued.serial || f.world.Tick.Since(logged.Tick) > protocol.EffectTicks {
				continue
			}
			effect := protocol.Effect{Event: logged.Event}
			if effect.Again = list == &e.lost; !effect.Again {
				queued.origin = protocol.Origin{Packet: seq, Index: uint8(len(effects))}
			}
			effect.Exact, effect.Origin = queued.exact, queued.origin
			if space -= effect.Size(f.world.Tick, seq); space < 0 {
				break
			}
			if effects = append(effects, effect); queued.repair {
				carried = append(carried, queued)
			}
		}
		*list = slices.Delete(*list, 0, taken)
	}
	return effects, carried
}

func (e *effectFeed) backlog() bool { return len(e.lost)+len(e.unsent) > 0 }
