package demo

import (
	"math"

	"deadreckon/game/internal/world"
)

// Weapon is as much of a weapon as it takes to show its shots as they flew.
type Weapon struct {
	Name    string  `json:"name"`
	Speed   float64 `json:"speed,omitempty"` // cells a second at arena pace; 0 hits at once
	Range   float64 `json:"range,omitempty"`
	Pellets int     `json:"pellets"`
	Spread  float64 `json:"spread,omitempty"`
}

func weaponOf(w world.Weapon) Weapon {
	spec := w.Spec()
	return Weapon{spec.Name, spec.Speed, spec.Range, spec.Pellets, spec.Spread}
}

func (w Weapon) valid() bool {
	const mostPellets = 64
	return w.Speed >= 0 && w.Speed <= fastest && w.Range >= 0 && w.Range <= farthest && w.Pellets >= 0 && w.Pellets <= mostPellets && math.Abs(w.Spread) <= math.Pi
}

// Weapon returns a weapon as it was when the demo was recorded.
func (d *Demo) Weapon(w world.Weapon) Weapon {
	if d.blocks != nil {
		if recorded, ok := d.blocks.names.recorded[w]; ok {
			return recorded
		}
	}
	return weaponOf(w)
}

// names turns a file's numbers for kinds and weapons into this build's, by name.
// One that this build lacks is shown as the most like it.
type names struct {
	kinds    [256]world.Kind
	weapons  [256]world.Weapon
	recorded map[world.Weapon]Weapon
}

func (n *names) kind(stored uint8) world.Kind     { return n.kinds[stored] }
func (n *names) weapon(stored uint8) world.Weapon { return n.weapons[stored] }

func newNames(h *header) *names {
	n := &names{recorded: map[world.Weapon]Weapon{}}
	for stored := range n.kinds {
		n.kinds[stored] = world.Gnat
		for kind := world.Kind(0); kind.Valid() && stored < len(h.Kinds); kind++ {
			if kind.Spec().Name == h.Kinds[stored] {
				n.kinds[stored] = kind
			}
		}
	}
	for stored, recorded := range h.Weapons[:min(len(h.Weapons), len(n.weapons))] {
		weapon, known := world.WeaponNamed(recorded.Name)
		switch {
		case known:
			n.recorded[weapon] = recorded
		case recorded.Speed > 0:
			weapon = world.Plasma
		default:
			weapon = world.Rifle
		}
		n.weapons[stored] = weapon
	}
	return n
}
