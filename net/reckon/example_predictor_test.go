package reckon_test

import (
	"fmt"
	"log"

	"deadreckon/net/reckon"
)

// alphaBeta is an alpha-beta filter's estimate of one thing.
type alphaBeta struct{ pos, vel reckon.Vec }

func init() {
	reckon.RegisterPredictor(reckon.PredictorSpec[alphaBeta]{
		Name: "alphabeta", Summary: "smooths a noisy track",
		Step: func(s *alphaBeta, t reckon.Track) {
			if t.Age == 0 {
				s.pos, s.vel = t.Pos, t.Vel
				return
			}
			expected := s.pos.Add(s.vel.Scale(t.Dt))
			miss := t.Pos.Sub(expected)
			s.pos, s.vel = expected.Add(miss.Scale(0.3)), s.vel.Add(miss.Scale(0.05/t.Dt))
		},
		Line: func(s alphaBeta, _ reckon.Track, _ float64) (pos, vel reckon.Vec) { return s.pos, s.vel },
	})
}

// A predictor is a state and two functions. This one smooths a thing that goes
// east with a shake, so the same algorithm needs far fewer updates.
func ExampleRegisterPredictor() {
	for _, predictor := range []reckon.Predictor{reckon.PredictNone, "alphabeta"} {
		config, scene := reckon.DefaultConfig(reckon.SDR), reckon.NewScene()
		config.Predict = predictor
		sender, err := reckon.NewSender(config, scene)
		if err != nil {
			log.Fatal(err)
		}
		updates := 0
		sender.Watch(func(reckon.Update) { updates++ })
		thing := reckon.Thing{Width: 30}
		for now := range 600 {
			pos := reckon.Vec{X: float64(3 * now), Y: float64(now % 2)}
			thing.Pos, thing.Vel = pos, pos.Sub(thing.Pos).Scale(reckon.TickRate)
			scene.Step(reckon.Tick(now), []reckon.Thing{thing})
			sender.Step(reckon.Vec{}, reckon.Nobody)
			sender.Append(nil, reckon.Packet(now), 1000)
			sender.Acked(reckon.Packet(now))
		}
		fmt.Println(predictor, "sends", updates, "updates")
	}
	// Output:
	// none sends 20 updates
	// alphabeta sends 6 updates
}
