package replicate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Host streams one scene to any number of clients. Set its fields at any time between two steps.
type Host struct {
	// Rate is the most ticks a second on which a client is sent packets; 0 is [UsualRate].
	Rate int
	// Paused makes Step ignore its things. Give it the same tick each time. Clients stand still, and newcomers still see the scene.
	Paused bool
	// Timeout is the silence after which a client is dropped; 0 is 15 seconds.
	Timeout time.Duration
	// Admit, if set, decides on each newcomer by its [Client.Hello], within Poll or Step. It returns nil to admit, ErrNotYet
	// to be asked again at the next hello, or the error that the client is told. At most 128 wait; the oldest goes first.
	Admit func(p *Peer, hello []byte) error
	// Obstacles is for a game whose clients keep copies out of more than Config.Move knows of, such as doors. See [Peer.CouldHaveShown].
	Obstacles reckon.Mover
	// Dropped counts the datagrams that were ignored, by reason.
	Dropped map[string]int

	channels
	inputs  []inputReader
	news    []newsWriter
	moves   mover        // nil without PlayMoves
	extras  *extraSender // nil without SendExtras
	onStep  []func()
	onScene []func()

	config   reckon.Config
	revision int // counts the changes of config and scene
	rate     tickRate
	now      time.Duration
	tick     reckon.Tick   // on the wire, where it never jumps
	shift    reckon.Tick   // the game's tick, less that
	tickAt   time.Duration // when it was last given
	ticking  bool          // a client may have been told it
	steps    int
	polled   bool // since the last step

	scene    *reckon.Scene
	hasTruth bool // the scene has had its first step
	things   []reckon.Thing
	history  history

	visitors, peers []*Peer
}

// NewHost returns a host with no clients. It tells them its Config, so theirs need only the same TickRate and Move.
func NewHost(config reckon.Config) (*Host, error) {
	h := newHost(config, reckon.NewScene())
	if err := h.SetConfig(config); err != nil {
		return nil, err
	}
	return h, nil
}

func newHost(config reckon.Config, scene *reckon.Scene) *Host {
	return &Host{Dropped: map[string]int{}, config: config, rate: rateOf(config), scene: scene}
}

// SetConfig changes the algorithm or its settings, and starts every client's stream afresh.
func (h *Host) SetConfig(config reckon.Config) error {
	if err := config.Validate(); err != nil {
		return err
	}
	if rateOf(config) != h.rate {
		return errors.New("a host cannot change its TickRate: make a new one")
	}
	config.Bands = slices.Clone(config.Bands)
	config.Bands[len(config.Bands)-1].Reach = 0 // it is ignored, so it may be infinite, which JSON cannot be
	if _, err := json.Marshal(config); err != nil {
		return fmt.Errorf("clients cannot be sent this Config, so give it only finite numbers: %w", err)
	}
	h.config = config
	h.revision++
	return nil
}

// NewScene forgets all things, states and events, here and on every client, as for a new level. The next step follows tick, which may start again.
func (h *Host) NewScene(tick reckon.Tick) {
	h.scene, h.hasTruth = reckon.NewScene(), false
	h.setTick(h.now, tick, 0)
	h.revision++
	h.history.clear()
	for _, forget := range h.onScene {
		forget()
	}
	for _, p := range h.peers {
		p.stream, p.sent, p.outage, p.inScene = nil, sentLines{}, outage{}, false
		p.acks.Forget()
		p.epoch++ // so that a late echo of the last Setup starts nothing
	}
}

// setTick takes the game's tick, which should have risen by usual. If it has gone back, or
// further than time has, the wire's ticks run on, and clients are told the difference.
func (h *Host) setTick(now time.Duration, tick reckon.Tick, usual int) {
	if h.steps == 0 {
		h.tickAt = now
	}
	if ahead := (tick - h.shift).Since(h.tick); h.ticking && (ahead < 0 || ahead > max(h.rate.ticks(now-h.tickAt+tickSlack/2), usual)) {
		h.shift = tick - h.tick.Add(usual)
		h.revision++
	}
	h.tick, h.tickAt = tick-h.shift, now
}

// Join takes a client's pipe. The client is admitted at once, unless Admit is set.
func (h *Host) Join(pipe transport.Pipe) (*Peer, error) {
	if pipe == nil {
		return nil, errors.New("there is no pipe to join: check the second result of Accept")
	}
	h.started = true
	p := &Peer{Self: reckon.Nobody, Follow: reckon.Nobody, host: h, pipe: pipe}
	if h.Admit == nil {
		h.admit(p)
	} else {
		h.await(p)
	}
	return p, h.broken
}

// Peers yields the clients that have been admitted and have not been dropped, oldest first.
func (h *Host) Peers() iter.Seq[*Peer] {
	return func(yield func(*Peer) bool) {
		for _, p := range h.peers {
			if p.err == nil && !yield(p) {
				return
			}
		}
	}
}

// Poll reads what has arrived; now is the time by any steady clock. Step does so too,
// but a game that calls Poll before it plays its inputs has them a tick sooner.
func (h *Host) Poll(now time.Duration) {
	h.now = now
	for i := 0; i < len(h.visitors); i++ { // Admit may add to them
		h.readHellos(h.visitors[i])
	}
	h.visitors = slices.DeleteFunc(h.visitors, func(p *Peer) bool { return p.admitted || p.err != nil })
	for _, p := range h.peers {
		p.poll()
	}
	h.peers = slices.DeleteFunc(h.peers, func(p *Peer) bool { return p.err != nil })
	h.polled = true
}

// Step sends each client what it needs of one tick's truth. Call it once a tick. A client
// that has gone is dropped, and its Err says why. The error is about a wrong use, such as
// an ID out of range; all else has been sent all the same.
func (h *Host) Step(now time.Duration, tick reckon.Tick, things []reckon.Thing) error {
	usual := 0
	if !h.Paused {
		usual = 1
		for _, p := range h.peers {
			p.nextCommand()
		}
	}
	if h.setTick(now, tick, usual); !h.polled || now != h.now {
		h.Poll(now)
	}
	if !h.Paused || !h.hasTruth {
		if h.moves != nil {
			h.things = append(h.things[:0], things...)
			things = h.things
			h.moves.addIntents(things)
		}
		h.scene.Step(h.tick, things)
		h.history.add(h.rate, h.tick, things)
		h.hasTruth = true
	}
	h.serve()
	err := cmp.Or(h.broken, h.misuse, h.scene.Err())
	h.misuse = nil
	return err
}

// serve follows the scene's step.
func (h *Host) serve() {
	h.steps, h.started, h.polled = h.steps+1, true, false
	for _, p := range h.peers {
		if p.err == nil {
			p.serve()
		}
	}
	for _, done := range h.onStep {
		done()
	}
}

// Thing returns a thing of the last step as the algorithms had it, with what its player's moves add.
func (h *Host) Thing(id reckon.ID) (reckon.Thing, bool) { return h.scene.Thing(id) }

// Close ends every connection, and tells the clients why.
func (h *Host) Close(why Refusal) {
	for _, p := range slices.Concat(h.peers, h.visitors) {
		p.Dismiss(why)
	}
}

func (h *Host) timeout() time.Duration { return cmp.Or(h.Timeout, usualTimeout) }

// maxDatagrams returns how many are read from one pipe at a time, so that a flood cannot delay the tick.
func (h *Host) maxDatagrams() int { return 16 * max(1, reckon.TickRate/int(h.rate)) }
