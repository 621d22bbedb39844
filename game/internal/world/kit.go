package world

import "cmp"

// MostHealth bounds an avatar's greatest health.
const MostHealth = 1000

// kit is what a mode has changed about a body. It outlasts a death.
type kit struct {
	issued    Ammo   // what it enters with
	handed    Weapon // the last that it was given
	maxHealth int    // 0 is its kind's
	faster    int16
}

// MaxHealth returns the health that b enters with, and can be healed to.
func (b *Body) MaxHealth() int { return cmp.Or(b.maxHealth, b.Spec().Health) }

// Handed returns the weapon that a mode last gave b, which it enters with if it still has it.
func (b *Body) Handed() Weapon { return b.handed }

// SetMaxHealth changes an avatar's greatest health. One that is unhurt stays so.
func (w *World) SetMaxHealth(b *Body, health int) {
	unhurt := b.Health == b.MaxHealth()
	if b.maxHealth = min(max(health, 1), MostHealth); unhurt || b.Health > b.maxHealth {
		b.Health = b.maxHealth
	}
}

// GiveWeapon puts a weapon in an avatar's hands that never runs out.
func (w *World) GiveWeapon(b *Body, weapon Weapon) {
	if !b.Ammo.Given(weapon) {
		b.issued[weapon], b.Ammo[weapon], b.Weapon, b.handed = given, given, weapon, weapon
	}
}

// GiveShots adds shots of a weapon that needs them, as a pickup would. They are lost at a death.
func (w *World) GiveShots(b *Body, weapon Weapon, shots int) {
	had := b.Ammo.Counted(weapon)
	w.setAmmo(b, weapon, 0, uint8(min(had+min(max(shots, 0), mostShots), mostShots)))
	if had == 0 && w.Select(b, weapon) {
		b.handed = weapon
	}
}

// TakeWeapon keeps an avatar from firing a weapon or picking it up, until it is given.
func (w *World) TakeWeapon(b *Body, weapon Weapon) {
	if weapon.Spec().Carried {
		w.setAmmo(b, weapon, taken, taken)
	} else {
		w.setAmmo(b, weapon, 0, 0)
	}
}

func (w *World) setAmmo(b *Body, weapon Weapon, issued, now uint8) {
	had := b.Ammo.Has(weapon)
	if b.issued[weapon], b.Ammo[weapon] = issued, now; had && !b.Ammo.Has(weapon) {
		b.lost[weapon] = loss{true, w.Tick}
	}
	b.Weapon = b.Ammo.Prefer(b.Weapon)
}

// loss says when a mode took a weapon away.
type loss struct {
	happened bool
	at       Tick
}

// hadLately reports whether a client whose view is at most so old could still think that it has a weapon.
func (w *World) hadLately(b *Body, weapon Weapon, ticks int) bool {
	return b.Ammo.Has(weapon) || weapon.Valid() && b.lost[weapon].happened && w.Tick.Since(b.lost[weapon].at) <= ticks
}

// AssignTeam moves an avatar to a side where it stands. From then on the sides are the mode's to choose.
func (w *World) AssignTeam(b *Body, team Team) {
	if !w.Round.Over {
		b.Team, w.teamsAssigned = team, true
	}
}

// TeamsAssigned reports whether the mode chooses the sides, so that nothing else may even or change them.
func (w *World) TeamsAssigned() bool { return w.teamsAssigned }

// Fate is what a mode has made of an avatar. A player who leaves and comes back in the same round gets it again.
type Fate struct {
	kit
	out    bool
	lasted int
	team   Team // Loners unless the mode chooses the sides
	entry  entry

	releases int // it counts only while the world has had no more
	present  int // ticks of the round that its player has been there for
}

// FateOf returns an avatar's.
func (w *World) FateOf(b *Body) Fate {
	f := Fate{kit: b.kit, out: b.Out, lasted: b.Lasted, entry: b.entry, releases: w.releases, present: w.played() - b.Away}
	if w.teamsAssigned {
		f.team = b.Team
	}
	return f
}

// Resume gives an avatar that has just been added the fate that its player had.
func (w *World) Resume(b *Body, f Fate) {
	if b.Away -= f.present; f.releases != w.releases {
		return
	}
	b.kit, b.Team = f.kit, cmp.Or(f.team, b.Team)
	b.Health, b.Ammo, b.Weapon = b.MaxHealth(), b.issued, b.issued.Prefer(b.handed)
	if f.out || f.entry.timed {
		w.withdraw(b)
		b.Out, b.Lasted, b.entry = f.out, f.lasted, f.entry
	}
}

// ReleaseAvatars undoes what a mode has done to the avatars. They keep their sides, which are no longer its to choose.
func (w *World) ReleaseAvatars() {
	w.teamsAssigned = false
	w.releases++
	for _, b := range w.avatars {
		for weapon := range WeaponCount {
			if b.issued[weapon] != 0 {
				w.setAmmo(b, weapon, 0, 0)
			}
		}
		w.SetMaxHealth(b, b.Spec().Health)
		b.kit, b.Words.Counters = kit{}, nil
		if b.Out || b.entry.timed {
			w.Respawn(b, 0, nil)
		}
	}
}
