// Package clip makes a GIF of a part of a demo. It needs no display, so it has
// a plain drawing of its own: the level, the bodies and their shots, and for a
// computed view the true and the shown paths.
package clip

import (
	"fmt"
	"image"
	"io"
	"time"

	"golang.org/x/image/font"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// MaxLength is the longest clip.
const MaxLength = 30 * time.Second

const (
	frameTicks = 3 // 20 frames a second, which a GIF can time exactly
	lineHeight = 22
	paneGap    = 4
)

// Write makes a clip of one view, or of two side by side. It ends early if the demo does.
func Write(w io.Writer, d *demo.Demo, views []demo.Viewpoint, from, length time.Duration) error {
	first := world.Ticks(from)
	end := min(first+max(world.Ticks(length), 1), d.Frames)
	size := image.Pt(800, 600)
	if len(views) > 1 {
		size = image.Pt(480, 360)
	}
	window := framing(d, views[0], first, end)
	whole := image.NewRGBA(image.Rect(0, 0, (size.X+paneGap)*len(views)-paneGap, size.Y+3*lineHeight))
	p := &pen{faces: map[face]font.Face{}}
	return EncodeGIF(w, func(yield func(*image.RGBA) bool) {
		var panes []*pane
		for i, viewpoint := range views {
			corner := image.Pt(i*(size.X+paneGap), lineHeight)
			panes = append(panes, newPane(d, viewpoint, image.Rectangle{corner, corner.Add(size)}, window, first))
		}
		for frame := first; frame < end; frame += frameTicks {
			p.target = whole
			p.fill(whole.Bounds(), paint.Plate)
			for _, each := range panes {
				each.advance(frame)
				p.target = whole.SubImage(each.area).(*image.RGBA)
				each.draw(p)
				p.target = whole.SubImage(image.Rect(each.area.Min.X, 0, each.area.Max.X, whole.Rect.Max.Y)).(*image.RGBA)
				each.caption(p)
			}
			if !yield(whole) {
				return
			}
		}
	}, world.Duration(frameTicks))
}

// framing returns the cells to show: the whole level, or the surroundings of the
// watched player's path. The picture stands still, which keeps a GIF small.
func framing(d *demo.Demo, viewpoint demo.Viewpoint, first, end int) paint.Rect {
	const border = 260
	whole, replay := paint.R(0, 0, levels.Width, levels.Height), demo.NewReplay(d, demo.Viewpoint{Player: viewpoint.Player})
	low, high := whole.Max(), whole.Min()
	for frame := first; frame < end; frame += world.TickRate / 4 {
		replay.Jump(float64(frame))
		observer, at := replay.Observer, replay.Eye
		if observer == world.Nobody {
			return whole
		}
		low, high = paint.V(min(low.X, at.X), min(low.Y, at.Y)), paint.V(max(high.X, at.X), max(high.Y, at.Y))
	}
	share := min(1, max((high.X-low.X+2*border)/whole.W, (high.Y-low.Y+2*border)/whole.H))
	window := paint.Around(low.Lerp(high, 0.5), whole.W*share, whole.H*share)
	window.X, window.Y = min(max(window.X, 0), whole.W-window.W), min(max(window.Y, 0), whole.H-window.H)
	return window
}

func (e *pane) caption(p *pen) {
	plain := paint.Style{Size: paint.Small, Color: paint.Ink}
	bold := plain
	bold.Font = paint.Bold
	left, right := float64(e.area.Min.X+8), float64(e.area.Max.X-8)
	top, bottom := float64(lineHeight/2), float64(e.area.Max.Y+lineHeight/2+1)
	who, how := e.replay.Title()
	p.text(how, paint.V(left+8+p.text(who, paint.V(left, top), bold), top), plain.In(paint.Warning))
	at := world.Duration(e.frame)
	p.text(fmt.Sprintf("%d:%02d.%d", int(at.Minutes()), int(at.Seconds())%60, at.Milliseconds()/100%10), paint.V(right, top), plain.In(paint.Muted).Aligned(paint.Right))
	figures, computed := e.replay.Figures()
	if !computed {
		p.text(e.replay.Level.Title+", "+e.replay.Setup.Rules.Spec().Title, paint.V(left, bottom), bold.In(paint.Accent))
		return
	}
	p.text(e.replay.Settings(), paint.V(left, bottom), bold.In(paint.Accent))
	p.text(figures.String(), paint.V(left, bottom+lineHeight-2), plain)
	right -= p.text("shown", paint.V(right, bottom+lineHeight-2), plain.In(shownColor).Aligned(paint.Right))
	p.text("true  ", paint.V(right, bottom+lineHeight-2), plain.In(trueColor).Aligned(paint.Right))
}
