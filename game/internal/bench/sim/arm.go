package sim

import (
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/world"
)

// addWeaponFlag declares the flag that makes the autopilots hold one weapon. Without it, the result is nil.
func addWeaponFlag(flags *cli.Flags) func() (*world.Weapon, error) {
	var name string
	flags.WordVar(&name, "weapon", "", "the autopilots hold this weapon, with endless ammunition: rifle, plasma, scatter, rocket or rail")
	return func() (*world.Weapon, error) {
		if name == "" {
			return nil, nil
		}
		var names []string
		for _, weapon := range world.Arsenal() {
			names = append(names, weapon.Spec().Name)
		}
		weapon, _ := world.WeaponNamed(name)
		return &weapon, cli.AsUsage(match.OneOf("weapon", name, names))
	}
}

// resupply returns a host's Director that keeps every client's ammunition for a weapon full, and then runs another, if there is one.
func resupply(weapon world.Weapon, then func(*world.World)) func(*world.World) {
	return func(w *world.World) {
		for _, b := range w.Avatars() {
			if b.Control == world.Person {
				b.Ammo[weapon] = uint8(weapon.Spec().Pack)
			}
		}
		if then != nil {
			then(w)
		}
	}
}
