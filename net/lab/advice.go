package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deadreckon/net/measure"
)

// Advice is a recommendation. Its figures are means over the traces compared.
type Advice struct {
	Setting        Setting `json:"setting"`
	Code           string  `json:"config"`                 // Go for a reckon.Config, in the first trace's units
	WireBytes      float64 `json:"total_wire_bytes_per_s"` // both ways, for each observer
	BytesPerSecond float64 `json:"payload_bytes_per_s"`
	MeanError      float64 `json:"mean_error"`
	NearMeanError  float64 `json:"near_mean_error"` // 0 if nobody comes near
	Sentence       string  `json:"sentence"`
	Reasons        string  `json:"reasons"` // the runner-up, and what speaks against the choice
}

// candidate is one setting, averaged over traces.
type candidate struct {
	setting                           Setting
	wire, payload, errors, near, jump measure.Mean
}

// felt is the error that matters most: the near one, if anybody comes near.
func (c candidate) felt() float64 {
	if c.near.Count() == 0 {
		return c.errors.Value()
	}
	return c.near.Value()
}

func cheaper(a, b candidate) int {
	return cmp.Or(cmp.Compare(a.wire.Value(), b.wire.Value()), cmp.Compare(a.payload.Value(), b.payload.Value()))
}

// Recommend picks the setting with the fewest bytes on the wire that is accurate
// enough on one or more comparisons: its near mean error is at most limit or, for
// a limit of 0, it has no more mean or near error than the first curve's usual setting.
func Recommend(comparisons []Comparison, limit float64) Advice {
	all := candidates(comparisons)
	if len(all) == 0 {
		return Advice{}
	}
	first := comparisons[0]
	reference := all[first.Curves[0].Default]
	felt := "near error"
	if reference.near.Count() == 0 {
		felt = "mean error"
	}
	goal := fmt.Sprintf("is at least as accurate as the default, %s", reference.setting)
	enough := func(c candidate) bool {
		return c.felt() <= reference.felt() && c.errors.Value() <= reference.errors.Value()
	}
	if limit > 0 {
		goal, enough = fmt.Sprintf("keeps the %s within %g cells", felt, limit), func(c candidate) bool { return c.felt() <= limit }
	}
	slices.SortStableFunc(all, cheaper)
	why := "it is the cheapest setting that " + goal
	best := slices.MinFunc(all, func(a, b candidate) int { return cmp.Compare(a.felt(), b.felt()) })
	if all = slices.DeleteFunc(all, func(c candidate) bool { return !enough(c) }); len(all) > 0 {
		best = all[0]
	} else {
		why = "no setting " + goal + ", and it comes closest"
	}
	if best.setting == reference.setting && limit == 0 {
		why = "it is the default, and no cheaper setting is as accurate"
	}
	return Advice{
		Setting: best.setting, Code: best.setting.Code(first.bodyWidth, first.height),
		WireBytes: best.wire.Value(), BytesPerSecond: best.payload.Value(), MeanError: best.errors.Value(), NearMeanError: best.near.Value(),
		Sentence: fmt.Sprintf("Use %s: %s. It has a %s of %.1f cells, on %.0f bytes a second for each observer.", best.setting, why, felt, best.felt(), best.wire.Value()),
		Reasons:  reasons(best, reference, all, felt),
	}
}

func candidates(comparisons []Comparison) (all []candidate) {
	for _, comparison := range comparisons {
		at := 0
		for _, curve := range comparison.Curves {
			for _, p := range curve.All() {
				if at == len(all) {
					all = append(all, candidate{setting: p.Setting})
				}
				c := &all[at]
				c.wire.Add(p.Total)
				c.payload.Add(p.BytesPerSecond)
				c.errors.Add(p.MeanError)
				c.jump.Add(p.P99Jump)
				if p.NearShare > 0 {
					c.near.Add(p.NearMeanError)
				}
				at++
			}
		}
	}
	return all
}

// reasons sets the choice beside the others that would do, cheapest first.
func reasons(best, reference candidate, enough []candidate, felt string) string {
	const noticeable = 1.15
	var said []string
	say := func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) }
	if best.setting != reference.setting {
		say("The default has a %s of %.1f cells on %.0f bytes.", felt, reference.felt(), reference.wire.Value())
	}
	if at := slices.IndexFunc(enough, func(c candidate) bool { return c.setting.Algorithm != best.setting.Algorithm }); at >= 0 && enough[at].setting != reference.setting {
		say("The runner-up is %s, on %.0f bytes.", enough[at].setting, enough[at].wire.Value())
	}
	if best.payload.Value() > noticeable*reference.payload.Value() {
		say("With %s the positions alone take more than the default's (%.1f bytes a second for each pair against %.1f), which matters if your packets would leave anyway.",
			best.setting, best.payload.Value(), reference.payload.Value())
	}
	if best.jump.Value() > noticeable*reference.jump.Value() {
		say("With %s, copies jump further than with the default (%.1f cells in a tick against %.1f, at the 99th percentile).", best.setting, best.jump.Value(), reference.jump.Value())
	}
	return strings.Join(said, " ")
}
