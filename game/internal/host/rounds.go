package host

import (
	"fmt"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// maxLevelBytes leaves room in one reliable message for the level as base64, and the rest of its Setup.
const maxLevelBytes = 40 << 10

// startRound makes a new world on the next level, and brings everyone into it.
func (h *Host) startRound(now world.Tick) error {
	level := h.options.Levels[h.round%len(h.options.Levels)]
	levelBytes, err := level.MarshalBinary()
	if err != nil {
		return fmt.Errorf("level %s: %w", level.Name, err)
	}
	if len(levelBytes) > maxLevelBytes {
		return fmt.Errorf("level %s takes %d bytes to send, and the limit is %d; shorten its objects' names", level.Name, len(levelBytes), maxLevelBytes)
	}
	h.round++
	h.world, h.levelBytes = world.New(level, h.options.Rules, now, h.options.Seed), levelBytes
	h.scene, h.roster = reckon.NewScene(), roster{}
	h.startBehaviours()
	h.setReckoning(h.options.Reckon)
	h.yardstick.restart(h.reckoning, h.scene)
	for _, p := range h.peers {
		p.avatar, p.stream, p.account = nil, nil, account{since: now}
		h.seat(p)
		h.sendSetup(p)
	}
	h.balanceBots()
	h.log.Info("round started", "round", h.round, "map", level.Name, "mode", h.world.Rules.Mode)
	return nil
}

// setReckoning fits a configuration to the level. Instant-hit weapons reach R, whatever it is tuned to.
func (h *Host) setReckoning(config reckon.Config) {
	h.options.Reckon = config
	config.Move, config.Regions = h.world.Terrain.SlideOnWalls, nil
	for _, region := range h.world.Level.Regions {
		box := region.Box
		config.Regions = append(config.Regions, reckon.Region{EPFactor: region.EPFactor,
			Min: world.Vec{X: box.X, Y: box.Y}, Max: world.Vec{X: box.X + box.W, Y: box.Y + box.H}})
	}
	h.reckoning = config
	h.world.Rules.Reach = min(config.Radius, world.MaxReach)
	h.fitLatitude()
}
