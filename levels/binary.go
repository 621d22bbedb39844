package levels

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	binaryVersion = 2
	stepsPerCell  = 16 // positions travel as 16-bit counts of these
	maxTextBytes  = 4 * maxName
)

// snap rounds a length to what the binary form holds, so that host and client have the same level.
func snap(cells float64) float64 { return math.Round(cells*stepsPerCell) / stepsPerCell }

// MarshalBinary returns the compact form in which a host sends the level, and a demo stores it.
func (l *Level) MarshalBinary() ([]byte, error) {
	var r report
	if l.validate(&r, labels{}); r.errors != nil {
		return nil, r.err(l.Name)
	}
	c := coder{data: []byte{binaryVersion}}
	c.level(l)
	return c.data, nil
}

// UnmarshalBinary reads that form, and checks the level as [Load] does. After an error l is unchanged.
func (l *Level) UnmarshalBinary(data []byte) error {
	c := coder{data: data, reading: true}
	switch version := c.take(1)[0]; {
	case version == 1:
		c.data = upgradeVersion1(c.data)
	case version != binaryVersion && !c.short:
		return fmt.Errorf("the level is in format %d, and this game reads formats up to %d", version, binaryVersion)
	}
	var level Level
	c.level(&level)
	if c.short || len(c.data) > 0 || len(level.Nests) == 0 {
		return errors.New("the level is damaged")
	}
	var r report
	if level.validate(&r, labels{}); r.errors != nil {
		return r.err("the level")
	}
	*l = level
	return nil
}

// coder reads or writes, so that the layout is stated once. Writing leaves the level untouched.
type coder struct {
	data           []byte
	reading, short bool
}

func (c *coder) level(l *Level) {
	c.look(&l.Look)
	c.text(&l.Name)
	c.text(&l.Title)
	for row := range l.Walls {
		for col := 0; col < Cols; col += 8 {
			c.bits(l.Walls[row][col : col+8])
		}
	}
	codeList(c, &l.Spawns, func(s *Spawn) {
		c.cells(&s.At.X, &s.At.Y)
		codeByte(c, &s.Team)
	})
	codeList(c, &l.Nests, func(p *Point) { c.cells(&p.X, &p.Y) })
	codeList(c, &l.Fixtures, func(f *Fixture) {
		c.text(&f.Name)
		codeByte(c, &f.Kind)
		c.text(&f.Script)
		c.cells(&f.Box.X, &f.Box.Y, &f.Box.W, &f.Box.H)
		c.text((*string)(&f.Item))
		c.text(&f.Group)
	})
	codeList(c, &l.Regions, func(r *Region) {
		c.text(&r.Name)
		c.cells(&r.Box.X, &r.Box.Y, &r.Box.W, &r.Box.H)
		codeByte(c, &r.EPFactor)
	})
}

func (c *coder) look(l *Look) {
	for _, color := range l.colors() {
		for _, channel := range []*uint8{&color.R, &color.G, &color.B, &color.A} {
			codeByte(c, channel)
		}
	}
	if c.text((*string)(&l.Pattern)); c.reading && !slices.Contains(Patterns(), l.Pattern) {
		l.Pattern = ""
	}
}

// take returns the next n bytes, or zeros once they have run out.
func (c *coder) take(n int) []byte {
	if len(c.data) < n {
		c.short = true
		return make([]byte, n)
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func codeByte[T ~int | ~uint8](c *coder, n *T) {
	if c.reading {
		*n = T(c.take(1)[0])
	} else {
		c.data = append(c.data, byte(*n))
	}
}

func codeList[T any](c *coder, list *[]T, each func(*T)) {
	count := len(*list)
	if codeByte(c, &count); c.reading && count > 0 {
		*list = make([]T, count)
	}
	for i := range *list {
		each(&(*list)[i])
	}
}

func (c *coder) bits(eight []bool) {
	var packed uint8
	for i, set := range eight {
		if set {
			packed |= 1 << i
		}
	}
	if codeByte(c, &packed); c.reading {
		for i := range eight {
			eight[i] = packed>>i&1 == 1
		}
	}
}

func (c *coder) cells(lengths ...*float64) {
	for _, length := range lengths {
		if c.reading {
			*length = float64(binary.BigEndian.Uint16(c.take(2))) / stepsPerCell
		} else {
			c.data = binary.BigEndian.AppendUint16(c.data, uint16(math.Round(*length*stepsPerCell)))
		}
	}
}

func (c *coder) text(s *string) {
	size := min(len(*s), maxTextBytes)
	if codeByte(c, &size); c.reading {
		*s = clean(string(c.take(size)))
	} else {
		c.data = append(c.data, (*s)[:size]...)
	}
}
