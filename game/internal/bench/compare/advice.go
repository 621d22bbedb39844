package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Advice is a recommendation. Its figures are means over the traces compared.
type Advice struct {
	Setting        Setting `json:"setting"`
	Code           string  `json:"config"`                 // Go for a reckon.Config, in the first trace's units
	WireBytes      float64 `json:"total_wire_bytes_per_s"` // both ways, for each observer
	BytesPerSecond float64 `json:"payload_bytes_per_s"`
	MeanError      float64 `json:"mean_error"`
	NearMeanError  float64 `json:"near_mean_error"` // only if NearSeen
	NearSeen       bool    `json:"near_seen"`
	CloseCall      bool    `json:"close_call"` // another algorithm does about as well
	Sentence       string  `json:"sentence"`
	Reasons        string  `json:"reasons"` // the runner-up, and what speaks against the choice
}

// Recommend picks a setting from one or more comparisons. For a limit of 0 it
// takes the algorithm whose frontier of error against bytes is cheapest at the
// mean and near error of the first curve's usual setting. Otherwise it takes the
// cheapest setting whose near mean error is at most limit. Of choices that cost
// about the same, a clearly more accurate one wins.
func Recommend(comparisons []Comparison, limit float64) Advice {
	all, near := candidates(comparisons)
	if len(all) == 0 {
		return Advice{}
	}
	first := comparisons[0]
	v := decision{goal: goal{limit, all[first.Curves[0].Default]}, errorName: "mean error"}
	if near {
		v.errorName = "near error"
	}
	slices.SortStableFunc(all, cheaper)
	v.decide(all)
	best := v.best.candidate
	return Advice{
		Setting: best.setting, Code: best.setting.Code(first.bodyWidth, first.height),
		WireBytes: best.wire.Value(), BytesPerSecond: best.payload.Value(), MeanError: best.errors.Value(),
		NearMeanError: best.near.Value(), NearSeen: best.near.Count() > 0, CloseCall: v.close,
		Sentence: fmt.Sprintf("Use %s: %s. It has %s for each observer.", best.setting, v.why(), v.figures(best)),
		Reasons:  v.reasons(),
	}
}

// decision is a choice, with what its words need.
type decision struct {
	goal
	errorName string // of candidate.mainError
	best      crossing
	rival     *crossing // the next best algorithm
	close     bool
	cheapest  *candidate // of those that meet the goal, if any does
}

func (v *decision) decide(all []candidate) {
	g, crossings := v.goal, v.crossings(all, 1)
	if at := slices.IndexFunc(all, func(c candidate) bool { return g.errorRatio(c) <= 1 }); at >= 0 {
		v.cheapest = &all[at]
	} else {
		g.limit = slices.MinFunc(all, func(a, b candidate) int { return cmp.Compare(a.mainError, b.mainError) }).mainError
		if crossings = g.crossings(all, 1); len(crossings) == 0 { // no setting has a near error on every trace
			crossings = []crossing{{candidate: g.reference}}
		}
	}
	v.best = choose(crossings, all)
	other := func(o crossing) bool { return o.candidate.setting.Algorithm != v.best.candidate.setting.Algorithm }
	tied := func(o crossing) bool {
		return other(o) && o.bytes <= seedNoise*v.best.bytes && o.combinedError <= noticeable*v.best.combinedError
	}
	// A limit that a rival only just misses is a close call too.
	if g.limit > 0 {
		if lenient := g.crossings(all, seedNoise); slices.ContainsFunc(lenient, tied) {
			crossings = lenient
		}
	}
	at := slices.IndexFunc(crossings, tied)
	if v.close = at >= 0; !v.close {
		at = slices.IndexFunc(crossings, other)
	}
	if at >= 0 {
		v.rival = &crossings[at]
	}
}

func (v decision) why() string {
	aim := "matches the default's accuracy"
	if v.limit > 0 {
		aim = fmt.Sprintf("keeps the %s within %g cells", v.errorName, v.limit)
	}
	switch best := v.best.candidate.setting; {
	case v.cheapest == nil:
		return "no setting " + aim + ", and it comes closest"
	case v.best.candidate.wire.Value() > v.cheapest.wire.Value():
		return "it " + aim + ", and " + v.gain()
	case v.limit > 0:
		return "it is the cheapest setting that " + aim
	case best == v.reference.setting:
		return "it is the default, and no algorithm is as accurate for fewer bytes"
	default:
		return fmt.Sprintf("%s %s for the fewest bytes", best.Algorithm, aim)
	}
}

// gain says what the choice buys with the bytes that it takes beyond the cheapest setting.
func (v decision) gain() string {
	best, other := v.best.candidate, *v.cheapest
	name := other.setting.String()
	if other.setting == v.reference.setting {
		name = "the default"
	}
	errors := difference(best.errors.Value(), other.errors.Value()) + " mean error"
	if v.errorName == "near error" {
		errors = difference(best.mainError, other.mainError) + " near error and " + errors
	}
	return fmt.Sprintf("for %s more bytes than %s it has %s", cmp.Or(percent(best.wire.Value(), other.wire.Value()), "under 1%"), name, errors)
}

// difference words one error against another, as in "12% less".
func difference(x, other float64) string {
	switch by := percent(x, other); {
	case by == "":
		return "the same"
	case x < other:
		return by + " less"
	default:
		return by + " more"
	}
}

// percent is how far x is from another figure, or "" if that rounds to nothing.
func percent(x, other float64) string {
	if by := math.Round(100 * math.Abs(x-other) / max(other, negligible)); by > 0 {
		return fmt.Sprintf("%.0f%%", by)
	}
	return ""
}

func (v decision) figures(c candidate) string {
	errors := fmt.Sprintf("a mean error of %.1f cells", c.errors.Value())
	if c.near.Count() > 0 && !math.IsInf(c.mainError, 1) {
		errors = fmt.Sprintf("a near error of %.1f cells and a mean error of %.1f", c.mainError, c.errors.Value())
	}
	return fmt.Sprintf("%s, on %.0f bytes a second", errors, c.wire.Value())
}

// reasons sets the choice beside its rival and the default.
func (v decision) reasons() string {
	var said []string
	say := func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) }
	best, reference := v.best.candidate, v.reference
	if v.close {
		say("It is a close call: %s has %s. Another seed or trace may favour it.", v.rival.candidate.setting, v.figures(v.rival.candidate))
	}
	if best.setting != reference.setting && !(v.close && v.rival.candidate.setting == reference.setting) {
		say("The default, %s, has %s.", reference.setting, v.figures(reference))
	}
	switch {
	case v.close || v.rival == nil:
	case v.limit > 0:
		say("The runner-up is %s, with %s.", v.rival.candidate.setting, v.figures(v.rival.candidate))
	default:
		say("The runner-up is %s: at the default's accuracy it needs about %.0f bytes, and %s about %.0f.",
			v.rival.candidate.setting.Algorithm, v.rival.bytes, best.setting.Algorithm, v.best.bytes)
	}
	if v.errorName != "near error" {
		say("Nobody was seen near an observer, so there is no near error to go by.")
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
