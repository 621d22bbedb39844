// Package rooms runs many matches in one process, and lets visitors open them.
//
// Each room is a session.Server on its own goroutine. A room tells this package
// of its changes, so the list of rooms never waits for one of them: nothing here
// calls into a room while it holds the list's lock.
//
// A new pipe waits at the door until its hello names a room (door.go). An admin's
// pipe that names none goes to the desk, a host in which nobody plays. That has
// the server's console, and so checks keys and gives bans as any host does.
//
// A room has a number as well as its code. The log, results and demos use the
// number, since a private room's code is its only secret.
package rooms

import (
	"cmp"
	secret "crypto/rand"
	"errors"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
)

const (
	// Max bounds Config.Limit.
	Max = 1000
	// UsualPlaces is how many clients a room takes, unless the server is told otherwise.
	UsualPlaces = 16

	emptyLimit = 5 * time.Minute
	// stuckLimit is how many checks in a row, a second apart, may find that a room has not stepped.
	// They are counted, since after the whole process has been suspended every room looks stuck once.
	stuckLimit = 10
)

// Number names a room where its code must not be shown. It counts from 1, and on through restarts.
type Number int

// Config describes a server of rooms.
type Config struct {
	Limit      int // rooms open at once
	PerAddress int
	ModRooms   int // that may play their owners' mods at once
	Machine    room.Machine
	Template   Template

	Log *slog.Logger
	// Reload is as in room.Options.
	Reload func() room.Pending
	// Finished is given each round's result. The code is "" unless the room is public.
	Finished func(Number, room.Code, room.Result)
	// Record starts a room's recorder, which may be nil.
	Record func(Number) *demo.Recorder
}

// Rooms is the rooms of one server. It is safe for concurrent use.
type Rooms struct {
	config  Config
	secrets *room.Secrets
	desk    *session.Server
	door    door
	load    load
	bans    bans
	reader  *reader
	// lastCommand is closed when the console's latest command has run. Only the desk uses it.
	lastCommand chan struct{}
	file        *file // nil until Start, and where nothing can be kept

	stop    chan struct{}
	running sync.WaitGroup // the door, the rounds of checks, and rooms that are opening or closing

	mu       sync.Mutex
	template Template
	open     map[room.Code]*entry
	last     Number
	chance   *rand.Rand
	limits   limits
	totals   Totals
	unsaved  bool
	stopped  bool
}

// entry is one room. What can change is under the lock of Rooms.
type entry struct {
	number  Number
	code    room.Code
	setup   lobby.Setup
	mode    world.Mode // the first
	mod     *mod.Mod   // its owner's, or nil
	modFile *storedMod // likewise
	opener  visitor
	log     *slog.Logger

	started  chan struct{} // closed once match and recorder are set, or match is nil for good
	match    *session.Server
	recorder *demo.Recorder

	summary     room.Summary
	people      room.People
	emptySince  time.Time
	stuckFor    int
	cost        cost
	barredUntil time.Time             // from taking a mod
	promised    map[visitor]time.Time // places that Quick play has given out, and until when
	callers     []network             // that have given its code, latest last
}

// New returns a server with no rooms. Give it its bans, and then call Start.
func New(config Config) (*Rooms, error) {
	var seed [32]byte
	secret.Read(seed[:])
	r := &Rooms{config: config, template: config.Template, secrets: room.NewSecrets(secret.Text()), stop: make(chan struct{}), reader: newReader(),
		open: map[room.Code]*entry{}, chance: rand.New(rand.NewChaCha8(seed)), limits: newLimits(config.PerAddress),
		totals: Totals{Closed: map[Ending]int{}, Refused: map[Cause]int{}, dropped: map[string]int{}}}
	r.door.wake, r.bans.changed = make(chan struct{}, 1), make(chan struct{}, 1)
	options := config.Template.Host
	options.Secrets, options.Log, options.Reload, options.ServerCommands = r.secrets, config.Log, config.Reload, r.commands()
	options.Confine() // its scripts never step, but they do start
	var err error
	r.desk, err = session.Serve(options)
	return r, err
}

// Start opens the rooms that the server's file in a folder lists, keeps that up to date, and lets people in. With "", nothing is kept.
func (r *Rooms) Start(folder string, port uint16) error {
	if folder != "" {
		if err := r.restore(newFile(folder, port, r.config.Machine)); err != nil {
			return err
		}
	}
	r.running.Go(r.keepDoor)
	r.running.Go(func() {
		seconds := time.NewTicker(time.Second)
		defer seconds.Stop()
		for {
			select {
			case <-r.stop:
				return
			case <-r.bans.changed:
				r.spreadBans()
			case <-seconds.C:
				r.check()
			}
		}
	})
	return nil
}

// locked calls f under the lock, and lets go of that even if f panics.
func (r *Rooms) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

// Open opens a room for someone at an address. A refusal is a Refusal.
func (r *Rooms) Open(request lobby.Request, from string) (room.Code, error) {
	played, err := r.readMod(request.Mod, nil, request.Owner, from)
	if err != nil {
		return "", err
	}
	var e *entry
	r.locked(func() { e, err = r.add(request, played, from) })
	if err != nil {
		return "", err
	}
	return e.code, e.await()
}

