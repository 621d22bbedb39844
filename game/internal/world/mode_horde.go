package world

import (
	"fmt"
	"time"
)

// Horde is everyone together against drones. They come in waves, with lives at
// stake, unless Rules.Drones holds their number. Such a horde never runs out, so
// the round lasts its time, and the players' kills are set against their deaths.
const Horde Mode = "horde"

const (
	hordeLives          = 6
	hordeLivesPerPlayer = 3
	waveBreakTicks      = 3 * TickRate
)

type horde struct {
	waiting     int // drones of this wave that have yet to enter
	nextWave    Tick
	kills       int
	losses      int
	peakPlayers int
}

func (*horde) spec() ModeSpec {
	return ModeSpec{Name: Horde, Title: "Horde", Summary: "Everyone together against the drones.", Sides: Together,
		Unit: "waves", Goal: 8, Length: 6 * time.Minute, Bots: 2, Drones: true}
}

func (*horde) fresh(w *World) mode { return &horde{nextWave: w.Tick.Add(waveBreakTicks)} }

func (h *horde) waveBeaten(w *World) bool { return h.waiting == 0 && len(w.Drones()) == 0 }

func (h *horde) step(w *World) {
	switch {
	case w.Rules.Drones > 0:
	case !h.waveBeaten(w):
		h.nextWave = w.Tick.Add(waveBreakTicks)
		// A wave pours in over some ten seconds, whatever its size.
		if h.waiting > 0 && w.random.IntN(10*TickRate) < max(waveSize(w), TickRate) && w.spawnDrone(w.droneKind(w.Round.Wave)) {
			h.waiting--
		}
	case w.Tick.Since(h.nextWave) >= 0:
		w.Round.Wave++
		h.waiting = waveSize(w)
	}
}

func waveSize(w *World) int {
	return min((3+w.Round.Wave*(w.Round.Wave+7)/3)*(2+len(w.avatars))*2/3, MaxDrones/2)
}

func (h *horde) killed(w *World, victim, killer *Body) {
	if victim.Kind == Avatar {
		h.losses++
	}
	if points := victim.Spec().Points; points > 0 && killer != nil && killer.Kind == Avatar {
		h.kills++
		killer.Kills++
		w.Award(killer, points)
	}
}

func (h *horde) checkEnd(w *World, timeUp bool) {
	if w.Rules.Drones > 0 {
		switch {
		case !timeUp:
		case h.kills > h.losses:
			w.EndRound(Nobody, Blue)
		case h.kills < h.losses:
			w.EndRound(Nobody, Swarm)
		default:
			w.EndRound(Nobody, Loners)
		}
		return
	}
	h.peakPlayers = max(h.peakPlayers, len(w.avatars))
	w.Round.Lives = max(hordeLives+hordeLivesPerPlayer*h.peakPlayers-h.losses, 0)
	if w.Round.Wave >= w.Rules.Goal && h.waveBeaten(w) {
		w.EndRound(Nobody, Blue)
	} else if timeUp || w.Round.Lives == 0 {
		w.EndRound(Nobody, Swarm)
	}
}

func (*horde) goalText(r Rules) string {
	switch {
	case r.Drones > 0:
		return "Kill more than you die"
	case r.Goal == 1:
		return "Beat the wave"
	}
	return fmt.Sprintf("Beat %d waves", r.Goal)
}

func (*horde) stageText(round Round) string {
	if round.Wave == 0 {
		return ""
	}
	return fmt.Sprintf("Wave %d", round.Wave)
}

func (*horde) standing(r Rules, round Round) (left, right Counter) {
	if r.Drones > 0 {
		return Counter{"Score", round.TeamScores[Blue], ColorBlue}, Counter{"Drones", r.Drones, ColorPink}
	}
	return Counter{"Lives", round.Lives, ColorBlue}, Counter{"Wave", max(1, round.Wave), ColorPink}
}

func (*horde) resultText(r Rules, round Round) string {
	switch {
	case round.WinnerTeam == Loners:
		return ""
	case round.WinnerTeam == Swarm && r.Drones > 0:
		return "The horde wins"
	case round.WinnerTeam == Swarm:
		return fmt.Sprintf("The horde wins at wave %d", max(round.Wave, 1))
	case r.Drones > 0:
		return "You held out"
	}
	return "The horde is beaten"
}
