package pump

import (
	"strconv"
	"strings"
	"sync"
	"time"

	"deadreckon/net/transport"
)

// tallyEvery is how often a host tells its client the upkeep. A page cannot count that itself.
const tallyEvery = 2 * time.Second

// counter is a Conn that knows its upkeep.
type counter interface {
	count(transport.Info) transport.Info
}

// Tally is the upkeep as a client has been told it. A Conn that embeds one has it in its pipe's Info.
type Tally struct {
	mu       sync.Mutex
	overhead int // a client that dials a name cannot tell IPv6 from IPv4
	from, to transport.Upkeep
	heardAt  time.Time
}

// Hear takes a text message from the host, and ignores it unless it is a newer tally.
func (t *Tally) Hear(text string) {
	var numbers [3]int
	for i := range numbers {
		word, rest, _ := strings.Cut(text, " ")
		n, err := strconv.Atoi(word)
		if err != nil || n < 0 {
			return
		}
		numbers[i], text = n, rest
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if now := time.Now(); numbers[1] >= t.to.Down && numbers[2] >= t.to.Up {
		t.overhead, t.from, t.to, t.heardAt = numbers[0], t.at(now), transport.Upkeep{Down: numbers[1], Up: numbers[2]}, now
	}
}

// at spreads each tally over the time until the next, so that a graph of the bill has no teeth.
func (t *Tally) at(now time.Time) transport.Upkeep {
	part := min(float64(now.Sub(t.heardAt))/float64(tallyEvery), 1)
	between := func(from, to int) int { return from + int(part*float64(to-from)) }
	return transport.Upkeep{Down: between(t.from.Down, t.to.Down), Up: between(t.from.Up, t.to.Up)}
}

func (t *Tally) count(info transport.Info) transport.Info {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.overhead > 0 {
		info.Overhead, info.Upkeep = t.overhead, t.at(time.Now())
	}
	return info
}
