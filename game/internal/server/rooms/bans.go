package rooms

import (
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
)

// bans is the server's list, of which the desk and each room have a copy. An admin may change it from any of them.
type bans struct {
	changed chan struct{}

	mu   sync.Mutex
	list []room.Ban
	save func(ban room.Ban, lifted bool) room.Pending
}

// SetBans is as for one match.
func (r *Rooms) SetBans(list func() []room.Ban, save func(ban room.Ban, lifted bool) room.Pending) {
	r.bans.mu.Lock()
	r.bans.list, r.bans.save = list(), save
	r.bans.mu.Unlock()
	r.spreadBans()
}

func (r *Rooms) spreadBans() {
	r.desk.Do(r.bans.give)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range r.open {
		go func() { // so that a slow room holds up no other, and still gets them
			if e.await() == nil {
				e.match.Do(r.bans.give)
			}
		}()
	}
}

// give runs between a host's steps, so the list has every change that the host itself has made.
func (b *bans) give(h *host.Host) {
	b.mu.Lock()
	list := slices.Clone(b.list)
	b.mu.Unlock()
	h.Room().SetBans(list, b.change)
}

func (b *bans) change(ban room.Ban, lifted bool) room.Pending {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if b.list = slices.DeleteFunc(b.list, func(old room.Ban) bool { return old == ban || old.Expired(now) }); !lifted {
		b.list = append(b.list, ban)
	}
	signal(b.changed)
	return b.save(ban, lifted)
}

func (b *bans) keepOut(person room.PersonID, from string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return covered(b.list, person, from)
}

func covered(list []room.Ban, person room.PersonID, from string) bool {
	now := time.Now()
	return slices.ContainsFunc(list, func(ban room.Ban) bool { return ban.Covers(person, from, now) })
}
