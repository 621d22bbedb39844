package replicate

import (
	"math"

	"deadreckon/net/reckon"
)

// history is where every thing truly was on each tick of the last two seconds.
type history struct {
	ticks  []pastTick
	widths []float32 // by ID, the last that each had
}

type pastTick struct {
	tick  reckon.Tick
	spots []spot // by ID
}

type spot struct {
	pos     [2]float32
	speedSq float32 // of its velocity or its intent, whichever is greater
	life    uint8
	present bool
}

func (h *history) add(rate tickRate, tick reckon.Tick, things []reckon.Thing) {
	h.ticks = grown(h.ticks, rate.ringSize(2))
	past := &h.ticks[int(tick)&(len(h.ticks)-1)]
	past.tick = tick
	clear(past.spots)
	for i := range things {
		if t := &things[i]; t.ID < reckon.MaxThings {
			past.spots, h.widths = grown(past.spots, int(t.ID)+1), grown(h.widths, int(t.ID)+1)
			h.widths[t.ID] = float32(t.Width)
			past.spots[t.ID] = spot{to32(t.Pos), float32(max(t.Vel.Dot(t.Vel), t.Intent.Dot(t.Intent))), t.Life, true}
		}
	}
}

func (h *history) clear() {
	for i := range h.ticks {
		clear(h.ticks[i].spots)
	}
}

func (h *history) at(tick reckon.Tick, id reckon.ID) (spot, bool) {
	if len(h.ticks) > 0 {
		if past := &h.ticks[int(tick)&(len(h.ticks)-1)]; past.tick == tick && int(id) < len(past.spots) {
			return past.spots[id], past.spots[id].present
		}
	}
	return spot{}, false
}

func (h *history) width(id reckon.ID) float64 {
	if int(id) < len(h.widths) {
		return float64(h.widths[id])
	}
	return 0
}

// last returns where one life of a thing last was, up to a tick.
func (h *history) last(tick reckon.Tick, id reckon.ID, life uint8) (reckon.Vec, bool) {
	for back := range len(h.ticks) {
		if was, ok := h.at(tick.Add(-back), id); ok && was.life == life {
			return from32(was.pos), true
		}
	}
	return reckon.Vec{}, false
}

// Was returns where a thing was on a tick of the last two seconds, and its life, as Step was given them.
func (h *Host) Was(id reckon.ID, tick reckon.Tick) (pos reckon.Vec, life uint8, ok bool) {
	was, ok := h.history.at(tick-h.shift, id)
	return from32(was.pos), was.life, ok
}

// topSpeed returns the fastest that a thing has lately moved, or tried to.
func (h *history) topSpeed(id reckon.ID) float64 {
	var top float32
	for i := range h.ticks {
		if spots := h.ticks[i].spots; int(id) < len(spots) && spots[id].speedSq > top {
			top = spots[id].speedSq
		}
	}
	return math.Sqrt(float64(top))
}
