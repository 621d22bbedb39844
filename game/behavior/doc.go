// Package behavior runs the behaviours of many entities inside a budget, after
// Wang, Li and Hu, "Complex behavior modeling in YHVRP" (1998). It knows nothing
// of any one game. Bodies are Go functions, or YHVML compiled by package yhvml.
//
// # The model
//
// A [Kind] lists attributes and behaviours, and an [Entity] is one of a kind. A
// [Behavior] starts when its [Trigger] fires or when it is called, and each
// start is a [Task]. A task's [Body] runs in stretches: it returns after asking
// to wait, to call or to lock, and is entered again when that is over. A body
// that returns without asking has ended.
//
// # The step
//
// [Runtime.Step] evaluates every trigger, runs the behaviours that resolve
// conflicts and those that answer input, and predicts the cost of the rest from
// earlier runs of the same stretches. If that fits the budget, they run in the
// order in which they started. If not, a counting sort ranks them by the
// [Policy], and those that do not fit are put off. Each gets a share, and a body
// that asks [Task.Afford] is preempted when it outruns it. Triggers and queues are
// charged to the budget too, and costly stretches wait for cheap ones.
//
// Cost is counted in [Units] and time in steps, so a run repeats exactly. A step
// takes time linear in the entities and tasks, and allocates nothing once the
// pools are warm. The package reads no clock and starts no goroutine. A Runtime
// is for one goroutine; a Kind never changes, and may serve many.
//
// # Bodies that are interpreted
//
// A body in Go keeps its place in [Task.Stage]. [Task.Locals], [Task.At],
// [Task.Left], [Task.Yield] and [Task.Allocate] are for an interpreter such as
// yhvml's, which keeps its stack in the task and must bound a stranger's code.
//
// # Faults
//
// A task that runs away, deadlocks, calls a removed entity or fails is terminated and
// reported to [Config.OnFault]. Everything else goes on.
package behavior
