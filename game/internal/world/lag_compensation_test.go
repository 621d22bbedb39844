package world

import (
	"math"
	"testing"
)

var testTolerance = Tolerance{MaxRewind: 40, Explains: func(target *Body, shot Shot) bool { return shot.Shown.Dist(target.Pos) < 30 }}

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
		"a view from long ago": {TooLate, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			w.run(41)
			return shot
		}},
		"a view from the future": {TooLate, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.View += 30
			return shot
		}},
		"its last life": {AlreadyDead, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			w.kill(b, nil)
			w.Teleport(b, b.Pos)
			w.Relocate(b, b.Pos.Add(Vec{Y: 99}))
			return shot
		}},
		"a target that a script has moved twice": {Moved, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			w.Relocate(b, b.Pos.Add(Vec{Y: 99}))
			w.Relocate(b, shot.Shown)
			return shot
		}},
		"a shooter that a script has moved": {Moved, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			w.Relocate(a, a.Pos.Add(Vec{Y: 99}))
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
			shot.From.X += 181
			return shot
		}},
		"from where a stall left it, with the target in plain sight": {Counted, func(w *World, a, b *Body) Shot {
			shot := claim(w, a, b, b.Pos)
			shot.From.X += 50
			return shot
		}},
		"from the far side of a wall": {BadOrigin, func(w *World, a, b *Body) Shot {
			w.Teleport(a, Vec{X: 440, Y: 100})
			w.Teleport(b, Vec{X: 700, Y: 100})
			shot := claim(w, a, b, b.Pos)
			shot.From.X = 600
			return shot
		}},
		"from nearer, at a target out of range": {BadOrigin, func(w *World, a, b *Body) Shot {
			w.Teleport(b, Vec{X: 470, Y: 500})
			shot := claim(w, a, b, b.Pos)
			shot.From.X += 100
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
	if got := w.Shoot(a, claim(w, a, b, b.Pos.Add(Vec{Y: 25})), Tolerance{NoRewind: true, MaxRewind: 40}); got != Missed {
		t.Errorf("a shot beside the target: verdict %d", got)
	}
	w.run(15)
	if got := w.Shoot(a, claim(w, a, b, b.Pos), Tolerance{NoRewind: true, MaxRewind: 40}); got != Counted {
		t.Errorf("a shot at the target: verdict %d", got)
	}
}

func TestShootingEveryTickBuysNoRateOfFire(t *testing.T) {
	for _, weapon := range []Weapon{Rifle, Plasma} {
		w, a, _ := duel(Rules{}, Vec{X: 100, Y: 500}, Vec{X: 300, Y: 100})
		fired := 0
		for range 600 {
			for range 3 {
				w.Shoot(a, Shot{Life: a.Life, Weapon: weapon, From: a.Pos, Target: Nobody, View: w.Tick}, testTolerance)
			}
			w.Step()
		}
		for _, e := range w.Events() {
			if e.Kind == Fired {
				fired++
			}
		}
		if honest := 600 / weapon.Spec().Cooldown; fired < honest || fired > honest+2 {
			t.Errorf("%d shots in the time of %d", fired, honest)
		}
	}
}

func TestImpacts(t *testing.T) {
	// A rocket from the west ends at an x, on the row of the door or of open ground.
	const door, open = 340, 500
	for name, c := range map[string]struct {
		y, end, target float64
		direct         bool
		want           Verdict
		health         int
	}{
		"a direct hit":                {open, 282, 300, true, Counted, 15},
		"half a blast":                {open, 246, 300, false, Counted, 58},
		"the very edge of a blast":    {open, 205, 300, false, Counted, 99},
		"through a door":              {door, 582, 600, true, Blocked, 100},
		"a blast from behind a door":  {door, 470, 550, false, Blocked, 100},
		"a blast on its own side too": {door, 470, 440, false, Counted, 30},
	} {
		t.Run(name, func(t *testing.T) {
			w, a, b := duel(Rules{}, Vec{X: 100, Y: c.y}, Vec{X: c.target, Y: c.y})
			w.run(2 * TickRate)
			claims := []Claim{{Target: b.ID, Life: b.Life, Shown: b.Pos, Direct: c.direct, Verdict: Counted}}
			w.Land(a, Impact{Blow: Blow{Weapon: Rocket}, From: a.Pos, Heading: Vec{X: 1}, Flown: c.end - 100, Early: true, Centre: Vec{X: c.end - 1, Y: c.y}, Tick: w.Tick}, claims)
			if claims[0].Verdict != c.want || b.Health != c.health {
				t.Errorf("verdict %d and health %d; want %d and %d", claims[0].Verdict, b.Health, c.want, c.health)
			}
		})
	}
}
