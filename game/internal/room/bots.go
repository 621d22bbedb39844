package room

import (
	"slices"

	"deadreckon/game/internal/world"
)

// MaxBots leaves an avatar for every client.
const MaxBots = world.MaxAvatars - MaxClients

// MaxRoomBots bounds the bots of a server's room, which shares a machine with the others.
const MaxRoomBots = 15

func (r *Room) maxBots() int {
	if r.access.Code != "" {
		return MaxRoomBots
	}
	return MaxBots
}

var botNames = [...]string{"Azimuth", "Bearing", "Compass", "Drift", "Ensign", "Fathom", "Gimbal", "Helm",
	"Isobar", "Jib", "Knot", "Leeway", "Meridian", "Nadir", "Octant", "Polaris"}

// OwnBots tells of the bots that the host's own scripts play. Those keep their seats and sides when people come.
type OwnBots interface {
	OwnBots() int
	RunsOwnBot(*world.Body) bool
}

// bots is what the avatars that are not people keep from round to round, by ID.
type bots struct {
	names   [world.MaxAvatars]string // as dealt; a script may show its own instead
	emblems [world.MaxAvatars]Emblem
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

// fillBots adds or removes bots until there are as many as the people leave places for, and evens the teams with them.
func (r *Room) fillBots() {
	w, want := r.world, min(r.options.Bots, r.maxBots())
	if w.Round.Over {
		return
	}
	if !r.options.KeepBots {
		displaced := max(countAvatars(w, world.Person)-1, 0)
		want = max(want-displaced, min(r.ownBots.OwnBots(), want))
	}
	for countAvatars(w, world.Bot) > want {
		spare := r.spareBot()
		r.bots.names[spare.ID], r.bots.emblems[spare.ID] = "", Emblem{}
		w.RemoveAvatar(spare)
	}
	for range want - countAvatars(w, world.Bot) {
		r.bots.add(w, r.freeBotName(), seat{id: world.Nobody})
	}
	r.evenWithBots()
}

// BotEmblem returns the emblem of an avatar that is no member's, and deals it one if it has none.
func (r *Room) BotEmblem(id world.ID) Emblem {
	if !r.bots.emblems[id].Complete() {
		r.bots.emblems[id] = Emblem{}.Deal(r.emblemsInUse())
	}
	return r.bots.emblems[id]
}

func (r *Room) freeBotName() string {
	for _, name := range botNames {
		if !r.nameTaken(name, nil) && !slices.Contains(r.bots.names[:], name) {
			return name
		}
	}
	return r.uniqueName("Bot", nil)
}

// spareBot returns the last built-in bot that is eliminated, or else of the largest team, or if there is none, the last of the host's own.
func (r *Room) spareBot() (spare *world.Body) {
	size := teamSizes(r.world)
	rank := func(b *world.Body) int {
		if r.ownBots.RunsOwnBot(b) {
			return 0
		} else if b.Out {
			return world.MaxAvatars
		}
		return size[b.Team]
	}
	for _, b := range r.world.Avatars() {
		if b.Control == world.Bot && (spare == nil || rank(b) >= rank(spare)) {
			spare = b
		}
	}
	return spare
}

func countAvatars(w *world.World, control world.Control) (n int) {
	for _, b := range w.Avatars() {
		if b.Control == control {
			n++
		}
	}
	return n
}
