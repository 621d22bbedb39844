package host

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// allowance paces reliable messages, since a script may change something on every tick. Changes are merged while it is spent.
type allowance struct{ owed int }

const (
	allowedPerTick = 16 // bytes
	allowedAtOnce  = allowedPerTick * world.TickRate
)

func (a *allowance) tick()                    { a.owed = max(a.owed-allowedPerTick, 0) }
func (a *allowance) spent() bool              { return a.owed > allowedAtOnce }
func (a *allowance) spend(m protocol.Message) { a.owed += len(protocol.Encode(m)) }

// objectiveStream is what every client has been told of the round's marks and breeds.
type objectiveStream struct {
	told  world.Objectives // with no words
	radii [world.MaxMarks]radiusTrend
	stale bool // one of those has changed since
	allowance
}

func (s *objectiveStream) publish(w *world.World, peers peerList) {
	for _, p := range peers {
		p.words.publish(&w.Objectives.Words, p)
	}
	for i := range w.Objectives.Marks {
		m := &w.Objectives.Marks[i]
		s.stale = s.radii[m.ID].follow(m, w.Tick) || s.stale
	}
	if s.tick(); s.told.Revision == w.Objectives.Revision && !s.stale || s.spent() {
		return
	}
	now := w.Objectives.Clone()
	now.Words, s.stale = world.Words{}, false
	for i := range now.Marks {
		now.Marks[i].Resize = cmp.Or(now.Marks[i].Resize, s.radii[now.Marks[i].ID].line)
	}
	if change := protocol.ObjectivesChange(&s.told, &now); change != nil {
		s.spend(change)
		peers.broadcast(change)
	}
	s.told = now
}

// introduce tells a newcomer all but the last announcements, which are old news.
func (s *objectiveStream) introduce(w *world.World, p *peer) {
	all := protocol.ObjectivesChange(new(world.Objectives), &s.told)
	if all == nil {
		all = new(protocol.Objectives)
	}
	all.Reset = true
	p.Tell(all)
	if p.words.shared = w.Objectives.Announcement.Serial; p.avatar() != nil {
		p.words.own = p.avatar().Words.Announcement.Serial
	}
}

// wordStream is what one client has been told of the mode's words to everyone, and to its own player.
type wordStream struct {
	told        world.Words
	shared, own uint16 // the serials of the last announcement of each sort
	counters    []world.Counter
	allowance
}

func (s *wordStream) publish(shared *world.Words, p *peer) {
	if s.tick(); s.spent() {
		return
	}
	var own world.Words
	if b := p.avatar(); b != nil {
		own = b.Words
	}
	s.counters = append(append(s.counters[:0], shared.Counters...), own.Counters...)
	now := world.Words{Counters: s.counters, Announcement: s.told.Announcement}
	if said := own.Announcement; said.Serial != s.own && said.Serial != 0 { // of two at once, it is the one that matters more
		now.Announce(said.Text, said.Color)
	} else if said := shared.Announcement; said.Serial != s.shared {
		now.Announce(said.Text, said.Color)
	}
	if s.shared, s.own = shared.Announcement.Serial, own.Announcement.Serial; !now.Equal(&s.told) {
		change := protocol.ObjectivesChange(&world.Objectives{Words: s.told}, &world.Objectives{Words: now})
		s.spend(change)
		p.Tell(change)
		s.told = world.Words{Counters: slices.Clone(now.Counters), Announcement: now.Announcement}
	}
}
