package tournament

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	meanRating = 1500
	eloPerNat  = 400 / math.Ln10 // a lead of 400 is odds of ten to one
	// priorSpread is the standard deviation of ratings that is assumed before any
	// round. It keeps the rating of a bot that never loses finite.
	priorSpread = 400 / eloPerNat
)

// Standing is an entrant's line in the table.
type Standing struct {
	Name   string  `json:"name"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Kills  int     `json:"kills"`
	Deaths int     `json:"deaths"`
	Rating float64 `json:"rating"`        // on Elo's scale, with a mean of 1500
	Margin float64 `json:"rating_margin"` // to either side, for 95% confidence
}

// Rank returns the table, best first.
func (t Tournament) Rank(outcomes []Outcome) []Standing {
	table := make([]Standing, len(t.Entrants))
	for _, o := range outcomes {
		for side, entrant := range o.Sides {
			s := &table[entrant]
			s.Kills, s.Deaths = s.Kills+o.Tallies[side].Kills, s.Deaths+o.Tallies[side].Deaths
			switch o.Winner {
			case side:
				s.Wins++
			case Draw:
				s.Draws++
			default:
				s.Losses++
			}
		}
	}
	strengths, variances := bradleyTerry(len(table), outcomes)
	for i := range table {
		table[i].Name = t.Entrants[i].Name
		table[i].Rating = math.Round(meanRating + eloPerNat*strengths[i])
		table[i].Margin = math.Round(1.96 * eloPerNat * math.Sqrt(variances[i]))
	}
	slices.SortStableFunc(table, func(a, b Standing) int { return cmp.Or(cmp.Compare(b.Rating, a.Rating), cmp.Compare(b.Kills, a.Kills)) })
	return table
}

// bradleyTerry fits strengths whose differences are the log odds of winning, by
// Newton's method. A draw is half a win. Unlike Elo's updates, the fit does not
// depend on the order of the rounds. Variances are of the distance from the mean.
func bradleyTerry(n int, outcomes []Outcome) (strengths, variances []float64) {
	strength := mat.NewVecDense(n, nil)
	var covariance mat.Dense
	for range 50 {
		slope, curvature := mat.NewVecDense(n, nil), mat.NewDense(n, n, nil)
		add := func(i, j int, amount float64) { curvature.Set(i, j, curvature.At(i, j)+amount) }
		for i := range n {
			slope.SetVec(i, -strength.AtVec(i)/(priorSpread*priorSpread))
			add(i, i, 1/(priorSpread*priorSpread))
		}
		for _, o := range outcomes {
			a, b := o.Sides[0], o.Sides[1]
			expected := 1 / (1 + math.Exp(strength.AtVec(b)-strength.AtVec(a)))
			surprise := map[int]float64{0: 1, Draw: 0.5, 1: 0}[o.Winner] - expected
			slope.SetVec(a, slope.AtVec(a)+surprise)
			slope.SetVec(b, slope.AtVec(b)-surprise)
			weight := expected * (1 - expected)
			add(a, a, weight)
			add(b, b, weight)
			add(a, b, -weight)
			add(b, a, -weight)
		}
		covariance.Inverse(curvature) // the prior keeps it from being singular
		var step mat.VecDense
		step.MulVec(&covariance, slope)
		strength.AddScaledVec(strength, 1/max(1, mat.Norm(&step, math.Inf(1))), &step)
		if mat.Norm(&step, 2) < 1e-9 {
			break
		}
	}
	for i := range n {
		// Rounds tell nothing of the mean, so its variance is the prior's.
		variances = append(variances, covariance.At(i, i)-priorSpread*priorSpread/float64(n))
	}
	return strength.RawVector().Data, variances
}
