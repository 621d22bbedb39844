package room

import (
	"crypto/subtle"
	"slices"
)

// A mod is too large for a message, so a room's owner sends it by another way, with a ticket that says who they are.

// Modding is how a server's room stands with its owner's mods.
type Modding struct {
	Allowed bool
	Name    string // of the one that is being played, or ""
	Lost    string // why the last one is not, which everyone who comes is told; or ""
}

// ticketOf returns a member's ticket, or "" where no mod may be sent.
func (r *Room) ticketOf(m *Member) string {
	if !r.options.Modding.Allowed {
		return ""
	}
	if m.ticket == "" {
		m.ticket = r.secrets.nonce()
	}
	return m.ticket
}

// OwnerHolds reports whether a ticket is that of the owner, who must be here.
func (r *Room) OwnerHolds(ticket string) bool {
	return slices.ContainsFunc(r.present, func(m *Member) bool {
		return r.Owns(m) && m.ticket != "" && subtle.ConstantTimeCompare([]byte(m.ticket), []byte(ticket)) == 1
	})
}

// StartWithMod follows options that bring another mod, or none. It starts their first round, and tells everyone.
func (r *Room) StartWithMod() {
	if r.rotation.next = 0; r.vote != nil { // what it is about may have gone
		r.broadcast(&Poll{Serial: r.vote.serial})
		r.vote = nil
	}
	r.match.StartRound()
	switch now := r.options.Modding; {
	case now.Lost != "":
		r.announce("%s", now.Lost)
	case now.Name != "":
		r.announce("This room now plays the mod %q: %s on %s.", now.Name, r.world.Rules.Mode, CleanWord(r.world.Level.Name))
	default:
		r.announce("This room now plays no mod.")
	}
}
