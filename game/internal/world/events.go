package world

// EventKind says what happened.
type EventKind uint8

// The kinds of event. Clients are sent those up to Took.
const (
	Fired     EventKind = iota // Actor shot from At along Aim; an instant hit ended at To
	Landed                     // a Pellet of Actor's Shot ended At, short of its wall, perhaps on Target
	Hurt                       // a Pellet of Actor's Shot did Amount of damage to Target, which was At
	Destroyed                  // Actor killed Target, a body of kind Victim, which was At
	Took                       // Actor took the pickup Target
	Added                      // Actor now exists
	Removed                    // Actor no longer exists
	Spawned                    // the avatar Actor entered the arena
	Touched                    // the avatar Actor overlaps the pickup Target, or anything that moves is at the closed door Target
	Used                       // the avatar Actor pressed the use key
)

// ShotNumber counts one body's shots, and wraps.
type ShotNumber uint8

// Event is something that happened in a step. Its kind says which fields count.
type Event struct {
	Kind          EventKind
	Tick          Tick
	Actor, Target ID
	Victim        Kind
	Attacker      Kind // Actor's, which may be gone by the end of the step; not sent to clients
	Weapon        Weapon
	Shot          ShotNumber
	Pellet        uint8
	Amount        int
	Lead          int // ticks by which a projectile flies ahead of its Fired, since it left that much sooner on its shooter's screen
	At, To        Vec
	Aim           float64
}

// Events returns what has happened since Flush.
func (w *World) Events() []Event { return w.events }

// Flush forgets the events.
func (w *World) Flush() { w.events = w.events[:0] }

func (w *World) record(e Event) {
	e.Tick = w.Tick
	w.events = append(w.events, e)
}
