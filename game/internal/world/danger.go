package world

import (
	"math"

	"deadreckon/levels"
)

// The tolls are added to a step's cost. A step beside a hazard counts twice, and a step in one thirty times.
const (
	besideToll = straightCost
	insideToll = 29 * straightCost

	// besideMargin is half a tile's diagonal, so the node nearest to any place in a hazard has a toll.
	besideMargin = 18
	insideMargin = 4

	dangerFields = 64 // 5 kB each
)

// Tolls say how much to shun each part of a level. The zero value shuns nothing.
type Tolls [nodeCount]uint8

// Shun adds a hazard, given whether a place is within a margin of it. It returns how often it asked.
func (t *Tolls) Shun(covers func(at Vec, margin float64) bool) (asked int) {
	// One question rules out a whole square of nodes.
	const side, reach = 5, 3*levels.TileSize + besideMargin
	for top := 0; top < levels.Rows; top += side {
		for left := 0; left < levels.Cols; left += side {
			corner := node(top*nodeCols + left)
			if asked++; !covers((corner + side/2*(nodeCols+1)).pos(), reach) {
				continue
			}
			for i := range node(side * side) {
				switch n := corner + i/side*nodeCols + i%side; {
				case t[n] == insideToll:
					continue
				case covers(n.pos(), insideMargin):
					t[n] = insideToll
				case covers(n.pos(), besideMargin):
					t[n] = besideToll
				}
				asked += 2
			}
		}
	}
	return asked
}

// Danger finds ways over a terrain that keep out of hazards.
type Danger struct {
	terrain *Terrain
	tolls   Tolls
	tolled  bool // some node has a toll
	goals   [dangerFields]node
	fields  [dangerFields]*flowField // the oldest is used again
	found   int                      // since the tolls changed
}

// NewDanger returns one that knows of no hazard.
func NewDanger(t *Terrain) *Danger { return &Danger{terrain: t} }

// SetTolls says where the hazards are now.
func (d *Danger) SetTolls(tolls *Tolls) {
	if *tolls != d.tolls {
		d.tolls, d.tolled, d.found = *tolls, *tolls != Tolls{}, 0
	}
}

// Route is Terrain.Route round the hazards too. It leaves one by the shortest way, and
// crosses one only if the way round is thirty times as long. The length includes the tolls.
func (d *Danger) Route(from, to Vec, width float64) (heading Vec, length float64) {
	t := d.terrain
	if !d.tolled {
		return t.Route(from, to, width)
	}
	return t.route(from, to, width, d.flowFieldTo, func(ahead Vec) bool { return d.tollFree(from, ahead) && t.passable(from, ahead, width) })
}

// tollFree reports whether a straight line keeps clear of the hazards.
func (d *Danger) tollFree(from, to Vec) bool {
	const half = levels.TileSize / 2
	steps := int(from.Dist(to)/half) + 1
	d.terrain.work.Repeated += 2 * steps
	for i := 1; i <= steps; i++ {
		col, row := tileAt(from.Add(to.Sub(from).Scale(float64(i) / float64(steps))).Add(Vec{X: half, Y: half}))
		if d.tolls[row*nodeCols+col] > 0 {
			return false
		}
	}
	return true
}

func (d *Danger) flowFieldTo(goal node) *flowField {
	for i, known := range d.goals[:min(d.found, dangerFields)] {
		if known == goal {
			return d.fields[i]
		}
	}
	i := d.found % dangerFields
	if d.found++; d.fields[i] == nil {
		d.fields[i] = new(flowField)
	}
	d.goals[i] = goal
	d.terrain.findFlowField(d.fields[i], goal, &d.tolls)
	d.terrain.work.Cached += d.fields[i].work
	return d.fields[i]
}

// SafeGround returns the place outside the hazards that is the shortest walk from another.
func (d *Danger) SafeGround(near Vec) Vec {
	return d.best(near, func(node) float64 { return 0 })
}

// Refuge returns where a body should go to be a gap away from a threat: somewhere
// close by and roomy, outside the hazards, that it can reach before the threat does.
func (d *Danger) Refuge(from, threat Vec, gap float64) Vec {
	const (
		gapWorth  = 4   // cells of walking, for each cell of the gap
		roomWorth = 9   // for each open node round it
		lateCost  = 1e3 // of a place that the threat is nearer to
	)
	t := d.terrain
	mine, theirs, room := t.flowFieldTo(t.nodeNear(from)), t.flowFieldTo(t.nodeNear(threat)), &t.atlas().room
	return d.best(from, func(n node) float64 {
		worth := gapWorth*min(n.pos().Dist(threat), gap) + roomWorth*float64(room[n])
		if theirs.cost[n] < mine.cost[n] {
			worth -= lateCost
		}
		return worth
	})
}

// best returns the node whose worth, in cells, most exceeds the walk to it and its toll.
func (d *Danger) best(from Vec, worth func(node) float64) Vec {
	t := d.terrain
	walk, best, most := t.flowFieldTo(t.nodeNear(from)), from, math.Inf(-1)
	t.work.Repeated += nodeCount
	for n := range node(nodeCount) {
		if walk.cost[n] == unreached {
			continue
		}
		toll := float64(d.tolls[n])
		if net := worth(n) - walk.length(n) - 2*toll*toll; net > most {
			best, most = n.pos(), net
		}
	}
	return best
}
