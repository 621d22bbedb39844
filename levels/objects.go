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
	path := resolvePath(b.path, reference)
	t := &template{err: decodeFile(b, path, &file)}
	t.object = file.Object
	name := clean(value(file.Object.Name))
	t.object.Name, t.object.tiledClass = &name, tiledClass{Class: clean(file.Object.class())}
	t.object.Properties = boundProperties(file.Object.Properties)
	t.tile = findTile([]*tileset{b.readTileset(path, file.Tileset)}, value(file.Object.GID))
	if b.templates == nil {
		b.templates = map[string]*template{}
	}
	b.templates[reference] = t
	return t
}

// resolve fills in what an object inherits from its template and its tile.
// It returns that tile, or zero if the object is a plain shape.
func (b *builder) resolve(o *tiledObject, inWalls bool) (shown tile, err error) {
	shown = findTile(b.tilesets, value(o.GID))
	if o.Template != "" {
		t := b.template(o.Template)
		if t.err != nil {
			return shown, t.err
		}
		if o.GID == nil {
			o.GID, shown = t.object.GID, t.tile
		}
		o.inherit(&t.object)
	}
	if o.class() == "" && shown.class == "" && slices.Contains(classes(), fold(value(o.Name))) {
		o.Class = *o.Name // people mix up Tiled's two fields
	}
	switch {
	case value(o.GID) == 0:
		return tile{}, nil
	case shown.err == nil || o.class() == "note":
	case o.class() == "" && !inWalls:
		return shown, fmt.Errorf("its tileset is needed, or a class of its own (note, for a decoration): %w", shown.err)
	default:
		b.warnf("tile objects stand on their bottom left corners and take no property from their tiles, for want of a tileset: %v", shown.err)
	}
	o.Class = cmp.Or(o.class(), shown.class)
	o.Properties = append(boundProperties(o.Properties), shown.properties...)
	return shown, nil
}

// inherit takes from a template each key that the instance lacks. As in Tiled, an empty class is no class.
func (o *tiledObject) inherit(from *tiledObject) {
	o.Name, o.Class = cmp.Or(o.Name, from.Name), cmp.Or(o.class(), from.class())
	o.Width, o.Height, o.Rotation = cmp.Or(o.Width, from.Width), cmp.Or(o.Height, from.Height), cmp.Or(o.Rotation, from.Rotation)
	if o.Polygon == nil && o.Polyline == nil && o.Ellipse == nil && o.Capsule == nil && o.Point == nil && o.Text == nil {
		o.Polygon, o.Polyline, o.Ellipse, o.Capsule, o.Text = from.Polygon, from.Polyline, from.Ellipse, from.Capsule, from.Text
	}
	o.Properties = append(boundProperties(o.Properties), from.Properties...)
}

// tileAnchor returns the point of a tile object's box that its position stands for, as fractions of its size.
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

// label names an object as its author can find it in Tiled.
func (o *tiledObject) label() string {
	label := fmt.Sprintf("%s %d", cmp.Or(clean(o.class()), "object"), o.ID)
	if name := value(o.Name); name != "" {
		label += fmt.Sprintf(" %q", clean(name))
	}
	return label
}

func (b *builder) addObject(o tiledObject, origin Point, inWalls bool) {
	shown, err := b.resolve(&o, inWalls)
	if err != nil {
		if !b.reported(err) {
			b.failf("%s: %v", o.label(), err)
		}
		return
	}
	o.Properties = b.properties(o.label(), classUse{"object", o.class()}, o.Properties)
	outline := b.shape(&o, origin, shown)
	if len(outline.corners) > maxCorners {
		b.warnf("%s has more than %d corners, and only those are read", o.label(), maxCorners)
		outline.corners = outline.corners[:maxCorners]
	}
	box := outline.bounds()
	center := Point{snap(box.Center().X), snap(box.Center().Y)}
	name := cmp.Or(clean(value(o.Name)), o.label())
	class := o.class()
	if class == "" && o.Text == nil && (inWalls || isSolid(o.Properties)) {
		class = "wall"
	}
	if takes, ok := classProperties[class]; ok && len(o.Properties) > 0 {
		b.warnUnused(o.label(), o.Properties, takes...)
	}
	if (class == "door" || class == "region") && !outline.fillsBounds() {
		b.warnf("%s is not an upright rectangle, so it stands for the box around it", o.label())
	}
	switch class {
	case "wall":
		b.addWall(&o, outline)
	case "spawn":
		b.level.Spawns = append(b.level.Spawns, Spawn{center, b.team(&o)})
		b.labels.spawns = append(b.labels.spawns, o.label())
	case "nest":
		b.level.Nests = append(b.level.Nests, center)
		b.labels.nests = append(b.labels.nests, o.label())
	case "region":
		b.level.Regions = append(b.level.Regions, Region{name, clampToMap(box), b.number(&o, "epfactor", 1)})
		b.labels.regions = append(b.labels.regions, o.label())
	case "door":
		if math.Mod(value(o.Rotation), 90) != 0 {
			b.failf("%s: it is rotated by %g°, and must be upright or on its side", o.label(), *o.Rotation)
		}
		b.addFixture(&o, Fixture{Name: name, Kind: Door, Script: "Door", Box: box, Group: clean(property(o.Properties, "group"))})
	case "turret":
		b.addFixture(&o, Fixture{Name: name, Kind: Turret, Script: "Turret", Box: box})
	case "pickup":
		item := Item(cmp.Or(clean(fold(property(o.Properties, "item"))), string(Health)))
		b.addFixture(&o, Fixture{Name: name, Kind: Pickup, Script: "Pickup", Box: box, Item: item})
	case "":
		b.warnClassless(&o)
	case "note":
	default:
		if o.Text == nil {
			b.failf("%s: unknown class; the classes are %s", o.label(), list(classes()))
		}
	}
}

func (b *builder) addFixture(o *tiledObject, f Fixture) {
	f.Script = cmp.Or(clean(property(o.Properties, "script")), f.Script)
	b.level.Fixtures = append(b.level.Fixtures, f)
	b.labels.fixtures = append(b.labels.fixtures, o.label())
}

// team takes a name too, since that is what an enum of teams holds.
func (b *builder) team(o *tiledObject) int {
	if team, named := map[string]int{"none": 0, "any": 0, "anyone": 0, "blue": 1, "orange": 2}[fold(property(o.Properties, "team"))]; named {
		return team
	}
	return b.number(o, "team", 0)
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

// clampToMap trims a box that was dragged a little over the edge.
func clampToMap(r Rect) Rect {
	x, y := max(r.X, 0), max(r.Y, 0)
	return Rect{x, y, min(r.X+r.W, Width) - x, min(r.Y+r.H, Height) - y}
}
