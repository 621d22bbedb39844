package match

import (
	"slices"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/net/reckon"
)

// AddPredictFlag declares -predict. The result takes the algorithms in use, and
// warns if all of them ignore it. It returns "" if the flag was not given.
func AddPredictFlag(flags *cli.Flags) func(...reckon.Algorithm) (reckon.Predictor, error) {
	text := flags.String("predict", "", "the `predictor` that chooses the line to send: "+cli.Choices(reckon.Predictors())+" (default the algorithm's own)")
	return func(inUse ...reckon.Algorithm) (reckon.Predictor, error) {
		if !flags.Given("predict") {
			return "", nil
		}
		name := reckon.Predictor(strings.ToLower(*text))
		if err := OneOf("predictor", name, reckon.Predictors()); err != nil {
			return "", cli.AsUsage(err)
		}
		if !slices.ContainsFunc(inUse, takesPredictor) {
			users := slices.DeleteFunc(reckon.Algorithms(), func(a reckon.Algorithm) bool { return !takesPredictor(a) })
			flags.Warnf("-predict is ignored by %s; it is for %s", cli.Choices(inUse), cli.Choices(users))
		}
		return name, nil
	}
}

func takesPredictor(a reckon.Algorithm) bool {
	spec, _ := reckon.Lookup(a)
	return spec.Predict != ""
}
