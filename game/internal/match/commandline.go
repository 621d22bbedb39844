package match

import (
	"fmt"

	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// flagList builds a command line of the settings that differ from their defaults.
type flagList []string

func addFlag[T comparable](list *flagList, name string, value, usual T) {
	if value != usual {
		*list = append(*list, "-"+name, fmt.Sprint(value))
	}
}

// Flags returns the flags that give this match, but for its seed.
func (m Options) Flags() []string {
	var list flagList
	usual := Default()
	addFlag(&list, "mod", m.modFile(), "")
	addFlag(&list, "level", m.Level, "")
	addFlag(&list, "mode", m.Mode, m.impliedMode())
	addFlag(&list, "pace", m.Pace, usual.Pace)
	addFlag(&list, "goal", m.Goal, 0)
	addFlag(&list, "round", m.Length, 0)
	addFlag(&list, "bots", m.Bots, m.describeMode().Bots)
	addFlag(&list, "skill", m.Skill, usual.Skill)
	addFlag(&list, "drones", m.Drones, 0)
	addFlag(&list, "scheduler", m.Scheduler, usual.Scheduler)
	addFlag(&list, "budget", m.Budget, usual.Budget)
	addFlag(&list, "scripts", m.Scripts, "")
	addFlag(&list, "algo", m.Algorithm, usual.Algorithm)
	spec, _ := reckon.Lookup(m.Algorithm)
	addFlag(&list, "predict", m.Reckoning().Predictor(), reckon.DefaultConfig(m.Algorithm).Predictor())
	for _, p := range spec.Params {
		if value, given := m.Params[p.Name]; given {
			list = append(list, "-"+p.Name, p.Format(value))
		}
	}
	addFlag(&list, "bands", m.Bands.String(), "")
	addFlag(&list, "rate", m.SendRate, usual.SendRate)
	if m.NoRewind {
		list = append(list, "-no-rewind")
	}
	return list
}

// NetworkFlags returns the fewest flags that give some conditions: a preset, and what differs from it.
func NetworkFlags(c transport.Conditions) (fewest []string) {
	for _, name := range transport.Presets() {
		preset, _ := transport.Preset(name)
		if preset.Downlink != nil && c.Downlink == nil || preset.Uplink != nil && c.Uplink == nil {
			continue // no flag takes a link away
		}
		list := flagList{"-net", name}
		addFlag(&list, "rtt", c.RTT, preset.RTT)
		addFlag(&list, "jitter", c.Jitter, preset.Jitter)
		addFlag(&list, "loss", c.Loss, preset.Loss)
		addFlag(&list, "dup", c.Dup, preset.Dup)
		addFlag(&list, "burst", c.Burst, preset.Burst)
		addFlag(&list, "capacity", c.Capacity, preset.Capacity)
		addFlag(&list, "queue", c.Queue, preset.Queue)
		addFlag(&list, "downlink", c.Downlink.Name(), preset.Downlink.Name())
		addFlag(&list, "uplink", c.Uplink.Name(), preset.Uplink.Name())
		if preset.Downlink != nil && preset.Downlink == c.Downlink || preset.Uplink != nil && preset.Uplink == c.Uplink {
			return list // a preset's link has no file
		}
		if fewest == nil || len(list) < len(fewest) {
			fewest = list
		}
	}
	return fewest
}
