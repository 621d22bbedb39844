package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod"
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
	Mod      *storedMod      `json:"mod,omitempty"`
	Regulars []room.PersonID `json:"regulars,omitempty"`
	From     network         `json:"from,omitempty"` // of its opener
}

// file keeps the list of rooms through a restart or a crash.
type file struct {
	path string

	mu      sync.Mutex // held while it is written
	failing bool
	mods    map[string]bool // the files that it has written
}

// newFile names it by what a link reaches the server by, since several servers may share a folder.
func newFile(folder string, port uint16, machine room.Machine) *file {
	name := fmt.Sprintf("rooms-%d.json", port)
	if machine != room.AnyMachine {
		name = fmt.Sprintf("rooms-machine-%d.json", machine)
	}
	return &file{path: filepath.Join(folder, name), mods: map[string]bool{}}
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

// restore opens every room that the file lists, even beyond the limit, so that no link breaks. The oldest keep their mods.
func (r *Rooms) restore(f *file) error {
	list, err := f.read()
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.file, r.last = f, list.Last
	for _, kept := range list.Rooms {
		played, options, err := r.restoreMatch(kept)
		if err != nil {
			r.config.Log.Warn("the room's match can no longer be played, so it has the usual one", "room", int(kept.Number), "cause", err)
			kept.Setup, played = lobby.Setup{}, nil
			if options, err = r.options(kept.Setup, nil); err != nil {
				return err
			} else if kept.Mod != nil {
				options.Modding.Lost = fmt.Sprintf("The server has restarted without the mod %q, so this room plays its usual match.", mod.NameOf(kept.Mod.Name))
			}
		}
		options.Access, options.Regulars = kept.Access, kept.Regulars
		e := r.launch(kept.Number, kept.Setup, played, options)
		e.opener = visitor{kept.From, kept.Owner}
		e.log.Info("room restored")
	}
	return nil
}

func (r *Rooms) restoreMatch(kept storedRoom) (played *mod.Mod, options host.Options, err error) {
	if kept.Mod != nil {
		if r.config.ModRooms == 0 {
			return nil, options, errors.New("this server refuses mods")
		} else if r.modRooms() >= r.config.ModRooms {
			return nil, options, fmt.Errorf("as many rooms play mods as may (%d)", r.config.ModRooms)
		}
		if played, err = r.file.readMod(kept.Mod); err != nil {
			return nil, options, err
		}
	}
	options, err = r.options(kept.Setup, played)
	return played, options, err
}

// stored has what is being played now, in place of what the room began with.
func (e *entry) stored(template Template) storedRoom {
	setup, now := e.setup, e.summary
	if now.Mode != e.mode {
		setup.Goal, setup.Drones = 0, 0
	}
	if now.ModeChosen || template.with(e.mod).placeInPlaylist(now.Level) < 0 {
		setup.Mode = now.Mode
	}
	if now.BotsChosen {
		setup.Bots = &now.Bots
	}
	setup.Level, setup.Algorithm, now.Owner = now.Level, now.Algorithm, cmp.Or(now.Claim, now.Owner)
	return storedRoom{e.number, now.Access, setup, e.modFile, e.people.Regulars, e.opener.network}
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
	zips := map[string][]byte{}
	for _, e := range r.all() {
		list.Rooms = append(list.Rooms, e.stored(r.template))
		if e.mod != nil {
			zips[e.modFile.File] = e.mod.Packed
		}
	}
	r.unsaved = false
	r.mu.Unlock()
	err := errors.Join(f.writeMods(zips), statefile.WriteJSON(f.path, list))
	if err == nil {
		f.removeOtherMods(zips)
	}
	if err != nil && !f.failing {
		r.config.Log.Error("cannot save the rooms, so a restart would break their links", "cause", err)
	} else if err == nil && f.failing {
		r.config.Log.Info("the rooms are saved")
	}
	f.failing = err != nil
	return err
}
