package world

// Phase is how far a round has got before it is played.
type Phase uint8

// The phases. Only a scripted mode has any but Playing.
const (
	Playing   Phase = iota
	Waiting         // for enough players, who can fight but not score
	WarmUp          // the same, until Round.Ends
	Countdown       // the mode has begun, but nobody can move, fire, be hurt or score until Round.Ends
)

// Valid reports whether p is one of the phases.
func (p Phase) Valid() bool { return p <= Countdown }

// Practice reports whether the mode has yet to begin.
func (r Round) Practice() bool { return r.Phase == Waiting || r.Phase == WarmUp }

// Calm reports whether weapons are useless.
func (r Round) Calm() bool { return r.Over || r.Phase == Countdown }

// firstRound returns how a round stands when the world is made, which is before its players join.
func (r Rules) firstRound(now Tick) Round {
	round := Round{Ends: now.Add(Ticks(r.Length)), Winner: Nobody}
	switch spec := r.Spec(); {
	case r.Endless:
	case spec.Players > 1 || spec.WarmUp > 0:
		round.Phase = Waiting
	case spec.Countdown > 0:
		round.Phase, round.Ends = Countdown, now.Add(Ticks(spec.Countdown))
	}
	return round
}

// played returns the ticks for which the round's clock has run.
func (w *World) played() int {
	if w.Round.Phase != Playing {
		return 0
	}
	return w.Tick.Since(w.Began)
}

// advancePhase goes on through as many phases as are over.
func (w *World) advancePhase() {
	round := &w.Round
	if round.Phase == Playing {
		return
	}
	spec := w.Rules.Spec()
	switch enough := len(w.avatars) >= spec.Players; {
	case round.Practice() && !enough:
		round.Phase = Waiting
	case round.Phase == Waiting:
		round.Phase, round.Ends = WarmUp, w.Tick.Add(Ticks(spec.WarmUp))
	}
	if round.Phase == WarmUp && w.Tick.Since(round.Ends) >= 0 {
		round.Phase, round.Ends = Countdown, w.Tick.Add(Ticks(spec.Countdown))
		w.endPractice()
	}
	if round.Phase == Countdown && w.Tick.Since(round.Ends) >= 0 {
		round.Phase, round.Ends, w.Began = Playing, w.Tick.Add(Ticks(w.Rules.Length)), w.Tick
	}
}

// endPractice gives everyone a fresh start.
func (w *World) endPractice() {
	w.projectiles, w.held = w.projectiles[:0], nil
	for _, b := range w.avatars {
		w.Respawn(b, 1, nil) // all leave first, so that each is placed by where the others start
	}
	for _, b := range w.avatars {
		if b.Tally = (Tally{}); b.Control != Puppet {
			w.spawn(b)
		}
	}
}
