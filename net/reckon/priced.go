package reckon

import "cmp"

// pricedSender is Foresight's Sender.
type pricedSender struct {
	*sender
	foresight *foresightRule
	price     float64
	limiter   *rateLimiter
	begun     bool // something has been sent
}

func newPricedSender(c Config, scene *Scene) (Sender, error) {
	s := newSender(c, scene, correctionFormat{})
	r := &foresightRule{lineRule: lineRule{s.tracker}, move: c.inCells().Move, wallTicks: max(1, int(s.units.ticks(wallCheck))),
		path: &s.path, price: c.PriceFactor(), shared: !s.policy.flat,
		share: min(1, recordCost/float64(cmp.Or(c.Overhead, usualOverhead)))}
	// The rule asks for courses itself, since its tests of walls need the truth too.
	r.forecast = *newForecast(cmp.Or(c.Predictor(), PredictAhead), s.units, scene)
	s.rule, s.forecast = r, nil
	return &pricedSender{s, r, r.price, newRateLimiter(c), false}, nil
}

func (s *pricedSender) Step(eye Vec, self ID) {
	s.sender.Step(eye, self)
	s.limiter.step(s.now)
}

func (s *pricedSender) Bid() (bid float64) {
	if s.stepped != s.now || !s.limiter.ready() {
		return 0
	}
	if (!s.begun || s.turned) && s.urgent > 0 {
		return 1
	}
	r, waited := s.foresight, uint16(0)
	for _, request := range s.requests {
		p := &s.pairs[request.id()]
		if request.cause() != TopUp {
			waited = max(waited, p.waited)
		}
		if p.told {
			bid += float64(r.ends[request.id()].worth)
		} else {
			body := s.tracks[request.id()].Width
			if !within(body, 1, maxGrain) {
				body = usualBody
			}
			bid += unseenWidths * body / (s.policy.zones[request.band()].threshold(body) * r.priceFactor)
		}
	}
	return max(bid, float64(waited)/s.units.ticks(longestWait))
}

func (s *pricedSender) Surcharge(factor float64) {
	if factor > 0 {
		s.foresight.price = s.price * factor
	}
}

func (s *pricedSender) Append(buf []byte, p Packet, room int) []byte {
	if s.stepped != s.now {
		return buf
	}
	before := len(buf)
	buf = s.sender.Append(buf, p, min(room, s.limiter.allowance()))
	s.begun = s.begun || len(buf) > before
	s.limiter.spend(len(buf) - before)
	return buf
}
