package world

import (
	"fmt"
	"time"
)

// Deathmatch is everyone against everyone.
const Deathmatch Mode = "deathmatch"

type deathmatch struct{}

func (deathmatch) spec() ModeSpec {
	return ModeSpec{Name: Deathmatch, Title: "Deathmatch", Summary: "Everyone for themselves.", Sides: Alone,
		Unit: "kills", Goal: 20, Length: 3 * time.Minute, Bots: 5}
}

func (deathmatch) step(*World) {}

func (deathmatch) killed(w *World, victim, killer *Body) {
	switch {
	case killer == nil || killer.Kind != Avatar:
	case killer == victim:
		w.Award(killer, -1)
	case victim.Kind == Avatar:
		killer.Kills++
		w.Award(killer, 1)
	}
}

func (deathmatch) checkEnd(w *World, timeUp bool) {
	if leader, best := w.leader(); timeUp || w.Rules.reached(best) {
		w.EndRound(leader, Loners)
	}
}

func (deathmatch) goalText(r Rules) string {
	if r.Goal == 1 {
		return "The first kill wins"
	}
	return fmt.Sprintf("First to %d %s", r.Goal, r.Spec().Unit)
}

func (deathmatch) stageText(Round) string                      { return "" }
func (deathmatch) standing(Rules, Round) (left, right Counter) { return }
func (deathmatch) resultText(Rules, Round) string              { return "" }
