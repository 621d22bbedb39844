package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// This file finds the players of a wide table, in which each has columns of its own.

var (
	axisLast  = regexp.MustCompile(`^(.+?)(?:[ _.:-]([xyzXYZ])|([XYZ]))$`)
	axisFirst = regexp.MustCompile(`^([xyzXYZ])(?:[ _.:-](.+)|(\d+))$`)
	notAPlace = regexp.MustCompile(`(?i)(^|[ _.:-])(v|a|d|vel|velocity|acc|accel|acceleration|speed|dir|direction|rot|rotation|aim|look|scale|size)$`)
)

// axisOf splits a heading such as "ball_x" or "x2".
func axisOf(heading string) (name string, axis role, ok bool) {
	letter := ""
	if m := axisLast.FindStringSubmatch(heading); m != nil {
		name, letter = m[1], m[2]+m[3]
	} else if m := axisFirst.FindStringSubmatch(heading); m != nil {
		name, letter = m[2]+m[3], m[1]
	}
	return name, role(slices.Index(roleKeys[:], strings.ToLower(letter))), letter != ""
}

// findPlayers reports whether a header has a time and positions. If loose, it also takes forms
// that a title could have by chance: a position in one cell, and headings such as "vehicle_x" throughout.
func (h *header) findPlayers(chosen [roles]string, loose bool) bool {
	if loose {
		h.column[timeRole] = h.timeColumn(chosen)
	}
	if h.column[timeRole] >= 0 && h.column[xRole] < 0 {
		things := h.wideThings()
		slots := h.slotsOf(things)
		// Beside a column for the row's player, several positions are parts of that player.
		rowID := h.column[idRole] >= 0 && (chosen[idRole] == "" || slots.idName == "")
		if !rowID && (len(things) > 1 || loose && len(things) == 1 && slots.id(0) >= 0) {
			h.wide = things
			return true
		}
	}
	if loose {
		h.findVector()
	}
	return h.missing() == roles
}

// timeColumn falls back on SUMO's heading for the time.
func (h header) timeColumn(chosen [roles]string) int {
	if h.column[timeRole] >= 0 || chosen[timeRole] != "" {
		return h.column[timeRole]
	}
	return slices.Index(h.names, sumoTime)
}

// sumoTime is SUMO's heading for the time, folded. Its times are always seconds.
const sumoTime = "timesteptime"

func (h header) fromSUMO() bool { return h.names[h.column[timeRole]] == sumoTime }

// wideThings finds players with columns of their own: "ball_x" and
// "ball_y", or "Ball" and a column with no heading, as football tracking has them.
func (h header) wideThings() (things []thing) {
	places := map[string]int{}
	for i, heading := range h.headings {
		heading = strings.TrimSpace(heading)
		if heading == "" || i == h.column[timeRole] {
			continue
		}
		name, axis, isAxis := axisOf(heading)
		_, known := places[name]
		// After "ball_y", a blank heading is only a separator at the end of the line.
		if i+1 < len(h.headings) && strings.TrimSpace(h.headings[i+1]) == "" && !(isAxis && known && axis != xRole) {
			if _, taken := places[heading]; taken { // the same shirt number in the other team
				heading += fmt.Sprintf(" (column %d)", i+1)
			}
			places[heading] = len(things)
			things = append(things, thing{heading, [roles]int{h.column[timeRole], i, i + 1, -1, -1}})
		} else if isAxis {
			if !known {
				places[name] = len(things)
				things = append(things, thing{name, [roles]int{h.column[timeRole], -1, -1, -1, -1}})
			}
			things[places[name]].column[axis] = i
		}
	}
	// "car_a" is a player beside "car_b", and otherwise an acceleration.
	lettered := func(name string) bool {
		last := len(name) - 1
		_, before := places[name[:last]+string(name[last]-1)]
		_, after := places[name[:last]+string(name[last]+1)]
		return before || after
	}
	return slices.DeleteFunc(things, func(t thing) bool {
		return t.column[xRole] < 0 || t.column[yRole] < 0 || h.names[t.column[yRole]] != "" && notAPlace.MatchString(t.name) && !lettered(t.name)
	})
}
