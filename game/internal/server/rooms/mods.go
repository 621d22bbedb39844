package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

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
)

// readMod opens what someone has sent, which may be nil, for a room that is open or, with nil, a new one.
func (r *Rooms) readMod(sent *lobby.Mod, e *entry, person room.PersonID, from string) (*mod.Mod, error) {
	if sent == nil {
		return nil, nil
	}
	var err error
	r.locked(func() { err = r.maySendMod(e, person, from) })
	if err != nil {
		return nil, err
	}
	opened, err := r.reader.open(sent, networkOf(from))
	r.mu.Lock()
	defer r.mu.Unlock()
	if refusal, refused := errors.AsType[Refusal](err); refused {
		return nil, r.refuse(refusal.Cause, "%s", refusal.Text)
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
	if r.modRooms() >= r.config.ModRooms && (e == nil || e.mod == nil) {
		return r.refuse(Full, "as many of the server's rooms play mods as may (%d); try again in a few minutes, or play without one", r.config.ModRooms)
	}
	return nil
}

// modRooms counts, under the lock, the rooms that play their owners' mods.
func (r *Rooms) modRooms() (count int) {
	for _, e := range r.open {
		if e.mod != nil {
			count++
		}
	}
	return count
}

// options returns the match of a room that plays its owner's mod, or with nil the server's own choices. Call it under the lock.
func (r *Rooms) options(setup lobby.Setup, played *mod.Mod) (host.Options, error) {
	if played != nil {
		setup.Mode = cmp.Or(setup.Mode, played.ModeFor(room.CleanWord(setup.Level)))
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
