package world

const intermissionTicks = 10 * TickRate // from the end of a round to the start of the next

// Round is how a round stands.
type Round struct {
	Phase      Phase
	Ends       Tick // when the phase does; once Over, when the next round starts
	Over       bool
	Winner     ID         // where everyone plays alone; Nobody for a draw
	WinnerTeam Team       // where there are sides; Loners for a draw, Swarm if the players all lost
	TeamScores [Swarm]int // by Team
	Wave       int        // the present stage, from 1, in a mode that has stages
	Lives      int        // deaths that the players can still afford, in a mode that counts them
}

// EndRound ends the round with a winner or a winning team, unless it is over already.
func (w *World) EndRound(winner ID, team Team) {
	if round := &w.Round; !round.Over {
		round.Phase = Playing
		round.Over, round.Winner, round.WinnerTeam, round.Ends = true, winner, team, w.Tick.Add(intermissionTicks)
	}
}

// SkipIntermission makes the next round due now, if this one is over.
func (w *World) SkipIntermission() {
	if w.Round.Over {
		w.Round.Ends = w.Tick
	}
}

// maxScore keeps scores within what the wire and the HUD can hold.
const maxScore = 999_999_999

func addScore(score *int, points int) {
	*score = min(max(*score+min(max(points, -maxScore), maxScore), -maxScore), maxScore)
}

func (w *World) scoring() bool { return !w.Round.Over && w.Round.Phase == Playing }

// Award adds to an avatar's score and its team's, while the round is played.
func (w *World) Award(avatar *Body, points int) {
	if w.scoring() {
		addScore(&avatar.Score, points)
		w.AwardTeam(avatar.Team, points)
	}
}

// AwardTeam adds to a team's score alone, while the round is played.
func (w *World) AwardTeam(team Team, points int) {
	if w.scoring() {
		addScore(&w.Round.TeamScores[team], points)
	}
}

// RunOutClock has the time be up in the coming step. A round that has not begun is a draw.
func (w *World) RunOutClock() {
	if w.Round.Phase != Playing {
		w.EndRound(Nobody, Loners)
	} else if !w.Round.Over && w.Round.Ends.Since(w.Tick) > 0 {
		w.Round.Ends = w.Tick
	}
}

// EndRoundNow ends the round as if its time had run out.
func (w *World) EndRoundNow() {
	if w.Round.Practice() {
		w.EndRound(Nobody, Loners)
	}
	w.mode.checkEnd(w, true)
}

// reached reports whether a score ends the round.
func (r Rules) reached(score int) bool { return r.Goal > 0 && score >= r.Goal }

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
