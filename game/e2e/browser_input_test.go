//go:build e2e

package e2e

import (
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

// press taps the key with that KeyboardEvent code.
func (b *tab) press(code string) probe.State {
	b.t.Helper()
	b.key(code, input.DispatchKeyEventTypeKeyDown)
	b.key(code, input.DispatchKeyEventTypeKeyUp)
	return b.frames(3)
}

// command presses a letter with Control.
func (b *tab) command(code string) {
	b.t.Helper()
	const control = 2
	letter := code[len(code)-1:]
	b.key("ControlLeft", input.DispatchKeyEventTypeKeyDown)
	for _, event := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: event, Code: code, Key: strings.ToLower(letter), WindowsVirtualKeyCode: int64(letter[0]), Modifiers: control})
	}
	b.frames(3)
	b.key("ControlLeft", input.DispatchKeyEventTypeKeyUp)
	b.frames(2)
}

// write types text into the field that has the focus.
func (b *tab) write(text string) {
	b.t.Helper()
	b.frames(2)
	for _, letter := range strings.Split(text, "") {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: letter, Text: letter})
	}
	b.frames(3)
}

// find waits for an item with that label that can be chosen, and returns where it is in CSS pixels.
func (b *tab) find(label string) probe.Point {
	b.t.Helper()
	item, _ := b.waitFor(label, func(s probe.State) bool { _, ok := s.Item(label); return ok && !s.Settling }).Item(label)
	var density float64
	fmt.Sscan(b.text(`String(devicePixelRatio)`), &density)
	return probe.Point{X: item.At.X / density, Y: item.At.Y / density}
}

func (b *tab) click(label string) probe.State {
	b.t.Helper()
	at := b.find(label)
	b.do(chromedp.MouseClickXY(at.X, at.Y))
	return b.frames(4)
}

// touch sends a touch event with the fingers that are then down, in CSS pixels.
func (b *tab) touch(event input.DispatchTouchEventType, fingers ...probe.Point) {
	b.t.Helper()
	points := []*input.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: event, TouchPoints: points})
	b.frames(2)
}

func (b *tab) tap(label string) {
	b.t.Helper()
	b.touch(input.DispatchTouchEventTypeTouchStart, b.find(label))
	b.touch(input.DispatchTouchEventTypeTouchEnd)
}

// inject runs a script before each page's own.
func (b *tab) inject(script string) {
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
}

// openCopy has the page open a link in a new tab, which comes to the front with a copy of this one's sessionStorage.
func (b *tab) openCopy(link string) *tab {
	b.t.Helper()
	call(b, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf(`void open(%q)`, link), UserGesture: new(true)})
	var id target.ID
	b.until("the new tab", func() bool {
		for _, info := range call(b, target.GetTargets, target.GetTargetsParams{}).TargetInfos {
			if info.OpenerID != "" {
				id = info.TargetID
			}
		}
		return id != ""
	})
	ctx, detach := chromedp.NewContext(b.ctx, chromedp.WithTargetID(id))
	b.t.Cleanup(detach)
	opened := &tab{t: b.t, ctx: ctx, frame: "window"}
	opened.do()
	return opened
}
