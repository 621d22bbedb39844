package link

import "time"

const (
	// A packet is close if it leaves within closeWithin of when the path is thought to be free again.
	closeWithin = 40 * time.Millisecond
	// The spacing settles where close packets take closeDelay longer than lone ones. On a wide path it falls to nothing.
	closeDelay = 8 * time.Millisecond
	// No close packet counts as more than outlier sooner or later than a lone one.
	outlier = 60 * time.Millisecond
	// A spacing below minSpacing may be jitter. At its most every packet counts as lone too, so a wrong estimate heals.
	minSpacing = 30 * time.Millisecond
	maxSpacing = 150 * time.Millisecond

	spacingSamples = 8 // about how many each estimate rests on
)

// spacing learns how long a packet occupies the path, from how much longer the round trip is for one that
// closely follows another. Unlike the pacer it needs no standing queue, and so suits a sender of few, small packets.
// Nor does it take a queue on the way back for its own, since that delays lone packets as much.
type spacing struct {
	perByte time.Duration
	lone    time.Duration // the round trip of a packet that waits behind none
	sentAt  time.Duration // of the last packet
	size    int
}

func (s *spacing) takes() time.Duration { return min(s.perByte*time.Duration(s.size), s.most()) }

// most bounds the spacing, since no packet occupies the path for longer than its round trip.
func (s *spacing) most() time.Duration { return min(max(s.lone, minSpacing), maxSpacing) }

func (s *spacing) spend(now time.Duration, packet *sentPacket, bytes int) {
	packet.close = s.size > 0 && now-s.sentAt < s.takes()+closeWithin
	packet.lone = !packet.close || now-s.sentAt >= s.most() && s.takes() == s.most()
	s.sentAt, s.size = now, bytes
}

func (s *spacing) sample(rtt time.Duration, packet *sentPacket) {
	if s.lone == 0 {
		s.lone = rtt
	}
	if packet.lone && packet.close { // the widest spacing has not helped, so the path may just have become longer
		s.lone, s.perByte = rtt, s.perByte/2
		return
	}
	s.lone = min(s.lone, rtt+outlier)
	late, size := rtt-s.lone, time.Duration(packet.size)
	if packet.lone {
		s.lone += late / spacingSamples
	}
	if packet.close {
		s.perByte = min(max(s.perByte+(min(late, outlier)-closeDelay)/size/spacingSamples, 0), maxSpacing/size)
	}
}
