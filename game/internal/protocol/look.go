package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
	"deadreckon/net/replicate"
)

// Look is how an avatar or a fixture appears, apart from its position. Each field is told when it changes.
type Look struct {
	Facing Facing
	Health Health
	Gear   Gear
}

// The fields of a Look.
const (
	LookFacing replicate.Fields = 1 << iota
	LookHealth
	lookGear
	WholeLook = LookFacing | LookHealth | lookGear
)

// Health is a body's, up to world.MostHealth.
type Health uint16

// Gear is the part of a Look that seldom changes.
type Gear struct {
	Life     uint8
	Weapon   world.Weapon
	Active   bool
	Shielded bool
}

// LookOf returns how a body appears now.
func LookOf(w *world.World, b *world.Body) Look {
	look := Look{Health: Health(b.Health), Gear: Gear{b.Life, b.Weapon, b.Active, w.Shielded(b)}}
	if world.Finite(world.Vec{X: b.Aim}) {
		look.Facing = FacingOf(b.Aim)
	}
	return look
}

// facingBits is how many of a Facing's a look carries.
const facingBits = 6

func (f *Facing) Pack(w *bitpack.Writer) {
	const step = 1 << (8 - facingBits)
	w.Put(uint32((*f+step/2)/step), facingBits)
}

func (f *Facing) Unpack(r *bitpack.Reader) { *f = Facing(r.Get(facingBits) << (8 - facingBits)) }

func (h *Health) Pack(w *bitpack.Writer)   { w.Tiered(uint32(*h), 7, 10) }
func (h *Health) Unpack(r *bitpack.Reader) { *h = Health(r.Tiered(7, 10)) }

func (g *Gear) Pack(w *bitpack.Writer) {
	w.Put(uint32(g.Life), 8)
	writer{w}.weapon(g.Weapon)
	w.Flag(g.Active)
	w.Flag(g.Shielded)
}

func (g *Gear) Unpack(r *bitpack.Reader) {
	*g = Gear{uint8(r.Get(8)), reader{r}.weapon(), r.Flag(), r.Flag()}
}
