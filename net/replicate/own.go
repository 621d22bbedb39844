package replicate

import (
	"time"

	"deadreckon/net/reckon"
)

const (
	// ownEvery is how often a client is told where its body is although it should know.
	ownEvery = 2 * time.Second / 3
	// correctionTime is how long every packet tells it, after something that it could not predict.
	correctionTime = time.Second / 2
)

// ownFeed decides when to tell a client the truth about its own body, with which it
// reconciles its prediction. Mostly that prediction is exact, so this is rare.
type ownFeed struct {
	present bool
	life    uint8
	changed bool // it has died or entered, and no packet has left since

	sentAt, mispredictedAt reckon.Tick
}

// Correct makes every packet for the next half second carry the client's own body. Call it when
// something has changed that the client's Walk rests on, such as a door. A change to the body itself is noticed.
func (p *Peer) Correct() { p.own.correct(p.host.tick + 1) }

func (o *ownFeed) correct(now reckon.Tick) { o.mispredictedAt = now }

func (o *ownFeed) watch(now reckon.Tick, predicted, present bool, life uint8) {
	if o.changed = predicted && (o.changed || present != o.present || life != o.life); o.changed {
		o.correct(now)
	}
	o.present, o.life = present, life
}

func (o *ownFeed) due(now reckon.Tick, rate tickRate) bool {
	return now.Since(o.mispredictedAt) <= rate.ticks(correctionTime) || now.Since(o.sentAt) >= rate.ticks(ownEvery)
}
