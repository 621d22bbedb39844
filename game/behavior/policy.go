package behavior

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"
)

// Policy chooses what to put off when the budget is short.
type Policy uint8

// The policies. EDF shares LLF's classes and safeguards, and differs only in its key.
const (
	LLF  Policy = iota // least laxity first, the paper's
	EDF                // earliest deadline first
	FIFO               // the longest ready first
	Off                // everything runs, whatever it costs
)

var policyNames = []string{LLF: "llf", EDF: "edf", FIFO: "fifo", Off: "off"}

// Policies returns every policy.
func Policies() []Policy { return []Policy{LLF, EDF, FIFO, Off} }

func (p Policy) String() string {
	if int(p) < len(policyNames) {
		return policyNames[p]
	}
	return fmt.Sprintf("policy %d", uint8(p))
}

// MarshalText returns the policy's name.
func (p Policy) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a policy's name, in any letter case.
func (p *Policy) UnmarshalText(name []byte) error {
	i := slices.Index(policyNames, strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("unknown scheduler %q: choose llf, edf, fifo or off", name)
	}
	*p = Policy(i)
	return nil
}

// starvationLimit is how long LLF and EDF leave a behaviour ready before it goes ahead of every class.
const starvationLimit = 600 * time.Millisecond

// A rank is a tier and a key within it. The lowest runs first.
const (
	tierStarved = iota
	tierPresentation
	tierPresentationLate
	tierNonPresentation
	tierNonPresentationLate
	tierHeavy
	tiers

	keys = 256
)

// turn is a ready task in this step's queue.
type turn struct {
	task *Task
	cost Units
	rank uint16
}

func (t turn) heavy() bool { return t.rank >= tierHeavy*keys }

func (r *Runtime) rank(t *Task, laxity step) uint16 {
	waited := r.now - t.wakes
	if cost := t.profile.cost(t.stretch); max(cost, t.used) > heavyCost {
		// The cheapest first, by powers of two, and waiting makes one cheaper.
		size := step(bits.Len64(uint64(cost)))
		return tierHeavy*keys + t.key(size-waited/r.starvationSteps)
	}
	oldestFirst := uint16(keys - 1 - min(waited, keys-1))
	if r.config.Policy == FIFO || waited >= r.starvationSteps {
		return tierStarved*keys + oldestFirst
	}
	tier := uint16(tierPresentation)
	if t.behavior.Class() == NonPresentation {
		tier = tierNonPresentation
	}
	if t.late {
		// Its deadline is lost anyway, so it yields to those that can keep theirs.
		return (tier+1)*keys + oldestFirst
	}
	urgency := laxity
	if r.config.Policy == EDF {
		urgency = t.due - r.now
	}
	return tier*keys + t.key(urgency)
}

func (t *Task) key(urgency step) uint16 {
	key := 2 * uint16(min(max(urgency, 0), keys/2-1))
	if !t.preempted {
		key++ // a tie goes to the one that has begun, so that two never take turns
	}
	return key
}

// sortQueue is a counting sort: linear, and stable, so ties keep the order of their starts.
func (r *Runtime) sortQueue() {
	var starts [tiers*keys + 1]int32
	for _, each := range r.queue {
		starts[each.rank+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := slices.Grow(r.spareQueue[:0], len(r.queue))[:len(r.queue)]
	for _, each := range r.queue {
		sorted[starts[each.rank]] = each
		starts[each.rank]++
	}
	r.queue, r.spareQueue = sorted, r.queue
}
