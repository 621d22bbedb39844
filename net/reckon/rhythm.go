package reckon

import "math"

const (
	longestLeg = 1.0 / 3 // the most seconds between two reversals that count as strafing
	lateMargin = 1.5     // news of a reversal may be this many times as late as usual
)

// rhythm is what a receiver has learnt of a thing that doubles back again and again, as a player who strafes does.
// News of a reversal always comes late. So a copy begins to turn back when the thing's earlier legs would have ended.
type rhythm struct {
	turned   Tick    // the last reversal
	back     Vec     // the velocity before it
	late     float64 // the mean ticks from a reversal to the news of it
	count    int     // of reversals
	strafing bool    // most of the legs were short

	legs [16]uint8 // a ring of the ticks between the latest reversals
}

// learn takes a line that has replaced another.
func (r *rhythm) learn(old, line Line, now Tick, u units) {
	if old.Vel.Dot(line.Vel) >= 0 {
		return
	}
	// The thing turned where the two lines come closest.
	change, longest := line.Vel.Sub(old.Vel).Scale(1.0/TickRate), u.ticks(longestLeg)
	ago := line.Pos.Sub(old.PosAt(line.At)).Dot(change) / change.Dot(change)
	turned := line.At.Add(-int(math.Round(max(-longest, min(ago, longest)))))
	r.legs[r.count%len(r.legs)] = uint8(max(0, min(turned.Since(r.turned), math.MaxUint8)))
	r.count++
	r.late += (min(float64(now.Since(turned)), longest) - r.late) / float64(min(r.count, len(r.legs)))
	short := 0
	for _, leg := range r.legs {
		if leg > 0 && float64(leg) < longest {
			short++
		}
	}
	r.turned, r.back, r.strafing = turned, old.Vel, short > len(r.legs)/2
}

// shift returns how far from its line a thing is expected to be. It is the mean over those earlier legs
// whose end could not have been heard of yet, and one that never ends.
func (r *rhythm) shift(line Line, now Tick) Vec {
	if !r.strafing || r.back.Dot(line.Vel) >= 0 {
		return Vec{}
	}
	age, sum, count := float64(now.Since(r.turned)), 0.0, 1.0
	for _, leg := range r.legs {
		if since := age - float64(leg); leg > 0 && since < lateMargin*r.late {
			sum, count = sum+max(0, since), count+1
		}
	}
	return r.back.Sub(line.Vel).Scale(sum / count / TickRate)
}
