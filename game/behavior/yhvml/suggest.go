package yhvml

import (
	"iter"
	"strings"
)

// suggest returns a hint with the known name nearest to a misspelt one, or "".
func suggest(name string, known iter.Seq[string]) string {
	typed := []rune(strings.ToLower(name))
	best, least := "", len(typed)/3+1
	for candidate := range known {
		if candidate == synonyms[string(typed)] {
			return "; did you mean " + candidate + "?"
		}
		other := []rune(strings.ToLower(candidate))
		if candidate == name || max(len(other)-len(typed), len(typed)-len(other)) > least {
			continue
		}
		if d := editDistance(typed, other); d < least || d == least && candidate < best {
			best, least = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b []rune) int {
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for i := 0; i <= len(a); i++ {
		before, last, row = last, row, before
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = last[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(before[j-2], last[j], row[j-1])
			default:
				row[j] = 1 + min(last[j-1], last[j], row[j-1])
			}
		}
	}
	return row[len(b)]
}

// synonyms gives YHVML's word for those that people bring from other languages.
var synonyms = map[string]string{
	"double": "float", "long": "int", "integer": "int", "boolean": "bool", "str": "string",
	"vector": "vec", "vector2": "vec", "sleep": "wait", "delay": "wait", "println": "print",
	"size": "len", "push": "append", "rand": "random", "normalize": "unit", "position": "pos", "velocity": "vel",
}
