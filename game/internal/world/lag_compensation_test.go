package world

import (
	"math"
	"testing"
)

var testTolerance = Tolerance{Explains: func(target *Body, shot Shot) bool { return shot.Shown.Dist(target.Pos) < 30 }}

func claim(w *World, shooter, target *Body, shown Vec) Shot {
	return Shot{Life: shooter.Life, Weapon: Rifle, From: shooter.Pos, Aim: Angle(shown.Sub(shooter.Pos)),
		Target: target.ID, TargetLife: target.Life, Shown: shown, View: w.Tick}
}

func TestClaims(t *testing.T) {
	for name, c := range map[string]struct {
		want Verdict
		shot func(w *World, a, b *Body) Shot
	}{
		"where it is":          {Counted, func(w *World, a, b *Body) Shot { return claim(w, a, b, b.Pos) }},
		"within the threshold": {Counted, func(w *World, a, b *Body) Shot { return claim(w, a, b, b.Pos.Add(Vec{Y: 29})) }},
		"where it never was":   {Unexplained, func(w *World, a, b *Body) Shot { return claim(w, a, b, b.Pos.Add(Vec{Y: 35})) }},
		"a view from long ago": {Unexplained, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			w.run(61)
			return shot
		}},
		"a view from the future": {Unexplained, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.View += 30
			return shot
		}},
		"its last life": {AlreadyDead, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			w.Teleport(b, b.Pos)
			return shot
		}},
		"aimed elsewhere": {BadAim, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.Aim += 0.1
			return shot
		}},
		"NaN aim": {BadAim, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.Aim = math.NaN()
			return shot
		}},
		"out of range": {BadAim, func(w *World, a, b *Body) Shot {
			w.Teleport(b, Vec{X: 445, Y: 500})
			return claim(w, a, b, b.Pos)
		}},
		"oneself": {BadAim, func(w *World, a, _ *Body) Shot { return claim(w, a, a, a.Pos) }},
		"through a wall": {Blocked, func(w *World, a, b *Body) Shot {
			w.Teleport(a, Vec{X: 400, Y: 100})
			w.Teleport(b, Vec{X: 600, Y: 100})
			return claim(w, a, b, b.Pos)
		}},
		"through a door": {Blocked, func(w *World, a, b *Body) Shot {
			w.Teleport(a, Vec{X: 400, Y: 340})
			w.Teleport(b, Vec{X: 600, Y: 340})
			return claim(w, a, b, b.Pos)
		}},
		"from where the shooter is not": {BadOrigin, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.From.X += 50
			return shot
		}},
		"a weapon with no ammunition": {Unarmed, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.Weapon = Rail
			return shot
		}},
		"a drone's weapon": {Unarmed, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.Weapon = Slam
			return shot
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w, a, b := duel(Rules{}, Vec{X: 100, Y: 500}, Vec{X: 300, Y: 500})
			got := w.Shoot(a, c.shot(w, a, b), testTolerance)
			if hurt := b.Health < 100 || a.Health < 100; got != c.want || hurt != (c.want == Counted) {
				t.Errorf("verdict %d, hurt %v; want verdict %d", got, hurt, c.want)
			}
		})
	}
}

func TestWithoutTheRewindOnlyTheTruthCounts(t *testing.T) {
	w, a, b := duel(Rules{}, Vec{X: 100, Y: 500}, Vec{X: 300, Y: 500})
	if got := w.Shoot(a, claim(w, a, b, b.Pos.Add(Vec{Y: 25})), Tolerance{NoRewind: true}); got != Missed {
		t.Errorf("a shot beside the target: verdict %d", got)
	}
	w.run(15)
	if got := w.Shoot(a, claim(w, a, b, b.Pos), Tolerance{NoRewind: true}); got != Counted {
		t.Errorf("a shot at the target: verdict %d", got)
	}
}

func TestShootingEveryTickBuysNoRateOfFire(t *testing.T) {
	w, a, _ := duel(Rules{}, Vec{X: 100, Y: 500}, Vec{X: 300, Y: 100})
	fired := 0
	for range 600 {
		for w.Shoot(a, Shot{Life: a.Life, From: a.Pos, Target: Nobody}, testTolerance) == Unclaimed {
			fired++
		}
		w.Step()
	}
	if honest := 600 / Rifle.Spec().Cooldown; fired < honest || fired > honest+1 {
		t.Errorf("%d shots in the time of %d", fired, honest)
	}
}
