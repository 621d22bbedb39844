package ui

import (
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
)

// Stack is the open pages. Only the top one is shown, and it has all the input.
type Stack struct {
	Speaker *sound.Speaker
	Toasts  *Toasts

	pages  []*openPage
	screen paint.Rect
}

type openPage struct {
	Menu
	build func() Page
}

// Open puts a page on top. Its build function is called in every frame.
func (s *Stack) Open(build func() Page) {
	s.Toasts.Dismiss()
	s.pages = append(s.pages, &openPage{Menu{Speaker: s.Speaker}, build})
}

// Opener returns a function that opens a page, for a button.
func (s *Stack) Opener(build func() Page) func() { return func() { s.Open(build) } }

// Back closes the top page.
func (s *Stack) Back() { s.pages = s.pages[:max(len(s.pages)-1, 0)] }

// CloseAll closes every page.
func (s *Stack) CloseAll() { s.pages = nil }

// Showing reports whether any page is open.
func (s *Stack) Showing() bool { return len(s.pages) > 0 }

// Covering reports whether a page is open that hides the match.
func (s *Stack) Covering() bool { return s.Showing() && !s.Top().page.AtBottom }

// Top returns the menu of the top page. With none open, it is an empty one.
func (s *Stack) Top() *Menu {
	if !s.Showing() {
		return &Menu{}
	}
	return &s.pages[len(s.pages)-1].Menu
}

// Arrange lays out the top page, and returns the strip for the toasts, which the page keeps clear of.
func (s *Stack) Arrange(screen paint.Rect) (toasts paint.Rect) {
	s.screen = screen
	area := screen.Inset(Margin, Margin)
	below := area
	toasts = below.CutTop(s.Toasts.Height(area.W))
	if s.Showing() {
		top := s.pages[len(s.pages)-1]
		page := top.build()
		if top.Arrange(page, area); !toasts.Empty() && top.Panel().Y < below.Y+pillGap {
			below.CutTop(pillGap)
			top.Arrange(page, below)
		}
	}
	return toasts
}

// Draw dims the screen, and draws the top page.
func (s *Stack) Draw(c *paint.Canvas) {
	if !s.Showing() {
		return
	}
	if s.Covering() {
		c.Fill(s.screen, paint.Scrim.Fade(0.6))
	}
	s.Top().Draw(c)
}
