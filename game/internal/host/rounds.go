package host

import (
	"fmt"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// maxLevelBytes leaves room in one reliable message for the level as base64, and the rest of its Setup.
const maxLevelBytes = 40 << 10

func encodeLevel(level *levels.Level) ([]byte, error) {
	encoded, err := level.MarshalBinary()
	if err != nil {
		return nil, fmt.Errorf("level %s: %w", level.Name, err)
	}
	if len(encoded) > maxLevelBytes {
		return nil, fmt.Errorf("level %s takes %d bytes to send, and the limit is %d; shorten its objects' names", level.Name, len(encoded), maxLevelBytes)
	}
	return encoded, nil
}

// Modes returns the modes that the host's scripts allow.
func (h *Host) Modes() []world.ModeSpec {
	modes := h.options.Scripts.Modes()
	if levelsFor := h.options.LevelsFor; levelsFor != nil {
		for i, mode := range modes {
			modes[i].Levels = levelsFor(mode)
		}
	}
	return modes
}

// SkipIntermission cuts the end screen short.
func (h *Host) SkipIntermission() { h.world.SkipIntermission() }

// StartRound leaves the present round at once, with no result if it has none yet.
func (h *Host) StartRound() { h.startRound(h.world.Tick) }

// startRound makes the world that the room wants next, and brings everyone into it.
func (h *Host) startRound(now world.Tick) {
	level, rules := h.room.NextRound()
	h.round++
	h.world = world.New(level, h.options.Scripts.Rules(rules), now, h.options.Seed)
	h.levelBytes, _ = encodeLevel(level) // it is built in, or was checked with the options
	h.roster, h.objectives, h.accounts = roster{}, objectiveStream{}, map[*room.Member]*account{}
	h.wire.NewScene(h.world.Tick)
	h.startScripts()
	h.room.Begin(room.Round{Number: h.round, World: h.world, OwnBots: h.scheduler.runner})
	for _, p := range h.peers {
		p.account, p.words = h.accountOf(p.member), wordStream{}
	}
	h.SetReckoning(h.reckoning)          // fits it to this level, and sends each client its Setup
	if h.options.ServerCommands == nil { // otherwise nobody plays here
		h.log.Info("round started", "round", h.round, "map", level.Name, "mode", h.world.Rules.Mode)
	}
}

// concludeRound gives out the summaries and the result.
func (h *Host) concludeRound() {
	h.concluded = h.round
	for _, p := range h.peers {
		p.Tell(p.account.summary(h.reckoning, h.world.Tick))
	}
	if h.options.Finished != nil {
		h.options.Finished(h.room.Result())
	}
}
