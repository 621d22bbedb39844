package world

// Lead returns how far an avatar's score, or its side's, is ahead of the best rival's.
func (w *World) Lead(b *Body) int {
	if scores := &w.Round.TeamScores; b.Team == Blue || b.Team == Orange {
		return scores[b.Team] - scores[Blue+Orange-b.Team]
	}
	best := 0
	for _, other := range w.avatars {
		if other != b {
			best = max(best, other.Score)
		}
	}
	return b.Score - best
}
