//go:build !js

package server

import (
	"math"
	"testing"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/server/relaytest"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
)

func TestTheBillAgreesWithRealDatagrams(t *testing.T) {
	relay := relaytest.New(t, 0, 0)
	relay.Serve(serveMatch(t, "").Address())
	address, err := dial.Parse(relay.Address())
	if err != nil {
		t.Fatal(err)
	}
	s := session.Join(address.Dial, session.Player{})
	s.Client.SetInterest(choice.All.Ask(s.Client.Interest, 0, 0))
	party{s}.until(t, "it plays", func() bool { return s.Client.Status == display.Playing && s.Client.Stats.Ticks > 30 })

	// A datagram may be on its way at either end of the count, so it takes enough for that not to matter.
	before, up, down := s.Client.Stats, relay.Up.Load(), relay.Down.Load()
	var bill measure.Bill
	until(t, "enough has been sent", func() bool {
		tick := s.Client.Tick
		s.Update(client.Intent{Move: world.Heading(float64(tick)), Aim: world.Middle(), Fire: true})
		bill = s.Client.Stats.Since(before).Bill
		return bill.Up.Packets+bill.Down.Packets >= 150
	})
	counted, billed := float64(relay.Up.Load()-up+relay.Down.Load()-down), float64(bill.Total())
	if math.Abs(billed/counted-1) > 0.03 {
		t.Errorf("billed %.0f bytes, and counted %.0f", billed, counted)
	}
	for _, item := range []measure.Item{measure.Headers, measure.Link, measure.OwnState, measure.Inputs, measure.Debug} {
		if bill.Of(item) <= 0 {
			t.Errorf("%s is %d bytes", item, bill.Of(item))
		}
	}
	s.Close()
}
