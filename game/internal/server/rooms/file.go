package rooms

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync"

	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/statefile"
)

const fileVersion = 1

// stored is what a server needs to open its rooms again. Scores are not kept.
type stored struct {
	Version int          `json:"version"`
	Last    Number       `json:"last"`
	Rooms   []storedRoom `json:"rooms"`
}

type storedRoom struct {
	Number Number `json:"room"`
	room.Access
	lobby.Setup
	Regulars []room.PersonID `json:"regulars,omitempty"`
	From     network         `json:"from,omitempty"` // of its opener
}

// file keeps the list of rooms through a restart or a crash.
type file struct {
	path string

	mu      sync.Mutex // held while it is written
	failing bool
}

// newFile names it by what a link reaches the server by, since several servers may share a folder.
func newFile(folder string, port uint16, machine room.Machine) *file {
	name := fmt.Sprintf("rooms-%d.json", port)
	if machine != room.AnyMachine {
		name = fmt.Sprintf("rooms-machine-%d.json", machine)
	}
	return &file{path: filepath.Join(folder, name)}
}

func (f *file) read() (list stored, err error) {
	if list, err = statefile.ReadJSON[stored](f.path, fileVersion, "forget the rooms"); err != nil {
		return list, err
	}
	seen := map[room.Code]bool{}
	for i := range list.Rooms {
		kept := &list.Rooms[i]
		if kept.Code, err = room.ParseCode(string(kept.Code)); err != nil || seen[kept.Code] || !kept.Owner.Valid() || i == Max {
			return list, fmt.Errorf("%s: entry %d has a wrong code or owner, or is one too many; correct it, or remove it to forget the rooms", f.path, i+1)
		}
		seen[kept.Code], list.Last = true, max(list.Last, kept.Number)
	}
	return list, nil
}

// restore opens every room that the file lists, even beyond the limit, so that no link breaks.
func (r *Rooms) restore(f *file) error {
	list, err := f.read()
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.file, r.last = f, list.Last
	for _, kept := range list.Rooms {
		options, err := r.template.options(kept.Setup)
		if err != nil {
			r.config.Log.Warn("the room's match can no longer be played, so it has the usual one", "room", int(kept.Number), "cause", err)
			kept.Setup = lobby.Setup{}
			if options, err = r.template.options(kept.Setup); err != nil {
				return err
			}
		}
		options.Access, options.Regulars = kept.Access, kept.Regulars
		e := r.launch(kept.Number, kept.Setup, options)
		e.opener = visitor{kept.From, kept.Owner}
		e.log.Info("room restored")
	}
	return nil
}

// stored has what is being played now, in place of what the room began with.
func (e *entry) stored(template Template) storedRoom {
	setup, now := e.setup, e.summary
	if now.Mode != e.mode {
		setup.Goal, setup.Drones = 0, 0
	}
	if now.ModeChosen || template.placeInPlaylist(now.Level) < 0 {
		setup.Mode = now.Mode
	}
	if now.BotsChosen {
		setup.Bots = &now.Bots
	}
	setup.Level, setup.Algorithm, now.Owner = now.Level, now.Algorithm, cmp.Or(now.Claim, now.Owner)
	return storedRoom{e.number, now.Access, setup, e.people.Regulars, e.opener.network}
}

// save writes the file, if the list has changed.
func (r *Rooms) save() error {
	f := r.file
	if f == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	r.mu.Lock()
	if !r.unsaved && !f.failing {
		r.mu.Unlock()
		return nil
	}
	list := stored{fileVersion, r.last, []storedRoom{}}
	for _, e := range r.all() {
		list.Rooms = append(list.Rooms, e.stored(r.template))
	}
	r.unsaved = false
	r.mu.Unlock()
	err := statefile.WriteJSON(f.path, list)
	if err != nil && !f.failing {
		r.config.Log.Error("cannot save the rooms, so a restart would break their links", "cause", err)
	} else if err == nil && f.failing {
		r.config.Log.Info("the rooms are saved")
	}
	f.failing = err != nil
	return err
}
