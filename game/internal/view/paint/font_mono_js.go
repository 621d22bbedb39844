package paint

import "golang.org/x/image/font/gofont/goregular"

// monospaced sets the regular letters in columns. A third font would add 75 kB
// to the download, and a page needs it only to quote a host's script.
func monospaced() *typeface {
	const column = 0.62 // ems
	face := parse(goregular.TTF)
	inColumn := func(m metric) metric {
		width := min(m.advance, column)
		return metric{index: m.index, advance: column, indent: (column - width) / 2, squeeze: uint8(100 - 100*column/max(m.advance, column))}
	}
	for r, m := range face.letters {
		face.letters[r] = inColumn(m)
	}
	face.unknown = inColumn(face.unknown)
	return face
}
