package reckon

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"
)

// Kind is the unit of a parameter.
type Kind uint8

// The kinds.
const (
	Number Kind = iota // no unit
	Length             // in the game's own units
	Time               // in seconds, written as a duration such as 80ms
	Count              // a whole number
)

// Param describes one setting of an algorithm, for flags, panels and sweeps.
// An algorithm's own parameters are kept in Config.Params; read them with Config.Param.
type Param struct {
	Name     string // of its flag
	Label    string // for a panel; the name if left out
	Summary  string
	Kind     Kind
	Min, Max float64   // both 0 means from 0 to a thousand million
	Zero     string    // what 0 means, if it is special; it is then allowed even below Min
	Stops    []float64 // values worth trying, in rising order; lengths are for a body 30 wide
	Default  float64   // of an algorithm's own parameter

	get func(*Config) float64
	set func(*Config, float64)
}

const (
	maxSeconds = 60
	maxLength  = 1e9
	maxBudget  = 10_000_000
	minBudget  = 64 // the largest record must fit
)

// standardParams are the fields of Config, in the order in which to apply them.
var standardParams = []Param{
	{Name: "price", Label: "Price", Summary: "the error that a packet must remove to be sent, as a multiple of the default",
		Min: 0.001, Max: 1000, Stops: []float64{0.1, 0.25, 0.5, 0.7, 1, 1.4, 2, 3, 4, 8, 16},
		get: func(c *Config) float64 { return cmp.Or(c.Price, 1) }, set: func(c *Config, v float64) { c.Price = v }},
	Param{Name: "threshold", Label: "Threshold", Summary: "the error that sends an update, the same at every distance",
		Kind: Length, Max: maxLength, Zero: "the algorithm's own", Stops: []float64{0, 1, 2, 5, 10, 15, 21, 30, 45, 60, 90, 120},
	}.number(func(c *Config) *float64 { return &c.Threshold }),
	{Name: "scale", Label: "Scale", Summary: "a factor on the threshold of every band of distance",
		Min: 0.001, Max: 1000, Stops: []float64{0.05, 0.1, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3},
		get: func(c *Config) float64 { return cmp.Or(c.Scale, 1) }, set: func(c *Config, v float64) { c.Scale = v }},
	Param{Name: "radius", Label: "Radius R", Summary: "R, the radius of the outermost band of distance",
		Kind: Length, Min: 1e-9, Max: maxLength, Stops: []float64{100, 150, 200, 250, 325, 400, 500, 650, 800},
	}.number(func(c *Config) *float64 { return &c.Radius }),
	Param{Name: "converge", Label: "Converge T", Summary: "T, the time that a copy takes to glide to an update",
		Zero: "jump", Stops: []float64{0, 0.05, 0.08, 0.1, 0.25, 0.4, 0.6, 1, 2},
	}.duration(func(c *Config) *time.Duration { return &c.Converge }),
	Param{Name: "levels", Label: "Levels K", Summary: "K: each update during a glide halves its time, and the Kth jumps",
		Max: 16, Stops: []float64{1, 2, 3, 4, 5, 6},
	}.count(func(c *Config) *int { return &c.Levels }),
	Param{Name: "settle", Label: "Settling", Summary: "how long a turn must hold before it is reported",
		Stops: []float64{0, 0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5},
	}.duration(func(c *Config) *time.Duration { return &c.Settle }),
	{Name: "interval", Label: "Interval", Summary: "the time between updates",
		Kind: Time, Min: 1e-9, Max: maxSeconds, Stops: []float64{0.017, 0.033, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1, 2},
		get: func(c *Config) float64 { return c.Interval.Seconds() }, set: setInterval},
	Param{Name: "delay", Label: "Delay", Summary: "how far behind the newest news things are shown; two intervals unless given",
		Stops: []float64{0, 0.033, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5},
	}.duration(func(c *Config) *time.Duration { return &c.Delay }),
	Param{Name: "heartbeat", Label: "Heartbeat", Summary: "the longest silence about a thing",
		Zero: "no heartbeat", Stops: []float64{0, 0.5, 1, 2, 5, 10},
	}.duration(func(c *Config) *time.Duration { return &c.Heartbeat }),
	{Name: "bandwidth", Label: "Bandwidth", Summary: "the most bytes of positions for one observer in any second",
		Kind: Count, Min: minBudget, Max: maxBudget, Zero: "the algorithm's own", Stops: []float64{250, 500, 1000, 2000, 4000, 8000, 16000, 32000},
		get: func(c *Config) float64 { return float64(cmp.Or(c.Budget, maxBudget)) },
		set: func(c *Config, v float64) { c.Budget = cmp.Or(int(v), DefaultConfig(c.Algorithm).Budget) }},
}

// setInterval keeps a delay of two intervals at two intervals, as Source's cl_interp_ratio does.
func setInterval(c *Config, v float64) {
	if c.Delay > 0 && c.Delay == 2*c.Interval {
		c.Delay = min(2*seconds(v), maxSeconds*time.Second)
	}
	c.Interval = seconds(v)
}

func seconds(v float64) time.Duration { return time.Duration(math.Round(v * float64(time.Second))) }

func (p Param) number(field func(*Config) *float64) Param {
	p.get = func(c *Config) float64 { return *field(c) }
	p.set = func(c *Config, v float64) { *field(c) = v }
	return p
}

