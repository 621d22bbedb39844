package world

import "slices"

// The limits on what a script may show.
const (
	MaxMarks    = 64
	MaxCounters = 6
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
	Marks    []Mark    // by ID
	Counters []Counter // in the order in which they first appeared

	Announcement Announcement // the latest

	Breeds  []Breed // the kinds of drone that scripts have declared
	BreedOf []uint8 // by drone ID less FirstDrone: an index into Breeds plus one, or 0; may be short

	Revision uint32 // changes whenever any of the above does
}

// Clone returns a copy that shares no memory with o.
func (o *Objectives) Clone() Objectives {
	return Objectives{slices.Clone(o.Marks), slices.Clone(o.Counters), o.Announcement, slices.Clone(o.Breeds), slices.Clone(o.BreedOf), o.Revision}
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
func (o *Objectives) SetCounter(c Counter) bool {
	switch at := slices.IndexFunc(o.Counters, func(old Counter) bool { return old.Label == c.Label }); {
	case at < 0 && len(o.Counters) == MaxCounters:
		return false
	case at < 0:
		o.Counters = append(o.Counters, c)
	case o.Counters[at] == c:
		return true
	default:
		o.Counters[at] = c
	}
	o.Revision++
	return true
}

// RemoveCounter takes away the counter with a label, if there is one.
func (o *Objectives) RemoveCounter(label string) {
	if at := slices.IndexFunc(o.Counters, func(c Counter) bool { return c.Label == label }); at >= 0 {
		o.Counters = slices.Delete(o.Counters, at, at+1)
		o.Revision++
	}
}

// Announce replaces the announcement.
func (o *Objectives) Announce(text string, color Color) {
	o.Announcement = Announcement{max(o.Announcement.Serial+1, 1), text, color}
	o.Revision++
}
