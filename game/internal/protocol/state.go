package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
)

// A State's limits, and the most bytes that its parts take.
const (
	MaxLooks   = 255
	MaxEffects = 255

	StateBytes  = 16 + 2*int(world.WeaponCount)
	LookBytes   = 6
	EffectBytes = 17
)

// Own is the truth about a client's own avatar, to correct its prediction.
type Own struct {
	Present bool // false for a spectator
	Alive   bool
	Command Command // Pos is the place after this one
	Age     uint8   // ticks since the host played it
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
	Parts    LookParts
}

// LookParts says which fields of a Look are told, beside its ID.
type LookParts uint8

// The parts.
const (
	LookFacing LookParts = 1 << iota
	LookHealth
	lookRest
	WholeLook = LookFacing | LookHealth | lookRest
)

// LookOf returns how a body appears now.
func LookOf(w *world.World, b *world.Body) Look {
	look := Look{ID: b.ID, Life: b.Life, Health: uint8(min(b.Health, 255)), Weapon: b.Weapon, Active: b.Active, Shielded: w.Shielded(b), Parts: WholeLook}
	if world.Finite(world.Vec{X: b.Aim}) {
		look.Facing = FacingOf(b.Aim)
	}
	return look
}

// Bits is how much of a payload each part took.
type Bits struct{ Own, Looks, Effects int }

// MaxRestarts is where State.Restarts wraps.
const MaxRestarts = 1 << restartBits

// State is the payload of a host's game packet.
type State struct {
	// Epoch and Restarts name the stream. They are left out once the client has acknowledged them.
	Named    bool
	Epoch    Epoch
	Restarts uint8 // how often the positions have begun afresh within the epoch; it wraps at MaxRestarts

	Tick      world.Tick
	Paused    bool
	Streaming bool // without it, the packet holds nothing more
	Own       Own
	Looks     []Look
	Effects   []Effect
	Bits      Bits   // set by Parse
	Positions []byte // the reckoner's; Append leaves them to the caller
}

// The widths of the fields, in bits.
const (
	tickBits    = 12
	commandBits = 12
	restartBits = 4
	facingBits  = 6
)

var (
	bodyTiers   = []int{4, 7, 10, 12} // the last value of the widest is Nobody
	ownAgeTiers = []int{2, 4, 8}
	ammoTiers   = []int{0, 4, 8}
	gapTiers    = []int{1, 3, 8}
	healthTiers = []int{7, 8}
)

// Append encodes s, all but its positions, for the link's packet seq.
func (s *State) Append(buf []byte, seq link.Seq) []byte {
	w := newWriter(buf)
	if !w.Flag(s.Streaming && !s.Named && !s.Paused) {
		w.Flag(s.Paused)
		if w.Flag(s.Streaming) && w.Flag(s.Named) {
			w.Put(uint32(s.Epoch), 8)
			w.Put(uint32(s.Restarts), restartBits)
		}
	}
	w.Put(uint32(s.Tick), tickBits)
	if !s.Streaming {
		return w.Bytes()
	}
	if w.Flag(s.Own.Present) {
		w.own(&s.Own)
	}
	last := world.Nobody
	for _, look := range s.Looks {
		w.Flag(true)
		w.Tiered(uint32(uint8(look.ID-last-1)), gapTiers...)
		w.look(look)
		last = look.ID
	}
	w.Flag(false)
	w.effects(s.Effects, s.Tick, seq)
	return w.Bytes()
}

// Parse decodes the payload of packet seq into s, reusing its slices. Known is
// any recent tick, and command any recent command.
func (s *State) Parse(payload []byte, seq link.Seq, known world.Tick, command Command) error {
	r := newReader(payload)
	*s = State{Streaming: true, Looks: s.Looks[:0], Effects: s.Effects[:0]}
	if !r.Flag() {
		s.Paused, s.Streaming = r.Flag(), r.Flag()
		if s.Named = s.Streaming && r.Flag(); s.Named {
			s.Epoch, s.Restarts = Epoch(r.Get(8)), uint8(r.Get(restartBits))
		}
	}
	s.Tick = known.Add(r.near(uint32(known), tickBits))
	if !s.Streaming {
		return r.end()
	}
	start := r.Left()
	if r.Flag() {
		s.Own = r.own(command)
	}
	s.Bits.Own, start = start-r.Left(), r.Left()
	for last := world.Nobody; r.more(len(s.Looks), MaxLooks); {
		last = world.ID(uint8(last + 1 + world.ID(r.Tiered(gapTiers...))))
		r.Require(last < world.FirstDrone)
		s.Looks = append(s.Looks, r.look(last))
	}
	s.Bits.Looks, start = start-r.Left(), r.Left()
	s.Effects = r.effects(s.Effects, s.Tick, seq)
	s.Bits.Effects, s.Positions = start-r.Left(), r.Rest()
	return r.err()
}

func (w *writer) own(own *Own) {
	w.Flag(own.Alive)
	w.Put(uint32(own.Life), 8)
	w.Put(uint32(own.Command), commandBits)
	w.Tiered(uint32(own.Age), ownAgeTiers...)
	w.place(own.Pos, fineSteps, 16)
	if w.Flag(own.Ammo != world.Ammo{}) {
		w.Put(uint32(own.Shot), 8)
		for _, weapon := range world.Arsenal() {
			if weapon.Spec().Pack > 0 {
				w.Tiered(uint32(own.Ammo[weapon]), ammoTiers...)
			}
		}
	}
}

func (r *reader) own(known Command) Own {
	own := Own{Present: true, Alive: r.Flag(), Life: uint8(r.Get(8)), Command: known + Command(r.near(uint32(known), commandBits)),
		Age: uint8(r.Tiered(ownAgeTiers...)), Pos: r.place(fineSteps, 16)}
	if r.Flag() {
		own.Shot = world.ShotNumber(r.Get(8))
		for _, weapon := range world.Arsenal() {
			if weapon.Spec().Pack > 0 {
				own.Ammo[weapon] = uint8(r.Tiered(ammoTiers...))
			}
		}
	}
	return own
}

func (w *writer) look(look Look) {
	if !w.Flag(look.Parts == LookFacing) {
		w.Tiered(uint32(look.Health), healthTiers...)
		if w.Flag(look.Parts == WholeLook) {
			w.Put(uint32(look.Life), 8)
			w.weapon(look.Weapon)
			w.Flag(look.Active)
			w.Flag(look.Shielded)
		} else if !w.Flag(look.Parts&LookFacing != 0) {
			return
		}
	}
	w.Put(uint32(look.Facing.Rounded())>>(8-facingBits), facingBits)
}

func (r *reader) look(id world.ID) Look {
	look := Look{ID: id, Parts: LookFacing}
	if !r.Flag() {
		look.Health, look.Parts = uint8(r.Tiered(healthTiers...)), LookFacing|LookHealth
		if r.Flag() {
			look.Life, look.Weapon, look.Active, look.Shielded, look.Parts = uint8(r.Get(8)), r.weapon(), r.Flag(), r.Flag(), WholeLook
		} else if !r.Flag() {
			look.Parts = LookHealth
			return look
		}
	}
	look.Facing = Facing(r.Get(facingBits) << (8 - facingBits))
	return look
}
