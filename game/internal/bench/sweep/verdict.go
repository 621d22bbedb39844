package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// verdict is how the settings of one scenario compare.
type verdict struct {
	by    string  // the error that they are ranked by
	best  []Point // those that no other beats on both that and bytes, cheapest first
	lines []string
}

// decide ranks settings by near error, or by mean error if one has none, since the ranking must be fair to all.
func decide(points []Point) verdict {
	lacking := func(m Measure) (count int) {
		for _, p := range points {
			if math.IsNaN(p.Mean(m)) {
				count++
			}
		}
		return count
	}
	v, wrong := verdict{by: "near error"}, Measure(NearError)
	say := func(line string) { v.lines = append(v.lines, line) }
	switch unseen, far := lacking(MeanError), lacking(NearError); {
	case unseen == len(points):
		say("There is no winner: no client was shown anything, so there is no error to compare.")
		return v
	case far > 0:
		v.by, wrong = "mean error", MeanError
		say(fmt.Sprintf("Nobody came near under %d of %d settings, so all are ranked by mean error. Try a longer -for, or more -bots.", far, len(points)))
		if unseen > 0 {
			say(fmt.Sprintf("Nothing at all was shown under %d, which are left out.", unseen))
		}
	}
	v.best = Frontier(points, wrong)
	cheapest, winner := v.best[0], v.best[len(v.best)-1]
	describe := func(p Point) string {
		return fmt.Sprintf("%s, with %v cells for %.0f bytes a second.", p.name(), p.Estimate(wrong), p.Mean(Bytes))
	}
	rivals := slices.DeleteFunc(slices.Clone(points), func(p Point) bool { return p.name() == winner.name() || math.IsNaN(p.Mean(wrong)) })
	switch {
	case len(rivals) == 0:
		say("The only " + v.by + " is that of " + describe(winner))
		return v
	case len(v.best) == 1:
		say("The winner on both " + v.by + " and bytes is " + describe(winner))
	default:
		say("The winner on bytes is " + describe(cheapest))
		say("The winner on " + v.by + " is " + describe(winner))
	}
	second := slices.MinFunc(rivals, func(a, b Point) int { return cmp.Compare(a.Mean(wrong), b.Mean(wrong)) })
	switch a, b := winner.Estimate(wrong), second.Estimate(wrong); {
	case len(winner.values(wrong)) < 2 || len(second.values(wrong)) < 2:
		say("That rests on one seed, which cannot tell a lead from chance.")
	case a.Mean+a.Margin >= b.Mean-b.Margin:
		say("On " + v.by + " it is a close call: next is " + describe(second))
	}
	return v
}

// name tells a point from the others of its scenario.
func (p Point) name() string { return cmp.Or(p.Setting.Tuning().String(), "the default setting") }
