//go:build !js

package main

import (
	"math"
	"slices"
	"strconv"

	"deadreckon/game/internal/bench/sweep"
	"deadreckon/game/internal/match"
	"deadreckon/net/lab"
	"deadreckon/net/reckon"
)

// axis is one way in which a setting can change.
type axis struct {
	flag string
	// moves are the changes to try. Each takes the flag's value, and a factor above 1 that says how far to go.
	moves []func(value string, factor float64) string
}

// axesOf returns an axis for everything that an algorithm heeds: its Spec's parameters, each band, the predictor and the rate.
func axesOf(spec reckon.Spec, tickRate int) (axes []axis) {
	for _, p := range spec.Params {
		axes = append(axes, paramAxis(p))
	}
	if spec.Has("scale") {
		axes = append(axes, bandsAxis())
	}
	if spec.Predict != "" {
		predict := axis{flag: "predict"}
		for _, name := range reckon.Predictors() {
			predict.moves = append(predict.moves, func(string, float64) string { return string(name) })
		}
		axes = append(axes, predict)
	}
	return append(axes, rateAxis(tickRate))
}

// paramAxis goes well beyond a parameter's usual stops, and to 0 if that is allowed.
func paramAxis(p reckon.Param) axis {
	stops := slices.DeleteFunc(lab.Stops(p), func(v float64) bool { return v == 0 })
	low, high := max(p.Min, stops[0]/8), min(p.Max, 2*stops[len(stops)-1])
	scaled := func(power float64) func(string, float64) string {
		return func(text string, factor float64) string {
			old, _ := p.Parse(text)
			value := old * math.Pow(factor, power)
			switch {
			case old == 0:
				value = stops[0]
			case p.Kind == reckon.Count:
				value = math.Round(value + power/2)
			}
			return p.Format(rounded(min(max(value, low), high)))
		}
	}
	a := axis{p.Name, []func(string, float64) string{scaled(1), scaled(-1)}}
	if p.Min == 0 || p.Zero != "" {
		a.moves = append(a.moves, func(string, float64) string { return p.Format(0) })
	}
	if p.Kind == reckon.Count {
		low = math.Ceil(low)
	}
	return a
}

// bandsAxis moves each band by itself.
func bandsAxis() axis {
	a := axis{flag: "bands"}
	for band := range reckon.DefaultConfig(reckon.Bands).Bands {
		for _, power := range []float64{1, -1} {
			a.moves = append(a.moves, func(text string, factor float64) string {
				var bands match.Bands
				_ = bands.Set(text) // the text is this program's own
				bands[band] = rounded(min(max(bands[band]*math.Pow(factor, power), 0.01), 1000))
				return bands.String()
			})
		}
	}
	return a
}

// rateAxis changes the ticks between two packets, by one at least.
func rateAxis(tickRate int) axis {
	const leastRate = 5 // that the game takes
	scaled := func(power float64) func(string, float64) string {
		return func(text string, factor float64) string {
			rate, _ := strconv.Atoi(text)
			gap := math.Ceil(float64(tickRate) / float64(rate))
			gap += power * max(1, math.Floor(gap*(factor-1)/2))
			return strconv.Itoa(max(leastRate, int(math.Ceil(float64(tickRate)/max(gap, 1)))))
		}
	}
	return axis{"rate", []func(string, float64) string{scaled(1), scaled(-1)}}
}

// rounded keeps two significant digits.
func rounded(value float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 2, 64), 64)
	return short
}

// startOf returns where a search for an algorithm's best setting begins, with every axis given a value:
// a fine first parameter, a short glide, the use of queued inputs, and otherwise the defaults.
func startOf(spec reckon.Spec, rate int) sweep.Setting {
	usual := reckon.DefaultConfig(spec.Name)
	start := sweep.Setting{"algo": string(spec.Name), "rate": strconv.Itoa(rate)}
	for i, p := range spec.Params {
		value := p.Get(usual)
		if i == 0 || p.Name == "converge" || p.Name == "delay" {
			value = p.Stops[1]
		}
		start[p.Name] = p.Format(value)
	}
	if spec.Has("scale") {
		var bands match.Bands
		for _, band := range usual.Bands {
			bands = append(bands, band.Widths)
		}
		start["bands"] = bands.String()
	}
	if spec.Predict != "" {
		start["predict"] = string(reckon.PredictAhead)
	}
	return start
}

// rivalSpecs lists those of some algorithms that are not ours.
func rivalSpecs(algorithms []reckon.Algorithm) (specs []reckon.Spec) {
	for _, a := range algorithms {
		if spec, _ := reckon.Lookup(a); a != ours {
			specs = append(specs, spec)
		}
	}
	return specs
}

// tuningOf writes a setting's algorithm, and the flags that are not at its defaults.
func tuningOf(setting sweep.Setting) string {
	tuning, usual := setting.Tuning(), reckon.DefaultConfig(reckon.Algorithm(setting["algo"]))
	for _, p := range reckon.Params() {
		// The default delay follows the interval, and the default T the game.
		if p.Name != "delay" && p.Name != "converge" && tuning[p.Name] == p.Format(p.Get(usual)) {
			delete(tuning, p.Name)
		}
	}
	return code(tuning.String()[len("-algo "):])
}
