package behavior

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestACallerWakesAfterItsLastCall(t *testing.T) {
	r := newRig(t, LLF, 0)
	quick, slow := &Behavior{Name: "quick", Body: r.stages()}, &Behavior{Name: "slow", Body: r.stages(waits(30 * ms))}
	r.spawn(&Behavior{Name: "caller", Trigger: OnStart(), Body: r.stages(calls(quick, slow))}, quick, slow)
	r.expect(10, "0:caller 1:quick 1:slow 4:slow 5:caller")
}

func TestAClockKeepsItsRate(t *testing.T) {
	r := newRig(t, LLF, 0)
	r.spawn(&Behavior{Name: "c", Trigger: OnClock(25 * ms), Body: r.stages()})
	r.expect(11, "3:c 5:c 8:c 10:c")
}

func TestStaggeredClocksEvenTheLoad(t *testing.T) {
	r := New(Config{Stagger: true})
	k := newRig(t, LLF, 0).kind(&Behavior{Trigger: OnClock(100 * ms), Body: func(*Task) {}})
	for range 600 {
		r.Spawn(k, "e", nil)
	}
	r.Step()
	for range 30 {
		if ran := r.Step().Ran; ran < 95 || ran > 105 {
			t.Fatalf("%d of 600 ran in one step of six", ran)
		}
	}
}

func TestEventsStartOneCopyForEachParty(t *testing.T) {
	r := newRig(t, LLF, 0)
	e, a, b := r.spawn(&Behavior{Name: "hit", Trigger: OnCollision(), Body: r.stages(waits(50 * ms))}), r.spawn(), r.spawn()
	for range 3 {
		e.Collide(a)
		e.Collide(b)
		r.Step()
	}
	r.expect(5, "0:hit 0:hit 5:hit 5:hit")
}

func TestStatesReachCallees(t *testing.T) {
	r := newRig(t, LLF, 0)
	callee := &Behavior{Name: "callee", Body: r.stages(waits(0), waits(0), waits(0))}
	caller := &Behavior{Name: "caller", Trigger: OnStart(), Body: r.stages(calls(callee))}
	e := r.spawn(caller, callee)
	for _, state := range []State{Suspended, Active, Terminated} {
		r.steps(2)
		if e.SetState(caller, state); e.State(callee) != state {
			t.Errorf("the caller is %v and its callee %v", state, e.State(callee))
		}
	}
	r.expect(5, "0:caller 1:callee 4:callee 5:callee")
}

func TestRemovalWakesCallersAndFreesLocks(t *testing.T) {
	r := newRig(t, LLF, 0)
	var l Lock
	serve := &Behavior{Name: "serve", External: true, Body: r.stages(func(t *Task) { t.Lock(&l); t.Wait(1000 * ms) })}
	server := r.spawn(serve)
	r.spawn(
		&Behavior{Name: "client", Trigger: OnStart(), Body: r.stages(func(t *Task) { t.Call(server, serve) }, func(t *Task) { t.Call(server, serve) })},
		&Behavior{Name: "rival", Trigger: OnStart(), Body: r.stages(waits(20*ms), func(t *Task) { t.Lock(&l) }, func(t *Task) { t.Unlock(&l) })})
	r.steps(5)
	server.Remove()
	r.expect(5, "0:client 0:rival 1:serve 2:rival 5:client 5:rival")
	if len(r.faults) != 1 || !errors.Is(r.faults[0], errDead) {
		t.Errorf("faults: %v", r.faults)
	}
}

func TestOthersCannotCallInternalBehaviours(t *testing.T) {
	r := newRig(t, LLF, 0)
	secret := &Behavior{Name: "secret", Body: r.stages()}
	other := r.spawn(secret)
	r.spawn(&Behavior{Name: "spy", Trigger: OnStart(), Body: r.stages(func(t *Task) { t.Call(other, secret) })})
	if r.expect(3, "0:spy"); len(r.faults) != 1 {
		t.Errorf("faults: %v", r.faults)
	}
}

