package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Advice is a recommendation. Its figures are means over the traces compared.
type Advice struct {
	Setting        Setting `json:"setting"`
	BytesPerSecond float64 `json:"payload_bytes_per_s"`
	MeanError      float64 `json:"mean_error"`
	NearMeanError  float64 `json:"near_mean_error"` // 0 if nobody comes near
	Sentence       string  `json:"sentence"`
	Reasons        string  `json:"reasons"` // the runner-up, and what speaks against the choice
}

// candidate is one setting, averaged over traces.
type candidate struct {
	setting                            Setting
	bytes, packets, errors, near, jump mean
}

// felt is the error that matters most: the near one, if anybody comes near.
func (c candidate) felt() float64 {
	if c.near.count == 0 {
		return c.errors.value()
	}
	return c.near.value()
}

// Recommend picks the setting with the fewest bytes that is accurate enough on
// one or more comparisons: its near mean error is at most limit or, for a limit
// of 0, it has no more mean or near error than EPADR as the paper sets it.
func Recommend(comparisons []Comparison, limit float64) Advice {
	all := candidates(comparisons)
	if len(all) == 0 {
		return Advice{}
	}
	yardstick := all[comparisons[0].Curves[0].Default]
	felt := "near error"
	if yardstick.near.count == 0 {
		felt = "mean error"
	}
	goal := "is at least as accurate as the paper's EPADR"
	enough := func(c candidate) bool {
		return c.felt() <= yardstick.felt() && c.errors.value() <= yardstick.errors.value()
	}
	if limit > 0 {
		goal, enough = fmt.Sprintf("keeps the %s within %g cells", felt, limit), func(c candidate) bool { return c.felt() <= limit }
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.bytes.value(), b.bytes.value()) })
	why := "it is the cheapest setting that " + goal
	at := slices.IndexFunc(all, enough)
	var best candidate
	if at >= 0 {
		best = all[at]
	} else {
		best, why = slices.MinFunc(all, func(a, b candidate) int { return cmp.Compare(a.felt(), b.felt()) }), "no setting "+goal+", and it comes closest"
	}
	advice := Advice{Setting: best.setting, BytesPerSecond: best.bytes.value(), MeanError: best.errors.value(), NearMeanError: best.near.value()}
	advice.Sentence = fmt.Sprintf("Use %s: %s, with a %s of %.1f cells on %.1f bytes a second per pair of players.", best.setting, why, felt, best.felt(), best.bytes.value())
	advice.Reasons = reasons(best, yardstick, slices.DeleteFunc(all, func(c candidate) bool { return !enough(c) }), felt)
	return advice
}

func candidates(comparisons []Comparison) (all []candidate) {
	for _, comparison := range comparisons {
		at := 0
		for _, curve := range comparison.Curves {
			for _, p := range curve.Points {
				if at == len(all) {
					all = append(all, candidate{setting: p.Setting})
				}
				c := &all[at]
				c.bytes.add(p.BytesPerSecond)
				c.packets.add(p.PacketsPerSecond)
				c.errors.add(p.MeanError)
				c.jump.add(p.P99Jump)
				if p.NearShare > 0 {
					c.near.add(p.NearMeanError)
				}
				at++
			}
		}
	}
	return all
}

// reasons sets the choice beside the others that would do, cheapest first.
func reasons(best, yardstick candidate, enough []candidate, felt string) string {
	const noticeable = 1.15
	var said []string
	say := func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) }
	if best.setting != yardstick.setting {
		say("The paper's EPADR has a %s of %.1f cells on %.1f bytes.", felt, yardstick.felt(), yardstick.bytes.value())
	}
	if at := slices.IndexFunc(enough, func(c candidate) bool { return c.setting.Algorithm != best.setting.Algorithm }); at >= 0 && enough[at].setting != yardstick.setting {
		say("The runner-up is %s, on %.1f bytes.", enough[at].setting, enough[at].bytes.value())
	}
	if best.packets.value() > noticeable*yardstick.packets.value() {
		say("With %s there are more packets than with EPADR (%.1f a second against %.1f), whose headers count unless they would leave anyway.", best.setting, best.packets.value(), yardstick.packets.value())
	}
	if best.jump.value() > noticeable*yardstick.jump.value() {
		say("With %s, copies jump further than with EPADR (%.1f cells in a tick against %.1f, at the 99th percentile).", best.setting, best.jump.value(), yardstick.jump.value())
	}
	return strings.Join(said, " ")
}
