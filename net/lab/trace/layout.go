package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// layout says which cells of a record to read, and in what units.
type layout struct {
	header
	options  Options // with what the headings add to the user's
	things   []thing // one, unless the table is wide
	axes     [3]role // the two of the ground, and the height
	plainIDs bool    // leave out the rows that name no player, and the ids of slots
}

// thing is where one player's position stands in a row.
type thing struct {
	name   string // for a row in which no player column gives one
	column [roles]int
}

func (t *thing) field(fields []string, of role) string {
	if column := t.column[of]; column >= 0 && column < len(fields) {
		return fields[column]
	}
	return ""
}

func newLayout(h header, options Options, plainIDs bool) (layout, error) {
	l := layout{header: h, options: options, things: h.wide, axes: [3]role{xRole, yRole, zRole}, plainIDs: plainIDs}
	if l.wantsSlotIDs() {
		slots := h.slotsOf(h.wide)
		for i := range l.things {
			l.things[i].column[idRole] = slots.id(i)
		}
	}
	if h.wide == nil {
		l.things = []thing{{column: h.column}}
	}
	for r, name := range options.chosen() {
		if name != "" && name != noColumn && h.column[r] < 0 {
			return l, lineError(h.line, "no column is named %s", quote(name))
		}
	}
	if err := l.chooseAxes(); err != nil {
		return l, err
	}
	err := l.chooseTimeUnit()
	return l, err
}

func (l *layout) wantsSlotIDs() bool { return !l.plainIDs && l.options.chosen()[idRole] != noColumn }

func (l *layout) chooseAxes() error {
	first := l.things[0].column
	allHaveZ := !slices.ContainsFunc(l.things, func(t thing) bool { return t.column[zRole] < 0 })
	if allHaveZ && (l.options.YUp || first[yRole] < 0) {
		l.axes = [3]role{xRole, zRole, yRole}
	}
	if l.options.Height && !slices.ContainsFunc(l.things, func(t thing) bool { return t.column[l.axes[2]] >= 0 }) {
		return problemf(l.guesses(l.axes[2]), "line %d: -height needs columns for x, y and z", l.line)
	}
	if name, _ := fold(l.headings[first[xRole]]); slices.Contains(strings.Fields(longitudes), name) {
		l.options.Degrees = true
	}
	return nil
}

func (l *layout) chooseTimeUnit() error {
	name, unit := fold(l.headings[l.column[timeRole]])
	countsSteps := func(word string) bool { return strings.HasPrefix(word, "tick") || strings.HasPrefix(word, "frame") }
	if l.options.Rate == 0 && (countsSteps(name) || countsSteps(unit)) {
		return problemf(stepHints(), "line %d: column %s counts steps, and nothing says how many make a second", l.line, l.heading(timeRole))
	}
	if l.fromSUMO() {
		unit = "s"
	}
	l.options.Rate = cmp.Or(l.options.Rate, unitsPerSecond[unit], unitsPerSecond[name])
	return nil
}

// maxStep is how far apart a player's rows may usually be.
func (l *layout) maxStep() time.Duration {
	if l.numbered || l.added {
		// Pedestrian sets have no header, and number every tenth frame. A note asks about the unit.
		return 10 * time.Second
	}
	return MaxStep
}
