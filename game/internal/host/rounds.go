package host

import (
	"fmt"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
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

// startRound makes a new world as the rotation says, and brings everyone into it.
func (h *Host) startRound(now world.Tick) {
	level, rules := h.rotation.advance(h)
	levelBytes, _ := encodeLevel(level) // it is built in, or was checked with the options
	last := h.world
	var seated []*peer
	for _, p := range h.peers {
		if p.avatar != nil && !p.interest.Spectate {
			seated = append(seated, p)
		}
		p.avatar, p.round, p.kept, p.benchedUntil = nil, h.round+1, kept{}, 0
	}
	for _, m := range h.lobby.absent {
		m.avatar, m.benchedUntil = nil, 0
	}

	h.round++
	h.roundBegan = now
	h.world, h.levelBytes, h.roster = world.New(level, h.options.Scripts.Rules(rules), now, h.options.Seed), levelBytes, roster{}
	if h.options.BotsByMode {
		h.options.Bots = h.world.Rules.Spec().Bots
	}
	h.behaviours.start(h)
	h.setReckoning(h.options.Reckon)
	h.startNetcode()

	// Those who played on keep their IDs, so that whoever watches one goes on doing so.
	for _, p := range seated {
		p.sit(h)
	}
	if last != nil {
		h.bots.carryOver(last, h.world)
	}
	for _, p := range h.peers {
		if !p.interest.Spectate {
			p.sit(h)
		}
		p.restartNetcode(now)
		h.sendSetup(p)
	}
	h.bots.fill(h)
	h.balance.settle(h)
	h.log.Info("round started", "round", h.round, "map", level.Name, "mode", h.world.Rules.Mode)
}

// setReckoning fits a configuration to the level.
func (h *Host) setReckoning(config reckon.Config) {
	h.options.Reckon = config
	config.Move, config.Regions = h.world.Terrain.SlideOnWalls, nil
	for _, region := range h.world.Level.Regions {
		box := region.Box
		config.Regions = append(config.Regions, reckon.Region{EPFactor: region.EPFactor,
			Min: world.Vec{X: box.X, Y: box.Y}, Max: world.Vec{X: box.X + box.W, Y: box.Y + box.H}})
	}
	h.reckoning = config
	h.tunings++
	h.noteTuning()
}
