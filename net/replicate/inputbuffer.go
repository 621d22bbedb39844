package replicate

import (
	"slices"
	"time"

	"deadreckon/net/reckon"
)

const (
	// The buffer waits for nine in ten of the last lagSamples inputs. It leaves out those
	// that took maxWait longer than the quickest of the last half: they met a stall.
	lagSamples = 24
	maxWait    = 8 * sixtieth

	// While the body moves, a change of lag costs the client a correction of
	// one step. So the lag then changes only once in shiftEvery, and falls by
	// a single tick only once that has been possible for lowerAfter.
	shiftEvery = 4 * sixtieth
	lowerAfter = 2 * time.Second
)

// inputBuffer says which of a client's commands to play, and absorbs jitter. It
// plays exactly one each tick, so sending faster buys no speed. It runs a fixed lag
// behind the client's numbering, just enough for most inputs to arrive in time.
type inputBuffer struct {
	started bool
	rate    tickRate
	heard   command // the newest that has arrived
	played  command
	lag     command // the tick less the command played on it
	step    int     // the host's, for which played was chosen

	lags    [lagSamples]command // that would have played each input's newest command on arrival
	samples int
	shift   int // what is still to be added to lag
	tooLong int // ticks for which shift has been negative
}

// start takes the first input, which can first be played on a tick.
func (b *inputBuffer) start(rate tickRate, newest command, tick reckon.Tick) {
	*b = inputBuffer{started: true, rate: rate, heard: newest, played: newest - 1, lag: command(tick) - newest, step: -1}
}

// hear takes a later one. While the ticks stand still, its timing means nothing.
func (b *inputBuffer) hear(newest command, tick reckon.Tick, paused bool) {
	if newest.since(b.heard) > 0 {
		if b.heard = newest; !paused {
			b.sample(command(tick) - newest)
		}
	}
}

// sample notes the lag that one input needed, and works out how far the lag in use should shift.
func (b *inputBuffer) sample(lag command) {
	b.lags[b.samples%lagSamples] = lag
	b.samples++
	var scratch [lagSamples]int
	shifts := scratch[:min(b.samples, lagSamples)] // newest first
	for i := range shifts {
		shifts[i] = b.lags[(b.samples-1-i)%lagSamples].since(b.lag)
	}
	quickest := slices.Min(shifts[:min(len(shifts), lagSamples/2)])
	slices.Sort(shifts)
	n, _ := slices.BinarySearch(shifts, quickest+b.rate.ticks(maxWait)+1)
	b.shift = shifts[n-1-n/10]
}

// advance picks the command for a tick. It reports whether the lag has changed while the body moves, which its client cannot predict.
func (b *inputBuffer) advance(tick reckon.Tick, still bool) (slipped bool) {
	if b.tooLong++; b.shift >= 0 {
		b.tooLong = 0
	}
	step := 0
	switch {
	case max(b.shift, -b.shift) > b.rate.ticks(maxWait):
		step, still = b.shift, false
	case still || tick%reckon.Tick(b.rate.ticks(shiftEvery)) == 0 && (b.shift != -1 || b.tooLong > b.rate.ticks(lowerAfter)):
		step = min(max(b.shift, -1), 1)
	}
	b.lag, b.shift = b.lag+command(step), b.shift-step
	b.played = command(tick) - b.lag
	return step != 0 && !still
}

// nextCommand picks the command for the coming step, unless that has been done.
func (p *Peer) nextCommand() {
	h, b := p.host, &p.inputs
	if !b.started || b.step == h.steps {
		return
	}
	if b.step = h.steps; b.advance(h.tick+1, h.moves == nil || h.moves.still(p)) {
		p.own.correct(h.tick)
	}
}
