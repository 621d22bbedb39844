package sim

import (
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

func TestAHeldHordeIsJudgedByKillsAndDeaths(t *testing.T) {
	for _, fights := range []bool{false, true} {
		m := start(t, options(t, "open", func(m *match.Options) {
			m.Mode, m.Drones, m.Length = world.Horde, 12, 30*time.Second
		}), 1, transport.Conditions{})
		p, want := m.Players[0], "You held out"
		if !fights {
			p.hold(client.Intent{})
			want = "The horde wins"
		}
		m.until(t, time.Minute, "the round's end", func() bool { return p.Round.Over })
		if got := p.Setup.Rules.Verdict(p.Round, ""); got != want {
			t.Errorf("%q after %+v, want %q", got, p.Player(p.Setup.You).Tally, want)
		}
	}
}

func TestEachDropOfAFlagStartsItsTimerAgain(t *testing.T) {
	// The flag's timer looks four times a second, so try each phase of that.
	for phase := range 5 {
		for _, carried := range []time.Duration{0, 100 * time.Millisecond} {
			m := start(t, options(t, "harbor", func(m *match.Options) { m.Mode = "ctf" }), 1, transport.Conditions{})
			m.holdAll()
			w, p := m.Host.World(), m.Players[0]
			thief := m.avatar(p)
			flag := func(o *world.Objectives) world.Mark {
				return o.Marks[slices.IndexFunc(o.Marks, func(m world.Mark) bool { return m.Shape == world.ShapeFlag && m.Color == world.ColorOrange })]
			}
			take := func() {
				w.Teleport(thief, flag(&w.Objectives).At)
				m.until(t, time.Second, "the theft", func() bool { return flag(&w.Objectives).Carrier == thief.ID })
			}
			m.Run(time.Second)
			take()
			thief.Pos = world.Middle()
			m.Run(3 * time.Second)
			w.Harm(thief, 1000)
			m.Run(10*time.Second + time.Duration(phase)*50*time.Millisecond)

			take()
			m.Run(carried)
			w.Teleport(thief, world.Vec{X: 100, Y: 375})
			dropped := m.Now
			m.until(t, 17*time.Second, "the flag's return", func() bool { return p.Objectives.Announcement.Text == "The orange flag is back" })
			if lay := m.Now - dropped; lay < 15*time.Second {
				t.Errorf("carried for %v, it then lay for %v", carried, lay)
			}
		}
	}
}

func TestATurretThatIsShotAsItIsRepairedIsRepairedAgain(t *testing.T) {
	m := start(t, options(t, "foundry"), 1, transport.Conditions{})
	m.holdAll()
	w := m.Host.World()
	turret := w.Fixtures()[slices.IndexFunc(w.Fixtures(), func(b *world.Body) bool { return b.Kind == world.Turret })]
	for range 3 {
		w.Harm(turret, 1000)
		m.until(t, 21*time.Second, "the repair", func() bool { return turret.Active })
	}
}
