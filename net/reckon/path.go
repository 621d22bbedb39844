package reckon

// path is what a sender has learnt about the network from the fates of its packets.
type path struct {
	loss      float64 // the recent share lost
	roundTrip float64 // ticks; follows the least, since an ack may have waited
	fates     int
}

// pathMemory is about how many packets the estimates rest on.
const pathMemory = 128

func (p *path) learn(ticks int, acked bool) {
	p.fates = min(p.fates+1, pathMemory)
	lost := 1.0
	if acked {
		lost = 0
		if sample := float64(ticks); p.roundTrip == 0 || sample < p.roundTrip {
			p.roundTrip = max(sample, 0.01)
		} else {
			p.roundTrip += (sample - p.roundTrip) / pathMemory
		}
	}
	p.loss += (lost - p.loss) / float64(max(p.fates, pathMemory/8))
}

func (p *path) oneWay() float64 { return p.roundTrip / 2 }
