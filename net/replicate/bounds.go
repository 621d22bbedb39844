package replicate

import (
	"math"

	"deadreckon/net/reckon"
)

// bounds is the least octagon with level, upright and diagonal sides round some points.
type bounds struct {
	least, most [4]float64
	square      bool // ignore the diagonal sides, since walls can turn a copy aside
}

func newBounds() (b bounds) {
	for i := range b.least {
		b.least[i], b.most[i] = math.Inf(1), math.Inf(-1)
	}
	return b
}

func projections(p reckon.Vec) [4]float64 {
	return [4]float64{p.X, p.Y, (p.X + p.Y) / math.Sqrt2, (p.X - p.Y) / math.Sqrt2}
}

func (b *bounds) add(points ...reckon.Vec) {
	for _, p := range points {
		for i, along := range projections(p) {
			b.least[i], b.most[i] = min(b.least[i], along), max(b.most[i], along)
		}
	}
}

func (b *bounds) holds(p reckon.Vec, slack float64) bool {
	for i, along := range projections(p) {
		if (i < 2 || !b.square) && !(along >= b.least[i]-slack && along <= b.most[i]+slack) {
			return false
		}
	}
	return true
}
