package world

import (
	"math"
	"slices"
)

// The limits on what a script may show.
const (
	MaxMarks    = 64
	MaxCounters = 6 // for everyone, and as many again for each player
	MaxBreeds   = 32
	MaxLabel    = 24 // characters of a mark's, counter's or breed's name
	MaxNews     = 80 // characters of an announcement
)

// Color is one of the colors that a mode can ask for. The view chooses the shade.
type Color uint8

// The colors. Blue and orange are the teams'.
const (
	ColorWhite Color = iota
	ColorBlue
	ColorOrange
	ColorRed
	ColorGreen
	ColorYellow
	ColorPink
	ColorPurple
)

// ColorNames are what scripts call the colors, by Color.
var ColorNames = [...]string{"white", "blue", "orange", "red", "green", "yellow", "pink", "purple"}

// Shape says how a mark is drawn.
type Shape uint8

// The shapes.
const (
	ShapeZone   Shape = iota // ground to stand on: an outline with a faint fill
	ShapeFlag                // a pennant on a pole
	ShapeGem                 // a small thing to pick up
	ShapeHazard              // ground that hurts: a hatched area
)

// ShapeNames are what scripts call the shapes, by Shape.
var ShapeNames = [...]string{"zone", "flag", "gem", "hazard"}

// Objectives are what scripts show to every player. They are plain data: the
// host's copy is in its World, and each client keeps one that follows it.
type Objectives struct {
	Marks []Mark // by ID
	Words

	Breeds  []Breed // the kinds of drone that scripts have declared
	BreedOf []uint8 // by drone ID less FirstDrone: an index into Breeds plus one, or 0; may be short

	Revision uint32 // changes whenever the marks or the breeds do
}

// Clone returns a copy that shares no memory with o.
func (o *Objectives) Clone() Objectives {
	return Objectives{slices.Clone(o.Marks), Words{slices.Clone(o.Counters), o.Announcement}, slices.Clone(o.Breeds), slices.Clone(o.BreedOf), o.Revision}
}

// Same reports whether two states of one round's objectives show the same.
func (o *Objectives) Same(other *Objectives) bool {
	return o.Revision == other.Revision && o.Words.Equal(&other.Words)
}

// MarkID names a mark for as long as it is shown.
type MarkID uint8

// Mark is a place or a thing that a script shows in the arena.
type Mark struct {
	ID       MarkID
	Shape    Shape
	Color    Color
	Label    string // may be empty
	At       Vec    // its centre, unless it is carried
	Radius   float64
	Box      Vec     // if not zero, the width and height of a rectangle that replaces the circle
	Carrier  ID      // the body to draw it on, wherever that is shown; or Nobody
	Progress float64 // from 0 to 1: an arc round it; 0 shows none
	Outside  bool    `json:",omitempty"` // it covers all but its circle or rectangle

	Resize Resize `json:"-"` // a demo holds each radius instead
}

// Resize is a gradual change of a mark's radius, which each client works out for itself. The zero Resize is none.
type Resize struct {
	From, To    float64
	Began, Ends Tick
}

// Covers reports whether a place is within a margin of the mark.
func (m *Mark) Covers(at Vec, margin float64) bool {
	off := at.Sub(m.At)
	beyond := off.Len() - m.Radius
	if m.Box != (Vec{}) {
		x, y := math.Abs(off.X)-m.Box.X/2, math.Abs(off.Y)-m.Box.Y/2
		beyond = Vec{X: max(x, 0), Y: max(y, 0)}.Len() + min(max(x, y), 0)
	}
	if m.Outside {
		return beyond > -margin
	}
	return beyond <= margin
}

// Advance gives the marks that are being resized their radii at a moment.
func (o *Objectives) Advance(now Tick, fraction float64) {
	for i := range o.Marks {
		m, was := &o.Marks[i], o.Marks[i].Radius
		if m.Advance(now, fraction); math.Round(m.Radius) != math.Round(was) {
			o.Revision++
		}
	}
}

