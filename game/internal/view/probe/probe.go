// Package probe tells an end-to-end test what is on screen. On a desktop the
// game keeps a [State] in the file that DEADRECKON_STATE names; in a browser,
// window.deadreckonState() returns one as JSON. It is read-only: tests act
// through real keys, clicks and touches.
package probe

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/net/measure"
)

// State is the screen as of one frame.
type State struct {
	Frame   int      `json:"frame"`
	Scene   string   `json:"scene"` // title, match, tour or replay
	Page    string   `json:"page"`  // the title of the menu on top
	Items   []Item   `json:"items"`
	Texts   []string `json:"texts"` // the page's paragraphs
	Notices []string `json:"notices"`
	Chat    []string `json:"chat"`   // the lines and the vote over the arena
	Cursor  Point    `json:"cursor"` // in pixels
	Size    Point    `json:"size"`   // of the screen, in pixels
	Origin  Point    `json:"origin"` // of the world, in pixels
	Scale   float64  `json:"scale"`  // pixels in a cell

	Settling bool `json:"settling"` // a press now might be ignored, as left over from the last screen

	Playing   bool    `json:"playing"` // the host has let us in
	Member    int     `json:"member"`  // the number by which it knows us
	Room      string  `json:"room"`    // its code, on a server of rooms
	Transport string  `json:"transport"`
	Level     string  `json:"level"`
	Mode      string  `json:"mode"`
	Algorithm string  `json:"algorithm"`
	Radius    float64 `json:"radius"`
	Position  float64 `json:"position"` // seconds into a replay
	Network   string  `json:"network"`
	Overlays  string  `json:"overlays"` // as -overlays takes them
	Tick      int     `json:"tick"`
	Paused    bool    `json:"paused"`
	Speed     float64 `json:"speed"`
	RoundOver bool    `json:"round_over"`
	Observer  string  `json:"observer"`
	Hits      int     `json:"hits"` // own shots that the host counted

	Bill     measure.Bill      `json:"bill"`     // so far
	Interest protocol.Interest `json:"interest"` // what it has asked the host for

	Self   Avatar   `json:"self"`
	Others []Avatar `json:"others"`

	Lesson string `json:"lesson"` // the tour's scene
	Tried  bool   `json:"tried"`  // the present side of its switch
	Done   bool   `json:"done"`   // its task has been carried out
}

// Point is a place or a size.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Item is something on screen that can be clicked.
type Item struct {
	Label   string `json:"label"`
	Value   string `json:"value"`
	At      Point  `json:"at"` // in pixels
	Focused bool   `json:"focused"`
}

// Avatar is a player as shown.
type Avatar struct {
	Name   string  `json:"name"`
	At     Point   `json:"at"`  // in cells
	Aim    float64 `json:"aim"` // in radians
	Alive  bool    `json:"alive"`
	Weapon string  `json:"weapon"`
}

// Pixel returns where on the screen a place in the world is.
func (s State) Pixel(cell Point) Point {
	return Point{s.Origin.X + cell.X*s.Scale, s.Origin.Y + cell.Y*s.Scale}
}

// Item finds an item by its label.
func (s State) Item(label string) (Item, bool) {
	for _, item := range s.Items {
		if item.Label == label {
			return item, true
		}
	}
	return Item{}, false
}
