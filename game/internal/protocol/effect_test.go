package protocol

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"deadreckon/game/internal/world"
)

func drawEffect(t *rapid.T) Effect {
	id := rapid.Map(rapid.IntRange(0, world.MaxBodies-1), func(n int) world.ID { return world.ID(n) })
	cells := rapid.Float64Range(0, 1000)
	e := Effect{Serial: Serial(rapid.Uint16().Draw(t, "serial")), Event: world.Event{
		Kind: world.EventKind(rapid.IntRange(0, int(world.Took)).Draw(t, "kind")), Tick: sampleTick.Add(-rapid.IntRange(0, EffectTicks).Draw(t, "age")),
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

func TestEffectsInAnyOrderComeBackToTheCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := State{Tick: sampleTick, Streaming: true, Effects: rapid.SliceOfN(rapid.Custom(drawEffect), 1, 12).Draw(t, "effects")}
		var state State
		if err := state.Parse(append(sent.Append(nil), 0xAB), sampleTick); err != nil || len(state.Effects) != len(sent.Effects) || string(state.Positions) != "\xAB" {
			t.Fatalf("got %+v, %v", state, err)
		}
		for i, got := range state.Effects {
			want := sent.Effects[i]
			if got.At.Dist(want.At) < 0.71 && got.To.Dist(want.To) < 3 && math.Abs(math.Remainder(got.Aim-want.Aim, 2*math.Pi)) < 0.002 {
				got.At, got.To, got.Aim = want.At, want.To, want.Aim
			}
			if got != want {
				t.Fatalf("effect %d:\n got %+v\nwant %+v", i, got, want)
			}
		}
	})
}
