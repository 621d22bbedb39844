package sim

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	// watchedWithin is how near, in cells, a projectile must be drawn to a player for them to have seen it coming.
	watchedWithin = 200
	// judgeAfter is the ticks that a victim's screen gets to hear of a projectile that has hit them.
	judgeAfter = 3 * world.TickRate / 2
)

// Fairness is how the projectiles of avatars that hit a client had looked on that client's own screen.
type Fairness struct {
	ProjectileHitsTaken int     `json:"projectile_hits_taken"`
	DodgedShare         float64 `json:"dodged_share"`   // drawn going past by over a body's width
	UnwarnedShare       float64 `json:"unwarned_share"` // never drawn getting as far as the player
}

// Print writes a row for a tabwriter.
func (f Fairness) Print(w io.Writer) {
	if f.ProjectileHitsTaken > 0 {
		fmt.Fprintf(w, "hits taken\tof %d projectiles, the victim saw %.1f%% miss by over a body's width, and %.1f%% not arrive\n",
			f.ProjectileHitsTaken, 100*f.DodgedShare, 100*f.UnwarnedShare)
	}
}

// dodges follows each projectile across the screen of each player that it comes near.
type dodges struct {
	passes                  map[encounter]pass
	waiting                 []taken
	places                  [world.MaxAvatars]world.Vec // where each player last saw themselves
	taken, dodged, unwarned int
}

// encounter is one projectile and one player.
type encounter struct {
	player, shooter world.ID
	shot            world.ShotNumber
	pellet          uint8
}

func encounterOf(player, shooter world.ID, shot world.ShotNumber, pellet uint8) encounter {
	return encounter{player, shooter, shot & protocol.ShotMask, pellet}
}

type pass struct {
	at      world.Vec
	drawn   world.Tick
	gap     float64 // the least so far, to the body's edge
	reached bool    // it has come level with the player
}

type taken struct {
	encounter
	tick world.Tick
}

// noteHits takes the host's step.
func (d *dodges) noteHits(w *world.World) {
	for _, e := range w.Events() {
		if b := w.Body(e.Target); e.Kind == world.Landed && e.Actor < world.MaxAvatars && b != nil && b.Kind == world.Avatar && b.Control == world.Person {
			d.waiting = append(d.waiting, taken{encounterOf(e.Target, e.Actor, e.Shot, e.Pellet), w.Tick})
		}
	}
}

// observe takes the clients' frames.
func (d *dodges) observe(m *Match) {
	now, width := m.Host.World().Tick, world.Avatar.Spec().Width
	for _, p := range m.Players {
		you := p.Setup.You
		if own := p.Own(); own != nil {
			d.places[you] = own.Pos
		} else if you == world.Nobody {
			continue
		}
		for _, shot := range p.Projectiles {
			d.follow(encounterOf(you, shot.Owner, shot.Shot, shot.Pellet), shot.Pos, d.places[you], now)
		}
		for _, e := range p.Effects {
			if e.Kind == world.Landed {
				d.follow(encounterOf(you, e.Actor, e.Shot, e.Pellet), e.At, d.places[you], now)
			}
		}
	}
	d.waiting = slices.DeleteFunc(d.waiting, func(hit taken) bool {
		if now.Since(hit.tick) < judgeAfter {
			return false
		}
		d.taken++
		switch seen, drawn := d.passes[hit.encounter]; {
		case drawn && seen.gap <= width:
		case seen.reached:
			d.dodged++
		default:
			d.unwarned++
		}
		return true
	})
	if now%world.TickRate == 0 {
		maps.DeleteFunc(d.passes, func(_ encounter, seen pass) bool { return now.Since(seen.drawn) > 2*judgeAfter })
	}
}

func (d *dodges) follow(e encounter, at, own world.Vec, now world.Tick) {
	if e.shooter == e.player || e.shooter >= world.MaxAvatars || at.Dist(own) > watchedWithin {
		return
	}
	seen, drawn := d.passes[e]
	if !drawn {
		seen = pass{at: at, gap: watchedWithin}
	}
	way := at.Sub(seen.at)
	along := own.Sub(seen.at).Dot(way.Unit())
	seen.gap = min(seen.gap, seen.at.Add(way.Unit().Scale(min(max(along, 0), way.Len()))).Dist(own)-world.Avatar.Spec().Width/2)
	seen.at, seen.drawn, seen.reached = at, now, seen.reached || along < way.Len()
	d.passes[e] = seen
}

func (d *dodges) result() Fairness {
	all := float64(max(d.taken, 1))
	return Fairness{d.taken, float64(d.dodged) / all, float64(d.unwarned) / all}
}
