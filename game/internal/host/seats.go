package host

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

// Seats change only while a round is under way: its result never changes once it is over.

// seatEvery is how often, in ticks, a client may change between playing and spectating.
const seatEvery = world.TickRate / 4

// sit gives a member an avatar, where it last sat if it can.
func (m *member) sit(h *Host) {
	if m.avatar != nil || h.world.Round.Over || h.steps < m.benchedUntil {
		return
	}
	if m.avatar = h.world.AddAvatarAs(m.name, world.Person, m.seat.id, m.seat.team); m.avatar != nil {
		m.avatar.Tally, m.avatar.Health = m.kept.Tally, cmp.Or(m.kept.health, m.avatar.Health)
		m.noteSeat(h)
	}
}

func (m *member) noteSeat(h *Host) {
	if m.seat.id = m.avatar.ID; h.world.Rules.HasTeam(m.avatar.Team) && m.seat.team != m.avatar.Team {
		m.seat.team, m.teamSince, m.choseTeam = m.avatar.Team, h.now, false
	}
}

// stand takes a member's avatar away, and keeps its score.
func (m *member) stand(h *Host) {
	if m.avatar == nil || h.world.Round.Over {
		return
	}
	m.noteSeat(h)
	m.kept = kept{m.avatar.Tally, m.avatar.Health}
	if !m.avatar.Active { // coming back is no quicker than waiting to respawn
		m.kept.health, m.benchedUntil = 0, h.steps+world.RespawnTicks
	}
	h.world.RemoveAvatar(m.avatar)
	m.avatar = nil
}

// chargeForHealing counts a death against a hurt avatar that is about to enter
// anew, which would otherwise be a quick way to heal. It reports whether it is hurt.
func chargeForHealing(b *world.Body) bool {
	hurt := b.Health < b.Kind.Spec().Health
	if hurt && b.Active {
		b.Deaths++
	}
	return hurt
}

// reseat lets a client play or watch, as it wishes.
func (h *Host) reseat(p *peer) {
	had := p.avatar
	switch {
	case h.world.Round.Over:
	case p.interest.Spectate && had != nil:
		if chargeForHealing(had) {
			p.benchedUntil = h.steps + world.RespawnTicks
		}
		p.stand(h)
		p.kept.health = 0
	case !p.interest.Spectate:
		p.sit(h)
	}
	if p.avatar != had {
		h.bots.fill(h)
		h.sendSetup(p)
	}
}

var botNames = [...]string{"Azimuth", "Bearing", "Compass", "Drift", "Ensign", "Fathom", "Gimbal", "Helm",
	"Isobar", "Jib", "Knot", "Leeway", "Meridian", "Nadir", "Octant", "Polaris"}

// bots is what the avatars that are not people keep from round to round, by ID.
type bots struct {
	names   [world.MaxAvatars]string // as dealt; a script may show its own instead
	emblems [world.MaxAvatars]room.Emblem
}

// fill adds or removes bots until there are as many as the people leave room for, and evens the teams with them.
func (s *bots) fill(h *Host) {
	w, want := h.world, h.options.Bots
	if w.Round.Over {
		return
	}
	if !h.options.KeepBots {
		want = max(min(want, want+1-count(w, world.Person)), min(h.behaviours.runner.OwnBots(), h.options.Bots))
	}
	for count(w, world.Bot) > want {
		spare := spareBot(h)
		s.names[spare.ID], s.emblems[spare.ID] = "", room.Emblem{}
		w.RemoveAvatar(spare)
	}
	for range want - count(w, world.Bot) {
		s.add(w, s.freeName(h), seat{id: world.Nobody})
	}
	evenWithBots(h)
}

func (s *bots) add(w *world.World, name string, at seat) {
	if b := w.AddAvatarAs(name, world.Bot, at.id, at.team); b != nil {
		s.names[b.ID] = name
	}
}

// carryOver brings the last round's bots into a new one, so that whoever watches one goes on doing so.
func (s *bots) carryOver(from, to *world.World) {
	names := s.names
	s.names = [world.MaxAvatars]string{}
	for _, b := range from.Avatars() {
		if name := names[b.ID]; b.Control == world.Bot && name != "" {
			at := seat{id: b.ID}
			if from.Rules.HasTeam(b.Team) {
				at.team = b.Team
			}
			s.add(to, name, at)
		}
	}
}

func (s *bots) emblemOf(h *Host, id world.ID) room.Emblem {
	if !s.emblems[id].Complete() {
		s.emblems[id] = room.Emblem{}.Deal(emblemsInUse(h))
	}
	return s.emblems[id]
}

func (s *bots) freeName(h *Host) string {
	for _, name := range botNames {
		if !nameTaken(h, name, nil) && !slices.Contains(s.names[:], name) {
			return name
		}
	}
	return uniqueName(h, "Bot", nil)
}

func count(w *world.World, control world.Control) (n int) {
	for _, b := range w.Avatars() {
		if b.Control == control {
			n++
		}
	}
	return n
}

// spareBot returns the last built-in bot of the largest team, or if there is none, the last of the host's own.
func spareBot(h *Host) (spare *world.Body) {
	size := teamSizes(h.world)
	rank := func(b *world.Body) int {
		if h.behaviours.runner.RunsOwnBot(b) {
			return 0
		}
		return size[b.Team]
	}
	for _, b := range h.world.Avatars() {
		if b.Control == world.Bot && (spare == nil || rank(b) >= rank(spare)) {
			spare = b
		}
	}
	return spare
}
