package protocol

import (
	"encoding/binary"
	"math"
	"slices"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

// Objectives is a change to a client's copy of world.Objectives.
type Objectives struct {
	Reset bool // forget the copy first

	Marks []world.Mark // new or changed; places and sizes are whole cells, and progress is in hundredths
	Gone  []world.MarkID

	// Each of these replaces the client's, unless it is nil.
	Counters     *[]world.Counter
	Announcement *world.Announcement
	Breeds       *[]world.Breed

	Drones []DroneBreed
}

// DroneBreed is one entry of world.Objectives.BreedOf.
type DroneBreed struct {
	Index uint16
	Breed uint8
}

// ObjectivesChange returns what turns one state into another, or nil if they are the same.
func ObjectivesChange(from, to *world.Objectives) *Objectives {
	var o Objectives
	for _, mark := range to.Marks {
		at, known := from.FindMark(mark.ID)
		same := mark
		if known && mark.Resize != (world.Resize{}) { // the client works its radius out
			same.Radius = from.Marks[at].Radius
		}
		if !known || from.Marks[at] != same {
			o.Marks = append(o.Marks, mark)
		}
	}
	for _, mark := range from.Marks {
		if _, kept := to.FindMark(mark.ID); !kept {
			o.Gone = append(o.Gone, mark.ID)
		}
	}
	if !slices.Equal(from.Counters, to.Counters) {
		o.Counters = &to.Counters
	}
	if from.Announcement != to.Announcement {
		o.Announcement = &to.Announcement
	}
	if !slices.Equal(from.Breeds, to.Breeds) {
		o.Breeds = &to.Breeds
	}
	for i, breed := range to.BreedOf {
		if i < len(from.BreedOf) && breed != from.BreedOf[i] || i >= len(from.BreedOf) && breed != 0 {
			o.Drones = append(o.Drones, DroneBreed{uint16(i), breed})
		}
	}
	if len(o.Marks)+len(o.Gone)+len(o.Drones) == 0 && o.Counters == nil && o.Announcement == nil && o.Breeds == nil {
		return nil
	}
	return &o
}

// Apply makes the change.
func (o *Objectives) Apply(to *world.Objectives) {
	if o.Reset {
		*to = world.Objectives{Revision: to.Revision}
	}
	for _, id := range o.Gone {
		to.RemoveMark(id)
	}
	for _, mark := range o.Marks {
		to.SetMark(mark)
	}
	if o.Counters != nil {
		to.Counters = slices.Clone(*o.Counters)
	}
	if o.Announcement != nil {
		to.Announcement = *o.Announcement
	}
	if o.Breeds != nil {
		to.Breeds = slices.Clone(*o.Breeds)
	}
	for _, drone := range o.Drones {
		to.SetBreedOf(world.FirstDrone+world.ID(drone.Index), drone.Breed)
	}
	to.Revision++
}

const (
	resetsObjectives = 1 << iota
	hasCounters
	hasAnnouncement
	hasBreeds
)

// These ride in a mark's shape.
const (
	isOutside = 0x40 << iota
	isResized
)

func (o *Objectives) append(buf []byte) []byte {
	u16 := func(values ...float64) {
		for _, v := range values {
			buf = binary.BigEndian.AppendUint16(buf, uint16(min(max(math.Round(v), 0), math.MaxUint16)))
		}
	}
	label := func(text string, color world.Color) {
		u16(float64(len(text)))
		buf = append(append(buf, text...), byte(color))
	}
	buf = append(buf, bit(o.Reset, resetsObjectives)|bit(o.Counters != nil, hasCounters)|
		bit(o.Announcement != nil, hasAnnouncement)|bit(o.Breeds != nil, hasBreeds), byte(len(o.Marks)))
	for _, m := range o.Marks {
		resized := m.Resize != world.Resize{}
		buf = append(buf, byte(m.ID), byte(m.Shape)|bit(m.Outside, isOutside)|bit(resized, isResized), byte(math.Round(100*m.Progress)))
		u16(m.At.X, m.At.Y, m.Radius, m.Box.X, m.Box.Y, float64(m.Carrier))
		label(m.Label, m.Color)
		if r := m.Resize; resized {
			u16(r.From, r.To)
			buf = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(buf, uint32(r.Began)), uint32(r.Ends))
		}
	}
	buf = append(buf, byte(len(o.Gone)))
	for _, id := range o.Gone {
		buf = append(buf, byte(id))
	}
	if o.Counters != nil {
		buf = append(buf, byte(len(*o.Counters)))
		for _, counter := range *o.Counters {
			label(counter.Label, counter.Color)
			buf = appendInts(buf, counter.Value)
		}
	}
	if a := o.Announcement; a != nil {
		u16(float64(a.Serial))
		label(a.Text, a.Color)
	}
	if o.Breeds != nil {
		buf = append(buf, byte(len(*o.Breeds)))
		for _, breed := range *o.Breeds {
			label(breed.Name, breed.Color)
		}
	}
	for _, drone := range o.Drones {
		buf = append(binary.BigEndian.AppendUint16(buf, drone.Index), drone.Breed)
	}
	return buf
}

