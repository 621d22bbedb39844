package reckon

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

// register adds an algorithm for one test.
func register(t *testing.T, s Spec) Config {
	Register(s)
	t.Cleanup(func() { delete(registry, s.Name) })
	return DefaultConfig(s.Name)
}

func TestTheBuiltInAlgorithmsComeFirst(t *testing.T) {
	register(t, Spec{Name: "aardvark"})
	if got := Algorithms(); !slices.Equal(got[:len(builtIn)], builtIn) || !slices.Contains(got, "aardvark") {
		t.Errorf("got %v", got)
	}
	if err := DefaultConfig("zebra").Validate(); !errors.Is(err, ErrUnknownAlgorithm) || !strings.Contains(err.Error(), "aardvark") {
		t.Errorf("got %v", err)
	}
}

func TestABadSpecPanics(t *testing.T) {
	sdr, _ := Lookup(SDR)
	for want, spec := range map[string]Spec{
		"in use":         {Name: SDR},
		"a name is":      {Name: "a,b"},
		"not both":       {Name: "x", NewSender: sdr.NewSender, Send: func(Situation) bool { return true }},
		`parameter "-y"`: {Name: "x", Params: []Param{{Name: "-y"}}},
		"y is 0":         {Name: "x", Params: []Param{{Name: "y", Min: 1, Max: 2}}},
	} {
		func() {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			Register(spec)
		}()
	}
}

func TestAnAlgorithmsOwnParameter(t *testing.T) {
	c := register(t, Spec{Name: "timer", Params: []Param{{Name: "every", Kind: Time, Min: 0.01, Max: 5, Default: 0.5}},
		Send: func(s Situation) bool { return s.Age.Seconds() >= s.Config.Param("every") }})
	every, changed := Params()[findParam(Params(), "every")], c
	every.Set(&changed, 0.25)
	rest := func(float64) Vec { return Vec{} }
	if usual, faster := countUpdates(t, c, 120, rest), countUpdates(t, changed, 120, rest); usual != 4 || faster != 8 {
		t.Errorf("sent %d and %d updates in two seconds", usual, faster)
	}
	if got := strings.Join(changed.Flags(), " "); got != "-algo timer -every 250ms" {
		t.Errorf("its flags are %q", got)
	}
	if every.Set(&changed, 9); changed.Validate() == nil {
		t.Error("9 s was accepted")
	}
}

func TestFlagsGiveTheConfigBack(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		back, params := c, Params()
		for _, p := range c.spec().Params {
			p.Set(&c, p.Stops[len(p.Stops)-2])
		}
		flags := c.Flags()
		for i := 2; i < len(flags); i += 2 {
			p := params[findParam(params, flags[i][1:])]
			v, err := p.Parse(flags[i+1])
			if err != nil {
				t.Fatal(err)
			}
			p.Set(&back, v)
		}
		for _, p := range params {
			if p.Get(back) != p.Get(c) {
				t.Errorf("%v gave a %s of %v, not %v", flags, p.Name, p.Get(back), p.Get(c))
			}
		}
	})
}

func TestSnapshotsDelayFollowsItsInterval(t *testing.T) {
	c := DefaultConfig(Snapshot)
	knob, _ := c.spec().Knob()
	if knob.Set(&c, 0.1); c.Delay != 200*time.Millisecond {
		t.Errorf("the delay is %v", c.Delay)
	}
}

func TestSwitchKeepsTheGameAndNotTheThreshold(t *testing.T) {
	c := DefaultConfig(SDR).InUnits(0.6)
	c.Threshold, c.Converge = 2, time.Second
	got := c.Switch(Foresight)
	if got.Threshold != 0 || got.Converge != c.Converge || got.Grain != c.Grain || got.Radius != c.Radius || !slices.Equal(got.Bands, DefaultConfig(Foresight).Bands) {
		t.Errorf("got %+v", got)
	}
}
