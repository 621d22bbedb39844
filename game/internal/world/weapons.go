package world

import "deadreckon/levels"

// Weapon is the number of a row of weapons. It goes on the wire and into demos,
// so a new row belongs at the end.
type Weapon uint8

// The weapons that code refers to by name.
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
	Claw

	// DefaultWeapon is what an avatar enters with, unless its mode says otherwise.
	DefaultWeapon = Rifle
	// WeaponCount is the number of weapons. The wire has room for 16.
	WeaponCount = Weapon(len(weapons))
)

// SightRadius is how far a player sees, and the rifle and the rail reach, in cells.
const SightRadius = 325

// WeaponSpec is a weapon's constants.
type WeaponSpec struct {
	Name     string
	Carried  bool    // by avatars, with no mode having to give it
	Damage   int     // of each pellet
	Cooldown int     // ticks
	Speed    float64 // cells a second at arena pace; 0 hits at once
	Range    float64 // cells; 0 is Rules.Reach
	Melee    bool    // it reaches only what its holder touches, and shows no shot
	Pellets  int
	Spread   float64 // radians between pellets
	Splash   float64 // radius of the blast, in cells
	Pack     int     // shots in a pickup whose item has its name; 0 needs no ammunition
}

var weapons = [...]WeaponSpec{
	Rifle:   {Name: "rifle", Carried: true, Damage: 18, Cooldown: 15, Pellets: 1},
	Plasma:  {Name: "plasma", Carried: true, Damage: 16, Cooldown: 8, Speed: 520, Range: 700, Pellets: 1},
	Scatter: {Name: "scatter", Carried: true, Damage: 15, Cooldown: 40, Speed: 900, Range: 230, Pellets: 7, Spread: 0.07, Pack: 12},
	Rocket:  {Name: "rocket", Carried: true, Damage: 85, Cooldown: 50, Speed: 400, Range: 900, Pellets: 1, Splash: 80, Pack: 6},
	Rail:    {Name: "rail", Carried: true, Damage: 80, Cooldown: 65, Pellets: 1, Pack: 6},
	Bite:    {Name: "bite", Damage: 4, Cooldown: 45, Range: 14, Melee: true, Pellets: 1},
	Dart:    {Name: "dart", Damage: 7, Cooldown: 110, Speed: 230, Range: 300, Pellets: 1},
	Slam:    {Name: "slam", Damage: 20, Cooldown: 70, Range: 18, Melee: true, Pellets: 1},
	Bolt:    {Name: "bolt", Damage: 10, Cooldown: 20, Speed: 380, Range: 320, Pellets: 1},
	Claw:    {Name: "claw", Damage: 50, Cooldown: 30, Range: 48, Pellets: 1},
}

var arsenal = func() (carried []Weapon) {
	for w := range WeaponCount {
		if weapons[w].Carried {
			carried = append(carried, w)
		}
	}
	return carried
}()

// Arsenal returns the weapons that avatars carry, in the order of their keys and
// of the weapon bar. The caller must not change it.
func Arsenal() []Weapon { return arsenal }

// WeaponNamed returns the weapon with a name, if there is one.
func WeaponNamed(name string) (Weapon, bool) {
	for w := range WeaponCount {
		if weapons[w].Name == name {
			return w, true
		}
	}
	return 0, false
}

// Valid reports whether w is one of the weapons.
func (w Weapon) Valid() bool { return w < WeaponCount }

// Spec returns the weapon's constants.
func (w Weapon) Spec() *WeaponSpec { return &weapons[w] }

// Instant reports whether the weapon hits at once rather than by projectile.
func (w Weapon) Instant() bool { return w.Spec().Speed == 0 }

// Melee reports whether the weapon only reaches what its holder touches.
func (w Weapon) Melee() bool { return w.Spec().Melee }

// PelletHeading returns the direction of one pellet of a shot. The fan is
// fixed, so that a shot's start is all that a client needs.
func (w Weapon) PelletHeading(aim float64, pellet int) Vec {
	spec := w.Spec()
	return Heading(aim + spec.Spread*(float64(pellet)-float64(spec.Pellets-1)/2))
}

// ItemWeapon returns the weapon that an item gives, if it gives one.
func ItemWeapon(item levels.Item) (Weapon, bool) {
	w, known := WeaponNamed(string(item))
	return w, known && w.Spec().Pack > 0
}
