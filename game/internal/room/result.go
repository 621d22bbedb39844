package room

import (
	"cmp"
	"math"
	"slices"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Result is how a round came out. Its JSON is a line of serve's output.
type Result struct {
	Round      int              `json:"round"`
	Level      string           `json:"level"`
	Mode       world.Mode       `json:"mode"`
	Algorithm  reckon.Algorithm `json:"algorithm"`
	Seconds    float64          `json:"seconds"`
	Winner     string           `json:"winner,omitempty"`      // a player's name
	WinnerTeam string           `json:"winner_team,omitempty"` // with neither, it is a draw
	TeamScores map[string]int   `json:"team_scores,omitempty"`
	Players    []PlayerResult   `json:"players"` // best first
}

// PlayerResult is one line of a Result.
type PlayerResult struct {
	Place  int    `json:"place"` // from 1; equals share one
	Name   string `json:"name"`
	Bot    bool   `json:"bot"`
	Team   string `json:"team,omitempty"`
	Score  int    `json:"score"`
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"`
}

// Result returns how the round stands, which is how it came out once it is over.
func (r *Room) Result() Result {
	w := r.world
	result := Result{Round: r.round, Level: CleanWord(w.Level.Name), Mode: w.Rules.Mode, Algorithm: r.match.Reckoning().Algorithm,
		Seconds: float64(world.Duration(w.Tick.Since(w.Began)).Milliseconds()) / 1000, WinnerTeam: teamNames[w.Round.WinnerTeam], Players: []PlayerResult{}}
	if winner := w.Body(w.Round.Winner); winner != nil {
		result.Winner = winner.Name
	}
	if w.Rules.HasTeam(world.Blue) {
		result.TeamScores = map[string]int{teamNames[world.Blue]: w.Round.TeamScores[world.Blue], teamNames[world.Orange]: w.Round.TeamScores[world.Orange]}
	}
	ranking := slices.Clone(w.Avatars())
	standing := func(b *world.Body) int {
		if b.ID == w.Round.Winner { // whom a mode may choose by other means
			return math.MaxInt
		}
		return w.Rules.Survival(b.Out, b.Lasted)
	}
	rank := func(a, b *world.Body) int { return cmp.Or(cmp.Compare(standing(b), standing(a)), b.Score-a.Score) }
	slices.SortStableFunc(ranking, func(a, b *world.Body) int { return cmp.Or(rank(a, b), a.Deaths-b.Deaths) })
	for _, b := range ranking {
		place := 1 + slices.IndexFunc(ranking, func(other *world.Body) bool { return rank(other, b) == 0 })
		result.Players = append(result.Players, PlayerResult{place, b.Name, b.Control != world.Person, teamNames[b.Team], b.Score, b.Kills, b.Deaths})
	}
	return result
}
