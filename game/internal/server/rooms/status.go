package rooms

import (
	"maps"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
)

// Totals is how the server's rooms stand, and what has happened since it started. It names no room.
type Totals struct {
	Rooms      int  `json:"rooms"`
	Public     int  `json:"public_rooms"`
	Modded     int  `json:"mod_rooms"`
	Limit      int  `json:"max_rooms"`
	Overloaded bool `json:"overloaded"`

	Opened  int            `json:"rooms_opened"`
	Closed  map[Ending]int `json:"rooms_closed"`
	Refused map[Cause]int  `json:"rooms_refused"`
	// ModsStopped counts those that took too much time.
	ModsStopped int `json:"mods_stopped"`

	// Of the rooms that have closed, and of the door.
	rounds  int
	dropped map[string]int
}

// keep adds a room's counts.
func (t *Totals) keep(status host.Status) {
	t.rounds += status.Round
	for reason, n := range status.Dropped {
		t.dropped[reason] += n
	}
}

// Totals returns the present ones.
func (r *Rooms) Totals() Totals {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.totals
	t.Closed, t.Refused, t.dropped = maps.Clone(t.Closed), maps.Clone(t.Refused), maps.Clone(t.dropped)
	t.Rooms, t.Limit, t.Overloaded = len(r.open), r.config.Limit, r.load.overloaded.Load()
	for _, e := range r.open {
		if e.summary.Public {
			t.Public++
		}
		if e.mod != nil {
			t.Modded++
		}
	}
	return t
}

// Status adds all rooms together. Its level, mode and algorithm are those of a room that chooses none, and its players have no names.
func (r *Rooms) Status() host.Status {
	sum, totals := r.desk.Status(), r.Totals()
	sum.Round, sum.Bots, sum.Players = 0, 0, nil
	totals.keep(sum)
	r.eachMatch(func(e *entry) {
		status := e.match.Status()
		totals.keep(status)
		sum.Clients, sum.Spectators, sum.Bots = sum.Clients+status.Clients, sum.Spectators+status.Spectators, sum.Bots+status.Bots
		for _, player := range status.Players {
			sum.Players = append(sum.Players, room.PlayerStatus{Bot: player.Bot, Transport: player.Transport, RTT: player.RTT})
		}
	})
	sum.Round, sum.Dropped, sum.MaxClients = totals.rounds, totals.dropped, sum.MaxClients*totals.Limit
	return sum
}

// Status is one room's.
type Status struct {
	host.Status
	Number Number    `json:"room"`
	Code   room.Code `json:"code"`
	Public bool      `json:"public"`
}

// StatusOf returns a room's status, for someone at an address. A wrong code costs them a try.
func (r *Rooms) StatusOf(code, from string) (Status, error) {
	e, err := r.find(code, from)
	if err != nil {
		return Status{}, err
	}
	if e.await() != nil || e.stuck() {
		return Status{}, Refusal{Unavailable, "that room does not answer"}
	}
	return Status{e.match.Status(), e.number, e.code, r.publicCode(e) != ""}, nil
}

// SinceStep is as for one match. It tells of the server as a whole, since a room that is stuck is closed.
func (r *Rooms) SinceStep() time.Duration { return r.desk.SinceStep() }

// TimeSteps is as for one match, and covers every room.
func (r *Rooms) TimeSteps(observe func(took, late time.Duration)) { r.load.observe.Store(&observe) }
