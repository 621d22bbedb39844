package demo

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Summary is what `replay -json` prints. The level, the mode and the algorithm are the first round's.
type Summary struct {
	Level     string           `json:"level"`
	Mode      world.Mode       `json:"mode"`
	Algorithm reckon.Algorithm `json:"algorithm"`
	Seconds   float64          `json:"seconds"`
	Rounds    int              `json:"rounds"`
	Kills     int              `json:"kills"`   // avatars' deaths
	Players   []Total          `json:"players"` // best first
	Complete  bool             `json:"complete"`
	Origin    Origin           `json:"origin"`
	Guest     string           `json:"guest,omitempty"` // whose screen a guest's demo holds
}

// Total is one name's record over all rounds.
type Total struct {
	Name   string `json:"name"`
	Score  int    `json:"score"`
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"`
}

// Summary describes the whole demo. It decodes no frame.
func (d *Demo) Summary() Summary {
	first, settings := d.rounds[0], d.Settings(0)
	s := Summary{Level: first.Level.Name, Mode: first.Rules.Mode, Algorithm: settings.Reckon.Algorithm, Seconds: d.Length().Seconds(),
		Rounds: len(d.rounds), Kills: len(d.Kills), Players: []Total{}, Complete: d.Complete, Origin: d.Origin}
	for _, e := range d.settings {
		// The roster follows a guest's Setup by a moment.
		s.Guest = cmp.Or(s.Guest, d.Player(e.value.You, e.frame).Name, d.Player(e.value.You, e.frame+world.TickRate).Name)
	}
	places := map[string]int{}
	for _, p := range d.finalEntries() {
		if _, listed := places[p.Name]; !listed {
			places[p.Name], s.Players = len(s.Players), append(s.Players, Total{Name: p.Name})
		}
		total := &s.Players[places[p.Name]]
		total.Score, total.Kills, total.Deaths = total.Score+p.Score, total.Kills+p.Kills, total.Deaths+p.Deaths
	}
	slices.SortFunc(s.Players, func(a, b Total) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Deaths, b.Deaths), cmp.Compare(a.Name, b.Name))
	})
	return s
}

// finalEntries returns each name's last entry in each round. One who leaves and
// returns gets their score back, so only the later stay counts.
func (d *Demo) finalEntries() (entries []Player) {
	type key struct {
		round *Round
		name  string
	}
	// A guest who reconnects starts the same round again.
	same := map[*Round]*Round{}
	for i, r := range d.rounds {
		if same[r] = r; d.Origin == FromGuest && i > 0 && d.rounds[i-1].Number == r.Number {
			same[r] = same[d.rounds[i-1]]
		}
	}
	last := map[key]entry[Player]{}
	for _, changes := range d.players {
		for i, e := range changes {
			k := key{same[d.Round(e.frame)], e.value.Name}
			if next := changes[min(i+1, len(changes)-1)]; i+1 < len(changes) && d.Round(next.frame) == d.Round(e.frame) && next.value.Name != "" && !next.value.New {
				continue // the same avatar has a later entry, perhaps under a new name
			}
			if k.name != "" && e.frame >= last[k].frame {
				last[k] = e
			}
		}
	}
	for _, e := range last {
		entries = append(entries, e.value)
	}
	return entries
}
