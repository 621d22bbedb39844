package protocol

import (
	"encoding/binary"

	"deadreckon/game/internal/world"
)

// Judged says what a fatal blow was judged against.
type Judged uint8

// The ways to judge a blow.
const (
	Untold   Judged = iota // the host did not say
	OnScreen               // what a person's screen showed
	ByTruth                // the truth, since the killer ran on the host
	OnHost                 // the truth, while what the killer saw is not known, as with lag compensation off
)

// Killcam tells a player how the host and the killer saw their death.
type Killcam struct {
	Tick       world.Tick
	Victim     world.ID
	Killer     world.ID // Nobody if it has gone, or was no body
	KillerKind world.Kind
	Weapon     world.Weapon
	Judged     Judged

	At      world.Vec // where the host had the victim
	Seen    world.Vec // what the blow was judged by, if that is known
	Age     int       // in ticks: of what the killer saw, or of a projectile's hit
	HasFrom bool      // false unless it was an instant hit or a person's, and the victim may know true places
	From    world.Vec // where it started, or the middle of the blast
}

// LastSeen answers a Killcam with where the victim's own screen showed the victim at its tick.
type LastSeen struct{ At world.Vec }

func (k *Killcam) append(buf []byte) []byte {
	buf = appendU16(binary.BigEndian.AppendUint32(buf, uint32(k.Tick)), k.Killer)
	buf = append(buf, byte(k.Victim), byte(k.KillerKind), byte(k.Weapon), byte(k.Judged), byte(min(k.Age, 255)))
	buf = appendFine(appendFine(buf, k.At), k.Seen)
	if k.HasFrom {
		buf = appendFine(buf, k.From)
	}
	return buf
}

func (k *Killcam) parse(r reader) {
	k.Tick, k.Killer, k.Victim, k.KillerKind, k.Weapon = world.Tick(r.Get(32)), r.id(), world.ID(r.u8()), r.kind(), r.checkedWeapon(r.u8())
	k.Judged, k.Age, k.At, k.Seen = Judged(r.u8()), int(r.u8()), r.fine(), r.fine()
	if k.HasFrom = r.Left() > 0; k.HasFrom {
		k.From = r.fine()
	}
}

func (k *Killcam) Sanitize() bool { return k.Victim < world.MaxAvatars && k.Judged <= OnHost }

func (s *LastSeen) append(buf []byte) []byte { return appendFine(buf, s.At) }
func (s *LastSeen) parse(r reader)           { s.At = r.fine() }
func (*LastSeen) Sanitize() bool             { return true }
