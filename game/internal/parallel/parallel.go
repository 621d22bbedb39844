// Package parallel runs independent jobs on all cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// InOrder calls work(0) to work(n-1) on all cores, and hands each result to
// take, in that order and on the caller's goroutine. Once ctx ends, no more jobs
// start, and take still gets the result of each one that did. An error from take
// ends the context that work was given, and is returned.
func InOrder[T any](ctx context.Context, n int, work func(context.Context, int) T, take func(int, T) error) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type finished struct {
		job    int
		result T
	}
	results := make(chan finished)
	var started atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for ctx.Err() == nil {
				job := int(started.Add(1)) - 1
				if job >= n {
					return
				}
				results <- finished{job, work(ctx, job)}
			}
		})
	}
	go func() {
		workers.Wait()
		close(results)
	}()

	early, next := map[int]T{}, 0
	for f := range results {
		early[f.job] = f.result
		for result, ready := early[next]; ready && err == nil; result, ready = early[next] {
			delete(early, next)
			if err = take(next, result); err != nil {
				cancel()
			}
			next++
		}
	}
	return err
}
