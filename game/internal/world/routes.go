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
}

// routes keeps a flow field for each goal that has been asked for: at most 6 MB.
type routes struct {
	open   []bool
	fields [nodeCount]*flowField
	queue  []node
}

// Route returns the unit direction in which a body should go to reach a place
// round the walls, and the length of that way. Doors count as open. Where there
// is no way, the direction is straight and the length is infinite.
func (t *Terrain) Route(from, to Vec, width float64) (heading Vec, length float64) {
	straight := to.Sub(from)
	if !Finite(straight) {
		return Vec{}, math.Inf(1)
	}
	if t.passable(from, to, width) {
		return straight.Unit(), straight.Len()
	}
	start, goal := t.nodeNear(from), t.nodeNear(to)
	way := t.flowFieldTo(goal)
	if way.cost[start] == unreached {
		return straight.Unit(), math.Inf(1)
	}
	length = float64(way.cost[start])*levels.TileSize/straightCost + goal.pos().Dist(to)
	for ahead := lookAhead; ahead > 0; ahead /= 2 {
		n := start
		for range ahead {
			n = way.next[n]
		}
		if n != start && t.passable(from, n.pos(), width) {
			return n.pos().Sub(from).Unit(), length
		}
	}
	if start == goal {
		return straight.Unit(), length
	}
	return start.pos().Sub(from).Unit(), length
}

func (t *Terrain) openNodes() []bool {
	if t.routes.open == nil {
		t.routes.open = make([]bool, nodeCount)
		walls := &t.level.Walls
		for row := 1; row < levels.Rows; row++ {
			for col := 1; col < levels.Cols; col++ {
				t.routes.open[row*nodeCols+col] = !(walls[row][col] || walls[row-1][col] || walls[row][col-1] || walls[row-1][col-1])
			}
		}
	}
	return t.routes.open
}

// nodeNear returns the nearest open node, looking in growing squares round p's tile.
func (t *Terrain) nodeNear(p Vec) node {
	open := t.openNodes()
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
	if known := t.routes.fields[goal]; known != nil {
		return known
	}
	open, way := t.openNodes(), new(flowField)
	t.routes.fields[goal] = way
	for n := range way.cost {
		way.cost[n] = unreached
	}
	way.cost[goal], way.next[goal] = 0, goal
	if !open[goal] {
		return way
	}
	// With only two edge costs, relaxing from a plain queue revisits few nodes.
	queue := append(t.routes.queue[:0], goal)
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, d := range [...][2]node{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			across, down := d[0], d[1]*nodeCols
			to, cost := at+across+down, way.cost[at]+straightCost
			if across != 0 && down != 0 {
				cost = way.cost[at] + diagonalCost
			}
			if open[at+across] && open[at+down] && open[to] && cost < way.cost[to] {
				way.cost[to], way.next[to] = cost, at
				queue = append(queue, to)
			}
		}
	}
	t.routes.queue, t.work.Cached = queue, t.work.Cached+16*len(queue)
	return way
}
