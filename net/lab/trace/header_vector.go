package trace

import (
	"regexp"
	"slices"
	"strings"
)

// This file reads a position that stands in one cell.

var (
	positionNames = strings.Fields("pos position place location loc origin coords coordinates xy xyz point translation playerpos playerposition worldpos worldposition")

	bracketed    = regexp.MustCompile(`^\w*\s*[(\[{<](.*)[)\]}>]$`)
	axisLabel    = regexp.MustCompile(`(?i)["']?\b[xyz]["']?\s*[=:]\s*`)
	opensVector  = regexp.MustCompile(`^\s*\w*[(\[{<][^)\]}>]*\d\s*$`)
	closesVector = regexp.MustCompile(`\d\s*[)\]}>]\s*$`)
)

// vectorParts returns the two or three numbers in a cell such as "1,2,3",
// "(1.5, 2)" or "X=1 Y=2 Z=3". It returns nil for any other.
func vectorParts(cell string) []string {
	if inner := bracketed.FindStringSubmatch(cell); inner != nil {
		cell = inner[1]
	}
	if strings.ContainsAny(cell, "=:") {
		for i, label := range axisLabel.FindAllString(cell, 3) {
			if !strings.Contains(strings.ToLower(label), "xyz"[i:i+1]) {
				return nil
			}
		}
		cell = axisLabel.ReplaceAllString(cell, "")
	}
	// Beside a wider separator, a comma within a number is its decimal mark.
	parts := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(" \t;|", r) })
	if len(parts) == 1 {
		parts = strings.Split(parts[0], ",")
	}
	for i := range parts {
		if parts[i] = strings.TrimSuffix(parts[i], ","); !isNumber(parts[i]) && !noValue(parts[i]) {
			return nil
		}
	}
	if len(parts) < 2 || len(parts) > 3 {
		return nil
	}
	return parts
}

// joinVectors makes one field again of a bracketed position that was written without quotes.
func joinVectors(fields []string) []string {
	for i := 0; i < len(fields); i++ {
		if !strings.ContainsAny(fields[i], "([{<") || !opensVector.MatchString(fields[i]) {
			continue
		}
		if n := slices.IndexFunc(fields[i:min(i+4, len(fields))], closesVector.MatchString); n > 0 {
			fields = slices.Replace(fields, i, i+n+1, strings.Join(fields[i:i+n+1], ", "))
		}
	}
	return fields
}

// findVector gives the axes to one column, if that is chosen or named as the position and holds several numbers.
func (h *header) findVector() {
	x := h.column[xRole]
	if y := h.column[yRole]; y >= 0 && y != x || h.parts > 0 || h.wide != nil {
		return
	}
	for i, name := range h.names {
		if i != x && (x >= 0 || !slices.Contains(positionNames, name)) {
			continue
		}
		// "1,5" alone is a number with a decimal comma, unless a column of them is all the position there is.
		at := slices.IndexFunc(h.preview, func(row []string) bool {
			return i < len(row) && vectorParts(row[i]) != nil && (x < 0 || h.column[yRole] == x || h.column[zRole] < 0 && !isNumber(row[i]))
		})
		switch {
		case at < 0:
		case h.parts > 0:
			h.rival[xRole] = i
		default:
			h.parts, h.column[xRole], h.column[yRole] = len(vectorParts(h.preview[at][i])), i, i
		}
	}
	if h.parts == 3 && h.column[zRole] < 0 {
		h.column[zRole] = h.column[xRole]
	}
}
