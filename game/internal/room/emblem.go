package room

import "slices"

// Emblem is a player's color and shape. Each is a place in its list of names,
// counted from 1; 0 leaves the choice to the host.
type Emblem struct {
	Color uint8 `json:"color,omitempty"`
	Shape uint8 `json:"shape,omitempty"`
}

// emblemChoices is the number of colors, and of shapes.
const emblemChoices = 8

// EmblemColors names the colors.
func EmblemColors() []string {
	return []string{"orange", "pink", "green", "yellow", "blue", "sky", "red", "violet"}
}

// EmblemShapes names the shapes.
func EmblemShapes() []string {
	return []string{"square", "triangle", "star", "diamond", "cross", "circle", "wedge", "hourglass"}
}

// Complete reports whether e has both a known color and a known shape.
func (e Emblem) Complete() bool {
	return e.Color >= 1 && e.Color <= emblemChoices && e.Shape >= 1 && e.Shape <= emblemChoices
}

// Deal returns the emblem for a player who wishes for e. While there is a free
// one, no two players get the same; the shape gives way before the color.
// Whatever e leaves open is filled with the least used choice.
func (e Emblem) Deal(taken []Emblem) Emblem {
	var best Emblem
	var least []int
	for i := range uint8(emblemChoices * emblemChoices) {
		candidate := Emblem{1 + i/emblemChoices, 1 + i%emblemChoices}
		var doubles, colors, shapes int
		for _, other := range taken {
			doubles += oneIf(other == candidate)
			colors += oneIf(other.Color == candidate.Color)
			shapes += oneIf(other.Shape == candidate.Shape)
		}
		cost := []int{doubles, oneIf(candidate.Color != e.Color), oneIf(candidate.Shape != e.Shape), colors, shapes}
		if least == nil || slices.Compare(cost, least) < 0 {
			best, least = candidate, cost
		}
	}
	return best
}

func oneIf(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
