package world

import "deadreckon/levels"

// Weapon names a way of doing damage.
type Weapon uint8

// The weapons. Avatars carry the first PlayerWeapons of them.
const (
	Rifle Weapon = iota
	Plasma
	Scatter
	Rocket
	Rail
	Bite
	Dart
	Slam
	Bolt
	weaponCount

	PlayerWeapons = Rail + 1
)

// SightRadius is how far instant-hit weapons reach unless the rules set another R.
const SightRadius = 325

// WeaponSpec is a weapon's constants.
type WeaponSpec struct {
	Name     string
	Damage   int     // of each pellet
	Cooldown int     // ticks
	Speed    float64 // cells a second at arena pace; 0 hits at once
	Range    float64 // cells; 0 reaches R
	Pellets  int
	Spread   float64 // radians between pellets
	Splash   float64 // radius of the blast, in cells
	Pack     int     // shots in a pickup; 0 needs no ammunition
}

var weapons = [weaponCount]WeaponSpec{
	Rifle:   {Name: "rifle", Damage: 18, Cooldown: 15, Pellets: 1},
	Plasma:  {Name: "plasma", Damage: 16, Cooldown: 8, Speed: 520, Range: 700, Pellets: 1},
	Scatter: {Name: "scatter", Damage: 15, Cooldown: 40, Speed: 900, Range: 230, Pellets: 7, Spread: 0.07, Pack: 12},
	Rocket:  {Name: "rocket", Damage: 85, Cooldown: 50, Speed: 400, Range: 900, Pellets: 1, Splash: 80, Pack: 6},
	Rail:    {Name: "rail", Damage: 80, Cooldown: 65, Pellets: 1, Pack: 6},
	Bite:    {Name: "bite", Damage: 4, Cooldown: 45, Range: 14, Pellets: 1},
	Dart:    {Name: "dart", Damage: 7, Cooldown: 110, Speed: 230, Range: 300, Pellets: 1},
	Slam:    {Name: "slam", Damage: 20, Cooldown: 70, Range: 18, Pellets: 1},
	Bolt:    {Name: "bolt", Damage: 10, Cooldown: 20, Speed: 380, Range: 320, Pellets: 1},
}

// Valid reports whether w is one of the weapons.
func (w Weapon) Valid() bool { return w < weaponCount }

// Spec returns the weapon's constants.
func (w Weapon) Spec() *WeaponSpec { return &weapons[w] }

// Instant reports whether the weapon hits at once rather than by projectile.
func (w Weapon) Instant() bool { return w.Spec().Speed == 0 }

// Melee reports whether the weapon only reaches what its holder touches.
func (w Weapon) Melee() bool { return w == Bite || w == Slam }

// PelletHeading returns the direction of one pellet of a shot. The fan is
// fixed, so that a shot's start is all that a client needs.
func (w Weapon) PelletHeading(aim float64, pellet int) Vec {
	spec := w.Spec()
	return Heading(aim + spec.Spread*(float64(pellet)-float64(spec.Pellets-1)/2))
}

// ItemWeapon returns the weapon that an item gives, if it gives one.
func ItemWeapon(item levels.Item) (Weapon, bool) {
	for w := range PlayerWeapons {
		if spec := w.Spec(); spec.Pack > 0 && spec.Name == string(item) {
			return w, true
		}
	}
	return 0, false
}

// Ammo is the shots left for each weapon that needs them.
type Ammo [PlayerWeapons]uint8

// Has reports whether an avatar with this ammunition can fire w.
func (a Ammo) Has(w Weapon) bool { return w < PlayerWeapons && (w.Spec().Pack == 0 || a[w] > 0) }

// Spend takes one shot of w.
func (a *Ammo) Spend(w Weapon) {
	if w < PlayerWeapons && a[w] > 0 {
		a[w]--
	}
}