// add is Open under the lock. The room starts in the background.
func (r *Rooms) add(request lobby.Request, played *mod.Mod, from string) (*entry, error) {
	by := visitor{networkOf(from), request.Owner}
	options, err := r.options(request.Setup, played)
	if err == nil && !request.Owner.Valid() {
		err = errors.New("that owner is no player's ID; leave it out, and the first to join runs the room")
	}
	if err != nil {
		return nil, r.refuse(BadRequest, "%v", err)
	}
	if played != nil {
		if err := r.placeForMod(nil); err != nil {
			return nil, err
		}
	}
	if err := r.mayOpen(by, from); err != nil {
		return nil, err
	}
	code := room.NewCode(r.chance, r.config.Machine)
	for r.open[code] != nil {
		code = room.NewCode(r.chance, r.config.Machine)
	}
	r.last++
	r.totals.Opened++
	options.Access = room.Access{Code: code, Owner: request.Owner, Public: request.Public}
	e := r.launch(r.last, request.Setup, played, options)
	e.opener, e.callers = by, []network{by.network}
	e.log.Info("room opened", "from", from, "public", request.Public, "rooms", len(r.open))
	if played != nil {
		e.log.Info("mod changed", "mod", played.Name())
	}
	return e, nil
}

// launch lists a room, under the lock, and starts its match in the background.
func (r *Rooms) launch(number Number, setup lobby.Setup, played *mod.Mod, options host.Options) *entry {
	e := &entry{number: number, code: options.Access.Code, log: r.config.Log.With("room", int(number)), started: make(chan struct{}),
		emptySince: time.Now(), promised: map[visitor]time.Time{}, people: room.People{Regulars: options.Regulars},
		summary: room.Summary{Info: room.Info{Access: options.Access, Bots: options.Bots}, Algorithm: options.Reckon.Algorithm, Places: options.MaxClients}}
	e.begin(setup, played, options)
	r.open[e.code], r.unsaved = e, true

	options.Seed, options.Log, options.Secrets, options.Reload = options.Seed+uint64(number)<<32, e.log, r.secrets, r.config.Reload
	options.Changed = func(summary room.Summary, people room.People) { r.noteChange(e, summary, people) }
	options.Finished = func(result room.Result) { r.config.Finished(number, r.publicCode(e), result) }
	r.running.Go(func() {
		defer close(e.started)
		e.recorder = r.config.Record(number)
		e.recorder.Attach(&options)
		failed := func(cause error) {
			e.log.Error("the room has failed", "cause", cause)
			r.close(e, Failed)
		}
		var err error
		if e.match, err = session.ServeApart(options, failed); err != nil {
			failed(err)
			return
		}
		e.match.TimeSteps(func(took, late time.Duration) {
			r.load.note(took, late)
			e.cost.note(took)
		})
		e.match.Do(r.bans.give)
	})
	return e
}

// begin notes, under the lock, the match that a room is about to start.
func (e *entry) begin(setup lobby.Setup, played *mod.Mod, options host.Options) {
	first := options.Entries()[0]
	e.setup, e.mod, e.modFile, e.mode = setup, played, storedModOf(played), cmp.Or(first.Mode, options.Rules.Mode)
	e.summary.Level, e.summary.Mode, e.cost.cores = first.Level.Name, e.mode, 0
}

// await waits for a room's match to start.
func (e *entry) await() error {
	if <-e.started; e.match == nil {
		return Refusal{Unavailable, "the room could not be started; the server's log says why"}
	}
	return nil
}

// stuck reports whether a room that has started would keep a caller waiting.
func (e *entry) stuck() bool { return e.match.SinceStep() > time.Second }

func (r *Rooms) noteChange(e *entry, summary room.Summary, people room.People) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped { // everyone is being sent away, which is not to be remembered
		return
	}
	if e.summary.Clients > 0 {
		e.emptySince = time.Now()
	}
	e.summary, e.people, r.unsaved = summary, people, true
	maps.DeleteFunc(e.promised, func(p visitor, _ time.Time) bool { return slices.Contains(people.Here, p.person) })
}

func (r *Rooms) publicCode(e *entry) room.Code {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !e.summary.Public {
		return ""
	}
	return e.code
}

// all returns the open rooms, oldest first. Call it under the lock.
func (r *Rooms) all() []*entry {
	return slices.SortedFunc(maps.Values(r.open), func(a, b *entry) int { return cmp.Compare(a.number, b.number) })
}

// eachMatch calls f on every room that has started and is not stuck, oldest first.
func (r *Rooms) eachMatch(f func(*entry)) {
	r.mu.Lock()
	all := r.all()
	r.mu.Unlock()
	for _, e := range all {
		if e.await() == nil && !e.stuck() {
			f(e)
		}
	}
}

// Reconfigure takes a new template for the rooms that open from now on. Its secrets, places and NoDebug apply to the open ones too.
func (r *Rooms) Reconfigure(template Template) (err error) {
	if r.desk.Do(func(h *host.Host) { err = h.Reconfigure(template.Host) }); err != nil {
		return err
	}
	r.mu.Lock()
	r.template = template
	r.mu.Unlock()
	r.eachMatch(func(e *entry) { e.match.Do(func(h *host.Host) { h.ReconfigureAdmission(template.Host) }) })
	return nil
}

// Command runs a line of the server's console.
func (r *Rooms) Command(who, line string) room.Response { return r.desk.Command(who, line) }
