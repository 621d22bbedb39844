package viewer

import (
	"fmt"
	"time"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const (
	captionHeight = 20
	paneGap       = 2

	// A step forward plays up to twice this many frames with their effects. Any more is a seek.
	leastAdvance, mostAdvance = world.TickRate / 3, world.TickRate
	// stride is the most frames that the overlays are moved at once. They would take any more for a jump, and break a trail.
	stride = 3
	// A seek plays this many frames before it to the overlays, so that trails are there at once.
	leastRunUp, mostRunUp = 2 * stride, 100

	zoomedCells = 460
)

var (
	strong = paint.Style{Size: paint.Small, Color: paint.Ink, Font: paint.Bold}
	lesser = paint.Style{Size: paint.Small, Color: paint.Muted}
)

// pane is one viewpoint on the screen.
type pane struct {
	demo     *demo.Demo
	replay   *demo.Replay
	view     *arena.View
	overlays *overlay.Overlays
	at       float64 // the moment on show, or -1

	heading, field, figures paint.Rect
	alone                   bool
	drawing                 arena.Options
	widenedFor              *spotlight // it stays wide for as long as that lasts
}

func newPane(speaker *sound.Speaker) *pane {
	return &pane{view: arena.New(speaker), overlays: overlay.New()}
}

func (p *pane) look(d *demo.Demo, viewpoint demo.Viewpoint) {
	p.demo, p.replay, p.at = d, demo.NewReplay(d, viewpoint), -1
	p.overlays.Recorded = true
}

func (p *pane) show(at float64, shown choice.Set, elapsed time.Duration) {
	if p.at < 0 || at < p.at || at > p.at+2*p.framesWithinBudget(at, leastAdvance, mostAdvance) || shown != p.overlays.Shown {
		p.overlays.Shown = shown
		p.seek(at)
		p.at = at
	}
	for more := true; more; more, elapsed = p.at < at, 0 {
		p.at = min(p.at+stride, at)
		p.replay.Advance(p.at)
		p.view.Update(&p.replay.State, elapsed)
		p.replay.Interest = p.overlays.Update(&p.replay.State)
	}
}

// framesWithinBudget returns a number of frames that is smaller in a horde, where each takes longer to play.
func (p *pane) framesWithinBudget(at float64, least, most int) float64 {
	return float64(demo.FramesPerSeek(p.demo, int(at), least, most))
}

func (p *pane) seek(at float64) {
	from := at - p.framesWithinBudget(at, leastRunUp, mostRunUp)
	p.overlays.Jump()
	p.view.Jump()
	p.replay.Jump(from)
	for moment := max(from, 0); moment < at; moment += stride {
		p.replay.Advance(moment)
		p.replay.Interest = p.overlays.Update(&p.replay.State)
	}
	p.replay.Advance(at)
	p.replay.Interest = p.overlays.Update(&p.replay.State)
}

func (p *pane) arrange(area paint.Rect, alone bool) {
	const roomy = 760
	p.alone, p.heading, p.figures = alone, area.CutTop(captionHeight), paint.Rect{}
	if _, computed := p.replay.Figures(); alone && area.W >= roomy && computed {
		p.figures = area.CutBottom(captionHeight)
	} else if computed || !alone {
		p.figures = area.CutBottom(2 * captionHeight)
	}
	if p.field = area; alone {
		p.field = p.overlays.Layout(area)
	}
}

// frame chooses how much of the world the pane shows. For a kill that would be out of its sight, that is all of it.
func (p *pane) frame(screen paint.Screen, zoomed bool, lit *spotlight) {
	usual := arena.Options{HUD: p.alone, Bright: lit != nil, Floor: p.overlays.DrawFloor, Above: p.overlays.DrawAbove}
	whole := usual
	if p.field.W <= p.field.H {
		whole.Across = levels.Width // an upright screen would show only the middle
	}
	if p.replay.Observer == world.Nobody {
		usual = whole
	} else if zoomed {
		usual.Across = zoomedCells
	}
	p.drawing = usual
	if p.view.Arrange(screen, p.field, usual); lit != nil && (p.widenedFor == lit || !lit.inSight(p)) {
		p.drawing, p.widenedFor = whole, lit
		p.view.Arrange(screen, p.field, whole)
	}
}

func (p *pane) draw(c *paint.Canvas, scores bool) {
	p.drawing.Scoreboard = scores && p.alone
	p.view.Draw(c, p.field, p.drawing)
	if p.alone {
		p.overlays.Draw(c, p.view.Viewport())
	}

	c.Fill(p.heading, paint.Plate)
	line := p.heading.Inset(8, 0)
	who, how := p.replay.Title()
	line.CutLeft(c.Label(who, line, strong) + 8)
	c.Label(how, line, lesser.In(paint.Warning))

	c.Fill(p.figures, paint.Plate)
	if f, computed := p.replay.Figures(); computed {
		line = p.figures.Inset(8, 0)
		if settings := p.replay.Settings(); line.H > captionHeight {
			c.Label(settings, line.CutTop(captionHeight), strong.In(paint.Accent))
		} else {
			line.CutLeft(c.Label(settings, line, strong.In(paint.Accent)) + 16)
		}
		if p.alone && p.overlays.Shown.Has(choice.Network) {
			return // that card has the figures
		}
		text := f.String()
		for _, more := range []string{fmt.Sprintf(", over %.0f s", world.Duration(f.Ticks).Seconds()), " (positions, headers and acks)"} {
			if strong.Width(text+more) <= line.W {
				text += more
			}
		}
		c.Label(text, line, lesser.In(paint.Ink))
	}
}
