package rooms

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/game/internal/room"
)

// Cause is the kind of a Refusal.
type Cause string

// The causes.
const (
	BadRequest   Cause = "bad request"
	Banned       Cause = "banned"
	TooManyRooms Cause = "address"
	TooFast      Cause = "rate"
	Full         Cause = "full"
	Overloaded   Cause = "overloaded"
	Unavailable  Cause = "unavailable"
	Gone         Cause = "gone"
	TooManyTries Cause = "tries"
	NoMods       Cause = "mods"
	NotOwner     Cause = "owner"
)

// Refusal is why a room was not opened or found. Its text is for the person.
type Refusal struct {
	Cause Cause
	Text  string
}

func (r Refusal) Error() string { return r.Text }

// refuse counts a refusal, under the lock.
func (r *Rooms) refuse(cause Cause, format string, args ...any) error {
	r.totals.Refused[cause]++
	return Refusal{cause, fmt.Sprintf(format, args...)}
}

// network is what the limits count by: an IPv4 address, or in IPv6 the /48 that one customer may hold.
type network string

func networkOf(remote string) network { return network(room.Network(remote, 48)) }

// visitor is who asks for a room, or for a place in one.
type visitor struct {
	network network
	person  room.PersonID // may be ""
}

// limits is what each network has lately done.
type limits struct {
	perAddress int
	opening    map[network]*rate.Limiter
	sending    map[network]*rate.Limiter // mods
	guessers   room.Guessers
	missed     map[network]miss
}

// miss is a network's last wrong code. Trying it again costs nothing, since a household follows one dead link many times.
type miss struct {
	code room.Code
	at   time.Time
}

func newLimits(perAddress int) limits {
	return limits{perAddress, map[network]*rate.Limiter{}, map[network]*rate.Limiter{}, room.Guessers{}, map[network]miss{}}
}

// mayOpenNow lets a network open twice its rooms at once, and then its rooms' worth in each minute.
func (l *limits) mayOpenNow(by network, now time.Time) bool {
	if l.opening[by] == nil {
		l.opening[by] = rate.NewLimiter(rate.Every(time.Minute/time.Duration(l.perAddress)), 2*l.perAddress)
	}
	return l.opening[by].AllowN(now, 1)
}

func (l *limits) maySendModNow(by network, now time.Time) bool {
	if l.sending[by] == nil {
		l.sending[by] = rate.NewLimiter(rate.Every(modEvery), modBurst)
	}
	return l.sending[by].AllowN(now, 1)
}

func (l *limits) forget(now time.Time) {
	rested := func(_ network, limit *rate.Limiter) bool { return limit.TokensAt(now) >= float64(limit.Burst()) }
	maps.DeleteFunc(l.opening, rested)
	maps.DeleteFunc(l.sending, rested)
	maps.DeleteFunc(l.missed, func(_ network, m miss) bool { return now.Sub(m.at) >= time.Minute })
}

const (
	bannedText = "you are banned from this server"
	// unclaimedAfter is how long a new room is safe on a full server with a password, which opening a room does not take.
	unclaimedAfter = 20 * time.Second
)

// mayOpen applies every limit on new rooms, under the lock. It may close one that nobody wants, to make way.
func (r *Rooms) mayOpen(by visitor, from string) error {
	all, now := r.all(), time.Now()
	theirs := slices.DeleteFunc(slices.Clone(all), func(e *entry) bool { return e.opener.network != by.network })
	atLimit, full := len(theirs) >= r.config.PerAddress, len(all) >= r.config.Limit
	spare := slices.IndexFunc(all, func(e *entry) bool {
		if atLimit {
			return by.person != "" && e.opener == by && e.summary.Joins > 0 && e.summary.Clients == 0
		}
		return full && r.template.Host.Password != "" && len(e.people.Regulars) == 0 && e.summary.Clients == 0 && now.Sub(e.emptySince) >= unclaimedAfter
	})
	switch {
	case r.stopped:
		return r.refuse(Unavailable, "the server is stopping")
	case r.bans.keepOut(by.person, from):
		return r.refuse(Banned, bannedText)
	case atLimit && spare < 0:
		return r.refuse(TooManyRooms, "your address has as many rooms as it may (%d); use one of those, or wait until one has been empty for %.0f minutes", len(theirs), emptyLimit.Minutes())
	case full && spare < 0:
		return r.refuse(Full, "the server is full, so it can open no new room; try again in a few minutes")
	case r.load.overloaded.Load():
		return r.refuse(Overloaded, "the server is too busy to open a new room; try again in a few minutes")
	case !r.limits.mayOpenNow(by.network, now):
		return r.refuse(TooFast, "your address is opening rooms too fast; try again in a minute")
	case spare >= 0:
		r.remove(all[spare], Emptied)
	}
	return nil
}

const (
	goneText = "that room has closed, or its code is mistyped"
	// maxCallers bounds the networks that a room remembers.
	maxCallers = 4 * room.MaxClients
)

// find returns the room with a code, for someone at an address. With their tries spent, they are
// told nothing, even of a right code, unless the room is public or their network has had it right before.
func (r *Rooms) find(typed, from string) (*entry, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	code, err := room.ParseCode(typed)
	if err != nil {
		return nil, r.refuse(Gone, "%v", err)
	}
	e, by, now := r.open[code], networkOf(from), time.Now()
	switch {
	case e != nil && slices.Contains(e.callers, by):
		return e, nil
	case e != nil && e.summary.Public:
	case e == nil && r.limits.missed[by].code == code:
		return nil, r.refuse(Gone, goneText)
	case r.limits.guessers.Blocked(string(by), now):
		return nil, r.refuse(TooManyTries, "too many wrong codes; try again in a minute")
	case e == nil:
		r.limits.guessers.Fail(string(by), now)
		r.limits.missed[by] = miss{code, now}
		return nil, r.refuse(Gone, goneText)
	}
	e.callers = append(e.callers[max(len(e.callers)+1-maxCallers, 0):], by)
	return e, nil
}
