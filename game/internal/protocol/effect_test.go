package protocol

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
)

func drawEffect(t *rapid.T) Effect {
	id := rapid.Map(rapid.IntRange(0, world.MaxBodies-1), func(n int) world.ID { return world.ID(n) })
	cells := rapid.Float64Range(0, 1000)
	e := Effect{Exact: true, Event: world.Event{
		Kind:  world.EventKind(rapid.IntRange(0, int(world.Took)).Draw(t, "kind")),
		Actor: rapid.OneOf(id, rapid.Just(world.Nobody)).Draw(t, "actor"), Target: world.Nobody,
		Weapon: world.Weapon(rapid.IntRange(0, int(world.Bolt)).Draw(t, "weapon")), At: world.Vec{X: cells.Draw(t, "x"), Y: cells.Draw(t, "y")},
	}}
	switch {
	case e.Kind == world.Fired && e.Weapon.Instant():
		e.Aim = rapid.Float64Range(-7, 7).Draw(t, "aim")
		e.To = e.At.Add(world.Heading(e.Aim).Scale(cells.Draw(t, "length")))
	case e.Kind == world.Fired:
		e.Aim, e.To, e.Shot = rapid.Float64Range(-7, 7).Draw(t, "aim"), e.At, world.ShotNumber(rapid.Byte().Draw(t, "shot"))
	case e.Kind == world.Landed:
		e.Shot, e.Pellet = world.ShotNumber(rapid.Byte().Draw(t, "shot")), rapid.Byte().Draw(t, "pellet")
	case e.Kind == world.Took:
		e.Target = id.Draw(t, "target")
	default:
		e.Target, e.Victim, e.Amount = id.Draw(t, "target"), world.Turret, rapid.IntRange(0, 255).Draw(t, "amount")
	}
	return e
}

// carriedOf returns what the wire keeps of an effect.
func carriedOf(e Effect) Effect {
	e.Shot &= ShotMask
	if e.Exact = e.Exact && (e.Kind == world.Fired || e.Kind == world.Landed); !e.Exact {
		if e.At, e.To = (world.Vec{}), (world.Vec{}); e.Target != world.Nobody {
			e.Aim = 0
		}
	}
	if e.Weapon.Spec().Pellets == 1 {
		e.Pellet = 0
	}
	if e.Target < world.MaxAvatars {
		e.Victim = world.Avatar
	}
	return e
}

func TestEffectsKeepWhatTheClientCannotWorkOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := drawEffect(t)
		sent.Exact = rapid.Bool().Draw(t, "exact")
		if sent.Kind == world.Fired && sent.Weapon.Instant() && rapid.Bool().Draw(t, "hit") {
			sent.Target = 300
		}
		last := drawEffect(t)
		if rapid.Bool().Draw(t, "related") && sent.Target != world.Nobody {
			last.Actor, last.Weapon, last.Target = sent.Actor, sent.Weapon, sent.Target
		}
		var w bitpack.Writer
		var got, gotLast Effect
		last.PackAfter(&w, new(Effect))
		sent.PackAfter(&w, &last)
		r := newReader(w.Bytes())
		gotLast.UnpackAfter(r.Reader, new(Effect))
		got.UnpackAfter(r.Reader, &gotLast)
		err := r.end()
		want, aimSlack := carriedOf(sent), 0.013
		if want.Exact {
			aimSlack = 0.002
		}
		if got.At.Dist(want.At) < 0.71 && got.To.Dist(want.To) < 3 && math.Abs(math.Remainder(got.Aim-want.Aim, 2*math.Pi)) < aimSlack {
			got.At, got.To, got.Aim = want.At, want.To, want.Aim
		}
		if err != nil || got != want {
			t.Fatalf("error %v\n got %+v\nwant %+v", err, got, want)
		}
	})
}
