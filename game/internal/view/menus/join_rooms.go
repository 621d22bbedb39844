package menus

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/view/ui"
)

const refreshEvery = 3 * time.Second

// publicRooms is a server's list, which is asked for again for as long as it is on show.
type publicRooms struct {
	place    string // of the server
	rooms    []lobby.Listed
	failure  error
	known    bool
	answered <-chan answer[lobby.List] // nil between requests
	due      time.Time
}

func (l *publicRooms) refresh(server dial.Address) {
	if server.Place() != l.place {
		*l = publicRooms{place: server.Place()}
	}
	switch {
	case l.answered == nil && time.Now().After(l.due):
		l.answered = inBackground(func() (lobby.List, error) { return lobby.Rooms(server) })
	case len(l.answered) > 0:
		got := <-l.answered
		l.rooms, l.failure = inOldOrder(l.rooms, got.value.Rooms), got.err
		l.known, l.answered, l.due = true, nil, time.Now().Add(refreshEvery)
	}
}

// inOldOrder puts new rooms last, so that rows do not swap under the pointer as players come and go.
func inOldOrder(old, fresh []lobby.Listed) (ordered []lobby.Listed) {
	for _, shown := range old {
		if i := slices.IndexFunc(fresh, func(listed lobby.Listed) bool { return listed.Code == shown.Code }); i >= 0 {
			ordered = append(ordered, fresh[i])
			fresh = slices.Delete(fresh, i, i+1)
		}
	}
	return append(ordered, fresh...)
}

func (p *joinPage) roomRows(server dial.Address) []ui.Widget {
	list := &p.public
	list.refresh(server)
	rows := []ui.Widget{ui.Heading("Public rooms")}
	switch {
	case !list.known:
		rows = append(rows, ui.Note("Asking the server…"))
	case list.failure != nil && p.Failure != nil && list.failure.Error() == p.Failure.Error():
		return nil
	case list.failure != nil:
		rows = append(rows, ui.Problem(ui.Sentence(list.failure)))
	case len(list.rooms) == 0:
		rows = append(rows, ui.Note("None is open. Quick play opens one, with bots."))
	}
	for _, listed := range list.rooms {
		label := fmt.Sprintf("%s on %s, %d/%d", listed.Mode, listed.Level, listed.Players, listed.Places)
		if listed.Modded {
			label = "Mod: " + label // first, since a long name may be cut short
		}
		rows = append(rows, p.hostButton(label, server.InRoom(listed.Code).String()))
	}
	return rows
}
