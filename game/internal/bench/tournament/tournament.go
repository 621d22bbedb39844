// Package tournament ranks scripted bots. Every pair plays the same seeded
// rounds in virtual time, each one twice with the sides swapped, so that neither
// the luck of a seed nor the better side of a level favours anyone.
package tournament

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
)

// Entrant is a bot under the name that it is ranked by.
type Entrant struct {
	Name string
	*scripting.Contestant
}

// Tournament is a round robin.
type Tournament struct {
	Entrants []Entrant
	Match    host.Options // of a mode in which players fight each other
	Rounds   int          // for each pair; an even number
	Size     int          // bots on each side

	// Record, if set, may change a round's options to record it. Its result is called when the round is over.
	Record func(Round, *host.Options) (finish func())
}

// Round is one meeting of two entrants.
type Round struct {
	Number int    // from 1
	Sides  [2]int // indexes of Entrants
	deal   int    // decides the seed and the level
}

// Outcome is how a round ended.
type Outcome struct {
	Round
	Winner     int // 0 or 1, a side; or Draw
	Tallies    [2]world.Tally
	Faults     int
	FirstFault string
}

// Draw is the Winner of a round that neither side won.
const Draw = -1

// Schedule lists the rounds. Every pair plays its first two before any plays more.
func (t Tournament) Schedule() (rounds []Round) {
	for deal := range t.Rounds / 2 {
		for a := range t.Entrants {
			for b := a + 1; b < len(t.Entrants); b++ {
				rounds = append(rounds, Round{len(rounds) + 1, [2]int{a, b}, deal}, Round{len(rounds) + 2, [2]int{b, a}, deal})
			}
		}
	}
	return rounds
}

// Play runs the rounds on all cores. When ctx ends, it returns those that were finished.
func (t Tournament) Play(ctx context.Context, progress func(done float64)) (outcomes []Outcome, err error) {
	rounds := t.Schedule()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var lock sync.Mutex
	for i := 0; i < len(rounds) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			outcome, err := t.play(ctx, rounds[i])
			lock.Lock()
			defer lock.Unlock()
			switch {
			case err == nil:
				outcomes = append(outcomes, outcome)
				progress(float64(len(outcomes)) / float64(len(rounds)))
			case ctx.Err() == nil:
				return fmt.Errorf("round %d: %w", i+1, err)
			}
			return nil
		})
	}
	err = group.Wait()
	slices.SortFunc(outcomes, func(a, b Outcome) int { return a.Round.Number - b.Round.Number })
	return outcomes, err
}

var teams = [2]world.Team{world.Blue, world.Orange}

func (t Tournament) options(round Round) host.Options {
	o := t.Match
	level := round.deal % len(o.Levels)
	o.Seed, o.Levels = o.Seed+uint64(round.deal)<<16, o.Levels[level:level+1]
	o.Unattended, o.KeepBots, o.Bots, o.Lineup = true, true, 2*t.Size, nil
	for seat := range o.Bots {
		entrant := t.Entrants[round.Sides[seat%2]]
		s := scripting.Seat{Name: entrant.Name, Contestant: entrant.Contestant}
		if t.Size > 1 {
			s.Name = fmt.Sprint(s.Name, " ", seat/2+1)
		}
		if o.Rules.Spec().Sides == world.TwoTeams {
			s.Team = teams[seat%2]
		}
		o.Lineup = append(o.Lineup, s)
	}
	return o
}

func (t Tournament) play(ctx context.Context, round Round) (outcome Outcome, err error) {
	options := t.options(round)
	if t.Record != nil {
		defer t.Record(round, &options)()
	}
	var h *host.Host
	firstFault := ""
	options.Print = func(text string) { // a fault is printed after it is counted
		if firstFault == "" && h != nil && h.Scheduler().Stats().Faults > 0 {
			firstFault = text
		}
	}
	h, err = host.New(options)
	for tick := 1; err == nil && !h.World().Round.Over; tick++ {
		h.Step(world.Duration(tick))
		err = ctx.Err()
	}
	if err != nil {
		return outcome, err
	}

	w := h.World()
	outcome = Outcome{Round: round, Winner: Draw, Faults: h.Scheduler().Stats().Faults, FirstFault: firstFault}
	for _, b := range w.Avatars() {
		side := int(b.ID) % 2 // seat i has avatar i
		total := &outcome.Tallies[side]
		total.Score, total.Kills, total.Deaths = total.Score+b.Score, total.Kills+b.Kills, total.Deaths+b.Deaths
		if b.ID == w.Round.Winner || b.Team != world.Loners && b.Team == w.Round.WinnerTeam {
			outcome.Winner = side
		}
	}
	return outcome, nil
}
