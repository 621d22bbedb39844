package sim

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/world"
)

// scores adds up what each avatar gains, across rounds.
type scores struct {
	all   []Score
	world *world.World
	last  [world.MaxAvatars]world.Tally // in that world
}

// note takes in one step. Unless counted, it only keeps track.
func (s *scores) note(w *world.World, counted bool) {
	if w != s.world {
		s.world, s.last = w, [world.MaxAvatars]world.Tally{}
	}
	for _, b := range w.Avatars() {
		last := &s.last[b.ID]
		if counted && b.Tally != *last {
			total := s.of(b.Name)
			total.Score += b.Score - last.Score
			total.Kills += b.Kills - last.Kills
			total.Deaths += b.Deaths - last.Deaths
		}
		*last = b.Tally
	}
}

func (s *scores) of(name string) *Score {
	i := slices.IndexFunc(s.all, func(score Score) bool { return score.Name == name })
	if i < 0 {
		i, s.all = len(s.all), append(s.all, Score{Name: name})
	}
	return &s.all[i]
}

// ranked returns everyone, best first.
func (s *scores) ranked() []Score {
	for _, b := range s.world.Avatars() {
		s.of(b.Name)
	}
	ranking := append([]Score{}, s.all...)
	slices.SortFunc(ranking, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Deaths, b.Deaths), cmp.Compare(a.Name, b.Name))
	})
	return ranking
}
