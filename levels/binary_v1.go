package levels

// Version 1 of the binary form is in stored demos. It is version 2 without the
// leading look. A level that had a look carried it at the end of its name, as
// 13 bytes: three RGBA colors, and a pattern's number. Each half of a byte, the
// high one first, was written as a control character from 0x10 to 0x1F.

var version1Patterns = map[byte]Pattern{1: "chart", 2: "plates", 3: "planks", 4: "flagstones", 5: "hexagons"}

// upgradeVersion1 takes and returns the bytes after the version. It leaves the
// control characters in the name, since reading any text drops them.
func upgradeVersion1(data []byte) []byte {
	old := coder{data: data}
	var halves []byte
	for _, char := range old.take(int(old.take(1)[0])) {
		if char>>4 == 1 {
			halves = append(halves, char&0xF)
		}
	}
	var look [13]byte
	if len(halves) >= 2*len(look) {
		for i := range look {
			look[i] = halves[2*i]<<4 | halves[2*i+1]
		}
	}
	upgraded, pattern := coder{data: look[:12]}, string(version1Patterns[look[12]])
	upgraded.text(&pattern)
	return append(upgraded.data, data...)
}
