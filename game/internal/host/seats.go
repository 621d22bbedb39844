package host

import (
	"fmt"
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

var botNames = [...]string{"Azimuth", "Bearing", "Compass", "Drift", "Ensign", "Fathom", "Gimbal", "Helm",
	"Isobar", "Jib", "Knot", "Leeway", "Meridian", "Nadir", "Octant", "Polaris"}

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

// seatEvery is how often, in ticks, a client may change between playing and spectating.
const seatEvery = world.TickRate / 4

func (h *Host) reseat(p *peer) {
	switch b := p.avatar; {
	case b == nil && h.steps < p.benchedUntil:
		return
	case b != nil && b.Health < b.Kind.Spec().Health && !h.world.Round.Over:
		// Leaving hurt costs a death and its wait, or it would be a quick way to heal.
		if p.benchedUntil = h.steps + world.RespawnTicks; b.Active {
			b.Deaths++
		}
	}
	had := p.avatar
	if h.seat(p); p.avatar != had {
		h.balanceBots()
		h.sendSetup(p)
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
