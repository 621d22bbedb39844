package viewer

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"deadreckon/game/internal/view/paint"
)

func TestAKillcamsNamesKeepApartAtEveryEdge(t *testing.T) {
	const radius = 20
	random, area := rand.New(rand.NewPCG(1, 2)), paint.R(0, 100, 320, 180)
	for range 5000 {
		corner := paint.V(area.X+area.W*float64(random.IntN(5))/4, area.Y+area.H*float64(random.IntN(5))/4)
		first, spread := random.IntN(3), 40*random.Float64()
		var names []markName
		for i, width := range []float64{34, 84, 38} {
			names = append(names, markName{corner.Add(paint.V(random.Float64()-0.5, random.Float64()-0.5).Scale(spread)), math.Pi/2 + float64(first+i)*2*math.Pi/3, width})
		}
		plates := placeNames(names, radius, area)
		for i, plate := range plates {
			if slices.ContainsFunc(plates[:i], plate.Overlaps) || !area.Holds(plate.Inset(0.01, 0.01)) || plate.Contains(names[i].mark) {
				t.Fatalf("%v are named at %v", names, plates)
			}
		}
	}
}
