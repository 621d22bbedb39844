package world

import (
	"math"
	"slices"
)

// Ammo is what an avatar has of each weapon: the shots left of one that needs them, or what a mode has decided.
type Ammo [WeaponCount]uint8

// The entries of an Ammo that are no count. Demos hold them.
const (
	mostShots = 250
	taken     = 254 // it can be neither fired nor picked up
	given     = 255 // it never runs out
)

// bareHands is what an avatar holds when it has no weapon. It cannot fire that.
const bareHands = Bite

// Left returns how often w can be fired, which is math.MaxInt if it never runs out.
func (a Ammo) Left(w Weapon) int {
	switch {
	case !w.Valid() || a[w] == taken || a[w] != given && !w.Spec().Carried:
		return 0
	case a[w] == given || w.Spec().Pack == 0:
		return math.MaxInt
	}
	return int(a[w])
}

// Has reports whether an avatar with this ammunition can fire w.
func (a Ammo) Has(w Weapon) bool { return a.Left(w) > 0 }

// Counted returns the shots left of w, if they can run out, and otherwise 0.
func (a Ammo) Counted(w Weapon) int {
	if a[w] > mostShots {
		return 0
	}
	return int(a[w])
}

// Rules returns a less its counts: only what a mode has given and taken.
func (a Ammo) Rules() Ammo {
	for w := range WeaponCount {
		a[w] -= uint8(a.Counted(w))
	}
	return a
}

// Given reports whether a mode has handed w out, never to run out.
func (a Ammo) Given(w Weapon) bool { return a[w] == given }

// Allows reports whether w can be fired or picked up.
func (a Ammo) Allows(w Weapon) bool { return a.Has(w) || w.Spec().Carried && a[w] != taken }

// Spend takes one shot of w.
func (a *Ammo) Spend(w Weapon) {
	if w.Valid() && a.Counted(w) > 0 {
		a[w]--
	}
}

// Prefer returns w if it can be fired. Otherwise it falls back on a weapon that a mode has given, and then on any.
func (a Ammo) Prefer(w Weapon) Weapon {
	if a.Has(w) {
		return w
	}
	if i := slices.Index(a[:], given); i >= 0 {
		return Weapon(i)
	}
	if i := slices.IndexFunc(arsenal, a.Has); i >= 0 {
		return arsenal[i]
	}
	return bareHands
}

// Next returns the first weapon that can be fired after w, or before it if step is negative. It goes round the end.
func (a Ammo) Next(w Weapon, step int) Weapon {
	by := Weapon(1)
	if step < 0 {
		by = WeaponCount - 1
	}
	for range WeaponCount {
		if w = (w + by) % WeaponCount; a.Has(w) {
			break
		}
	}
	return w
}
