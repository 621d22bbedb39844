package rooms

import (
	"maps"
	"slices"
	"time"

	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/room"
	"deadreckon/net/transport"
)

// The public rooms: their list, and Quick play.

const (
	// promiseLength is how long a place waits for someone whom Quick play has sent there. A page may first try WebRTC in vain.
	promiseLength = 10 * time.Second
	// maxPromises bounds the places that one network can hold by asking alone.
	maxPromises = 4
)

// taken counts a room's people, and those who are on their way.
func (e *entry) taken(now time.Time) int {
	maps.DeleteFunc(e.promised, func(_ visitor, until time.Time) bool { return now.After(until) })
	return e.summary.Clients + len(e.promised)
}

// listed returns the rooms that anyone may join, fullest first. Call it under the lock.
func (r *Rooms) listed() []*entry {
	now := time.Now()
	listed := slices.DeleteFunc(r.all(), func(e *entry) bool { return !e.summary.Public || e.summary.Locked })
	slices.SortStableFunc(listed, func(a, b *entry) int { return b.taken(now) - a.taken(now) })
	return listed
}

// List returns the public rooms.
func (r *Rooms) List() lobby.List {
	r.mu.Lock()
	defer r.mu.Unlock()
	list := lobby.List{Rooms: []lobby.Listed{}}
	for _, e := range r.listed() {
		s := e.summary
		list.Rooms = append(list.Rooms, lobby.Listed{Code: e.code, Mode: s.Mode, Level: room.CleanWord(s.Level), Players: s.Clients, Places: s.Places, Modded: e.mod != nil})
	}
	return list
}

// Quick returns the fullest public room that has a place and no visitor's mod, or else opens one. The person may be "".
func (r *Rooms) Quick(person room.PersonID, from string) (room.Code, error) {
	e, err := r.quick(person, from, maxPromises)
	if err != nil {
		return "", err
	}
	return e.code, e.await()
}

// quick keeps the place, unless their network holds so many already.
func (r *Rooms) quick(person room.PersonID, from string, mostPromises int) (e *entry, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bans.keepOut(person, from) {
		return nil, r.refuse(Banned, bannedText)
	}
	now, asker, listed := time.Now(), visitor{networkOf(from), person}, r.listed()
	held := 0
	for _, each := range listed {
		delete(each.promised, asker)
		for other := range each.promised {
			if other.network == asker.network {
				held++
			}
		}
	}
	at := slices.IndexFunc(listed, func(e *entry) bool {
		return e.taken(now) < e.summary.Places && !e.summary.Paused && e.stuckFor == 0 && e.mod == nil && !covered(e.people.Kicked, person, from)
	})
	if at >= 0 {
		e = listed[at]
	} else if e, err = r.add(lobby.Request{Public: true, Owner: person}, nil, from); err != nil {
		return nil, err
	}
	if held < mostPromises && person.Valid() {
		e.promised[asker] = now.Add(promiseLength)
	}
	return e, nil
}

// promisedPipe gives its place back when it closes, as it does if the room refuses it.
type promisedPipe struct {
	transport.Pipe
	release func()
}

func (r *Rooms) releasing(pipe transport.Pipe, e *entry, to visitor) transport.Pipe {
	return promisedPipe{pipe, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(e.promised, to)
	}}
}

func (p promisedPipe) Close() error {
	p.release()
	return p.Pipe.Close()
}
