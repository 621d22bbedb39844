package world

const (
	hordeLives        = 6
	hordeLivesPerAlly = 3
	intermissionTicks = 10 * TickRate // from the end of a round to the start of the next
)

// Round is how a round stands.
type Round struct {
	Ends       Tick // when the clock runs out; once Over, when the next round starts
	Over       bool
	Winner     ID         // of a deathmatch; Nobody for a draw
	WinnerTeam Team       // of teams or horde; Loners for a draw, Swarm if the horde won
	TeamScores [Swarm]int // by Team
	Wave       int        // the horde's present wave, from 1; 0 before the first
	Lives      int        // deaths that the players can still afford against waves
}

// inWaves reports whether drones come in waves, with lives at stake.
func (w *World) inWaves() bool { return w.Rules.Mode == Horde && w.Rules.Drones == 0 }

func (w *World) startRound() {
	w.Round = Round{Ends: w.Tick.Add(Ticks(w.Rules.Length)), Winner: Nobody}
	w.horde.nextWave = w.Tick.Add(waveBreakTicks)
}

func (w *World) score(victim, killer *Body) {
	if victim.Kind == Avatar {
		victim.Deaths++
		w.horde.losses++
	}
	if killer == nil || killer.Kind != Avatar {
		return
	}
	points := 0
	switch {
	case w.Rules.Mode == Horde:
		points = victim.Kind.Spec().Points
	case killer == victim:
		points = -1
	case victim.Kind == Avatar:
		points = 1
	}
	if points > 0 {
		killer.Kills++
	}
	killer.Score += points
	w.Round.TeamScores[killer.Team] += points
}

func (w *World) judgeRound() {
	round := &w.Round
	if round.Over || w.Rules.Endless {
		return
	}
	timeUp := w.Tick.Since(round.Ends) >= 0
	switch w.Rules.Mode {
	case Deathmatch:
		leader, best := w.leader()
		if round.Over = timeUp || best >= w.Rules.Goal; round.Over {
			round.Winner = leader
		}
	case Teams:
		blue, orange := round.TeamScores[Blue], round.TeamScores[Orange]
		if round.Over = timeUp || max(blue, orange) >= w.Rules.Goal; round.Over && blue != orange {
			round.WinnerTeam = Blue
			if orange > blue {
				round.WinnerTeam = Orange
			}
		}
	case Horde:
		w.judgeHorde(timeUp)
	}
	if round.Over {
		round.Ends = w.Tick.Add(intermissionTicks)
	}
}

// judgeHorde ends a round of waves when they are beaten, or the lives or the
// time are spent. Against a held number of drones, the goal is to last.
func (w *World) judgeHorde(timeUp bool) {
	round := &w.Round
	won, lost := timeUp, false
	if w.inWaves() {
		w.horde.mostAllies = max(w.horde.mostAllies, len(w.avatars))
		round.Lives = max(hordeLives+hordeLivesPerAlly*w.horde.mostAllies-w.horde.losses, 0)
		won = round.Wave >= w.Rules.Goal && w.waveBeaten()
		lost = timeUp || round.Lives == 0
	}
	if round.Over = won || lost; won {
		round.WinnerTeam = Blue
	} else if lost {
		round.WinnerTeam = Swarm
	}
}

// leader returns the best score, and who has it unless it is shared.
func (w *World) leader() (leader ID, best int) {
	leader = Nobody
	for i, b := range w.avatars {
		if i == 0 || b.Score > best {
			leader, best = b.ID, b.Score
		} else if b.Score == best {
			leader = Nobody
		}
	}
	return leader, best
}
