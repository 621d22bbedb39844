package lab_test

import (
	"fmt"
	"log"
	"strings"

	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// One player goes east, and then north.
func ExampleMeasure() {
	const file = "t,x,y\n0,0,0\n0.5,90,0\n1,180,0\n1.5,180,-90\n2,180,-180\n"
	t, err := trace.Read(strings.NewReader(file), trace.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, algorithm := range []reckon.Algorithm{reckon.SDR, reckon.EPADR} {
		config := reckon.DefaultConfig(algorithm)
		config.Threshold, config.Converge, config.Heartbeat = 45, 0, 0
		score, err := lab.Measure(t, config, lab.Setup{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d updates, at most %.0f cells off\n", algorithm, score.Updates, score.MaxError)
	}
	// Output:
	// sdr: 3 updates, at most 45 cells off
	// epadr: 3 updates, at most 30 cells off
}
