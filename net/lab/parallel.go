package lab

import (
	"cmp"
	"runtime"
	"sync"
)

// runAll runs trials on every processor. progress, if set, is never called concurrently.
func runAll(trials []*trial, progress func(done float64)) ([]Score, error) {
	scores, errs := make([]Score, len(trials)), make([]error, len(trials))
	var (
		workers sync.WaitGroup
		slots   = make(chan struct{}, runtime.GOMAXPROCS(0))
		mu      sync.Mutex
		sum     float64
	)
	for i, t := range trials {
		reported := 0.0
		t.setup.Progress = func(done float64) {
			mu.Lock()
			defer mu.Unlock()
			if sum, reported = sum+done-reported, done; progress != nil {
				progress(min(1, sum/float64(len(trials))))
			}
		}
		slots <- struct{}{}
		workers.Go(func() {
			scores[i], errs[i] = t.run()
			t.setup.Progress(1)
			<-slots
		})
	}
	workers.Wait()
	return scores, cmp.Or(errs...)
}
