package demo

import (
	"encoding/json"
	"slices"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	reportEvery = 10  // frames
	fewBodies   = 100 // of more, only the near drones and a share of the rest are sampled
)

// debug is what the overlays have asked for.
type debug struct {
	interest protocol.Interest
	samples  []client.Sample
	marks    []reckon.Update
	report   []byte
	reported int // the frame of the last report, or -1

	subject world.ID
	reruns  []rerun // of subject alone, by algorithm
	rivals  []client.Rival
}

func (s *Screen) Interest() protocol.Interest            { return s.debug.interest }
func (s *Screen) SetInterest(interest protocol.Interest) { s.debug.interest = interest }
func (s *Screen) Samples() []client.Sample               { return s.debug.samples }
func (s *Screen) Marks() []reckon.Update                 { return s.debug.marks }
func (s *Screen) Report() []byte                         { return s.debug.report }
func (s *Screen) RivalSubject() world.ID                 { return s.debug.interest.Rivals }

// gather takes what the frames after from have for the overlays.
func (d *debug) gather(s *Screen, from int, jumped bool) {
	d.samples, d.marks, d.report = d.samples[:0], d.marks[:0], nil
	if s.demo.Origin == FromGuest {
		return
	}
	for frame := from + 1; frame <= s.frame && d.interest.Truth; frame++ {
		d.sample(s, frame)
	}
	if jumped || d.interest.Rivals == world.Nobody {
		d.reruns = nil
	}
	if jumped || !d.interest.Scheduler {
		d.reported = -1
	} else if d.reported < 0 || s.frame/reportEvery != d.reported/reportEvery {
		d.report, d.reported = reportAt(s.demo, s.frame), s.frame
	}
}

func (d *debug) sample(s *Screen, frame int) {
	truth, eye := s.demo.Frame(frame), world.Middle()
	if own := truth.Body(s.self); own != nil {
		eye = own.Pos
	}
	var believed *step
	if s.computed {
		believed = s.rerun.at(frame)
		d.marks = append(d.marks, believed.marks...)
	}
	for i := range truth.Bodies {
		b := &truth.Bodies[i]
		sample := client.Sample{ID: b.ID, Life: b.Life, Tick: world.Tick(frame), True: b.Pos, Shown: b.Pos, Distance: b.Pos.Dist(eye)}
		if !b.Active || !moves(b) || b.ID == s.self || len(truth.Bodies) > fewBodies && b.Kind.IsDrone() && b.ID%16 != 0 && sample.Distance > s.setup.Reckon.Radius/3 {
			continue
		}
		if believed != nil {
			shown := believed.copy(b.ID)
			if shown == nil || shown.Life != b.Life {
				continue
			}
			sample.Shown = shown.Shown
		}
		d.samples = append(d.samples, sample)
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

// Stats gives the recorded or chosen network, and a computed view's totals.
func (s *Screen) Stats() (stats client.Stats) {
	stats.Transport = "demo"
	if f, computed := s.Figures(); computed {
		stats.Transport = "computed again"
		stats.Ticks, stats.Bill, stats.Updates = f.Frames, f.Bill, f.Updates
		stats.Packets, stats.WireBytes, stats.PayloadBytes = f.Bill.Down.Packets, f.Bill.Down.Total(), f.Bill.Of(measure.Positions)
	}
	conditions := s.Conditions()
	stats.RTT, stats.Jitter, stats.Loss = conditions.RTT, conditions.Jitter, conditions.Loss
	return stats
}

// Rivals sends one avatar again under every algorithm, each over the view's network.
func (s *Screen) Rivals() []client.Rival {
	d := &s.debug
	if d.interest.Rivals == world.Nobody || s.demo.Origin == FromGuest {
		return nil
	}
	if d.reruns == nil || d.subject != d.interest.Rivals {
		d.subject, d.reruns = d.interest.Rivals, nil
		for _, algorithm := range reckon.Algorithms() {
			v := s.viewpoint
			if v.Reckon = new(s.setup.Reckon); algorithm != v.Reckon.Algorithm {
				*v.Reckon = v.Reckon.Switch(algorithm)
			}
			d.reruns = append(d.reruns, rerun{demo: s.demo, viewpoint: v, only: d.subject, self: world.Nobody, tally: new(measure.Tally)})
		}
	}
	d.rivals = slices.Grow(d.rivals[:0], len(d.reruns))
	for i := range d.reruns {
		r := &d.reruns[i]
		now := r.at(s.frame)
		f, shown, next := now.figures, now.copy(d.subject), r.at(s.within(s.frame+1)).copy(d.subject)
		// Its packets' headers are in Bytes already, since the host's view has no link to price them by.
		down := &f.Bill.Down
		rival := client.Rival{Algorithm: r.viewpoint.Reckon.Algorithm, Present: shown != nil && next != nil, Tally: r.tally, Elapsed: world.Duration(f.Frames),
			Bytes: down.Bytes[measure.Positions] + f.Carried*(down.Total()-down.Bytes[measure.Positions])/max(down.Packets, 1)}
		if rival.Present {
			rival.Pos = s.glide(shown.Shown, next.Shown)
		}
		d.rivals = append(d.rivals, rival)
	}
	return d.rivals
}