// Advance gives m its radius at a moment.
func (m *Mark) Advance(now Tick, fraction float64) {
	if r := m.Resize; r != (Resize{}) {
		share := (float64(now.Since(r.Began)) + fraction) / float64(max(r.Ends.Since(r.Began), 1))
		m.Radius = r.From + (r.To-r.From)*min(max(share, 0), 1)
	}
}

// Words are what a mode says on the HUD.
type Words struct {
	Counters     []Counter    // in the order in which they first appeared
	Announcement Announcement // the latest
}

// Counter is a labelled number on the HUD.
type Counter struct {
	Label string
	Value int
	Color Color
}

// Announcement is a line to show in a banner, once, when Serial changes to anything but 0.
type Announcement struct {
	Serial uint16
	Text   string
	Color  Color
}

// Breed is a kind of drone that a script has declared. Its bodies have the Kind,
// and so the shape and the width, of one of the built-in drones.
type Breed struct {
	Name  string
	Color Color
}

// Breed returns the declared kind of the drone with an ID, if it is of one.
func (o *Objectives) Breed(id ID) (Breed, bool) {
	if i := int(id) - int(FirstDrone); i >= 0 && i < len(o.BreedOf) && o.BreedOf[i] > 0 && int(o.BreedOf[i]) <= len(o.Breeds) {
		return o.Breeds[o.BreedOf[i]-1], true
	}
	return Breed{}, false
}

// SetBreedOf records a drone's entry of BreedOf.
func (o *Objectives) SetBreedOf(drone ID, breed uint8) {
	i := int(drone - FirstDrone)
	if i >= len(o.BreedOf) && breed != 0 {
		o.BreedOf = append(o.BreedOf, make([]uint8, i+1-len(o.BreedOf))...)
	}
	if i < len(o.BreedOf) && o.BreedOf[i] != breed {
		o.BreedOf[i] = breed
		o.Revision++
	}
}

// FindMark returns where in Marks the mark with an ID is, or would go.
func (o *Objectives) FindMark(id MarkID) (at int, found bool) {
	return slices.BinarySearchFunc(o.Marks, id, func(m Mark, id MarkID) int { return int(m.ID) - int(id) })
}

// SetMark adds a mark, or replaces the one with its ID.
func (o *Objectives) SetMark(m Mark) {
	switch at, found := o.FindMark(m.ID); {
	case !found:
		o.Marks = slices.Insert(o.Marks, at, m)
	case o.Marks[at] == m:
		return
	default:
		o.Marks[at] = m
	}
	o.Revision++
}

// RemoveMark takes away the mark with an ID, if there is one.
func (o *Objectives) RemoveMark(id MarkID) {
	if at, found := o.FindMark(id); found {
		o.Marks = slices.Delete(o.Marks, at, at+1)
		o.Revision++
	}
}

// SetCounter adds a counter, or replaces the one with its label. It reports false if there is no room.
func (w *Words) SetCounter(c Counter) bool {
	switch at := slices.IndexFunc(w.Counters, func(old Counter) bool { return old.Label == c.Label }); {
	case at >= 0:
		w.Counters[at] = c
	case len(w.Counters) == MaxCounters:
		return false
	default:
		w.Counters = append(w.Counters, c)
	}
	return true
}

// RemoveCounter takes away the counter with a label, if there is one.
func (w *Words) RemoveCounter(label string) {
	w.Counters = slices.DeleteFunc(w.Counters, func(c Counter) bool { return c.Label == label })
}

// Announce replaces the announcement.
func (w *Words) Announce(text string, color Color) {
	w.Announcement = Announcement{max(w.Announcement.Serial+1, 1), text, color}
}

// Equal reports whether two say the same.
func (w *Words) Equal(other *Words) bool {
	return w.Announcement == other.Announcement && slices.Equal(w.Counters, other.Counters)
}
