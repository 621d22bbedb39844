package room

import (
	"cmp"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// A room that a visitor has opened on a server has a code, and an owner who runs it with no key.

// An owner may give ownerBurst commands at once, and then one in each ownerEvery, since a new round takes the server's time.
const (
	ownerBurst = 10
	ownerEvery = 500 * time.Millisecond
)

// Access says who runs a server's room, and who may find and join it. The zero value is a match that is no such room.
type Access struct {
	Code   Code     `json:"code"`
	Owner  PersonID `json:"owner,omitempty"` // "" leaves it to the first who joins
	Public bool     `json:"public,omitempty"`
	Locked bool     `json:"locked,omitempty"` // only those who have been in it may join
}

// Info tells the members of a server's room how it is set.
type Info struct {
	Access
	Bots int    `json:"bots,omitempty"` // before people take their places
	Mod  string `json:"mod,omitempty"`  // the owner's
}

func (i *Info) Sanitize() bool {
	i.Mod = CleanLine(i.Mod, MaxModName)
	return i.Code.Valid() && i.Owner.Valid()
}

// Summary is what a server needs to list a room, and to open it again after a restart.
type Summary struct {
	Info
	Level                  string
	Mode                   world.Mode
	Algorithm              reckon.Algorithm
	Clients, Places        int
	Paused                 bool
	Joins                  MemberID // so far
	Claim                  PersonID // the owner, or the one for whom they stand in; "" once they have resigned
	ModeChosen, BotsChosen bool     // in play, rather than by the playlist or the mode
}

// People is who a room knows.
type People struct {
	Here     []PersonID
	Regulars []PersonID // the latest of those who may join although it is locked
	Kicked   []Ban      // of which some may have expired
}

// ownership is what decides who the owner is.
type ownership struct {
	// claim is the owner whose connection has broken, as a phone's does while its user sends the link. They get the room back.
	claim     PersonID
	claimSeen time.Duration
	ownerSeen time.Duration
	resigned  bool // the owner has chosen to leave
	commands  *rate.Limiter
	told      Summary
	stale     bool // its people have changed in a way that told does not show
}

// Code returns the room's, or "" for a match that is no server's room.
func (r *Room) Code() Code { return r.access.Code }

// Owns reports whether a member may change the match with no key.
func (r *Room) Owns(m *Member) bool {
	return m.visit.Local || r.access.Code != "" && m.person.id == r.access.Owner
}

func (r *Room) isHere(id PersonID) bool {
	return slices.ContainsFunc(r.present, func(m *Member) bool { return m.person.id == id })
}

// noteOwnerLeaving follows the leaving of any member. One who has resigned is not coming back.
func (r *Room) noteOwnerLeaving(m *Member, lastHeard time.Duration, resigned bool) {
	if id := m.person.id; id == r.access.Owner && !r.isHere(id) {
		if r.ownerSeen, r.resigned = lastHeard, resigned; resigned && r.claim == id {
			r.claim = ""
		}
	}
}

// chooseOwner passes the room on to whoever has been in it longest, once its owner has gone for longer than a reload takes.
func (r *Room) chooseOwner() {
	next := r.access.Owner
	switch {
	case r.isHere(r.claim):
		next, r.claimSeen = r.claim, r.now
	case r.isHere(next):
	case len(r.present) == 0 || next != "" && !r.resigned && r.now-r.ownerSeen < reloadTime:
		return
	default:
		next = slices.MinFunc(r.present, func(a, b *Member) int { return cmp.Compare(a.person.since, b.person.since) }).person.id
	}
	if r.claim == "" || r.now-r.claimSeen > justLeft {
		r.claim, r.claimSeen = next, r.now
	}
	if r.ownerSeen, r.resigned = r.now, false; next != r.access.Owner {
		r.access.Owner = next
		r.match.SetPaused(false)
		name := r.present[slices.IndexFunc(r.present, r.Owns)].name
		r.announce("%s now runs this room.", name)
		r.log.Info("new owner", "name", name)
	}
}

// publishSummary tells the members and the server of any change.
func (r *Room) publishSummary(paused bool) {
	now := Summary{Info{r.access, min(r.options.Bots, MaxRoomBots), r.options.Modding.Name}, r.world.Level.Name, r.world.Rules.Mode, r.match.Reckoning().Algorithm,
		len(r.present), r.options.MaxClients, paused, r.lastID, r.claim, r.rotation.mode != "", !r.options.BotsByMode}
	if now == r.told && !r.stale {
		return
	}
	if now.Info != r.told.Info {
		r.broadcast(&now.Info)
	}
	if r.told, r.stale = now, false; r.options.Changed != nil {
		r.options.Changed(now, r.people())
	}
}

func (r *Room) people() People {
	all := People{Regulars: slices.Clone(r.options.Regulars), Kicked: slices.Clone(r.kicked.list)}
	for _, m := range r.members() {
		id := m.person.id
		if all.Regulars = slices.DeleteFunc(all.Regulars, func(other PersonID) bool { return other == id }); !m.person.putOut {
			all.Regulars = append(all.Regulars, id)
		}
		if m.client != nil {
			all.Here = append(all.Here, id)
		}
	}
	all.Regulars = all.Regulars[max(len(all.Regulars)-MaxClients, 0):]
	return all
}

// putOut makes someone a newcomer again, to the lock.
func (r *Room) putOut(who *person) { who.putOut, r.stale = true, true }

// checkLock refuses a newcomer to a locked room. Who is nil for a stranger.
func (r *Room) checkLock(who *person, id PersonID) *Refusal {
	if !r.access.Locked || who != nil && !who.putOut || who == nil && slices.Contains(r.options.Regulars, id) {
		return nil
	}
	return &Refusal{RoomLocked, "this room is locked; ask whoever runs it to unlock it"}
}

// switchCommand returns a command that sets something, and tells everyone.
func switchCommand(name, summary, news string, set func(*Room)) command {
	return command{name: name, summary: summary, scope: inRoom, run: func(r *Room, _ caller, _ string) (string, error) {
		set(r)
		r.announce("The room is %s.", news)
		return news, nil
	}}
}

func roomCommands() []command {
	return []command{
		switchCommand("pause", "stop the match's clock", "paused", func(r *Room) { r.match.SetPaused(true) }),
		switchCommand("resume", "start it again", "no longer paused", func(r *Room) { r.match.SetPaused(false) }),
		switchCommand("lock", "let nobody new join", "locked", func(r *Room) { r.access.Locked = true }),
		switchCommand("unlock", "let anyone with the code join", "unlocked", func(r *Room) { r.access.Locked = false }),
		switchCommand("public", "list the room, and let Quick play fill it", "public", func(r *Room) { r.access.Public = true }),
		switchCommand("private", "take it off the list", "private", func(r *Room) { r.access.Public = false }),
	}
}