func (o *Objectives) parse(r reader) {
	label := func(most int) (string, world.Color) {
		text, color := string(r.Bytes(min(int(r.u16()), 4*most))), r.u8()
		r.Require(int(color) < len(world.ColorNames))
		return room.CleanLabel(text, most), world.Color(color)
	}
	vec := func() world.Vec { return world.Vec{X: float64(r.u16()), Y: float64(r.u16())} }
	flags := r.u8()
	o.Reset = flags&resetsObjectives != 0
	for range r.count(world.MaxMarks) {
		id, shape := r.u8(), r.u8()
		m := world.Mark{ID: world.MarkID(id), Shape: world.Shape(shape % isOutside), Outside: shape&isOutside != 0, Progress: float64(r.u8()) / 100,
			At: vec(), Radius: float64(r.u16()), Box: vec(), Carrier: r.id()}
		if m.Label, m.Color = label(world.MaxLabel); shape&isResized != 0 {
			m.Resize = world.Resize{From: float64(r.u16()), To: float64(r.u16()), Began: world.Tick(r.Get(32)), Ends: world.Tick(r.Get(32))}
		}
		o.Marks = append(o.Marks, m)
	}
	for range r.count(world.MaxMarks) {
		o.Gone = append(o.Gone, world.MarkID(r.u8()))
	}
	if flags&hasCounters != 0 {
		counters := make([]world.Counter, r.count(2*world.MaxCounters))
		for i := range counters {
			counters[i].Label, counters[i].Color = label(world.MaxLabel)
			r.ints(&counters[i].Value)
		}
		o.Counters = &counters
	}
	if flags&hasAnnouncement != 0 {
		o.Announcement = &world.Announcement{Serial: uint16(r.u16())}
		o.Announcement.Text, o.Announcement.Color = label(world.MaxNews)
	}
	if flags&hasBreeds != 0 {
		breeds := make([]world.Breed, r.count(world.MaxBreeds))
		for i := range breeds {
			breeds[i].Name, breeds[i].Color = label(world.MaxLabel)
		}
		o.Breeds = &breeds
	}
	for r.Left() > 0 {
		o.Drones = append(o.Drones, DroneBreed{uint16(r.u16()), r.u8()})
	}
}

func (o *Objectives) Sanitize() bool {
	return !slices.ContainsFunc(o.Drones, func(d DroneBreed) bool { return d.Index >= world.MaxDrones }) &&
		!slices.ContainsFunc(o.Marks, func(m world.Mark) bool {
			return m.ID >= world.MaxMarks || int(m.Shape) >= len(world.ShapeNames) || m.Progress > 1 ||
				max(m.At.X, m.At.Y, m.Radius, m.Box.X, m.Box.Y, m.Resize.From, m.Resize.To) > world.MaxReach
		})
}
