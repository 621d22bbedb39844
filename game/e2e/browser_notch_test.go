//go:build e2e

package e2e

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
	"deadreckon/levels"
)

// phoneDensity is the pixels in a CSS pixel of most phones.
const phoneDensity = 3

// phone is a screen, and the part of it that the notch and the home bar leave clear, in CSS pixels.
type phone struct {
	name  string
	size  image.Point
	clear image.Rectangle
}

func (p phone) clearPixels() image.Rectangle {
	return image.Rectangle{Min: p.clear.Min.Mul(phoneDensity), Max: p.clear.Max.Mul(phoneDensity)}
}

func (b *tab) become(p phone) {
	b.t.Helper()
	inset := func(width int) *int64 { return new(int64(width)) }
	call(b, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{Insets: &emulation.SafeAreaInsets{
		Top: inset(p.clear.Min.Y), Left: inset(p.clear.Min.X), Right: inset(p.size.X - p.clear.Max.X), Bottom: inset(p.size.Y - p.clear.Max.Y)}})
	b.do(chromedp.EmulateViewport(int64(p.size.X), int64(p.size.Y), chromedp.EmulateScale(phoneDensity), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// The phone is small, and one page is turned round, since so many pixels are slow to draw in software.
func TestBrowserTouchOnADensePhoneWithANotch(t *testing.T) {
	phones := []phone{
		{"upright", image.Pt(320, 640), image.Rect(0, 47, 320, 640-34)},
		{"sideways", image.Pt(640, 320), image.Rect(47, 0, 640-47, 320-21)},
	}
	b := openBrowser(t, chromedp.Flag("force-device-scale-factor", "3"))
	b.become(phones[0])
	b.play(staticSite(t) + "/games/dr/?bots=0&level=open&mute")
	for _, p := range phones {
		b.become(p)
		b.waitFor("the screen to fit", func(s probe.State) bool {
			return s.Size == probe.Point{X: float64(p.size.X * phoneDensity), Y: float64(p.size.Y * phoneDensity)}
		})
		b.checkThumbs(p)
		b.checkClear(p, "match")
		b.tap("Menu")
		b.waitFor("the menu", func(s probe.State) bool { return s.Page != "" })
		b.checkClear(p, "menu")
		b.tap("Resume")
		b.waitFor("the match again", func(s probe.State) bool { return s.Page == "" && !s.Settling })
	}
}

// checkThumbs lands two thumbs on the bottom edge of the clear part, and slides them: one towards the middle of the level, and one to aim.
func (b *tab) checkThumbs(p phone) {
	b.t.Helper()
	const slide = 40 // most of a stick's radius
	// After a very slow frame the host starts its stream afresh, and the avatar is briefly not described.
	from, edge := b.waitFor("the avatar", func(s probe.State) bool { return s.Self.Alive }).Self, float64(p.clear.Max.Y-1)
	left, right := probe.Point{X: float64(p.clear.Min.X + 60), Y: edge}, probe.Point{X: float64(p.clear.Max.X - 60), Y: edge}
	run, aim := math.Atan2(math.Copysign(1, levels.Height/2-from.At.Y), math.Copysign(3, levels.Width/2-from.At.X)), -2.0
	if math.Cos(from.Aim-aim) > 0.5 {
		aim = -0.5
	}
	slid := func(at probe.Point, angle float64) probe.Point {
		return probe.Point{X: at.X + slide*math.Cos(angle), Y: at.Y + slide*math.Sin(angle)}
	}
	b.touch(input.DispatchTouchEventTypeTouchStart, left, right)
	b.touch(input.DispatchTouchEventTypeTouchMove, slid(left, run), slid(right, aim))
	var first *probe.Point // a slow frame can carry the avatar far, so its first step is judged
	now := b.waitFor("the thumbs to move and aim", func(s probe.State) bool {
		if first == nil && s.Self.Alive && math.Hypot(s.Self.At.X-from.At.X, s.Self.At.Y-from.At.Y) > 5 {
			first = &s.Self.At
		}
		return first != nil && s.Self.Alive && math.Cos(s.Self.Aim-from.Aim) < 0.9
	}).Self
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	if went := math.Atan2(first.Y-from.At.Y, first.X-from.At.X); math.Cos(went-run) < math.Cos(0.25) || math.Cos(now.Aim-aim) < math.Cos(0.05) {
		b.t.Errorf("%s: thumbs that point at %.2f and %.2f moved the avatar at %.2f from %v, and aimed at %.2f", p.name, run, aim, went, from.At, now.Aim)
	}
}

// checkClear fails if a control is within a fingertip of the notch or the home bar, or if anything is drawn under them.
func (b *tab) checkClear(p phone, what string) {
	b.t.Helper()
	const fingertip = 8 * phoneDensity
	s, clear := b.state(), p.clearPixels()
	for _, item := range s.Items {
		// A page's rows may be scrolled out of sight, so the picture alone judges it.
		if s.Page == "" && !image.Pt(int(item.At.X), int(item.At.Y)).In(clear.Inset(fingertip)) {
			b.t.Errorf("%s: %s is at %v, and only %v is clear", p.name, item.Label, item.At, clear)
		}
	}
	picture, err := png.Decode(bytes.NewReader(b.screenshot("notch-" + what + "-" + p.name)))
	b.check(err)
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if !image.Pt(x, y).In(clear) && picture.At(x, y) != picture.At(0, 0) {
				b.t.Fatalf("%s: the %s is drawn at (%d, %d), and only %v is clear", p.name, what, x, y, clear)
			}
		}
	}
}
