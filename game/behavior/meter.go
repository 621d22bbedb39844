package behavior

import "time"

// nominalRate is the units in a millisecond that a Meter assumes until it has measured.
const nominalRate = 150_000

// Meter converts time to units. The zero Meter has a fixed rate, so
// that a simulation repeats; a live host feeds it what its steps really took.
type Meter struct{ units, nanoseconds float64 }

// Observe takes the time that a step took. It forgets old ones over about a hundred steps.
func (m *Meter) Observe(step Report, took time.Duration) {
	// A step that ran little, or mostly put things off, measures overhead and not
	// the rate. Believing it would shrink the budget, and so make the next step worse.
	const leastSpent, leastPerPutOff = nominalRate / 50, 20
	spent := step.Spent
	if spent < max(leastSpent, leastPerPutOff*Units(step.PutOff)) || took < 0 {
		if step.PutOff > 0 && m.Units(time.Millisecond) < nominalRate {
			m.nanoseconds *= 0.99 // until the steps say something again
		}
		return
	}
	// One stall of the whole process must not shrink the budget for seconds. But
	// a browser's clock moves a millisecond at a time, and that has to average out.
	longest := 4*m.Duration(spent) + time.Millisecond
	const keep = 0.99
	m.units = m.units*keep + float64(spent)
	m.nanoseconds = m.nanoseconds*keep + float64(min(took, longest))
}

// Units returns the work that fits in d, and at least one unit.
func (m *Meter) Units(d time.Duration) Units { return max(1, Units(float64(d)*m.perNanosecond())) }

// Duration returns the time that n units take.
func (m *Meter) Duration(n Units) time.Duration { return time.Duration(float64(n) / m.perNanosecond()) }

func (m *Meter) perNanosecond() float64 {
	if m.nanoseconds == 0 {
		return nominalRate / 1e6
	}
	return m.units / m.nanoseconds
}
