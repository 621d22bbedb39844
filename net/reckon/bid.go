package reckon

import "cmp"

// Bidder is a Sender that can say what a packet is worth, where Pending only says yes or no.
type Bidder interface {
	Sender
	// Bid returns the worth of a packet that leaves now, in packets: at 1 or more
	// the positions pay for one alone. Call it after Step.
	Bid() float64
	// Surcharge multiplies the price from the next Step on, for a link that has narrowed.
	Surcharge(factor float64)
}

// Bid returns a Bidder's bid, and for any other Sender 1 while it is Pending, else 0.
// Add the bids of whatever else waits to be sent, and send a packet when they reach 1.
func Bid(s Sender) float64 {
	if bidder, ok := s.(Bidder); ok {
		return bidder.Bid()
	}
	if s.Pending() {
		return 1
	}
	return 0
}

// Surcharge multiplies a Bidder's price, and does nothing to any other Sender.
func Surcharge(s Sender, factor float64) {
	if bidder, ok := s.(Bidder); ok {
		bidder.Surcharge(factor)
	}
}

// Dearness returns the price, or 1 for an algorithm that has none. Divide other bids by it.
func (c Config) Dearness() float64 { return cmp.Or(c.Param("price"), 1) }
