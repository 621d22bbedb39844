//go:build e2e

package e2e

import (
	"syscall"
	"testing"
	"time"

	"deadreckon/game/internal/view/probe"
)

// Each benchmark lets its two sides take turns, so that other load on the machine falls on both.
const (
	turns      = 10
	turnLength = time.Second
)

// frameRate is frames counted over several turns.
type frameRate struct {
	frames  int
	elapsed time.Duration
}

func (r *frameRate) measure(w *window) {
	first, began := w.frames(10).Frame, time.Now()
	time.Sleep(turnLength)
	r.frames, r.elapsed = r.frames+w.state().Frame-first, r.elapsed+time.Since(began)
}

func (r frameRate) perSecond() float64 { return float64(r.frames) / r.elapsed.Seconds() }

func reportKept(b *testing.B, bare, loaded frameRate, target float64) {
	kept := loaded.perSecond() / bare.perSecond()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bare.perSecond(), "bare-fps")
	b.ReportMetric(loaded.perSecond(), "loaded-fps")
	b.ReportMetric(kept, "kept")
	if kept < target {
		b.Errorf("%.0f frames a second against %.0f keeps %.2f, and the target is %.2f", loaded.perSecond(), bare.perSecond(), kept, target)
	}
}

// openLongMatch opens a match with no overlays that outlasts a benchmark, once its bodies have spread out.
func openLongMatch(b *testing.B, flags ...string) *window {
	w := openWindow(b, append([]string{"play", "-overlays", "none", "-goal", "10000", "-round", "1h"}, flags...)...)
	w.waitFor("five seconds of play", func(s probe.State) bool { return s.Playing && s.Tick > 300 })
	return w
}

func BenchmarkFrameRateWithAllOverlays(b *testing.B) {
	w := openLongMatch(b)
	w.press("1", "2", "3", "4", "5", "6", "0")
	toggle := func(want string) {
		w.press("0")
		w.waitFor("overlays: "+want, func(s probe.State) bool { return s.Overlays == want })
	}
	var none, all frameRate
	for b.Loop() {
		for range turns {
			none.measure(w)
			toggle("all")
			time.Sleep(2 * turnLength) // for traces and markers to reach their full length
			all.measure(w)
			toggle("none")
		}
	}
	reportKept(b, none, all, 0.7)
}

func BenchmarkFrameRateInAHordeOf300(b *testing.B) {
	// A window that waits for its turn has its match paused and its process stopped.
	rest := func(w *window) *window {
		w.press("p")
		w.game.Process.Signal(syscall.SIGSTOP)
		return w
	}
	windows := [...]*window{rest(openLongMatch(b, "-bots", "0")), rest(openLongMatch(b, "-mode", "horde", "-drones", "300"))}
	var rates [len(windows)]frameRate
	for b.Loop() {
		for turn := range turns * len(windows) {
			w := windows[turn%len(windows)]
			w.game.Process.Signal(syscall.SIGCONT)
			w.press("p")
			w.waitFor("the match to go on", func(s probe.State) bool { return !s.Paused })
			rates[turn%len(windows)].measure(w)
			rest(w)
		}
	}
	reportKept(b, rates[0], rates[1], 0.5)
}
