package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
)

// Own is a player's own avatar, as far as its client predicts it.
type Own struct {
	Pos   world.Vec
	Life  uint8
	Alive bool
	Cue   Cue // the last that it has obeyed, with its motion as of the last step

	// These do not travel, since the client is told them apart.
	ID   world.ID
	Over bool // the round is
}

// OwnOf returns an avatar as its client should have it.
func OwnOf(w *world.World, b *world.Body, obeyed Cue) Own {
	return Own{b.Pos, b.Life, b.Active, obeyed, b.ID, w.Round.Over}
}

// Place implements replicate.Body.
func (o Own) Place() (world.Vec, uint8) { return o.Pos, o.Life }

// Walk is the movement function of host and client alike. It needs the cues only if the move obeys one.
func (o Own) Walk(move Move, cues *Cues, terrain *world.Terrain, pace world.Pace) (next Own, intent world.Vec) {
	if o.Cue.Motion = o.Cue.Motion.Next(); move.Obeys && move.Cue.After(o.Cue.Serial) && !move.Cue.After(cues.Newest) {
		o.Cue = cues.Get(move.Cue)
	}
	if o.Alive && !o.Over {
		o.Pos, intent = terrain.Walk(o.Pos, move.Heading.Steer(), o.Cue.Motion, pace)
	}
	return o, intent
}

func (o *Own) Pack(w *bitpack.Writer) {
	writer{w}.place(o.Pos, fineSteps, 16)
	w.Put(uint32(o.Life), 8)
	w.Flag(o.Alive)
	o.Cue.Pack(w)
}

func (o *Own) Unpack(r *bitpack.Reader) {
	*o = Own{Pos: reader{r}.place(fineSteps, 16), Life: uint8(r.Get(8)), Alive: r.Flag()}
	o.Cue.Unpack(r)
}

// Private is what only an avatar's own client is told. Each field is told when it changes.
type Private struct {
	Ammo   Ammo
	Cue    Cue // the newest
	Return Return
}

// Ammo is what a player's avatar has left to fire.
type Ammo struct {
	Shots  world.Ammo
	Handed world.Weapon     // the last that a mode gave
	After  world.ShotNumber // the last shot that they account for; 0 with none to count, so that the rifle changes nothing
}

// AmmoOf returns an avatar's, after a shot.
func AmmoOf(b *world.Body, after world.ShotNumber) Ammo {
	for weapon := range world.WeaponCount {
		if b.Ammo.Counted(weapon) > 0 {
			return Ammo{b.Ammo, b.Handed(), after}
		}
	}
	return Ammo{Shots: b.Ammo, Handed: b.Handed()}
}

var ammoTiers = []int{0, 4, 8}

func (a *Ammo) Pack(w *bitpack.Writer) {
	w.Put(uint32(a.After), 8)
	writer{w}.weapon(a.Handed)
	for _, shots := range a.Shots {
		w.Tiered(uint32(shots), ammoTiers...)
	}
}

func (a *Ammo) Unpack(r *bitpack.Reader) {
	*a = Ammo{After: world.ShotNumber(r.Get(8)), Handed: reader{r}.weapon()}
	for weapon := range a.Shots {
		a.Shots[weapon] = uint8(r.Tiered(ammoTiers...))
	}
}

// Return is when a mode will have an avatar enter.
type Return struct {
	Timed bool // otherwise it is the usual time after a death
	At    world.Tick
}

// ReturnOf returns an avatar's.
func ReturnOf(b *world.Body) Return {
	if at, timed := b.Returns(); timed && !b.Active {
		return Return{true, at}
	}
	return Return{}
}

func (t *Return) Pack(w *bitpack.Writer) {
	if w.Flag(t.Timed) {
		w.Put(uint32(t.At), 32)
	}
}

func (t *Return) Unpack(r *bitpack.Reader) {
	if *t = (Return{Timed: r.Flag()}); t.Timed {
		t.At = world.Tick(r.Get(32))
	}
}
