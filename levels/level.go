package levels

// Every level is Cols × Rows tiles of TileSize cells, so Width × Height cells.
const (
	Cols     = 40
	Rows     = 30
	TileSize = 25
	Width    = Cols * TileSize
	Height   = Rows * TileSize
)

// MaxFixtures bounds a level's doors, turrets and pickups together.
const MaxFixtures = 128

// Level is an arena. All its positions are in cells.
type Level struct {
	Name     string // what -level takes
	Title    string // what players see
	Walls    [Rows][Cols]bool
	Spawns   []Spawn
	Nests    []Point // where drones enter; never empty
	Fixtures []Fixture
	Regions  []Region
	Look     Look `json:",omitzero"`
	// Mode is the mode that the map asks for, as its author typed it. It is not sent to guests.
	Mode string `json:",omitempty"`
}

// Point is a place in a level.
type Point struct{ X, Y float64 }

// Rect is a box, given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Center returns the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Spawn is a place where avatars enter.
type Spawn struct {
	At   Point
	Team int // 1 or 2 reserves it in team play; 0 is for anyone
}

// FixtureKind tells doors, turrets and pickups apart.
type FixtureKind uint8

// The kinds of fixture.
const (
	Door FixtureKind = iota + 1
	Turret
	Pickup
)

// Item is what a pickup gives.
type Item string

// Health is the one item that is no weapon's ammunition.
const Health Item = "health"

// items are what a map may ask for. All but Health are named after weapons.
var items = []Item{Health, "scatter", "rocket", "rail"}

// Fixture is a thing that stays in its place and is run by a script.
type Fixture struct {
	Name   string
	Kind   FixtureKind
	Script string // the YHVML entity: Door, Turret or Pickup unless the map names another
	Box    Rect   // a door's extent; a turret or a pickup stands at its centre
	Item   Item   // pickups only
	Group  string // doors of one group form an airlock
}

// Region is a box with an EPFactor threshold of its own.
type Region struct {
	Name     string
	Box      Rect
	EPFactor int // 1 to 4
}
