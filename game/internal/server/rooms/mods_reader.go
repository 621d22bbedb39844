package rooms

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod"
)

const (
	// Reading mods may take readingShare of one core, and be readingBurst ahead of that.
	readingShare = 0.1
	readingBurst = 2 * time.Second
	// One network may have one part in readingParts of each.
	readingParts = 8
)

// reader opens visitors' mods one at a time, so that it takes at most one core and one mod's memory.
type reader struct {
	mu sync.Mutex
	// These count microseconds.
	all  *rate.Limiter
	each map[network]*rate.Limiter
}

func newReader() *reader {
	return &reader{all: rate.NewLimiter(readingShare*1e6, int(readingBurst.Microseconds())), each: map[network]*rate.Limiter{}}
}

// open returns a Refusal if there is no time for the mod. It decides only when the mod's turn has come, so that sending several at once gains nothing.
func (r *reader) open(sent *lobby.Mod, by network) (*mod.Mod, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.each, func(_ network, limit *rate.Limiter) bool { return limit.Tokens() >= float64(limit.Burst()) })
	switch {
	case r.each[by] != nil && r.each[by].Tokens() <= 0:
		return nil, Refusal{TooFast, "your address's mods have taken too long to read; try again in a minute"}
	case r.all.Tokens() <= 0:
		return nil, Refusal{Overloaded, "the server has too many mods to read; try again in a minute"}
	}
	defer func(began time.Time) { r.charge(by, time.Since(began)) }(time.Now())
	return mod.Open(mod.NameOf(sent.Name)+mod.Ext, sent.Zip)
}

// charge counts a read as at most half of readingBurst, so that not even a stall lets one network spend everyone's time.
func (r *reader) charge(by network, took time.Duration) {
	if r.each[by] == nil {
		r.each[by] = rate.NewLimiter(r.all.Limit()/readingParts, r.all.Burst()/readingParts)
	}
	for _, limit := range []*rate.Limiter{r.all, r.each[by]} {
		for left := int(min(took, readingBurst/2).Microseconds()); left > 0; left -= limit.Burst() { // it takes no more at once
			limit.ReserveN(time.Now(), min(left, limit.Burst()))
		}
	}
}
