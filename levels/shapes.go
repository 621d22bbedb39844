package levels

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const maxCorners = 256 // of one polygon

// tiledPath is the corners of a polygon or a polyline, from the object's position.
type tiledPath struct {
	Corners corners `xml:"points,attr"`
}

type corners []Point

func (p *tiledPath) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, (*[]Point)(&p.Corners))
}

// UnmarshalText reads XML's form, such as "0,0 25,0 25,50".
func (c *corners) UnmarshalText(text []byte) error {
	for pair := range strings.FieldsSeq(string(text)) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(second, 64)
		if errX != nil || errY != nil {
			return fmt.Errorf("%.40q is not a point", pair)
		}
		*c = append(*c, Point{x, y})
	}
	return nil
}

// tiledFlag is a flag that JSON gives as true and XML as an empty element.
type tiledFlag struct{ off bool }

func (m *tiledFlag) UnmarshalJSON(data []byte) error {
	m.off = string(data) == "false"
	return nil
}

func (m *tiledFlag) set() bool { return m != nil && !m.off }

// shape is an object's outline on the map.
type shape struct {
	at       Point // the object's position, about which Tiled rotates it
	sin, cos float64
	box      Rect    // from at, before rotation
	corners  []Point // the same; those of box, unless it is a polygon or a polyline
	path     bool
	ellipse  bool
	capsule  bool
}

// shape takes the tile that the object shows, which is zero for a plain shape.
func (b *builder) shape(o *tiledObject, origin Point, shown tile) shape {
	s := shape{at: Point{origin.X + o.X, origin.Y + o.Y}, box: Rect{W: value(o.Width), H: value(o.Height)},
		ellipse: o.Ellipse.set(), capsule: o.Capsule.set() && b.use(capsules)}
	if shown.tileset != nil {
		if (s.box.W == 0 || s.box.H == 0) && shown.size != (Point{}) && b.use(tileSizes) {
			s.box.W, s.box.H = cmp.Or(s.box.W, shown.size.X), cmp.Or(s.box.H, shown.size.Y)
		}
		anchor := tileAnchor(shown.alignment)
		s.box = b.drawnBox(shown, Rect{-anchor.X * s.box.W, -anchor.Y * s.box.H, s.box.W, s.box.H})
	}
	s.sin, s.cos = math.Sincos(value(o.Rotation) * math.Pi / 180)
	left, top, w, h := s.box.X, s.box.Y, s.box.W, s.box.H
	s.corners = []Point{{left, top}, {left + w, top}, {left + w, top + h}, {left, top + h}}
	for _, path := range []*tiledPath{o.Polygon, o.Polyline} {
		if path != nil && len(path.Corners) > 0 {
			s.corners, s.path = path.Corners, true
		}
	}
	return s
}

func (s shape) place(p Point) Point {
	return Point{s.at.X + p.X*s.cos - p.Y*s.sin, s.at.Y + p.X*s.sin + p.Y*s.cos}
}

// bounds returns the upright box around the shape.
func (s shape) bounds() Rect {
	low, high := s.place(s.corners[0]), s.place(s.corners[0])
	for _, corner := range s.corners {
		p := s.place(corner)
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Rect{snap(low.X), snap(low.Y), snap(high.X - low.X), snap(high.Y - low.Y)}
}

// fillsBounds reports whether the shape is an upright rectangle.
func (s shape) fillsBounds() bool {
	var twiceArea float64
	for i, p := range s.corners {
		q := s.corners[(i+1)%len(s.corners)]
		twiceArea += p.X*q.Y - q.X*p.Y
	}
	box := s.bounds()
	return !s.ellipse && !s.capsule && math.Abs(twiceArea)/2 >= 0.99*box.W*box.H
}

// covers reports whether a point is in the shape. Any but a polygon
// counts as at least a tile thick, so that a thin wall is not lost.
func (s shape) covers(p Point) bool {
	dx, dy := p.X-s.at.X, p.Y-s.at.Y
	p = Point{snap(dx*s.cos + dy*s.sin), snap(dy*s.cos - dx*s.sin)}
	if !s.path {
		w, h := max(s.box.W, TileSize), max(s.box.H, TileSize)
		x, y := (p.X-s.box.Center().X)/w, (p.Y-s.box.Center().Y)/h
		if radius := min(w, h) / 2; s.capsule && math.Hypot(max(math.Abs(x*w)-w/2+radius, 0), max(math.Abs(y*h)-h/2+radius, 0)) > radius {
			return false
		}
		if s.ellipse {
			return math.Hypot(x, y) <= 0.5
		}
		return x > -0.5 && x <= 0.5 && y > -0.5 && y <= 0.5
	}
	inside := false
	for i, a := range s.corners {
		b := s.corners[(i+1)%len(s.corners)]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return inside
}
