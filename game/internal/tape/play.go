package tape

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// MaxPresent is the most players of a trace that the arena shows at once.
const MaxPresent = 64

// margin keeps a fitted trace's bodies clear of a level's border walls.
const margin = levels.TileSize + trace.Body/2

// Player plays a trace, and starts again at its end. Seek and Position may be
// called from any goroutine.
type Player struct {
	trace  *trace.Trace
	cursor *trace.Cursor
	scale  float64
	offset world.Vec

	world   *world.World
	puppets []puppet

	mu     sync.Mutex
	frame  int  // the one on show
	sought bool // the next step shows frame, and places everyone outright
}

type puppet struct {
	body    *world.Body
	player  reckon.ID
	life    uint8
	present bool
}

// NewPlayer fits a trace to the arena. One that lies inside it stays as it is;
// any other is centred, and shrunk if need be.
func NewPlayer(t *trace.Trace) (*Player, error) {
	if t.Present > MaxPresent {
		return nil, fmt.Errorf("%d players are present at once, and the arena plays back at most %d", t.Present, MaxPresent)
	}
	p := &Player{trace: t, cursor: t.Cursor(), scale: 1, sought: true}
	if t.Min.X < 0 || t.Min.Y < 0 || t.Max.X > levels.Width || t.Max.Y > levels.Height {
		size := t.Max.Sub(t.Min)
		p.scale = min(1, (levels.Width-2*margin)/size.X, (levels.Height-2*margin)/size.Y)
		p.offset = world.Middle().Sub(t.Min.Lerp(t.Max, 0.5).Scale(p.scale))
	}
	return p, nil
}

// Scale returns the factor by which distances were shrunk to fit, at most 1.
func (p *Player) Scale() float64 { return p.scale }

// Length returns how long the trace plays.
func (p *Player) Length() time.Duration { return p.trace.Duration() }

// Position returns how far it has played.
func (p *Player) Position() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return world.Duration(p.frame)
}

// Seek goes to a position, or to the nearer end. It shows on the next step.
func (p *Player) Seek(to time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.frame, p.sought = min(max(world.Ticks(to), 0), p.trace.Frames-1), true
}

func (p *Player) advance() (frame int, jump bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if jump, p.sought = p.sought, false; !jump {
		p.frame = (p.frame + 1) % p.trace.Frames
	}
	return p.frame, jump || p.frame == 0
}

// Direct places the puppets for the world's next step.
func (p *Player) Direct(w *world.World) {
	if w != p.world {
		p.world, p.puppets = w, nil
	}
	frame, jump := p.advance()
	things := p.cursor.At(frame)
	for i := range p.puppets {
		each := &p.puppets[i]
		if each.present = slices.ContainsFunc(things, func(t reckon.Thing) bool { return t.ID == each.player }); !each.present {
			w.Withdraw(each.body)
		}
	}
	for _, thing := range things {
		each := p.puppetOf(thing.ID)
		if each == nil {
			continue
		}
		w.Place(each.body, thing.Pos.Scale(p.scale).Add(p.offset), jump || each.life != thing.Life)
		if each.life = thing.Life; thing.Vel.Len() >= 1 {
			each.body.Aim = world.Angle(thing.Vel)
		}
	}
}

// puppetOf finds or makes a player's puppet. It is nil if the world is full.
func (p *Player) puppetOf(player reckon.ID) *puppet {
	if i := slices.IndexFunc(p.puppets, func(each puppet) bool { return each.player == player }); i >= 0 {
		return &p.puppets[i]
	}
	if len(p.puppets) == MaxPresent {
		absent := slices.IndexFunc(p.puppets, func(each puppet) bool { return !each.present })
		p.world.RemoveAvatar(p.puppets[absent].body)
		p.puppets = slices.Delete(p.puppets, absent, absent+1)
	}
	body := p.world.AddAvatar(protocol.CleanName(p.trace.Players[player]), world.Puppet)
	if body == nil {
		return nil
	}
	p.puppets = append(p.puppets, puppet{body: body, player: player, present: true})
	return &p.puppets[len(p.puppets)-1]
}
