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
	Over  bool // the round is. It does not travel, since the client is told that apart
}

// OwnOf returns an avatar as its client should have it.
func OwnOf(w *world.World, b *world.Body) Own { return Own{b.Pos, b.Life, b.Active, w.Round.Over} }

// Place implements replicate.Body.
func (o Own) Place() (world.Vec, uint8) { return o.Pos, o.Life }

// Walk is the movement function of host and client alike.
func (o Own) Walk(move Move, terrain *world.Terrain, pace world.Pace) (next Own, intent world.Vec) {
	if o.Alive && !o.Over && move != Still {
		steer := move.Steer()
		o.Pos, intent = terrain.Walk(o.Pos, steer, world.Avatar, pace), steer.Scale(world.Avatar.Spec().Speed*pace.Scale())
	}
	return o, intent
}

func (o *Own) Pack(w *bitpack.Writer) {
	writer{w}.place(o.Pos, fineSteps, 16)
	w.Put(uint32(o.Life), 8)
	w.Flag(o.Alive)
}

func (o *Own) Unpack(r *bitpack.Reader) {
	*o = Own{Pos: reader{r}.place(fineSteps, 16), Life: uint8(r.Get(8)), Alive: r.Flag()}
}

// Ammo is what a player's avatar has left to fire. Only its own client is told.
type Ammo struct {
	Shots world.Ammo
	After world.ShotNumber // the last shot that they account for; 0 with none, so that the rifle changes nothing
}

// AmmoOf returns an avatar's, after a shot.
func AmmoOf(b *world.Body, after world.ShotNumber) Ammo {
	if b.Ammo == (world.Ammo{}) {
		return Ammo{}
	}
	return Ammo{b.Ammo, after}
}

var ammoTiers = []int{0, 4, 8}

func (a *Ammo) Pack(w *bitpack.Writer) {
	w.Put(uint32(a.After), 8)
	for _, weapon := range world.Arsenal() {
		if weapon.Spec().Pack > 0 {
			w.Tiered(uint32(a.Shots[weapon]), ammoTiers...)
		}
	}
}

func (a *Ammo) Unpack(r *bitpack.Reader) {
	*a = Ammo{After: world.ShotNumber(r.Get(8))}
	for _, weapon := range world.Arsenal() {
		if weapon.Spec().Pack > 0 {
			a.Shots[weapon] = uint8(r.Tiered(ammoTiers...))
		}
	}
}
