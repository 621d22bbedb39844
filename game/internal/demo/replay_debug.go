package demo

import (
	"encoding/json"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
)

const (
	reportEvery = 10  // frames
	fewBodies   = 100 // of more, only the near drones and a share of the rest are sampled
)

// fillDebug fills Stats, and what Interest asks for of the frames after from.
func (s *Replay) fillDebug(from int) {
	s.Stats = s.totals()
	if s.Debug.Clear(); s.demo.Origin == FromGuest {
		return
	}
	for frame := from + 1; frame <= s.frame && s.Interest.Truth; frame++ {
		s.addSamples(frame)
	}
	if !s.Interest.Scheduler {
		s.reported = -1
	} else if s.reported < 0 || s.frame/reportEvery != s.reported/reportEvery {
		s.Debug.Report, s.reported = reportAt(s.demo, s.frame), s.frame
	}
}

func (s *Replay) addSamples(frame int) {
	truth, eye := s.demo.Frame(frame), world.Middle()
	if own := truth.Body(s.Observer); own != nil {
		eye = own.Pos
	}
	var believed *step
	if s.computed {
		believed = s.rerun.at(frame)
		s.Debug.Updates = append(s.Debug.Updates, believed.marks...)
	}
	for i := range truth.Bodies {
		b := &truth.Bodies[i]
		if b.Active && b.Kind == world.Avatar && moves(b) && b.ID != s.Observer {
			s.Debug.Motions = append(s.Debug.Motions, protocol.Motion{Tick: world.Tick(frame), Thing: thingOf(b)})
		}
		sample := display.Sample{ID: b.ID, Life: b.Life, Tick: world.Tick(frame), True: b.Pos, Shown: b.Pos, Distance: b.Pos.Dist(eye)}
		if !b.Active || !moves(b) || b.ID == s.Observer || len(truth.Bodies) > fewBodies && b.Kind.IsDrone() && b.ID%16 != 0 && sample.Distance > s.Setup.Reckon.Radius/3 {
			continue
		}
		if believed != nil {
			shown := believed.copy(b.ID)
			if shown == nil || shown.Life != b.Life {
				continue
			}
			sample.Shown = shown.Shown
		}
		s.Debug.Samples = append(s.Debug.Samples, sample)
	}
}

// reportAt returns the scheduler's report as of a frame, or nil if none was recorded.
func reportAt(d *Demo, frame int) []byte {
	newest := d.Frame(frame).Schedule
	if newest == nil {
		return nil
	}
	v := newest.Violations
	report := scripting.Report{Budget: newest.Budget}
	report.Totals.Steps = frame - d.Round(frame).First + 1
	report.Violations = scripting.Violations{Step: v[0], Interactivity: v[1], Budget: v[2], Deadline: v[3]}
	report.Policy.UnmarshalText([]byte(newest.Policy)) // one that this build lacks shows as the first
	copy(report.Laxities[:], newest.Laxities)
	for f := max(frame-scripting.HistorySteps+1, d.Round(frame).First); f <= frame; f++ {
		s := d.Frame(f).Schedule
		if s == nil || f-s.First >= min(len(s.Asked), len(s.Cost), len(s.Ran), len(s.Deferred), len(s.Missed)) {
			continue
		}
		i := f - s.First
		report.Asked, report.Cost, report.Ran = append(report.Asked, s.Asked[i]), append(report.Cost, s.Cost[i]), append(report.Ran, s.Ran[i])
		report.Deferred, report.Missed = append(report.Deferred, s.Deferred[i]), append(report.Missed, s.Missed[i])
	}
	data, _ := json.Marshal(report) // it holds nothing that cannot be encoded
	return data
}

// totals gives the recorded or chosen network, and a computed view's totals.
func (s *Replay) totals() (stats display.Stats) {
	stats.Transport = "demo"
	if s.computed {
		now := s.rerun.at(s.frame)
		stats.Transport, stats.Ticks = "computed again", now.earlier.Ticks+now.figures.Ticks
		stats.Bill, stats.Updates = now.earlier.Bill.Plus(now.figures.Bill), now.earlier.Updates+now.figures.Updates
	}
	conditions := s.Conditions()
	stats.RTT, stats.Jitter, stats.Loss = conditions.RTT, conditions.Jitter*2/3, conditions.Loss // as a link would measure it
	return stats
}
