package rooms

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/room"
)

const (
	// UsualModRooms is how many rooms may play their owners' mods at once, unless the server is told otherwise.
	UsualModRooms = 20

	// A network may send modBurst mods at once, and then one in each modEvery.
	modBurst = 6
	modEvery = 10 * time.Second
	// Reading mods may take readingShare of one core, and be readingBurst ahead of that.
	readingShare = 0.1
	readingBurst = 2 * time.Second
)

// reader opens visitors' mods one at a time, so that it takes at most one core and one mod's memory.
type reader struct {
	mu   sync.Mutex
	time *rate.Limiter // in microseconds
}

func newReader() *reader {
	return &reader{time: rate.NewLimiter(readingShare*1e6, int(readingBurst.Microseconds()))}
}

func (r *reader) open(sent *lobby.Mod) (_ *mod.Mod, busy bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.time.Tokens() <= 0 {
		return nil, true, nil
	}
	defer func(began time.Time) {
		r.time.ReserveN(time.Now(), int(min(time.Since(began), readingBurst).Microseconds()))
	}(time.Now())
	opened, err := mod.Open(mod.NameOf(sent.Name)+mod.Ext, sent.Zip)
	return opened, false, err
}

// readMod opens what someone has sent, which may be nil, for a room that is open or, with nil, a new one.
func (r *Rooms) readMod(sent *lobby.Mod, e *entry, person room.PersonID, from string) (*mod.Mod, error) {
	if sent == nil {
		return nil, nil
	}
	r.mu.Lock()
	err := r.maySendMod(e, person, from)
	r.mu.Unlock()
	if err != nil {
		return nil, err
	}
	opened, busy, err := r.reader.open(sent)
	r.mu.Lock()
	defer r.mu.Unlock()
	if busy {
		return nil, r.refuse(Overloaded, "the server has too many mods to read; try again in a minute")
	} else if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return nil, r.refuse(BadRequest, "%.500s", first)
	}
	return opened, nil
}

// maySendMod applies, under the lock, every limit that is known before the mod is read.
func (r *Rooms) maySendMod(e *entry, person room.PersonID, from string) error {
	switch {
	case r.config.ModRooms == 0:
		return r.refuse(NoMods, "this server refuses mods")
	case r.bans.keepOut(person, from):
		return r.refuse(Banned, bannedText)
	case r.load.overloaded.Load():
		return r.refuse(Overloaded, "the server is too busy to take a mod; try again in a few minutes")
	case !r.limits.maySendModNow(networkOf(from), time.Now()):
		return r.refuse(TooFast, "your address is sending mods too fast; try again in a minute")
	}
	return r.placeForMod(e)
}

// placeForMod refuses, under the lock, if the room is barred or as many others have mods as may. It is asked again once the mod has been read.
func (r *Rooms) placeForMod(e *entry) error {
	if e != nil && time.Now().Before(e.barredUntil) {
		return r.refuse(TooFast, "this room's last mod took too much of the server's time; try again in a few minutes")
	}
	others := 0
	for _, each := range r.open {
		if each != e && each.mod != nil {
			others++
		}
	}
	if others >= r.config.ModRooms && (e == nil || e.mod == nil) {
		return r.refuse(Full, "as many of the server's rooms play mods as may (%d); try again in a few minutes, or play without one", r.config.ModRooms)
	}
	return nil
}

// options returns the match of a room that plays its owner's mod, or with nil the server's own choices. Call it under the lock.
func (r *Rooms) options(setup lobby.Setup, played *mod.Mod) (host.Options, error) {
	if played != nil {
		setup.Mode = cmp.Or(setup.Mode, played.ModeFor(tidy(setup.Level)))
	}
	options, err := r.template.with(played).options(setup)
	options.Modding = room.Modding{Allowed: r.config.ModRooms > 0, Name: played.Name()}
	return options, err
}

// ChangeMod has a room play another mod, or none, for its owner at an address. A refusal is a Refusal.
func (r *Rooms) ChangeMod(code string, change lobby.ModChange, from string) error {
	e, err := r.find(code, from)
	if err != nil {
		return err
	}
	asOwner := func(f func(*host.Host) error) error {
		err := error(Refusal{Unavailable, "that room does not answer"})
		if e.await() == nil && !e.stuck() {
			e.match.Do(func(h *host.Host) {
				if r.config.ModRooms > 0 && h.Room().OwnerHolds(change.Ticket) {
					err = f(h)
				} else if err = (Refusal{NotOwner, "only whoever runs this room can change its mod"}); r.config.ModRooms == 0 {
					err = Refusal{NoMods, "this server refuses mods"}
				}
			})
		}
		return err
	}
	if err := asOwner(func(*host.Host) error { return nil }); err != nil {
		return err
	}
	next, err := r.readMod(change.Mod, e, "", from)
	if err != nil {
		return err
	}
	return asOwner(func(h *host.Host) error { return r.setMod(e, h, next, "") })
}

// setMod runs between two of a room's steps. The room keeps what does not depend on the mod. Lost is as in room.Modding.
func (r *Rooms) setMod(e *entry, h *host.Host, next *mod.Mod, lost string) error {
	options, changed, err := r.noteMod(e, next)
	if !changed {
		return err
	}
	options.Reckon, options.Modding.Lost = h.Reckoning(), lost
	if err := h.Reconfigure(options); err != nil {
		return fmt.Errorf("the room cannot play that: %w", err)
	}
	h.Room().StartWithMod()
	e.log.Info("mod changed", "mod", next.Name())
	return nil
}

// noteMod puts the change in the list of rooms, and returns the match to play.
func (r *Rooms) noteMod(e *entry, next *mod.Mod) (_ host.Options, changed bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if next == nil && e.mod == nil {
		return host.Options{}, false, nil
	} else if next != nil {
		if err := r.placeForMod(e); err != nil {
			return host.Options{}, false, err
		}
	}
	was := e.stored(r.template).Setup
	setup := lobby.Setup{Bots: was.Bots, Pace: was.Pace, Algorithm: was.Algorithm}
	if r.template.with(next).Host.Scripts.CheckSkill(was.Skill) == nil {
		setup.Skill = was.Skill
	}
	options, err := r.options(setup, next)
	if err != nil {
		return options, false, r.refuse(BadRequest, "%v", err)
	}
	options.Access, r.unsaved = e.summary.Access, true
	e.begin(setup, next, options)
	return options, true, nil
}
