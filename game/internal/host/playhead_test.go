package host

import (
	"testing"

	"deadreckon/game/internal/protocol"
)

// feed gives a playhead the commands up to newest; command n is the move 1 + n%200.
func feed(p *playhead, newest protocol.Command) {
	in := protocol.Input{Newest: newest}
	for back := protocol.Command(16); back > 0; back-- {
		in.Moves = append(in.Moves, moveOf(newest-back+1))
	}
	p.take(&in)
}

func moveOf(c protocol.Command) protocol.Move { return protocol.Move(1 + c%200) }

func TestBurstsComeOutEvenlyOnceTheBufferHasGrown(t *testing.T) {
	var p playhead
	const first = 65000 // wraps on the way
	for tick := range 1200 {
		if tick%5 == 0 {
			feed(&p, protocol.Command(first+tick))
			feed(&p, protocol.Command(first+tick-5)) // a late copy
		}
		before := p.played()
		if move := p.advance(); tick > 20 && (p.played() != before+1 || move != moveOf(p.played())) {
			t.Fatalf("tick %d played command %d as move %d, after command %d", tick, p.played(), move, before)
		}
	}
}

func TestANeedlessBufferIsWorkedOff(t *testing.T) {
	var p playhead
	feed(&p, 0)
	for tick := range protocol.Command(400) {
		feed(&p, 14+tick)
		p.advance()
	}
	if p.depth() > spareDepth {
		t.Errorf("%d commands still wait", p.depth())
	}
}

func TestAStarvedPlayheadCoastsThenStops(t *testing.T) {
	var p playhead
	feed(&p, 7)
	for range 1 + coastTicks {
		if move := p.advance(); move != moveOf(7) {
			t.Fatalf("move %d while coasting", move)
		}
	}
	if move := p.advance(); move != protocol.Still || p.played() != 7 {
		t.Errorf("move %d at command %d", move, p.played())
	}
}

func TestALateInputOfTheSameCommandTakesBackNoUse(t *testing.T) {
	var p playhead
	for _, uses := range []uint8{255, 0, 255} { // the count wraps
		p.take(&protocol.Input{Newest: 9, Uses: uses})
	}
	if p.uses != 0 {
		t.Errorf("the count went back to %d, which would play as a second press", p.uses)
	}
}
