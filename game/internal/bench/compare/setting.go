package compare

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// DefaultConverge is a convergence time, T, that suits people, who run about ten body widths a
// second. It is shorter than reckon's default, so advice always states it.
const DefaultConverge = 100 * time.Millisecond

// Setting is an algorithm with its parameters. A zero Threshold, Scale,
// Interval or Radius leaves the algorithm's default. With sets any parameter.
type Setting struct {
	Algorithm reckon.Algorithm
	Predict   reckon.Predictor // "" is the algorithm's own
	Converge  time.Duration    // T; 0 snaps
	Threshold float64          // one for all distances, in cells
	Scale     float64          // multiplies the threshold of each band
	Interval  time.Duration    // between the updates of an algorithm that sends by the clock
	Radius    float64          // R, in cells
	Rate      int              // the most ticks a second on which packets leave; 0 is all
	TickRate  int              // ticks a second; 0 is 60

	others string // "name value" for each other parameter, by name; text keeps Setting comparable
}

// params returns the parameters that are set, with times in seconds.
func (s Setting) params() map[string]float64 {
	params := map[string]float64{"threshold": s.Threshold, "scale": s.Scale, "interval": s.Interval.Seconds(), "radius": s.Radius}
	maps.DeleteFunc(params, func(_ string, value float64) bool { return value == 0 })
	maps.Copy(params, s.otherParams())
	params["converge"] = s.Converge.Seconds()
	return params
}

func (s Setting) otherParams() map[string]float64 {
	params := map[string]float64{}
	for pair := range slices.Chunk(strings.Fields(s.others), 2) {
		params[pair[0]], _ = strconv.ParseFloat(pair[1], 64)
	}
	return params
}

// With returns the setting with one of [reckon.Params] changed. A time is in seconds.
func (s Setting) With(name string, value float64) Setting {
	switch span := time.Duration(value*float64(time.Second) + 0.5); name {
	case "converge":
		s.Converge = span
	case "interval":
		s.Interval = span
	case "threshold":
		s.Threshold = value
	case "scale":
		s.Scale = value
	case "radius":
		s.Radius = value
	default:
		params := s.otherParams()
		params[name], s.others = value, ""
		for _, name := range slices.Sorted(maps.Keys(params)) {
			s.others += fmt.Sprint(name, " ", params[name], " ")
		}
	}
	return s
}

// For returns the setting for another algorithm: T, R, the rates, and the predictor and parameters if it takes them.
func (s Setting) For(algorithm reckon.Algorithm) Setting {
	other := Setting{Algorithm: algorithm, Converge: s.Converge, Radius: s.Radius, Rate: s.Rate, TickRate: s.TickRate}
	if other.spec().Predict != "" {
		other.Predict = s.Predict
	}
	for name, value := range s.params() {
		if other.spec().Has(name) {
			other = other.With(name, value)
		}
	}
	return other
}

func tickRate(config reckon.Config) int { return cmp.Or(config.TickRate, reckon.TickRate) }

func (s Setting) spec() reckon.Spec {
	spec, _ := reckon.Lookup(s.Algorithm)
	return spec
}

// Config returns the whole configuration. Unless they are asked for, it has no
// heartbeats: in the lab every loss is found and repaired.
func (s Setting) Config() reckon.Config {
	c, params := reckon.DefaultConfig(s.Algorithm), s.params()
	c.Heartbeat, c.TickRate, c.Predict = 0, s.TickRate, cmp.Or(s.Predict, c.Predict)
	for _, p := range reckon.Params() {
		if value, ok := params[p.Name]; ok {
			p.Set(&c, value)
		}
	}
	return c
}

