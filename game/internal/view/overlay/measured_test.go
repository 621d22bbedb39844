package overlay

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/levels"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

type text struct {
	words string
	box   paint.Rect
}

// textsOf returns what a function writes.
func (s *stage) textsOf(draw func(*paint.Canvas, paint.Rect)) (texts []text) {
	s.canvas.OnText = func(words string, box paint.Rect) { texts = append(texts, text{words, box}) }
	s.canvas.Begin(s.target, paint.NewScreen(levels.Width, levels.Height, 1))
	draw(&s.canvas, paint.Rect{W: 330, H: 500})
	s.canvas.End()
	s.canvas.OnText = nil
	return texts
}

// figureOf returns the nearest or the furthest text to the right of the label that begins with a name.
func figureOf(texts []text, name string, furthest bool) (figure string) {
	for _, label := range texts {
		if !strings.HasPrefix(strings.ToLower(label.words), name) {
			continue
		}
		best := 0.0
		for _, t := range texts {
			right, below := t.box.X-label.box.X, t.box.Center().Y-label.box.Center().Y
			if right > 0 && max(below, -below) < 4 && (figure == "" || right > best == furthest) {
				figure, best = t.words, right
			}
		}
		break
	}
	return strings.TrimSuffix(figure, " cells")
}

func TestTwoFiguresWithOneNameAreEqualAndSayWhatTheyWereMeasuredUnder(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		options := match.Default()
		options.Length, options.Seed, options.Level = 9*time.Second, seed, "open"
		s := newStage(t, options, false)
		var owner *sim.Player
		if seed%2 == 0 {
			s.own(transport.Conditions{RTT: 60 * time.Millisecond})
			owner = s.player
		} else {
			owner = s.match.JoinAsLocal(client.Options{}, transport.Conditions{})
		}
		s.Shown = []choice.Set{choice.None, choice.Default, choice.All}[seed%3]
		change := func() reckon.Algorithm {
			a := reckon.Algorithms()[1+random.IntN(len(reckon.Algorithms())-1)]
			owner.Tune(protocol.Tune{Reckon: new(owner.Setup.Reckon.Switch(a))})
			return a
		}
		s.run(time.Duration(1+random.IntN(4)) * time.Second)
		last := change()
		for s.player.Summary == nil {
			s.run(100 * time.Millisecond)
		}
		change() // on the end screen
		s.run(time.Second)

		s.dock.painting = new(slot)
		card := s.textsOf(func(c *paint.Canvas, r paint.Rect) { s.overlays[choice.Network].(*network).draw(c, r, s.Overlays) })
		tables := s.RoundTables()
		view, bill := s.textsOf(tables[0].Draw), s.textsOf(tables[1].Draw)
		same := func(name string, table []text) {
			if onCard, atEnd := figureOf(card, name, false), figureOf(table, name, true); onCard != atEnd || onCard == "" {
				t.Fatalf("%s is %q on the card, and %q on the end screen", name, onCard, atEnd)
			}
		}
		for _, name := range []string{"near error", "aligned", "hits"} {
			same(name, view)
		}
		for _, item := range measure.Items() {
			same(itemName(item), bill)
		}
		if m := s.measured(); m.label != string(last) || m.seconds > 8.5 || !(m.mean > 0) || !strings.HasPrefix(tables[0].notes[0], "With "+string(last)+",") {
			t.Fatalf("after a change to %s: %q, with a mean error of %.1f", last, tables[0].notes, m.mean)
		}
	}
}
