package transport

import (
	"maps"
	"sync"
)

// Drops counts, by reason, what a listener has thrown away. The zero value is
// ready, and it is safe for concurrent use.
type Drops struct {
	mu     sync.Mutex
	counts map[string]int
}

// Add counts one drop.
func (d *Drops) Add(reason string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.counts == nil {
		d.counts = map[string]int{}
	}
	d.counts[reason]++
}

// Counts returns a copy of the counts.
func (d *Drops) Counts() map[string]int {
	d.mu.Lock()
	defer d.mu.Unlock()
	counts := make(map[string]int, len(d.counts))
	maps.Copy(counts, d.counts)
	return counts
}
