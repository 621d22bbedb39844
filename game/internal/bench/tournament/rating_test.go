package tournament

import (
	"math"
	"math/rand/v2"
	"testing"
)

func entrants(names ...string) (all []Entrant) {
	for _, name := range names {
		all = append(all, Entrant{Name: name})
	}
	return all
}

func TestIntervalsHoldTheTrueRatings(t *testing.T) {
	truth := map[string]float64{"a": 1650, "b": 1500, "c": 1350}
	tournament := Tournament{Entrants: entrants("a", "b", "c"), Rounds: 40}
	random := rand.New(rand.NewPCG(1, 1))
	held, tried := 0, 0
	for range 300 {
		var outcomes []Outcome
		for _, round := range tournament.Schedule() {
			lead := truth[tournament.Entrants[round.Sides[0]].Name] - truth[tournament.Entrants[round.Sides[1]].Name]
			outcome := Outcome{Round: round}
			if random.Float64() > 1/(1+math.Pow(10, -lead/400)) {
				outcome.Winner = 1
			}
			outcomes = append(outcomes, outcome)
		}
		for _, s := range tournament.Rank(outcomes) {
			if tried++; math.Abs(s.Rating-truth[s.Name]) <= s.Margin {
				held++
			}
		}
	}
	if share := float64(held) / float64(tried); share < 0.92 || share > 0.98 {
		t.Errorf("%.3f of the 95%% intervals held the truth", share)
	}
}

func TestAPerfectRecordAndADraw(t *testing.T) {
	tournament := Tournament{Entrants: entrants("loser", "winner"), Rounds: 1000}
	var wins, draws []Outcome
	for _, round := range tournament.Schedule() {
		wins, draws = append(wins, Outcome{Round: round, Winner: round.Sides[1]}), append(draws, Outcome{Round: round, Winner: Draw})
	}
	if best := tournament.Rank(wins)[0]; best.Name != "winner" || best.Wins != 1000 || !(best.Rating > 1900 && best.Rating < 2500 && best.Margin < 500) {
		t.Errorf("got %+v", best)
	}
	if best := tournament.Rank(draws)[0]; best.Rating != 1500 || best.Draws != 1000 {
		t.Errorf("got %+v", best)
	}
}

func TestEachDealIsPlayedFromBothSides(t *testing.T) {
	type meeting struct{ first, second, deal int }
	played := map[meeting]int{}
	for _, round := range (Tournament{Entrants: entrants("a", "b", "c"), Rounds: 4}).Schedule() {
		played[meeting{round.Sides[0], round.Sides[1], round.deal}]++
	}
	for m, count := range played {
		if count != 1 || played[meeting{m.second, m.first, m.deal}] != 1 || len(played) != 12 {
			t.Fatalf("played %v", played)
		}
	}
}
