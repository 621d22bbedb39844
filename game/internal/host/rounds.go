package host

import (
	"fmt"
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

var botNames = [...]string{"Azimuth", "Bearing", "Compass", "Drift", "Ensign", "Fathom", "Gimbal", "Helm",
	"Isobar", "Jib", "Knot", "Leeway", "Meridian", "Nadir", "Octant", "Polaris"}

// startRound makes a new world on the next level, and brings everyone into it.
func (h *Host) startRound(now world.Tick) error {
	level := h.options.Levels[h.round%len(h.options.Levels)]
	levelBytes, err := level.MarshalBinary()
	if err != nil {
		return fmt.Errorf("level %s: %w", level.Name, err)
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
}

// seat gives a client an avatar, or takes it away, as it wishes.
func (h *Host) seat(p *peer) {
	switch {
	case p.interest.Spectate && p.avatar != nil:
		p.account.tally = p.avatar.Tally
		h.world.RemoveAvatar(p.avatar)
		p.avatar = nil
	case !p.interest.Spectate && p.avatar == nil:
		if p.avatar = h.world.AddAvatar(p.name, world.Person); p.avatar != nil {
			p.avatar.Tally = p.account.tally
		}
	}
}

// balanceBots adds or removes bots until there are as many as the people leave room for.
func (h *Host) balanceBots() {
	want := h.options.Bots
	if !h.options.KeepBots {
		want = min(want, max(want+1-h.count(world.Person), 0))
	}
	for h.count(world.Bot) > want {
		h.world.RemoveAvatar(h.spareBot())
	}
	for range want - h.count(world.Bot) {
		h.world.AddAvatar(h.botName(), world.Bot)
	}
}

func (h *Host) count(control world.Control) (n int) {
	for _, b := range h.world.Avatars() {
		if b.Control == control {
			n++
		}
	}
	return n
}

// spareBot returns the last bot of the largest team.
func (h *Host) spareBot() (spare *world.Body) {
	var size [world.Swarm]int
	for _, b := range h.world.Avatars() {
		size[b.Team]++
	}
	for _, b := range h.world.Avatars() {
		if b.Control == world.Bot && (spare == nil || size[b.Team] >= size[spare.Team]) {
			spare = b
		}
	}
	return spare
}

func (h *Host) botName() string {
	for _, name := range botNames {
		if !h.nameTaken(name) {
			return name
		}
	}
	return h.uniqueName("Bot")
}

func (h *Host) nameTaken(name string) bool {
	return slices.ContainsFunc(h.world.Avatars(), func(b *world.Body) bool { return b.Name == name }) ||
		slices.ContainsFunc(h.peers, func(p *peer) bool { return p.name == name })
}

// uniqueName numbers a name that is in use, so that the scoreboard tells two people apart.
func (h *Host) uniqueName(name string) string {
	stem := []rune(name)
	for n := 2; h.nameTaken(name); n++ {
		number := fmt.Sprintf(" %d", n)
		name = string(stem[:min(len(stem), protocol.MaxName-len(number))]) + number
	}
	return name
}
