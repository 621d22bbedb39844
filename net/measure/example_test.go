package measure_test

import (
	"fmt"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// A thing moves 3 cells a tick, and an observer shows it six ticks late.
func ExampleTally() {
	var tally measure.Tally
	var screen measure.Screen
	at := func(tick int) measure.Point { return measure.Point{X: 3 * float64(max(tick, 0))} }
	for tick := range 600 {
		tally.Add(&screen, measure.Sighting{Tick: reckon.Tick(tick), Shown: at(tick - 6), True: at(tick)})
	}
	s := tally.Summary(60)
	fmt.Printf("mean error %.0f, or %.0f with a delay of %.0f ms taken out\n", s.MeanError, s.AlignedError, s.ShownDelayMS)
	// Output: mean error 18, or 0 with a delay of 100 ms taken out
}

func ExampleBill() {
	const overhead = 28 // UDP over IPv4
	var bill measure.Bill
	for range 20 {
		bill.Down.Packet(30, overhead)
		bill.Down.Itemize(measure.Positions, 24)
	}
	rates := bill.Rates(2)
	fmt.Println(rates.Total, "bytes a second, of which positions are", rates.Bill["positions"])
	// Output: 580 bytes a second, of which positions are 240
}
