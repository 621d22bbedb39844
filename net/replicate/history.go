package replicate

import (
	"math"

	"deadreckon/net/reckon"
)

// history is where every thing truly was on each tick of the last two seconds.
type history []pastTick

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
	*h = grown(*h, rate.ringSize(2))
	past := &(*h)[int(tick)&(len(*h)-1)]
	past.tick = tick
	clear(past.spots)
	for i := range things {
		if t := &things[i]; t.ID < reckon.MaxThings {
			past.spots = grown(past.spots, int(t.ID)+1)
			past.spots[t.ID] = spot{to32(t.Pos), float32(max(t.Vel.Dot(t.Vel), t.Intent.Dot(t.Intent))), t.Life, true}
		}
	}
}

func (h history) clear() {
	for i := range h {
		clear(h[i].spots)
	}
}

func (h history) at(tick reckon.Tick, id reckon.ID) (spot, bool) {
	if len(h) > 0 {
		if past := &h[int(tick)&(len(h)-1)]; past.tick == tick && int(id) < len(past.spots) {
			return past.spots[id], past.spots[id].present
		}
	}
	return spot{}, false
}

// Was returns where a thing was on a tick of the last two seconds, and its life, as Step was given them.
func (h *Host) Was(id reckon.ID, tick reckon.Tick) (pos reckon.Vec, life uint8, ok bool) {
	was, ok := h.history.at(tick-h.shift, id)
	return from32(was.pos), was.life, ok
}

// topSpeed returns the fastest that a thing has lately moved, or tried to.
func (h history) topSpeed(id reckon.ID) float64 {
	var top float32
	for i := range h {
		if spots := h[i].spots; int(id) < len(spots) && spots[id].speedSq > top {
			top = spots[id].speedSq
		}
	}
	return math.Sqrt(float64(top))
}
