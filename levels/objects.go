package levels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// template is a Tiled object template, with the tile that its object shows.
type template struct {
	object tiledObject
	tile   tile
	err    error
}

func (b *builder) template(reference string) *template {
	if t, ok := b.templates[reference]; ok {
		return t
	}
	if len(b.templates) == maxReferences {
		return &template{err: fmt.Errorf("the map uses more than %d templates", maxReferences)}
	}
	var file tiledTemplate
	path := beside(b.path, reference)
	t := &template{err: decodeFile(b.open, path, &file)}
	t.object = file.Object
	t.object.Name, t.object.tiledClass = clean(file.Object.Name), tiledClass{Class: clean(file.Object.class())}
	t.object.Properties = heritable(file.Object.Properties)
	t.tile = findTile([]*tileset{readTileset(b.open, path, file.Tileset)}, file.Object.GID)
	if b.templates == nil {
		b.templates = map[string]*template{}
	}
	b.templates[reference] = t
	return t
}

// resolve fills in what an object inherits from its template and its tile.
// It returns the point of the object's box that its position stands for, as fractions of its size.
func (b *builder) resolve(o *tiledObject) (anchor Point, err error) {
	shown := findTile(b.tilesets, o.GID)
	if o.Template != "" {
		t := b.template(o.Template)
		if t.err != nil {
			return anchor, t.err
		}
		if o.GID == 0 {
			o.GID, shown = t.object.GID, t.tile
		}
		o.Name, o.Class = cmp.Or(o.Name, t.object.Name), cmp.Or(o.class(), t.object.class())
		o.Width, o.Height = cmp.Or(o.Width, t.object.Width), cmp.Or(o.Height, t.object.Height)
		o.Rotation = cmp.Or(o.Rotation, t.object.Rotation)
		o.Properties = append(heritable(o.Properties), t.object.Properties...)
	}
	if o.GID == 0 {
		return anchor, nil
	}
	if shown.err != nil {
		return anchor, fmt.Errorf("its tileset is needed: %w", shown.err)
	}
	o.Class = cmp.Or(o.class(), shown.class())
	o.Properties = append(heritable(o.Properties), shown.Properties...)
	return tileAnchor(shown.alignment), nil
}

func tileAnchor(alignment string) Point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	along := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return Point{along("left", "right"), along("top", "bottom")}
}

// bounds returns the box around an object, which Tiled rotates about its position.
func (o *tiledObject) bounds(origin, anchor Point) Rect {
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	dx, dy := (0.5-anchor.X)*o.Width, (0.5-anchor.Y)*o.Height
	w := math.Abs(o.Width*cos) + math.Abs(o.Height*sin)
	h := math.Abs(o.Width*sin) + math.Abs(o.Height*cos)
	x, y := origin.X+o.X+dx*cos-dy*sin, origin.Y+o.Y+dx*sin+dy*cos
	return Rect{snap(x - w/2), snap(y - h/2), snap(w), snap(h)}
}

// label names an object as its author can find it in Tiled.
func (o *tiledObject) label() string {
	label := fmt.Sprintf("%s %d", cmp.Or(clean(o.class()), "object"), o.ID)
	if o.Name != "" {
		label += fmt.Sprintf(" %q", clean(o.Name))
	}
	return label
}

func (b *builder) addObject(o tiledObject, origin Point) {
	anchor, err := b.resolve(&o)
	if err != nil {
		// One lost file fails every object that uses it, so only the first is named.
		if !slices.ContainsFunc(b.causes, func(cause string) bool { return strings.HasSuffix(cause, err.Error()) }) {
			b.failf("%s: %v", o.label(), err)
		}
		return
	}
	if o.class() == "" && slices.Contains(classes(), fold(o.Name)) {
		o.Class = o.Name // people mix up Tiled's two fields
	}
	box := o.bounds(origin, anchor)
	center := Point{snap(box.Center().X), snap(box.Center().Y)}
	name := cmp.Or(clean(o.Name), o.label())
	switch class := o.class(); class {
	case "spawn":
		b.level.Spawns = append(b.level.Spawns, Spawn{center, b.number(&o, "team", 0)})
		b.labels.spawns = append(b.labels.spawns, o.label())
	case "nest":
		b.level.Nests = append(b.level.Nests, center)
		b.labels.nests = append(b.labels.nests, o.label())
	case "region":
		b.level.Regions = append(b.level.Regions, Region{name, onMap(box), b.number(&o, "epfactor", 1)})
		b.labels.regions = append(b.labels.regions, o.label())
	case "door":
		if math.Mod(o.Rotation, 90) != 0 {
			b.failf("%s: it is rotated by %g°, and must be upright or on its side", o.label(), o.Rotation)
		}
		b.addFixture(&o, Fixture{Name: name, Kind: Door, Script: "Door", Box: box, Group: clean(property(o.Properties, "group"))})
	case "turret":
		b.addFixture(&o, Fixture{Name: name, Kind: Turret, Script: "Turret", Box: box})
	case "pickup":
		item := Item(cmp.Or(clean(fold(property(o.Properties, "item"))), string(Health)))
		b.addFixture(&o, Fixture{Name: name, Kind: Pickup, Script: "Pickup", Box: box, Item: item})
	case "", "note":
	default:
		if o.Text == nil {
			b.failf("%s: unknown class; the classes are %s", o.label(), strings.Join(classes(), ", "))
		}
	}
}

func classes() []string {
	return []string{"spawn", "nest", "door", "turret", "pickup", "region", "note"}
}

func (b *builder) addFixture(o *tiledObject, f Fixture) {
	f.Script = cmp.Or(clean(property(o.Properties, "script")), f.Script)
	b.level.Fixtures = append(b.level.Fixtures, f)
	b.labels.fixtures = append(b.labels.fixtures, o.label())
}

func (b *builder) number(o *tiledObject, name string, otherwise int) int {
	text := property(o.Properties, name)
	if text == "" {
		return otherwise
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n != float64(int32(n)) {
		b.failf("%s: its %s is %.40q, and must be a whole number", o.label(), name, text)
		return otherwise
	}
	return int(n)
}

// onMap trims a box that was dragged a little over the edge.
func onMap(r Rect) Rect {
	x, y := max(r.X, 0), max(r.Y, 0)
	return Rect{x, y, min(r.X+r.W, Width) - x, min(r.Y+r.H, Height) - y}
}
