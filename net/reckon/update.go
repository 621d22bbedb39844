package reckon

import "fmt"

// Cause says why an update was sent.
type Cause uint8

// The causes.
const (
	noCause    Cause = iota
	FirstSight       // also a respawn or a teleport
	Deviation        // the error passed the threshold
	StartStop        // EPADR's motions...
	SmallTurn
	MediumTurn
	LargeTurn
	OtherMotion // ...and those that a user added
	Repair      // an earlier update was found lost
	Heartbeat   // nothing had been said for too long
	Periodic    // the turn of Fixed or Snapshot came round
	Foreseen    // Foresight saw the error coming
	TopUp       // it rode in a packet that was leaving anyway
	removal     // not an update, so never reported
)

var causeNames = [...]string{
	FirstSight: "first sight", Deviation: "deviation", StartStop: "start or stop",
	SmallTurn: "small turn", MediumTurn: "medium turn", LargeTurn: "large turn", OtherMotion: "other motion",
	Repair: "repair", Heartbeat: "heartbeat", Periodic: "periodic", Foreseen: "foreseen", TopUp: "top-up",
}

// String returns a few words for a legend.
func (c Cause) String() string {
	if c == noCause || int(c) >= len(causeNames) {
		return fmt.Sprintf("cause %d", uint8(c))
	}
	return causeNames[c]
}

// lingers reports whether a cause stays due until it is sent. The others are judged afresh on each tick.
func (c Cause) lingers() bool { return c != Heartbeat && c != Foreseen && c != TopUp && c != Deviation }

// Update reports an update that was sent, or one that was found lost.
type Update struct {
	ID    ID
	Pos   Vec // where the thing was, to a grain
	Cause Cause
	Band  int // an index into Config.Bands, even with the policy off
	Lost  bool
}

// Packet is the link's sequence number. It wraps, and may skip.
type Packet uint16
