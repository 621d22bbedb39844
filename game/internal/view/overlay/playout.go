package overlay

import "deadreckon/game/internal/display"

// playout hands out a guest's samples tick by tick. They arrive many ticks at a time, and would move by fits and starts.
type playout struct {
	waiting, due []display.Sample
	// In the ticks of a moment: how far it has played, the newest sample, and the last frame.
	head, newest, frame float64
}

// play takes a frame's samples, and returns those that are now due. It hurries while many wait.
func (p *playout) play(samples []display.Sample, now moment, paused bool) []display.Sample {
	const usualBacklog, mostBacklog = 5, 20 // ticks
	for _, sample := range samples {
		p.waiting, p.newest = append(p.waiting, sample), max(p.newest, now.of(sample.Tick))
	}
	p.head += (now.ticks - p.frame) * (0.75 + 0.25*(p.newest-p.head)/usualBacklog)
	if p.head = max(p.newest-mostBacklog, min(p.head, p.newest)); paused {
		p.head = p.newest
	}
	later := p.waiting[:0]
	p.frame, p.due = now.ticks, p.due[:0]
	for _, sample := range p.waiting {
		if now.of(sample.Tick) <= p.head {
			p.due = append(p.due, sample)
		} else {
			later = append(later, sample)
		}
	}
	p.waiting = later
	return p.due
}
