package sim

import (
	"context"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// Idle is a pilot for PlaySolo that touches nothing.
const Idle PilotStyle = "idle"

// SoloRound is how a round went for a pilot who was alone with the bots.
type SoloRound struct {
	world.Tally
	Margin int // its points, or its side's score, less the best rival's
	Won    bool
	Length time.Duration
}

// PlaySolo plays some rounds in a row.
func PlaySolo(ctx context.Context, options host.Options, pilot PilotStyle, network transport.Conditions, rounds int) ([]SoloRound, error) {
	m, err := NewMatch(options)
	if err != nil {
		return nil, err
	}
	m.Pilot = pilot
	p := m.JoinAsLocal(client.Options{}, network)
	if pilot == Idle {
		p.Play = func(time.Duration, *client.Client) client.Intent { return client.Intent{} }
	}
	if err := m.AwaitJoins(); err != nil {
		return nil, err
	}
	var played []SoloRound
	for ticks := 0; len(played) < rounds && ctx.Err() == nil; m.Step() {
		if w := m.Host.World(); !w.Round.Over {
			ticks++
		} else if ticks > 0 {
			own := w.Body(p.Setup.You)
			won := w.Round.Winner == own.ID || own.Team != world.Loners && w.Round.WinnerTeam == own.Team
			played, ticks = append(played, SoloRound{own.Tally, w.Lead(own), won, world.Duration(ticks)}), 0
		}
	}
	return played, ctx.Err()
}
