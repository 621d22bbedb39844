package protocol

import "deadreckon/game/internal/world"

// A State's limits, and the most bytes that its parts take.
const (
	MaxLooks   = 255
	MaxEffects = 255

	StateBytes  = 4 + 11 + 3
	LookBytes   = 5
	EffectBytes = 14
)

const (
	hasOwn = 1 << iota
	isAlive
	hasAmmo
	hasLooks
	hasEffects
	isPaused
	isStreaming
	hasTurns
)

// Own is the truth about a client's own avatar, to correct its prediction.
type Own struct {
	Present bool // false for a spectator
	Alive   bool
	Command Command // the last one that moved it
	Life    uint8
	Pos     world.Vec
	Shot    world.ShotNumber // the last one that Ammo accounts for; sent only with ammunition
	Ammo    world.Ammo
}

// Look is how an avatar or a fixture appears, apart from its position.
type Look struct {
	ID       world.ID
	Life     uint8
	Facing   Facing
	Health   uint8
	Weapon   world.Weapon
	Active   bool
	Shielded bool
	Turn     bool // nothing but ID and Facing is told
}

// LookOf returns how a body appears now.
func LookOf(w *world.World, b *world.Body) Look {
	look := Look{ID: b.ID, Life: b.Life, Health: uint8(min(b.Health, 255)), Weapon: b.Weapon, Active: b.Active, Shielded: w.Shielded(b)}
	if world.Finite(world.Vec{X: b.Aim}) {
		look.Facing = FacingOf(b.Aim)
	}
	return look
}

// State is the payload of a host's game packet.
type State struct {
	Epoch     Epoch
	Tick      world.Tick
	Paused    bool
	Streaming bool // false until the client has echoed the Setup; such a packet holds nothing more
	Own       Own
	Looks     []Look
	Effects   []Effect
	Positions []byte // the reckoner's; Append leaves them to the caller
}

// Append encodes s, all but its positions.
func (s *State) Append(buf []byte) []byte {
	own := &s.Own
	armed := own.Present && own.Ammo != world.Ammo{}
	turns := 0
	for _, look := range s.Looks {
		turns += int(bit(look.Turn, 1))
	}
	flags := bit(turns > 0, hasTurns) | bit(own.Present, hasOwn) | bit(own.Alive, isAlive) | bit(armed, hasAmmo) | bit(len(s.Looks) > turns, hasLooks) |
		bit(len(s.Effects) > 0, hasEffects) | bit(s.Paused, isPaused) | bit(s.Streaming, isStreaming)
	buf = appendU16(append(buf, flags, byte(s.Epoch)), ShortTick(s.Tick))
	if own.Present {
		buf = appendFine(append(appendU16(buf, own.Command), own.Life), own.Pos)
	}
	if armed {
		buf = append(append(buf, byte(own.Shot)), own.Ammo[world.Scatter:]...)
	}
	buf = appendLooks(buf, s.Looks, len(s.Looks)-turns, false)
	buf = appendLooks(buf, s.Looks, turns, true)
	if len(s.Effects) > 0 {
		buf = append(buf, byte(len(s.Effects)))
	}
	return appendEffects(buf, s.Effects, s.Tick)
}

// appendLooks encodes those looks that are turns, or those that are not.
func appendLooks(buf []byte, looks []Look, count int, turns bool) []byte {
	if count > 0 {
		buf = append(buf, byte(count))
	}
	for _, look := range looks {
		switch {
		case look.Turn != turns:
		case look.Turn:
			buf = append(buf, byte(look.ID), byte(look.Facing))
		default:
			buf = append(buf, byte(look.ID), look.Life, byte(look.Facing), look.Health,
				byte(look.Weapon)|bit(look.Active, 0x10)|bit(look.Shielded, 0x20))
		}
	}
	return buf
}

// Parse decodes a payload into s, reusing its slices. Known is any recent tick.
func (s *State) Parse(payload []byte, known world.Tick) error {
	r := reader{rest: payload}
	flags := r.u8()
	s.Epoch, s.Tick = Epoch(r.u8()), ShortTick(r.u16()).Near(known)
	s.Paused, s.Streaming = flags&isPaused != 0, flags&isStreaming != 0
	s.Own, s.Looks, s.Effects = Own{}, s.Looks[:0], s.Effects[:0]
	if flags&hasOwn != 0 {
		s.Own = Own{Present: true, Alive: flags&isAlive != 0, Command: Command(r.u16()), Life: r.u8(), Pos: r.fine()}
	}
	if flags&hasAmmo != 0 {
		s.Own.Shot = world.ShotNumber(r.u8())
		copy(s.Own.Ammo[world.Scatter:], r.bytes(int(world.PlayerWeapons-world.Scatter)))
	}
	if flags&hasLooks != 0 {
		for range r.count(MaxLooks) {
			look := Look{ID: world.ID(r.u8()), Life: r.u8(), Facing: Facing(r.u8()), Health: r.u8()}
			bits := r.u8()
			look.Weapon, look.Active, look.Shielded = r.weapon(bits&0xF), bits&0x10 != 0, bits&0x20 != 0
			r.require(look.ID < world.FirstDrone)
			s.Looks = append(s.Looks, look)
		}
	}
	if flags&hasTurns != 0 {
		for range r.count(MaxLooks) {
			look := Look{ID: world.ID(r.u8()), Facing: Facing(r.u8()), Turn: true}
			r.require(look.ID < world.FirstDrone)
			s.Looks = append(s.Looks, look)
		}
	}
	if flags&hasEffects != 0 {
		s.Effects = r.effects(s.Effects, s.Tick)
	}
	s.Positions = r.rest
	return r.err()
}