func TestClassFollowsWrites(t *testing.T) {
	seen, unseen := &Attribute{Presentation: true}, &Attribute{}
	for _, test := range []struct {
		b    Behavior
		want Class
	}{
		{Behavior{}, NonPresentation},
		{Behavior{Effects: seen.Class()}, Presentation},
		{Behavior{Effects: seen.Class() | unseen.Class()}, Mixed},
		{Behavior{Effects: unseen.Class()}, NonPresentation},
	} {
		test.b.Body = func(*Task) {}
		if newRig(t, LLF, 0).kind(&test.b); test.b.Class() != test.want {
			t.Errorf("%+v is %v, want %v", test.b, test.b.Class(), test.want)
		}
	}
}

func TestNewKindNamesTheMistake(t *testing.T) {
	body := func(*Task) {}
	stranger := Member{Behavior: &Behavior{Body: body}}
	for want, b := range map[string]*Behavior{
		"no body":      {},
		"period":       {Body: body, Trigger: OnClock(0)},
		"negative":     {Body: body, Deadline: -1},
		"at least two": {Body: body, Trigger: OnConflict(stranger)},
		"cannot reach": {Body: body, Trigger: OnConflict(stranger, stranger)},
	} {
		if _, err := NewKind("K", nil, []*Behavior{b}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTimeline(t *testing.T) {
	r := newRig(t, LLF, oneJob)
	b := r.job("b", NonPresentation, 41*ms, waits(40*ms))
	e := r.spawnJobs(r.job("a", Presentation, 0), b)
	e.Inspect(b)
	r.steps(3)
	e.SetState(b, Suspended)
	r.Step()
	e.SetState(b, Active)
	r.steps(3)
	if got, want := e.Inspect(b).Timeline, []Activity{PutOff, Running, Waiting, Frozen, Waiting, Late, Idle}; !slices.Equal(got, want) {
		t.Errorf("timeline %v, want %v", got, want)
	}
	if r.steps(TimelineSteps + 2); e.watch != nil {
		t.Error("an entity that nobody inspects is still recorded")
	}
}

// Bodies that do anything at all, to anyone, must leave the runtime's books balanced.
func TestAnyBodiesLeaveTheBooksBalanced(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := newRig(t, rapid.SampledFrom(Policies()).Draw(rt, "policy"), Units(rapid.IntRange(0, 2000).Draw(rt, "budget")))
		var locks [3]Lock
		var entities []*Entity
		behaviors := make([]*Behavior, 5)
		pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(rt, "choice") }
		body := func(task *Task) {
			for range pick(4) {
				e, b, l := entities[pick(len(entities))], behaviors[pick(len(behaviors))], &locks[pick(len(locks))]
				switch pick(9) {
				case 0, 1:
					task.Call(e, b)
				case 2:
					task.Lock(l)
				case 3:
					task.Unlock(l)
				case 4:
					e.SetState(b, State(pick(3)))
				case 5:
					e.RunAfter(b, task.Entity(), task.behavior)
				case 6:
					task.Afford(Units(pick(3000)))
				case 7:
					task.Wait(20 * ms)
				case 8:
					if pick(10) == 9 {
						e.Remove()
					}
				}
			}
		}
		for i := range behaviors {
			behaviors[i] = &Behavior{External: true, Body: body}
		}
		behaviors[0].Trigger, behaviors[1].Trigger = OnStart(), OnClock(20*ms)
		behaviors[2].Trigger = OnConflict(Member{Behavior: behaviors[1]}, Member{Behavior: behaviors[3]})
		k := r.kind(behaviors...)
		for range 3 {
			entities = append(entities, r.Spawn(k, "e", nil))
		}
		r.steps(40)
		for _, e := range entities {
			e.Remove()
		}
		r.Step()
		busy := func(e *Entity) bool { return e.calls != 0 || len(e.tasks) > 0 }
		held := func(l Lock) bool { return l.holder != nil || len(l.waiters) > 0 }
		if len(r.tasks)+len(r.entities)+len(r.kinds) > 0 || slices.ContainsFunc(entities, busy) || slices.ContainsFunc(locks[:], held) {
			rt.Fatalf("left over: %d tasks, locks %v", len(r.tasks), locks)
		}
	})
}
