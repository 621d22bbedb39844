//go:build !js

package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/game/internal/world"
)

// shootout is the match in which every pilot holds one weapon. Each row of a table plays it in all of these ways.
const (
	shootout = "-clients 8 -bots 0 -level foundry -for 40s"
	ways     = "-algo epadr,foresight -pilot keys,twitch"
)

// hits counts what each weapon's hits come to, and how projectiles look to those whom they hit.
func (s *study) hits() error {
	networks := []string{"good", "average", "poor", "mobile"}
	counted := newTable(1, "Weapon | `good` | `average` | `poor` | `mobile` | Unseen | `average`, with `-no-rewind`")
	taken := map[string][]sweep.Point{} // by network
	least := 1.0
	for _, weapon := range world.Arsenal() {
		name, unseen := weapon.Spec().Name, 0
		row := []string{name}
		for _, network := range networks {
			points, err := s.play(shootout+" -weapon "+name+" -net "+network, s.seeds, grid(ways))
			if err != nil {
				return err
			}
			worst := slices.Min(agreements(points, name))
			if row, taken[network] = append(row, percent(worst)), append(taken[network], points...); network != "mobile" {
				least = min(least, worst)
			}
			for _, p := range points {
				unseen += sumHits(p, name).Unseen
			}
		}
		points, err := s.play(shootout+" -weapon "+name+" -net average -no-rewind true", s.seeds, grid(ways))
		if err != nil {
			return err
		}
		without := agreements(points, name)
		counted.row(append(row, whole(float64(unseen)), fmt.Sprintf("%.0f%% to %.0f%%", 100*slices.Min(without), 100*slices.Max(without)))...)
		taken["no-rewind"] = append(taken["no-rewind"], points...)
	}
	fair := newTable(1, "Network | `epadr`, `keys` | `epadr`, `twitch` | `foresight`, `keys` | `foresight`, `twitch`")
	for _, network := range networks {
		fair.row(fairness(code(network), taken[network])...)
	}
	fair.row(fairness("`average`, with `-no-rewind`", taken["no-rewind"])...)
	return cmp.Or(s.pages.fill("hits", counted.String()), s.pages.fill("fairness", fair.String()),
		s.pages.fill("headline-hits", fmt.Sprintf("- With each of the five weapons, the host counts at least **%.1f%%** of the hits that a player sees on a living target, "+
			"at round trips up to 200 ms and with up to 10%% loss.\n", math.Floor(1000*least)/10)))
}

func sumHits(p sweep.Point, weapon string) (sum sim.WeaponHits) {
	for _, r := range p.Results {
		h := r.HitsByWeapon[weapon]
		sum = sim.WeaponHits{Shown: sum.Shown + h.Shown, Counted: sum.Counted + h.Counted, AlreadyDead: sum.AlreadyDead + h.AlreadyDead, Unseen: sum.Unseen + h.Unseen}
	}
	return sum
}

// agreements returns, for each point, the share of a weapon's hits on the living that counted.
func agreements(points []sweep.Point, weapon string) (shares []float64) {
	for _, p := range points {
		h := sumHits(p, weapon)
		shares = append(shares, float64(h.Counted)/float64(h.Shown-h.AlreadyDead))
	}
	return shares
}

// fairness adds up the weapons for each of the ways, in which order the points repeat.
func fairness(name string, points []sweep.Point) []string {
	row, count := []string{name}, len(grid(ways))
	for way := range count {
		var taken, dodged, unwarned float64
		for i := way; i < len(points); i += count {
			for _, r := range points[i].Results {
				n := float64(r.ProjectileHitsTaken)
				taken, dodged, unwarned = taken+n, dodged+n*r.DodgedShare, unwarned+n*r.UnwarnedShare
			}
		}
		row = append(row, percent(dodged/taken)+" and "+percent(unwarned/taken))
	}
	return row
}
