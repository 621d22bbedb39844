package world

import (
	"math"

	"deadreckon/levels"
)

// node is a corner between tiles. Paths run on corners because an avatar is
// wider than a tile: the middle of a two-tile passage is a row of corners.
type node int16

const (
	nodeCols  = levels.Cols + 1
	nodeCount = nodeCols * (levels.Rows + 1)

	straightCost, diagonalCost = 5, 7
	unreached                  = math.MaxUint16
	lookAhead                  = 8 // nodes
)

func (n node) pos() Vec {
	return Vec{X: float64(n%nodeCols) * levels.TileSize, Y: float64(n/nodeCols) * levels.TileSize}
}

// flowField is the way to one goal from every node.
type flowField struct {
	cost [nodeCount]uint16
	next [nodeCount]node
	work int // that it took to find
}

// length returns the cost from a node, in cells.
func (f *flowField) length(from node) float64 {
	return float64(f.cost[from]) * levels.TileSize / straightCost
}

// routes are one terrain's use of its atlas.
type routes struct {
	atlas *atlas          // nil until it is needed
	paid  [nodeCount]bool // by goal, so that the work counted does not depend on other matches
	queue []node
}

// Route returns the unit direction in which a body should go to reach a place
// round the walls, and the length of that way. Doors count as open. Where there
// is no way, the direction is straight and the length is infinite.
func (t *Terrain) Route(from, to Vec, width float64) (heading Vec, length float64) {
	return t.route(from, to, width, t.flowFieldTo, func(ahead Vec) bool { return t.passable(from, ahead, width) })
}

// route follows a flow field, and cuts its corners where it may go directly.
func (t *Terrain) route(from, to Vec, width float64, fieldTo func(node) *flowField, direct func(Vec) bool) (heading Vec, length float64) {
	straight := to.Sub(from)
	if !Finite(straight) {
		return Vec{}, math.Inf(1)
	}
	if direct(to) {
		return straight.Unit(), straight.Len()
	}
	start, goal := t.nodeNear(from), t.nodeNear(to)
	way := fieldTo(goal)
	if way.cost[start] == unreached {
		return straight.Unit(), math.Inf(1)
	}
	length = way.length(start) + goal.pos().Dist(to)
	for ahead := lookAhead; ahead > 0; ahead /= 2 {
		n := start
		for range ahead {
			n = way.next[n]
		}
		if n != start && direct(n.pos()) {
			return n.pos().Sub(from).Unit(), length
		}
	}
	if start == goal {
		return straight.Unit(), length
	}
	if next := way.next[start].pos(); t.passable(from, next, width) { // only a toll is in the way
		return next.Sub(from).Unit(), length
	}
	return start.pos().Sub(from).Unit(), length
}

func (t *Terrain) atlas() *atlas {
	if t.routes.atlas == nil {
		t.routes.atlas = atlasOf(t.level)
	}
	return t.routes.atlas
}

// nodeNear returns the nearest open node, looking in growing squares round p's tile.
func (t *Terrain) nodeNear(p Vec) node {
	open := &t.atlas().open
	tileCol, tileRow := tileAt(p)
	best, bestDistance := node(0), math.Inf(1)
	for ring := 0; ring < levels.Cols && best == 0; ring++ {
		t.work.Repeated += 4 * (ring + 1) * (ring + 1)
		for row := max(tileRow-ring, 0); row <= min(tileRow+1+ring, levels.Rows); row++ {
			for col := max(tileCol-ring, 0); col <= min(tileCol+1+ring, levels.Cols); col++ {
				if n := node(row*nodeCols + col); open[n] && n.pos().Dist(p) < bestDistance {
					best, bestDistance = n, n.pos().Dist(p)
				}
			}
		}
	}
	return best
}

func (t *Terrain) flowFieldTo(goal node) *flowField {
	known := &t.atlas().fields[goal]
	way := known.Load()
	if way == nil {
		way = new(flowField)
		t.findFlowField(way, goal, &Tolls{}) // another match may be finding the same one
		known.Store(way)
	}
	if !t.routes.paid[goal] {
		t.routes.paid[goal], t.work.Cached = true, t.work.Cached+way.work
	}
	return way
}

func (t *Terrain) findFlowField(way *flowField, goal node, tolls *Tolls) {
	open := &t.atlas().open
	for n := range way.cost {
		way.cost[n] = unreached
	}
	way.cost[goal], way.next[goal] = 0, goal
	if !open[goal] {
		return
	}
	// With so few edge costs, relaxing from a plain queue revisits few nodes.
	queue := append(t.routes.queue[:0], goal)
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, d := range [...][2]node{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			across, down := d[0], d[1]*nodeCols
			to, step := at+across+down, straightCost
			if across != 0 && down != 0 {
				step = diagonalCost
			}
			cost := uint16(min(int(way.cost[at])+step+step*int(tolls[at])/straightCost, unreached-1))
			if open[at+across] && open[at+down] && open[to] && cost < way.cost[to] {
				way.cost[to], way.next[to] = cost, at
				queue = append(queue, to)
			}
		}
	}
	t.routes.queue, way.work = queue, 16*len(queue)
}
