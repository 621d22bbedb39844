package rooms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"deadreckon/game/internal/room"
)

const (
	maxListed    = 250 // keeps the list of rooms within one reply
	commandLimit = 4 * time.Second
)

// CommandHelp lists the commands that a server of rooms has in place of a match's.
func CommandHelp() string { return room.ServerHelp(new(Rooms).commands()) }

func (r *Rooms) commands() []room.ServerCommand {
	// They run outside the desk's tick, since they wait for other rooms.
	command := func(name, args, summary string, run func(who, args string) room.Reply) room.ServerCommand {
		return room.ServerCommand{Name: name, Args: args, Summary: summary, Start: func(who, args string) room.Pending {
			return r.inTurn(func() room.Reply { return run(who, args) })
		}}
	}
	return []room.ServerCommand{
		command("status", "", "list the rooms, with their numbers and codes", r.showStatus),
		command("room", "ROOM [COMMAND]", "run a command in the room with a number or a code; room 1 help lists them", r.commandRoom),
		command("close", "ROOM", "put everyone out of a room, and close it", r.closeRoom),
		command("say", "TEXT", "tell every room", r.say),
	}
}

// inTurn runs a command in the background, after those that came before. It gives up on one that a room keeps waiting.
func (r *Rooms) inTurn(run func() room.Reply) room.Pending {
	earlier, done, reply := r.lastCommand, make(chan struct{}), make(chan room.Reply, 1)
	r.lastCommand = done
	go func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		ran := make(chan room.Reply, 1)
		go func() { ran <- run() }()
		select {
		case answer := <-ran:
			reply <- answer
		case <-time.After(commandLimit):
			reply <- failure("the room does not answer")
		}
	}()
	return reply
}

func failure(format string, args ...any) room.Reply {
	return room.Reply{Outcome: room.Failed, Text: fmt.Sprintf(format, args...)}
}

func (r *Rooms) showStatus(_, _ string) room.Reply {
	r.mu.Lock()
	defer r.mu.Unlock()
	rows, people := []string{"room\tcode\tpeople\tmode\tlevel\t\topened from"}, 0
	for _, e := range r.all() {
		s, state := e.summary, "private"
		if people += s.Clients; s.Public {
			state = "public"
		}
		if s.Locked {
			state += ", locked"
		}
		if e.mod != nil {
			state += fmt.Sprintf(", mod %q", e.mod.Name())
		}
		if s.Paused {
			state += ", paused"
		}
		rows = append(rows, fmt.Sprintf("%d\t%s\t%d/%d\t%s\t%s\t%s\t%s", e.number, e.code, s.Clients, s.Places, s.Mode, room.CleanWord(s.Level), state, e.opener.network))
	}
	heading := fmt.Sprintf("rooms: %d of %d; people: %d", len(r.open), r.config.Limit, people)
	if r.load.overloaded.Load() {
		heading += "; overloaded"
	}
	if len(r.open) == 0 {
		return room.Reply{Text: heading}
	} else if len(r.open) > maxListed {
		heading += fmt.Sprint("; these are the oldest ", maxListed)
	}
	return room.Reply{Text: heading + "\n" + room.Table(rows[:min(len(rows), 1+maxListed)])}
}

// named returns the room with a number or a code, if it has started.
func (r *Rooms) named(word string) (*entry, bool) {
	number, _ := strconv.Atoi(strings.TrimPrefix(word, "#"))
	code, _ := room.ParseCode(word)
	r.mu.Lock()
	all := r.all()
	r.mu.Unlock()
	at := slices.IndexFunc(all, func(e *entry) bool { return e.number == Number(number) || e.code == code })
	if at < 0 {
		return nil, false
	}
	return all[at], all[at].await() == nil
}

const noSuchRoom = "no room has the number or code %q; status lists them"

func (r *Rooms) commandRoom(who, args string) room.Reply {
	word, line, given := strings.Cut(args, " ")
	e, found := r.named(word)
	if !found {
		return failure(noSuchRoom, word)
	} else if !given {
		line = "status"
	}
	return e.match.Command(who, line).Wait()
}

func (r *Rooms) closeRoom(_, word string) room.Reply {
	e, found := r.named(word)
	if !found {
		return failure(noSuchRoom, word)
	}
	r.close(e, ByAdmin)
	return room.Reply{Text: fmt.Sprint("closed room ", e.number)}
}

func (r *Rooms) say(who, text string) room.Reply {
	reply := room.Reply{Text: "there is no room to tell"}
	r.eachMatch(func(e *entry) { reply = e.match.Command(who, "say "+text).Wait() })
	return reply
}
