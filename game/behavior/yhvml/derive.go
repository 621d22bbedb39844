package yhvml

import "slices"

// reachable returns from, and all that next leads to.
func reachable[T comparable](from T, next func(T) []T) []T {
	found, seen := []T{from}, map[T]bool{from: true}
	for i := 0; i < len(found); i++ {
		for _, each := range next(found[i]) {
			if !seen[each] {
				found, seen[each] = append(found, each), true
			}
		}
	}
	return found
}

// withCallees returns f and every function that it may call.
func (f *function) withCallees() []*function {
	return reachable(f, func(f *function) []*function { return f.functions })
}

// derive works out what each behaviour writes, calls and needs, and checks that
// conditions and initial values change nothing.
func (c *checker) derive() {
	summarize(c.functions)
	for _, k := range c.kinds {
		c.requirePure(k.init)
		for _, b := range k.behaviorDefs {
			if b.condition != nil {
				c.requirePure(b.condition)
			}
			b.behavior.Effects = b.effects
			b.behavior.Steps = b.fixedSteps()
		}
	}
}

// summarize spreads what each function does to all its callers. A caller is
// looked at again only when it gains something, so this takes linear time.
func summarize(functions []*function) {
	callers := map[*function][]*function{}
	for _, f := range functions {
		for _, callee := range f.functions {
			callers[callee] = append(callers[callee], f)
		}
	}
	for work := slices.Clone(functions); len(work) > 0; work = work[1:] {
		f := work[0]
		for _, caller := range callers[f] {
			if f.effects&^caller.effects != 0 || f.controls && !caller.controls {
				caller.effects, caller.controls = caller.effects|f.effects, caller.controls || f.controls
				work = append(work, caller)
			}
		}
	}
}

func (c *checker) requirePure(f *function) {
	if f.effects != 0 || f.controls {
		c.add(f.at, "%s may only look: it calls something that changes things, waits or calls behaviors", f.name)
	}
}

const (
	learned      = 0  // the steps are not fixed
	beingCounted = -1 // so a call to it is a recursion
	maxSteps     = 1 << 20
)

// fixedSteps returns the steps that b takes, where its calls alone decide that.
func (b *behaviorDef) fixedSteps() int {
	if b.counted {
		return max(b.steps, learned)
	}
	b.counted, b.steps = true, beingCounted
	b.steps = b.countSteps()
	return b.steps
}

func (b *behaviorDef) countSteps() int {
	if b.suspends > len(b.sequence) || b.returns && b.suspends > 0 ||
		slices.ContainsFunc(b.functions, func(f *function) bool { return f.controls }) {
		return learned
	}
	steps := 1
	for _, parallel := range b.sequence {
		longest := 0
		for _, callee := range parallel {
			if callee.fixedSteps() == learned {
				return learned
			}
			longest = max(longest, callee.steps)
		}
		steps = min(steps+longest+1, maxSteps)
	}
	return steps
}
