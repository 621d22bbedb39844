package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Each of these changes has a test of its own. Here they overlap one another and the ends of rounds.
func TestEveryoneAgreesAfterAnyMixOfChanges(t *testing.T) {
	for _, seed := range some([]uint64{0, 1, 2, 3, 4, 5}) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			m := start(t, options(t, "", func(m *match.Options) {
				m.Stay, m.Length, m.Seed, m.Mode = false, 4*time.Second, seed, world.Modes()[seed%3]
			}), 3, preset("poor"))
			owner := m.JoinAsLocal(client.Options{}, preset("good"))
			m.await(t)
			guests := append([]*Player(nil), m.Players[:3]...)
			for range 150 {
				m.meddle(random, owner, &guests[random.IntN(len(guests))])
				m.Run(time.Duration(random.IntN(600)) * time.Millisecond)
			}

			owner.Tune(protocol.Tune{Paused: new(false)})
			m.holdAll()
			for _, p := range guests {
				p.Asleep = false
				p.SetConditions(preset("good"))
			}
			m.Run(5 * time.Second)
			round := m.Host.Round() // seats do not change on an end screen
			m.until(t, 20*time.Second, "a new round", func() bool { return m.Host.Round() > round })
			m.until(t, 20*time.Second, "a lull", func() bool {
				w := m.Host.World()
				return w.Round.Over && w.Round.Ends.Since(w.Tick) < 7*world.TickRate
			})
			for _, p := range m.Players {
				tick := p.Tick
				if p.Status != display.Playing || p.Setup.Round != m.Host.Round() || p.Stats.Dropped["malformed"] > 0 ||
					(p.Setup.You == world.Nobody) != p.Interest.Spectate || math.Abs(float64(tick.Since(m.Host.World().Tick))) > 4 {
					t.Fatalf("status %d (%v) at tick %d of %d, with %+v and %+v", p.Status, p.Err, tick, m.Host.World().Tick, p.Setup, p.Stats)
				}
				m.agrees(t, p)
			}
		})
	}
}

// meddle does one thing that a guest or the owner might do.
func (m *Match) meddle(random *rand.Rand, owner *Player, guest **Player) {
	p := *guest
	interest := p.Interest
	switch random.IntN(9) {
	case 0:
		owner.Tune(protocol.Tune{Paused: new(random.IntN(3) == 0)})
	case 1:
		algorithms := reckon.Algorithms()
		owner.Tune(protocol.Tune{Reckon: new(owner.Setup.Reckon.Switch(algorithms[random.IntN(len(algorithms))]))})
	case 2:
		interest.Spectate = !interest.Spectate
		p.SetInterest(interest)
	case 3:
		interest.Truth, interest.Scheduler, interest.Rivals = random.IntN(2) == 0, random.IntN(2) == 0, world.ID(random.IntN(6))
		p.SetInterest(interest)
	case 4:
		p.NextObserver()
	case 5:
		p.Asleep = random.IntN(3) == 0
	case 6:
		if p.Status == display.Playing {
			p.SetConditions(outage)
		}
	case 7:
		p.SetConditions(preset("poor"))
	case 8:
		p.Close()
		m.Remove(p)
		*guest = m.Join(client.Options{}, preset("poor"))
	}
}
