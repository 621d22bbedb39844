package replicate_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

func TestAClientAtSixFramesASecondSeemsToLoseNothing(t *testing.T) {
	g, random := newGame(t, reckon.EPADR, 60), rand.New(rand.NewPCG(1, 2))
	p := g.join(transport.Conditions{RTT: 100 * time.Millisecond}, 1)
	g.run(time.Second)
	g.players = nil // from here on, the test runs its frames
	for range 300 {
		for range 7 + random.IntN(7) {
			g.step()
		}
		must(t, p.Step(g.now))
		if loss := p.peer.Stats().Loss; loss > 0 {
			t.Fatalf("after %v the host counts a loss of %.3f", g.now, loss)
		}
	}
}
