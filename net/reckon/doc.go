// Package reckon replicates movement from a host to its observers. It holds
// EPADR (Zhou, Wei, Zhang and Wu, "Error-predictable adaptive dead reckoning
// algorithm", 2008), seven rivals, and a successor, Foresight. [Register] adds more.
// An algorithm chooses when to send a line, and a [Predictor] chooses which;
// [RegisterPredictor] adds one of those.
//
// # Use
//
// The host has one [Scene], and one [Sender] for each observer. The observer has
// a [Receiver]. On every tick:
//
//	host:     Scene.Step, then each Sender's Step, then Append into packets
//	link:     Acked or Lost for each packet, once, in sending order
//	observer: Read what has arrived, Step, draw the Copies
//
// The package owns the whole stream of positions: first sight, removal,
// encoding and the repair of losses. It needs a link that numbers packets,
// stamps them with the host's tick and reports their fates; they may be lost,
// doubled or reordered. Package replicate supplies one. This package does no
// I/O, reads no clock and starts no goroutine. Once its tables have grown to fit
// the scene, it allocates nothing.
//
// The defaults suit 60 ticks a second and a body 30 units wide. For another
// game, call [Config.InUnits] and set Config.TickRate.
//
// # Design
//
// An observer believes that a thing follows a [Line]. For each pair of observer
// and thing, the Sender keeps the newest line it sent and compares it with the
// truth. What does not depend on the observer, such as whether a thing has
// just started or stopped, is worked out once.
//
// A pair that needs an update requests room. Append serves the most urgent
// requests that fit; those left gain urgency as they wait, so none starves. Each
// record leaves a receipt, and if its packet is reported lost the thing is sent
// afresh. Such a report may be wrong, so every record is safe to receive late
// or twice.
//
// That much is common to the built-in algorithms. Each, in the file of its name,
// adds three small parts: a rule, for when an update is due and what it says; a
// format, for its bits; and a follower, for how the receiver gets from the old
// line to the new one.
//
// Lines travel, and are kept on both sides, as integers. Floats decide when to
// send and where to draw, but never what a payload means, so two machines that
// round differently still hold the same line.
package reckon