func (p Param) count(field func(*Config) *int) Param {
	p.Kind = Count
	p.get = func(c *Config) float64 { return float64(*field(c)) }
	p.set = func(c *Config, v float64) { *field(c) = int(v) }
	return p
}

func (p Param) duration(field func(*Config) *time.Duration) Param {
	p.Kind, p.Max = Time, maxSeconds
	p.get = func(c *Config) float64 { return field(c).Seconds() }
	p.set = func(c *Config, v float64) { *field(c) = seconds(v) }
	return p
}

// standard lists standard parameters by name, for Register to fill in.
func standard(names ...string) (params []Param) {
	for _, name := range names {
		params = append(params, Param{Name: name})
	}
	return params
}

func findParam(params []Param, name string) int {
	return slices.IndexFunc(params, func(p Param) bool { return p.Name == name })
}

// complete turns a standard name into that parameter, and checks any other.
func (p *Param) complete() error {
	if i := findParam(standardParams, p.Name); i >= 0 {
		*p = standardParams[i]
		return nil
	}
	if !plainName.MatchString(p.Name) {
		return fmt.Errorf("parameter %q needs a name of lower-case letters, digits, - and _", p.Name)
	}
	for _, other := range registry { // they share one flag
		if i := findParam(other.Params, p.Name); i >= 0 && other.Params[i].Kind != p.Kind {
			return fmt.Errorf("%s has a parameter %q of another kind", other.Name, p.Name)
		}
	}
	if p.Label = cmp.Or(p.Label, p.Name); p.Min == 0 && p.Max == 0 {
		p.Max = maxLength
	}
	if p.Stops == nil {
		for _, factor := range []float64{0.25, 0.5, 1, 2, 4} {
			if v := factor * cmp.Or(p.Default, 1); p.check(v) == nil {
				p.Stops = append(p.Stops, v)
			}
		}
		slices.Sort(p.Stops)
	}
	return p.check(p.Default)
}

// Params lists the parameters of all registered algorithms, once each, in the
// order in which to set them.
func Params() []Param {
	params := slices.Clone(standardParams)
	for _, a := range Algorithms() {
		spec, _ := lookup(a)
		for _, p := range spec.Params {
			if findParam(params, p.Name) < 0 {
				params = append(params, p)
			}
		}
	}
	return params
}

// Get returns the parameter's value in c.
func (p Param) Get(c Config) float64 {
	if p.get != nil {
		return p.get(&c)
	}
	if v, ok := c.Params[p.Name]; ok {
		return v
	}
	return p.Default
}

// Set changes the parameter in c, and in no copy of c.
func (p Param) Set(c *Config, v float64) {
	if p.set != nil {
		p.set(c, v)
		return
	}
	own := map[string]float64{}
	maps.Copy(own, c.Params)
	own[p.Name], c.Params = v, own
}

// Format writes a value as Parse reads it.
func (p Param) Format(v float64) string {
	switch {
	case p.Kind == Time && math.Abs(v) <= maxLength:
		return seconds(v).String()
	case math.Abs(v) > 1e15:
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Parse reads a value and checks it.
func (p Param) Parse(text string) (float64, error) {
	if p.Kind == Time {
		d, err := time.ParseDuration(text)
		if err != nil {
			return 0, fmt.Errorf("%s is %q: it must be a duration, such as 80ms", p.Name, text)
		}
		return d.Seconds(), p.check(d.Seconds())
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, fmt.Errorf("%s is %q: it must be a number", p.Name, text)
	}
	return v, p.check(v)
}

// check reports a value that is out of range.
func (p Param) check(v float64) error {
	if v == 0 && p.Zero != "" || within(v, p.Min, p.Max) && (p.Kind != Count || v == math.Trunc(v)) {
		return nil
	}
	want := fmt.Sprintf("from %s to %s", p.Format(p.Min), p.Format(p.Max))
	switch {
	case p.Min > 0 && p.Min <= 1e-9:
		want = "above 0 and at most " + p.Format(p.Max)
	case p.Kind == Count:
		want = "a whole number " + want
	}
	if p.Zero != "" && p.Min > 0 {
		want += ", or 0 for " + p.Zero
	}
	return fmt.Errorf("%s is %s: it must be %s", p.Name, p.Format(v), want)
}

// Param returns the value of one of the algorithm's parameters, or 0 if it has none of that name.
func (c Config) Param(name string) float64 {
	params := c.spec().Params
	if i := findParam(params, name); i >= 0 {
		return params[i].Get(c)
	}
	return 0
}

// Flags returns the command-line flags that choose c's algorithm, and its
// predictor and each of its parameters that is not at its default.
func (c Config) Flags() []string {
	flags, usual, own := []string{"-algo", string(c.Algorithm)}, DefaultConfig(c.Algorithm), c.spec().Params
	if c.Predictor() != usual.Predictor() {
		flags = append(flags, "-predict", string(c.Predictor()))
	}
	for _, p := range Params() {
		if i := findParam(own, p.Name); i >= 0 && own[i].Get(c) != own[i].Get(usual) {
			flags = append(flags, "-"+p.Name, p.Format(own[i].Get(c)))
			p.Set(&usual, own[i].Get(c))
		}
	}
	return flags
}
