package world

import "math"

// Points returns what Lead compares. That is an avatar's score, but where survival counts, it is best to have died least.
func (w *World) Points(b *Body) int {
	if w.Rules.bySurvival() {
		return -b.Deaths
	}
	return b.Score
}

// Lead returns how far an avatar's points, or its side's score, are ahead of the best rival's. With no rival it is 0.
func (w *World) Lead(b *Body) int {
	if scores := &w.Round.TeamScores; b.Team == Blue || b.Team == Orange {
		return scores[b.Team] - scores[Blue+Orange-b.Team]
	}
	best := math.MinInt
	for _, other := range w.avatars {
		if other != b {
			best = max(best, w.Points(other))
		}
	}
	if best == math.MinInt {
		return 0
	}
	return w.Points(b) - best
}
