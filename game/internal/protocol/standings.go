package protocol

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"deadreckon/game/internal/world"
)

// Score is one avatar's line on the scoreboard.
type Score struct {
	ID world.ID
	world.Tally
	RTT time.Duration // whole milliseconds; 0 for a bot
}

// Standings is how the round stands, with the scores that have changed.
type Standings struct {
	Round  world.Round
	Scores []Score
}

// Kill is the death of an avatar.
type Kill struct {
	Killer     world.ID // Nobody if it has gone
	KillerKind world.Kind
	Victim     world.ID
	Weapon     world.Weapon
}

func appendInts(buf []byte, values ...int) []byte {
	for _, v := range values {
		buf = binary.AppendVarint(buf, int64(v))
	}
	return buf
}

func (r reader) ints(values ...*int) {
	for _, v := range values {
		value, size := binary.Varint(r.Rest())
		r.Require(size > 0 && value == int64(int32(value)))
		r.Bytes(max(size, 0))
		*v = int(value)
	}
}

func appendCounts(buf []byte, values ...int) []byte {
	for _, v := range values {
		buf = binary.AppendUvarint(buf, uint64(v))
	}
	return buf
}

func (r reader) counts(values ...*int) {
	for _, v := range values {
		value, size := binary.Uvarint(r.Rest())
		r.Require(size > 0 && value <= math.MaxInt32)
		r.Bytes(max(size, 0))
		*v = int(value)
	}
}

func (s *Standings) append(buf []byte) []byte {
	round := &s.Round
	buf = appendU16(binary.BigEndian.AppendUint32(buf, uint32(round.Ends)), round.Winner)
	buf = append(buf, bit(round.Over, 1)|byte(round.Phase)<<1, byte(round.WinnerTeam))
	buf = appendInts(appendInts(buf, round.TeamScores[:]...), round.Wave, round.Lives)
	for _, score := range s.Scores {
		buf = appendCounts(appendInts(append(buf, byte(score.ID)), score.Score), score.Kills, score.Deaths, int(score.RTT.Milliseconds()))
	}
	return buf
}

func (s *Standings) parse(r reader) {
	round := &s.Round
	round.Ends, round.Winner = world.Tick(r.Get(32)), r.id()
	state := r.u8()
	round.Over, round.Phase, round.WinnerTeam = state&1 != 0, world.Phase(state>>1), world.Team(r.u8())
	r.ints(&round.TeamScores[world.Loners], &round.TeamScores[world.Blue], &round.TeamScores[world.Orange], &round.Wave, &round.Lives)
	for r.Left() > 0 {
		score, milliseconds := Score{ID: world.ID(r.u8())}, 0
		r.ints(&score.Score)
		r.counts(&score.Kills, &score.Deaths, &milliseconds)
		score.RTT = time.Duration(milliseconds) * time.Millisecond
		s.Scores = append(s.Scores, score)
	}
}

func (s *Standings) Sanitize() bool {
	return s.Round.WinnerTeam <= world.Swarm && s.Round.Phase.Valid() && !slices.ContainsFunc(s.Scores, func(score Score) bool { return score.ID >= world.MaxAvatars })
}

func (k *Kill) append(buf []byte) []byte {
	return append(appendU16(buf, k.Killer), byte(k.KillerKind), byte(k.Victim), byte(k.Weapon))
}

func (k *Kill) parse(r reader) {
	k.Killer, k.KillerKind, k.Victim, k.Weapon = r.id(), r.kind(), world.ID(r.u8()), r.checkedWeapon(r.u8())
}

func (k *Kill) Sanitize() bool { return k.Victim < world.MaxAvatars }
