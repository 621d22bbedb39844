package behavior

import "slices"

const (
	valueSize  = 24 // as on a 64-bit machine, wherever it runs, so that limits repeat
	objectSize = 64

	// bytesPerAudit is how much may be allocated for each value that auditInTurn looks at.
	bytesPerAudit = 16
	// memorySlack covers what is never charged, such as a task's first variables.
	memorySlack = MaxMemory / 8
)

// Allocate charges t's entity for a list or string about to be made or grown. If
// that would pass MaxMemory it is a fault, and Allocate reports false. Garbage
// is free: when the charges reach the limit, what is still in use is counted.
func (t *Task) Allocate(values, bytes int) bool {
	e, size := t.entity, values*valueSize+bytes
	if e.runtime.noteMemory(size); e.runtime.breach != nil {
		t.Fail(e.runtime.breach)
		return false
	}
	if e.allocated += size; e.allocated > MaxMemory {
		audit := e.runtime.newAudit()
		if audit.entity(e); t.probing {
			audit.values(t.Locals)
		}
		t.Spend(audit.work)
		if e.allocated = audit.bytes + size; e.allocated > MaxMemory {
			t.Fail(errMemory)
			return false
		}
	}
	if !t.probing {
		t.auditInTurn(size)
	}
	return t.status != ended
}

// BorrowList returns an empty list for brief use, at no charge to t's entity.
func (t *Task) BorrowList() Value {
	r := t.entity.runtime
	last := len(r.spareLists) - 1
	if last < 0 {
		r.noteMemory(borrowedSize)
		return List()
	}
	list := r.spareLists[last]
	r.spareLists = slices.Delete(r.spareLists, last, last+1)
	return list
}

// ReturnList takes back a borrowed list, to which nothing may refer any more.
func (t *Task) ReturnList(list Value) {
	clear(list.Items())
	list.SetItems(list.Items()[:0])
	t.entity.runtime.spareLists = append(t.entity.runtime.spareLists, list)
}

// auditInTurn audits every entity in turn, at a pace set by how fast memory is
// allocated. An entity can be given strings and lists that others made, or
// collect them, without allocating anything, so its own charges are not enough.
func (t *Task) auditInTurn(allocated int) {
	r := t.entity.runtime
	r.unaudited += allocated
	for range r.entities {
		if r.unaudited <= MaxMemory/8 {
			return
		}
		r.audited = (r.audited + 1) % len(r.entities)
		e, audit := r.entities[r.audited], r.newAudit()
		audit.entity(e)
		t.Spend(audit.work)
		r.unaudited -= bytesPerAudit * int(audit.work)
		if audit.bytes > MaxMemory+memorySlack {
			e.freeMemory()
		}
	}
	r.unaudited = min(r.unaudited, 0)
}

// freeMemory drops an entity's strings and lists, and ends its behaviours if they still hold too much.
func (e *Entity) freeMemory() {
	e.reportFault(attributesBehavior, nil, errEmptied)
	for i, v := range e.Values {
		if len(v.Items()) > 0 {
			e.Values[i] = List()
		} else if v.Text() != "" {
			e.Values[i] = Value{}
		}
	}
	audit := e.runtime.newAudit()
	if audit.entity(e); audit.bytes > MaxMemory {
		for len(e.tasks) > 0 {
			e.slots[e.tasks[0].behavior.index].disabled = true
			e.tasks[0].end()
		}
	}
	e.allocated = audit.bytes
}

// audit adds up the memory that some values lead to.
type audit struct {
	serial uint64
	bytes  int
	work   Units
}

func (r *Runtime) newAudit() audit { return audit{serial: r.nextSerial(), work: 4} }

func (a *audit) entity(e *Entity) {
	a.values(e.Values)
	for _, t := range e.tasks {
		a.values(t.Args)
		a.values(t.Locals)
	}
}

func (a *audit) values(values []Value) {
	a.bytes += len(values) * valueSize
	a.work += Units(len(values))
	for _, v := range values {
		switch o := v.ref; {
		case o == nil || o.entity != nil:
		case o.items == nil: // never marked: constant strings are shared between runtimes
			a.bytes += objectSize + len(o.text)
		case o.audited != a.serial:
			o.audited = a.serial
			a.bytes += objectSize
			a.values(o.items)
		}
	}
}