// Validate reports a parameter that is out of range, or that the algorithm lacks.
func (s Setting) Validate() error {
	config, spec := s.Config(), s.spec()
	if err := lab.Validate(config); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(s.params())) {
		if spec.Has(name) || name == "converge" || name == "radius" {
			continue
		}
		if knob, ok := spec.Knob(); ok {
			return fmt.Errorf("%s has no %s; set its -%s", s.Algorithm, name, knob.Name)
		}
		return fmt.Errorf("%s has no %s", s.Algorithm, name)
	}
	switch ticks := tickRate(config); {
	case s.Scale != 0 && s.Threshold != 0:
		return fmt.Errorf("-scale needs thresholds by distance, which -threshold turns off")
	case s.Rate < 0 || s.Rate > ticks:
		return fmt.Errorf("-rate must be from 1 to %d, not %d", ticks, s.Rate)
	}
	return nil
}

// String names the setting, as in "sdr 45", "epadr ×1.5" or "sdr 2 at 15 Hz".
func (s Setting) String() string {
	name := string(s.Algorithm)
	switch {
	case s.Threshold != 0:
		name += fmt.Sprintf(" %g", s.Threshold)
	case s.Scale != 0:
		name += fmt.Sprintf(" ×%g", s.Scale)
	case s.Interval != 0:
		name += fmt.Sprintf(" %v", s.Interval)
	}
	if s.Predict != "" {
		name += " predict " + string(s.Predict)
	}
	others := s.otherParams()
	for _, p := range reckon.Params() {
		if value, ok := others[p.Name]; ok {
			name += " " + p.Name + " " + p.Format(value)
		}
	}
	if s.Rate != 0 {
		name += fmt.Sprintf(" at %d Hz", s.Rate)
	}
	return name
}

// Flags returns the flags that give the setting to deadreckon play, serve, sim
// and lab score alike. They state whatever has another default in one of those.
func (s Setting) Flags() string {
	flags, config, spec, params := "-algo "+string(s.Algorithm), s.Config(), s.spec(), s.params()
	if s.Predict != "" {
		flags += " -predict " + string(s.Predict)
	}
	for _, p := range reckon.Params() {
		_, given := params[p.Name]
		if spec.Has(p.Name) && (given || p.Get(config) != p.Get(reckon.DefaultConfig(s.Algorithm))) || given && p.Name == "radius" {
			flags += " -" + p.Name + " " + p.Format(p.Get(config))
		}
	}
	return fmt.Sprintf("%s -rate %d", flags, cmp.Or(s.Rate, min(tickRate(config), reckon.TickRate)))
}

// MarshalText gives a Setting in JSON as its flags.
func (s Setting) MarshalText() ([]byte, error) { return []byte(s.Flags()), nil }

// Code returns Go statements that make the setting's reckon.Config, for a game
// in which a body has some width, with or without heights.
func (s Setting) Code(bodyWidth float64, height bool) string {
	bodyWidth = cmp.Or(bodyWidth, trace.Body)
	code := fmt.Sprintf("config := reckon.DefaultConfig(%q)", s.Algorithm)
	if bodyWidth != trace.Body {
		code += fmt.Sprintf(".InUnits(%g)", bodyWidth)
	}
	config := s.Config().InUnits(bodyWidth)
	config.Height, config.TickRate = height, 0
	ours, usual := reflect.ValueOf(config), reflect.ValueOf(reckon.DefaultConfig(s.Algorithm).InUnits(bodyWidth))
	for field, value := range ours.Fields() {
		if field.IsExported() && value.Kind() != reflect.Func && !reflect.DeepEqual(value.Interface(), usual.FieldByIndex(field.Index).Interface()) {
			code += fmt.Sprintf("\nconfig.%s = %s", field.Name, literal(value))
		}
	}
	code += fmt.Sprintf("\nconfig.TickRate = %d // as measured; for another, use -tick-rate", tickRate(s.Config()))
	if s.Rate != 0 {
		code += fmt.Sprintf("\n// Send packets at most %d times a second: with net/replicate, host.Rate = %[1]d.", s.Rate)
	}
	return code
}

func literal(value reflect.Value) string {
	switch v := value.Interface().(type) {
	case time.Duration:
		if v != 0 && v%time.Millisecond == 0 {
			return fmt.Sprintf("%d * time.Millisecond", v.Milliseconds())
		}
	case float64:
		return fmt.Sprintf("%.6g", v)
	}
	return fmt.Sprintf("%#v", value.Interface())
}
