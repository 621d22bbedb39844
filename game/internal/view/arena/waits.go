package arena

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
)

// This file tells the player what they are waiting for: the round, or their respawn.

// outTicks is how long an elimination is announced. The bottom bar goes on saying so.
const outTicks = 4 * world.TickRate

// seconds rounds up, so that 0 means that the time is over.
func seconds(left time.Duration) int { return int((left + time.Second - 1) / time.Second) }

// countdown returns the number that the countdown is at, or 0 if there is none.
func (v *View) countdown() int {
	if v.state.Round.Phase != world.Countdown {
		return 0
	}
	return max(seconds(v.state.TimeLeft()), 1)
}

// followWaits marks each second of a countdown, and notices when the mode takes the player out with no death.
func (v *View) followWaits() {
	state, n := v.state, &v.news
	if count := v.countdown(); count > 0 && count != n.countdown {
		v.speaker.Play(sound.Hit, 0)
	} else if count == 0 && n.countdown > 0 && !state.Round.Over {
		n.banner = banner{"Go", "", paint.Accent, 0.8}
		v.speaker.Play(sound.Wave, 0)
	}
	n.countdown = v.countdown()

	out := state.Player(state.Setup.You).Out
	if held := out || state.Return.Timed; held && !n.held && n.obituary == "" {
		n.diedAt = v.tick
	}
	if n.held = out || state.Return.Timed; out && v.tick.Since(n.diedAt) > outTicks {
		n.obituary = ""
	}
}

// phaseCard says why the round is not yet being played, if it is not.
func (v *View) phaseCard(widest float64) (k card, shown bool) {
	state := v.state
	switch state.Round.Phase {
	case world.Waiting:
		detail := fmt.Sprintf("%d of %d are here. Practise until then", len(state.Players()), state.Setup.Rules.Spec().Players)
		return newCard(widest, "Waiting for players", detail, paint.Ink, 0.8), true
	case world.WarmUp:
		return newCard(widest, "Warm-up", "Nothing counts yet", paint.Ink, 0.8), true
	case world.Countdown:
		return newCard(widest, strconv.Itoa(v.countdown()), "Get ready", paint.Accent, 1), true
	}
	return k, false
}

// absenceCard says why the player has no avatar in the arena, and what share of the wait has passed, which is negative if it has no end.
func (v *View) absenceCard(widest float64) (k card, passed float64, shown bool) {
	state, n := v.state, &v.news
	gone := v.tick.Since(n.diedAt)
	switch {
	case state.Own() != nil:
	case state.Player(state.Setup.You).Out:
		return newCard(widest, "You are out", n.obituary, paint.Ink, 1), -1, gone <= outTicks
	case state.Return.Timed:
		left := max(state.Return.At.Since(v.tick), 1)
		detail := fmt.Sprintf("Back in %d", seconds(world.Duration(left)))
		return newCard(widest, cmp.Or(n.obituary, "Out of the arena"), detail, paint.Ink, 1), float64(gone) / float64(gone+left), true
	case n.obituary != "":
		return newCard(widest, n.obituary, "Respawning", paint.Ink, 1), float64(gone) / world.RespawnTicks, true
	}
	return k, 0, false
}
