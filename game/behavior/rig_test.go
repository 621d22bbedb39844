package behavior

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const ms = time.Millisecond

// rig is a runtime with 10 ms steps that keeps a transcript.
type rig struct {
	*Runtime
	t      testing.TB
	lines  []string
	faults []Fault
}

func newRig(t testing.TB, policy Policy, budget Units) *rig {
	r := &rig{t: t}
	r.Runtime = New(Config{Policy: policy, Budget: budget, Step: 10 * ms, OnFault: func(f Fault) { r.faults = append(r.faults, f) }})
	return r
}

func (r *rig) kind(behaviors ...*Behavior) *Kind {
	k, err := NewKind("Kind", nil, behaviors, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	return k
}

func (r *rig) spawn(behaviors ...*Behavior) *Entity { return r.Spawn(r.kind(behaviors...), "e", nil) }

// stages is a body with one stretch for each function. It notes its name as it enters each.
func (r *rig) stages(stretches ...Body) Body {
	return func(t *Task) {
		r.lines = append(r.lines, fmt.Sprint(int(r.now), ":", t.behavior.Name))
		if t.Stage++; t.Stage <= len(stretches) {
			stretches[t.Stage-1](t)
		}
	}
}

// job is a behaviour whose first stretch costs 1,000 units, and that the runtime already knows.
func (r *rig) job(name string, class Class, deadline time.Duration, more ...Body) *Behavior {
	first := func(t *Task) {
		if t.Spend(1000 - turnCost); len(more) > 0 {
			more[0](t)
		}
	}
	return &Behavior{Name: name, Trigger: OnStart(), Effects: class, Deadline: deadline, Body: r.stages(first)}
}

func (r *rig) spawnJobs(jobs ...*Behavior) *Entity {
	e := r.spawn(jobs...)
	for i := range e.kindState.profiles {
		e.kindState.profiles[i].learnCost(0, 1000)
	}
	return e
}

func waits(d time.Duration) Body { return func(t *Task) { t.Wait(d) } }

func calls(callees ...*Behavior) Body {
	return func(t *Task) {
		for _, b := range callees {
			t.Call(t.Entity(), b)
		}
	}
}

func (r *rig) steps(n int) {
	for range n {
		r.Step()
	}
}

func (r *rig) expect(steps int, transcript string) {
	r.t.Helper()
	r.steps(steps)
	if got := strings.Join(r.lines, " "); got != transcript {
		r.t.Errorf("ran  %s\nwant %s", got, transcript)
	}
}

func (r *rig) expectMissed(want int) {
	r.t.Helper()
	if got := r.Stats().MissedDeadlines; got != want {
		r.t.Errorf("missed %d deadlines, want %d", got, want)
	}
}
