package parallel

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestResultsComeInOrderThoughTheFirstIsSlowest(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	lastDone := make(chan struct{})
	var got []int
	err := InOrder(t.Context(), 5, func(_ context.Context, job int) int {
		switch job {
		case 0:
			<-lastDone
		case 4:
			close(lastDone)
		}
		return job * job
	}, func(_, square int) error {
		got = append(got, square)
		return nil
	})
	if err != nil || !slices.Equal(got, []int{0, 1, 4, 9, 16}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAnInterruptLosesNoFinishedJob(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var ran atomic.Int64
	taken := 0
	InOrder(ctx, 1e6, func(context.Context, int) bool {
		if ran.Add(1) == 10 {
			interrupt()
		}
		return true
	}, func(int, bool) error {
		taken++
		return nil
	})
	if interrupt(); int64(taken) != ran.Load() || taken > 10+runtime.GOMAXPROCS(0) {
		t.Errorf("%d jobs ran, and %d were taken", ran.Load(), taken)
	}
}

func TestAnErrorStopsTheRest(t *testing.T) {
	full := errors.New("the disk is full")
	taken := 0
	err := InOrder(t.Context(), 1e9, func(context.Context, int) bool { return true }, func(int, bool) error {
		taken++
		return full
	})
	if err != full || taken != 1 {
		t.Errorf("took %d, and got %v", taken, err)
	}
}
