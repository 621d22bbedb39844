package reckon

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestConfigSurvivesJSON(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		c.Regions = []Region{{Vec{1, 2}, Vec{3, 4}, 2}}
		text, err := json.Marshal(c)
		if err != nil {
			t.Fatal(err)
		}
		var back Config
		if err := json.Unmarshal(text, &back); err != nil || !reflect.DeepEqual(back, c) {
			t.Errorf("%s came back as %+v, %v", text, back, err)
		}
	})
}

func TestABadSettingIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(*Config){
		`algorithm "dr"`: func(c *Config) { c.Algorithm = "dr" },
		"threshold":      func(c *Config) { c.Threshold = math.NaN() },
		"converge":       func(c *Config) { c.Converge = -1 },
		"radius":         func(c *Config) { c.Radius = 0 },
		"levels":         func(c *Config) { c.Levels = 99 },
		"interval":       func(c *Config) { c.Algorithm, c.Interval = Fixed, 0 },
		"bandwidth":      func(c *Config) { c.Budget = 3 },
		"packet rate":    func(c *Config) { c.PacketRate = -1 },
		"0 bands":        func(c *Config) { c.Bands = nil },
		"band 2 reaches": func(c *Config) { c.Bands[1].Reach = 0.1 },
		"band 4 has a":   func(c *Config) { c.Bands[3].Widths = 0 },
		`"large turn"`:   func(c *Config) { c.Motions[3].Max = 200 },
		`"wobble"`:       func(c *Config) { c.Motions[0].Measure = "wobble" },
		"region 1":       func(c *Config) { c.Regions = []Region{{Min: Vec{1, 1}, EPFactor: 1}} },
	} {
		c := DefaultConfig(EPADR)
		spoil(&c)
		_, sending := NewSender(c, NewScene())
		_, receiving := NewReceiver(c)
		for _, err := range []error{sending, receiving} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want a word about %s", err, want)
			}
		}
	}
}
