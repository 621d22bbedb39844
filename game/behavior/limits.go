package behavior

import (
	"errors"
	"fmt"
)

// Limits bound a whole runtime, for scripts that are not trusted. A budget only puts work off, and
// MaxMemory is for one entity. A runtime that passes a limit halts: see [Runtime.Breach]. 0 is no limit.
type Limits struct {
	// Work is for one step, with the spawning and the triggers since the last. It binds under every policy.
	Work Units
	// Memory is the bytes of all entities, their tasks, and whatever those refer to. It is
	// counted each time that an eighth as much has been allocated.
	Memory int
}

var errWork = errors.New("too much work in one step that cannot be put off")

// Breach returns the limit that has been passed, or nil. Until Resume, no behaviour
// starts or runs, and no entity gets its initial values.
func (r *Runtime) Breach() error {
	if most := r.config.Limits.Work; r.breach == nil && most > 0 && r.report.Spent > most {
		r.breach = errWork
	}
	return r.breach
}

// Resume ends a halt. Call it between steps, once the entities have been removed: they may be half made.
func (r *Runtime) Resume() {
	r.forgetRemoved()
	r.queueReady()
	r.breach, r.uncounted, r.report = nil, 0, Report{}
}

// The sizes of things, roughly, in bytes.
const (
	entitySize   = 1024 // with the game's own data
	slotSize     = 40
	profileSize  = 64
	taskSize     = 384
	borrowedSize = 512 * valueSize // which a borrowed list may soon reach
)

func (e *Entity) size() int { return entitySize + len(e.slots)*slotSize + cap(e.tasks)*8 }

func (t *Task) size() int { return taskSize + (cap(t.Args)+cap(t.Locals))*valueSize }

// noteMemory is told of each allocation, garbage or not, and holds the runtime to Limits.Memory.
func (r *Runtime) noteMemory(bytes int) {
	most := r.config.Limits.Memory
	if r.report.Allocated += bytes; most == 0 || r.breach != nil {
		return
	}
	if r.uncounted += bytes; r.uncounted < most/8 {
		return
	}
	r.uncounted = 0
	c := census{serial: r.nextSerial()}
	c.inUse(r)
	if c.bytes > most {
		r.breach = fmt.Errorf("out of memory: all the entities together may take %d KiB", most>>10)
	}
	if c.spares(r); c.bytes > most {
		r.dropSpares()
	}
	if r.running != nil {
		r.running.SpendOnce(c.work)
	} else {
		r.report.Spent += c.work
	}
}

func (r *Runtime) dropSpares() {
	r.spareLists = nil
	for _, k := range r.kinds {
		k.dropIdle()
	}
}

func (k *kindState) dropIdle() {
	for i := range k.profiles {
		for _, t := range k.profiles[i].idle {
			t.discard()
		}
		k.profiles[i].idle = nil
	}
}

// census adds up what a runtime keeps alive. Unlike an audit it counts spare
// capacity, and follows references to entities, since a removed one lives while a script holds it.
type census struct {
	serial uint64
	bytes  int
	work   Units
}

func (c *census) inUse(r *Runtime) {
	for _, e := range r.entities {
		c.entity(e)
	}
	for _, t := range r.tasks {
		c.bytes += taskSize
		c.values(t.Args)
		c.values(t.Locals)
	}
	c.values(r.probe.Locals[:cap(r.probe.Locals)]) // which is never cleared
}

func (c *census) spares(r *Runtime) {
	c.values(r.spareLists)
	for _, k := range r.kinds {
		for i := range k.profiles {
			c.work += Units(1 + len(k.profiles[i].idle))
			for _, t := range k.profiles[i].idle {
				c.bytes += t.size()
			}
		}
	}
}

func (c *census) entity(e *Entity) {
	if e.self.audited == c.serial {
		return
	}
	e.self.audited = c.serial
	c.bytes += e.size()
	if e.removed { // it may be all that keeps these
		for i := range e.kindState.profiles {
			c.bytes += profileSize + 8*cap(e.kindState.profiles[i].costs)
		}
		c.work += Units(len(e.slots))
	}
	c.values(e.Values)
}

func (c *census) values(values []Value) {
	c.bytes += cap(values) * valueSize
	c.work += Units(1 + len(values))
	for _, v := range values {
		switch o := v.ref; {
		case o == nil:
		case o.entity != nil:
			c.entity(o.entity)
		case o.lock != nil:
			c.bytes += 2 * objectSize
		case o.items == nil: // never marked: constant strings are shared between runtimes
			c.bytes += objectSize + len(o.text)
		case o.audited != c.serial:
			o.audited = c.serial
			c.bytes += objectSize
			c.values(o.items)
		}
	}
}
