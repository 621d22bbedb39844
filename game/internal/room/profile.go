package room

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/world"
)

const maxFormerNames = 160 // more than the limit on chat lets anyone take in justLeft

// formerName is one that a member had until a time.
type formerName struct {
	name  string
	until time.Duration
}

// grantProfile gives a member the name and emblem that it has asked for. A new
// name is announced, so it waits for the limit on chat. Nothing changes on the end screen.
func (r *Room) grantProfile(m *Member) {
	if r.world.Round.Over {
		return
	}
	if m.wished.Name != m.granted.Name && r.maySpeak(m) {
		old := m.name
		if r.grantName(m); m.name != old {
			r.announce("%s is now %s.", old, m.name)
			r.log.Info("renamed", "name", old, "to", m.name)
		}
	}
	if m.wished.Emblem != m.granted.Emblem {
		r.grantEmblem(m)
	}
}

func (r *Room) grantName(m *Member) {
	old := m.name
	m.granted.Name, m.name = m.wished.Name, r.uniqueName(m.wished.Name, m)
	if old != m.name && old != "" {
		m.former = slices.DeleteFunc(m.former, func(f formerName) bool { return r.now-f.until > justLeft })
		m.former = append(m.former[max(len(m.former)+1-maxFormerNames, 0):], formerName{old, r.now})
	}
	if m.avatar != nil {
		m.avatar.Name = m.name
	}
}

// freeName passes the name of a member that has left to one who got it with a number added, if that
// is likely the same human: the same person, or someone who joined only after the leaver fell silent.
func (r *Room) freeName(leaver *Member, lastHeard time.Duration) {
	for _, m := range r.present {
		if m.granted.Name == leaver.name && (m.person == leaver.person || m.joinedAt >= lastHeard) {
			m.granted.Name = "" // so that it is granted afresh
		}
	}
}

// nameTaken reports whether anyone but a member, which may be nil, has a name.
func (r *Room) nameTaken(name string, but *Member) bool {
	return slices.ContainsFunc(r.world.Avatars(), func(b *world.Body) bool { return b.Name == name && (but == nil || b != but.avatar) }) ||
		slices.ContainsFunc(r.present, func(m *Member) bool { return m.name == name && m != but })
}

// uniqueName numbers a name that is in use, so that the scoreboard tells two people apart.
func (r *Room) uniqueName(name string, of *Member) string {
	stem := []rune(name)
	for n := 2; r.nameTaken(name, of); n++ {
		number := fmt.Sprintf(" %d", n)
		name = strings.TrimSpace(string(stem[:min(len(stem), MaxName-len(number))])) + number
	}
	return name
}

// grantEmblem deals a member an emblem. One that it has chosen or had before is taken from the bots if need be.
func (r *Room) grantEmblem(m *Member) {
	wish := m.wished.Emblem
	if wish == m.granted.Emblem && m.emblem.Complete() {
		wish = m.emblem
	}
	for id, emblem := range r.bots.emblems {
		if emblem.Color == wish.Color && !r.world.Round.Over {
			r.bots.emblems[id] = Emblem{}
		}
	}
	m.emblem = Emblem{}
	m.granted.Emblem, m.emblem = m.wished.Emblem, wish.Deal(r.emblemsInUse())
}

func (r *Room) emblemsInUse() (taken []Emblem) {
	for _, m := range r.present {
		taken = append(taken, m.emblem)
	}
	return slices.DeleteFunc(append(taken, r.bots.emblems[:]...), func(e Emblem) bool { return !e.Complete() })
}
