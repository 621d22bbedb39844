package protocol

import "deadreckon/game/internal/world"

// This file and v1_effect.go are the state and the input of wire version 1.

const (
	// MovesV1 is how many moves a client repeats in each input.
	MovesV1    = 16
	maxMovesV1 = 24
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

// AppendV1 encodes s, all but its positions.
func (s *State) AppendV1(buf []byte) []byte {
	own := &s.Own
	armed := own.Present && own.Ammo != world.Ammo{}
	turns := 0
	for _, look := range s.Looks {
		turns += int(bit(look.Parts == LookFacing, 1))
	}
	flags := bit(turns > 0, hasTurns) | bit(own.Present, hasOwn) | bit(own.Alive, isAlive) | bit(armed, hasAmmo) | bit(len(s.Looks) > turns, hasLooks) |
		bit(len(s.Effects) > 0, hasEffects) | bit(s.Paused, isPaused) | bit(s.Streaming, isStreaming)
	buf = appendU16(append(buf, flags, byte(s.Epoch)), ShortTick(s.Tick))
	if own.Present {
		buf = appendFine(append(appendU16(buf, own.Command), own.Life), own.Pos)
	}
	if armed {
		buf = append(append(buf, byte(own.Shot)), own.Ammo[world.Scatter:world.Rail+1]...)
	}
	buf = appendLooks(buf, s.Looks, len(s.Looks)-turns, false)
	buf = appendLooks(buf, s.Looks, turns, true)
	if len(s.Effects) > 0 {
		buf = append(buf, byte(len(s.Effects)))
	}
	return appendEffects(buf, s.Effects, s.Tick)
}

// weaponV1 returns the nearest weapon that version 1 knows.
func weaponV1(w world.Weapon) world.Weapon {
	switch {
	case w <= world.Bolt:
		return w
	case w.Instant():
		return world.Rifle
	}
	return world.Plasma
}

// appendLooks encodes those looks that are turns, or those that are not.
func appendLooks(buf []byte, looks []Look, count int, turns bool) []byte {
	if count > 0 {
		buf = append(buf, byte(count))
	}
	for _, look := range looks {
		switch {
		case (look.Parts == LookFacing) != turns:
		case turns:
			buf = append(buf, byte(look.ID), byte(look.Facing))
		default:
			buf = append(buf, byte(look.ID), look.Life, byte(look.Facing), look.Health,
				byte(weaponV1(look.Weapon))|bit(look.Active, 0x10)|bit(look.Shielded, 0x20))
		}
	}
	return buf
}

// ParseV1 decodes a payload into s, reusing its slices. Known is any recent tick.
func (s *State) ParseV1(payload []byte, known world.Tick) error {
	r := reader{rest: payload}
	flags := r.u8()
	s.Epoch, s.Tick = Epoch(r.u8()), ShortTick(r.u16()).Near(known)
	s.Paused, s.Streaming, s.Named = flags&isPaused != 0, flags&isStreaming != 0, true
	s.Own, s.Looks, s.Effects = Own{}, s.Looks[:0], s.Effects[:0]
	left := len(r.rest)
	taken := func() (bits int) {
		bits, left = 8*(left-len(r.rest)), len(r.rest)
		return bits
	}
	if flags&hasOwn != 0 {
		s.Own = Own{Present: true, Alive: flags&isAlive != 0, Command: Command(r.u16()), Life: r.u8(), Pos: r.fine()}
	}
	if flags&hasAmmo != 0 {
		s.Own.Shot = world.ShotNumber(r.u8())
		copy(s.Own.Ammo[world.Scatter:], r.bytes(int(world.Rail+1-world.Scatter)))
	}
	s.Bits.Own = taken()
	if flags&hasLooks != 0 {
		for range r.count(MaxLooks) {
			look := Look{ID: world.ID(r.u8()), Life: r.u8(), Facing: Facing(r.u8()), Health: r.u8(), Parts: WholeLook}
			bits := r.u8()
			look.Weapon, look.Active, look.Shielded = r.weapon(bits&0xF), bits&0x10 != 0, bits&0x20 != 0
			r.require(look.ID < world.FirstDrone)
			s.Looks = append(s.Looks, look)
		}
	}
	if flags&hasTurns != 0 {
		for range r.count(MaxLooks) {
			look := Look{ID: world.ID(r.u8()), Facing: Facing(r.u8()), Parts: LookFacing}
			r.require(look.ID < world.FirstDrone)
			s.Looks = append(s.Looks, look)
		}
	}
	s.Bits.Looks = taken()
	if flags&hasEffects != 0 {
		s.Effects = r.effectsV1(s.Effects, s.Tick)
	}
	s.Bits.Effects, s.Positions = taken(), r.rest
	return r.err()
}

// AppendV1 encodes in, whose Changes must give the move of each of the newest commands.
func (in *Input) AppendV1(buf []byte) []byte {
	buf = append(appendU16(append(buf, byte(in.Epoch)), in.Newest), byte(len(in.Changes)))
	for _, change := range in.Changes {
		buf = append(buf, byte(change.Move))
	}
	buf = append(buf, byte(in.Facing), byte(weaponV1(in.Weapon)), in.Uses, byte(len(in.Shots)))
	for _, shot := range in.Shots {
		buf = append(appendU16(buf, shot.Command), byte(shot.Number), shot.Life, byte(shot.Weapon))
		buf = appendU16(appendAngle(appendFine(buf, shot.From), shot.Aim), shot.Target)
		if shot.Target != world.Nobody {
			buf = appendFine(appendU16(append(buf, shot.TargetLife), ShortTick(shot.View)), shot.Shown)
		}
	}
	if g := in.Sample; g.ID != world.Nobody {
		buf = appendFine(appendU16(append(appendU16(buf, g.ID), g.Life), g.Tick), g.Shown)
	}
	return buf
}

// ParseV1 decodes a payload into in, reusing its slices.
func (in *Input) ParseV1(payload []byte) error {
	r := reader{rest: payload}
	in.HasEpoch, in.Epoch, in.Newest = true, Epoch(r.u8()), Command(r.u16())
	in.Changes, in.Shots = in.Changes[:0], in.Shots[:0]
	moves := r.bytes(r.count(maxMovesV1))
	for i, move := range moves {
		r.require(move <= directions)
		in.Changes = append(in.Changes, Change{in.Newest - Command(len(moves)-1-i), Move(move)})
	}
	in.Facing, in.Weapon, in.Uses = Facing(r.u8()), r.weapon(r.u8()), r.u8()
	for range r.count(MaxShots) {
		shot := Shot{Command: Command(r.u16()), Shot: world.Shot{Number: world.ShotNumber(r.u8()), Life: r.u8(),
			Weapon: r.weapon(r.u8()), From: r.fine(), Aim: r.angle(), Target: r.id()}}
		if shot.Target != world.Nobody {
			shot.TargetLife, shot.View, shot.Shown = r.u8(), world.Tick(r.u16()), r.fine()
		}
		in.Shots = append(in.Shots, shot)
	}
	if in.Sample = (Sample{ID: world.Nobody}); len(r.rest) > 0 {
		in.Sample = Sample{ID: r.body(), Life: r.u8(), Tick: ShortTick(r.u16()), Shown: r.fine()}
	}
	return r.end()
}
