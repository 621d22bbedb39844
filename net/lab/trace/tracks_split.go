package trace

import (
	"fmt"
	"math"
	"slices"
)

// partNamesakes makes a player for each slot of an id that is in two slots at
// once, as a vehicle and a person may be, or one shirt number in two teams.
func (s *tracks) partNamesakes() error {
	for _, p := range slices.Clone(s.players) {
		shared := false
		for i := 1; i < len(p.rows); i++ {
			shared = shared || p.rows[i].at == p.rows[i-1].at && p.rows[i].slot != p.rows[i-1].slot
		}
		if !shared {
			continue
		}
		rows, bySlot := p.rows, map[int32]*player{p.rows[0].slot: p}
		p.rows = nil
		for _, row := range rows {
			if bySlot[row.slot] == nil {
				if len(s.players) == MaxPlayers {
					return fmt.Errorf("line %d: %w", row.line, errCrowd)
				}
				bySlot[row.slot] = &player{name: fmt.Sprintf("%s (%d)", p.name, len(bySlot)+1)}
				s.players = append(s.players, bySlot[row.slot])
			}
			bySlot[row.slot].rows = append(bySlot[row.slot].rows, row)
		}
	}
	return nil
}

// split makes a player of each branch of a track that has several rows at one
// time. A branch goes on with the nearest row that no other has taken.
func (s *tracks) split(divides func(*player) bool) error {
	for _, track := range slices.Clone(s.players) {
		if !divides(track) {
			continue
		}
		rows, alive, branches := track.rows, []*player(nil), 0
		for len(rows) > 0 {
			n := 1
			for n < len(rows) && rows[n].at == rows[0].at {
				n++
			}
			if n > MaxPresent {
				return lineError(rows[0].line, "%d players are present at once, and the limit is %d", n, MaxPresent)
			}
			alive = continueBranches(alive, rows[:n])
			for i, row := range rows[:n] {
				if alive[i] == nil {
					if branches++; branches == 1 {
						alive[i], track.rows = track, nil
					} else if alive[i] = (&player{name: fmt.Sprintf("%s#%d", track.name, branches)}); len(s.players) < MaxPlayers {
						s.players = append(s.players, alive[i])
					} else {
						return fmt.Errorf("line %d: %w", row.line, errCrowd)
					}
				}
				alive[i].rows = append(alive[i].rows, row)
			}
			rows = rows[n:]
		}
	}
	return nil
}

// continueBranches returns each row's branch, or nil for a row that begins one.
func continueBranches(alive []*player, rows []sample) []*player {
	next, taken := make([]*player, len(rows)), make([]bool, len(alive))
	// Each of the fewer side chooses, so that what is left over is the furthest.
	for chooser := range min(len(alive), len(rows)) {
		least, bestBranch, bestRow := math.Inf(1), -1, -1
		for other := range max(len(alive), len(rows)) {
			branch, row := chooser, other
			if len(alive) > len(rows) {
				branch, row = other, chooser
			}
			last := alive[branch].rows[len(alive[branch].rows)-1]
			if apart := last.pos.Dist(rows[row].pos); !taken[branch] && next[row] == nil && (apart < least || bestRow < 0) {
				least, bestBranch, bestRow = apart, branch, row
			}
		}
		next[bestRow], taken[bestBranch] = alive[bestBranch], true
	}
	return next
}
