package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file knows the headings that people give each column.

// role is what a column holds.
type role int

const (
	timeRole role = iota
	xRole
	yRole
	zRole
	idRole
	roles
)

// roleKeys are the roles as Options.Columns names them.
var roleKeys = [roles]string{"t", "x", "y", "z", "id"}

// commonNames lists each role's column names, folded. Where a file has several,
// the earlier group wins; two from one group are ambiguous.
var commonNames = [roles][]string{
	timeRole: {"t time", "seconds secs sec ms millis milliseconds gametime elapsed elapsedtime", "timestamp ts stamp datetime", "tick ticks frame"},
	xRole:    append(axisNames("x"), longitudes),
	yRole:    append(axisNames("y"), latitudes),
	zRole:    append(axisNames("z"), "alt altitude elevation ele"),
	idRole: {"playerid entityid agentid actorid userid clientid steamid trackid objectid unitid pid uid", "player entity agent actor user client avatar character",
		"id", "playername username nickname nick name"},
}

const (
	longitudes = "lon lng long longitude locationlong"
	latitudes  = "lat latitude locationlat"
	// noColumn, in Options.Columns, says that the file has no column for a role.
	noColumn = "none"
)

func axisNames(axis string) []string {
	return []string{axis, strings.ReplaceAll("pos? ?pos position? ?position loc? location? p? world? ?coord coord? origin? player?", "?", axis)}
}

var (
	unitSuffix     = regexp.MustCompile(`^(.+?)\s*(?:[(\[]\s*(?:in )?([^()\[\]]*?)\s*[)\]]|[_ /-](?:in[_ ])?(s|secs?|seconds|ms|msec|millis|milliseconds|us|[µ\x{fffd}]s|ns|m|cm|px|units))$`)
	camelMillis    = regexp.MustCompile(`^(t|time|timestamp|elapsed)(ms|millis)$`)
	unitsPerSecond = map[string]float64{
		"s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1e3, "msec": 1e3, "millis": 1e3, "milliseconds": 1e3,
		"us": 1e6, "µs": 1e6, "microseconds": 1e6, "ns": 1e9, "nanoseconds": 1e9, "min": 1.0 / 60, "minutes": 1.0 / 60,
		"\ufffds": 1e6, // what strings.ToLower makes of Excel's one-byte µ
	}
)

// fold reduces a heading such as "Pos_X (m)" to its name and unit: "posx", "m".
func fold(heading string) (name, unit string) {
	name = strings.ToLower(strings.TrimSpace(heading))
	if m := unitSuffix.FindStringSubmatch(name); m != nil {
		name, unit = m[1], m[2]+m[3]
	} else if m := camelMillis.FindStringSubmatch(name); m != nil {
		name, unit = m[1], m[2]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name), unit
}

func hasName(r role, name string) bool {
	return slices.ContainsFunc(commonNames[r], func(group string) bool { return slices.Contains(strings.Fields(group), name) })
}

func columnsList(chosen [roles]string) string {
	var pairs []string
	for _, r := range []role{timeRole, idRole, xRole, yRole, zRole} {
		if chosen[r] != "" {
			pairs = append(pairs, roleKeys[r]+"="+chosen[r])
		}
	}
	return strings.Join(pairs, ",")
}

// parseColumns reads a list such as "t=stamp,id=who".
func parseColumns(list string) (chosen [roles]string, err error) {
	if list == "" {
		return chosen, nil
	}
	for pair := range strings.SplitSeq(list, ",") {
		key, name, _ := strings.Cut(pair, "=")
		r := slices.Index(roleKeys[:], strings.TrimSpace(key))
		if r < 0 || strings.TrimSpace(name) == "" {
			return chosen, fmt.Errorf("-columns takes pairs such as t=stamp,id=2, for t, id, x, y and z, not %s", quote(pair))
		}
		chosen[r] = strings.TrimSpace(name)
	}
	return chosen, nil
}
