package trace

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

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
	unitSuffix     = regexp.MustCompile(`^(.+?)\s*(?:[(\[]\s*(?:in )?([^()\[\]]*?)\s*[)\]]|[_ /-](?:in[_ ])?(s|secs?|seconds|ms|msec|millis|milliseconds|us|µs|ns|m|cm|px|units))$`)
	camelMillis    = regexp.MustCompile(`^(t|time|timestamp|elapsed)(ms|millis)$`)
	unitsPerSecond = map[string]float64{
		"s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1e3, "msec": 1e3, "millis": 1e3, "milliseconds": 1e3,
		"us": 1e6, "µs": 1e6, "microseconds": 1e6, "ns": 1e9, "nanoseconds": 1e9, "min": 1.0 / 60, "minutes": 1.0 / 60,
	}
)

// fold reduces a heading such as "Pos_X (m)" to its name and unit: "posx", "m".
func fold(heading string) (name, unit string) {
	name = strings.ToLower(strings.TrimSpace(asUTF8(heading)))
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

// header says how to read the rows below it.
type header struct {
	line      int32
	delimiter rune
	headings  []string
	names     []string   // the headings, folded
	column    [roles]int // -1 where there is none
	rival     [roles]int // another column that fits as well, or -1
	wide      []thing    // if each row has several players
	numbered  bool       // there is no header line, and the headings are numbers
	added     bool       // the header has another delimiter than the rows, so someone added it
	unread    string     // then, the first row
	keyed     bool       // the headings are the keys of objects
	parts     int        // if the position is in one cell, how many numbers it has
	sample    [][]string // some of the first rows
}

const deepestHeader = 100 // lines

var errNoHeader = errors.New("no header")

// findHeader reads up to and including the header, past any title. With errNoHeader
// it returns the likeliest line. loose is as for findPlayers.
func findHeader(lines *bufio.Reader, chosen [roles]string, loose bool) (header, error) {
	var best header
	for line := int32(1); line <= deepestHeader; line++ {
		text, err := lines.ReadString('\n')
		if err != nil && err != io.EOF {
			return best, lineError(line, "%v", err)
		}
		for _, delimiter := range delimiters {
			if h, ok := numberedRow(text, delimiter, chosen); ok {
				h.line, h.unread, h.sample = line-1, text, sampleRows(text+peekLines(lines), delimiter)
				h.findVector()
				return h, nil
			}
			h := parseHeader(text, delimiter, chosen)
			if strings.HasPrefix(text, `"`) && rowNamesFollow(lines, h) {
				h = parseHeader(`""`+string(delimiter)+text, delimiter, chosen)
			}
			// Prose has spaces too, and a title may well mention time, x and y.
			if delimiter == ' ' && !spacedRowFollows(lines, len(h.headings)) {
				continue
			}
			h.line = line
			if loose && len(h.headings) > 1 && h.timeColumn(chosen) >= 0 {
				h.sample = sampleRows(peekLines(lines), delimiter)
			}
			if h.findPlayers(chosen, loose) && (h.wide != nil || !byNumber(chosen)) {
				h.followRows(lines)
				h.sample = sampleRows(peekLines(lines), h.delimiter)
				h.findVector()
				return h, h.ambiguity()
			}
			if len(h.headings) > 0 && (best.line == 0 || h.merit() > best.merit() || best.line == line && best.merit() == 0 && len(h.headings) > len(best.headings)) {
				best = h
			}
		}
		if err == io.EOF {
			break
		}
	}
	return best, errNoHeader
}

// peekRow returns the next row that is not blank, as text and as fields.
func peekRow(lines *bufio.Reader, delimiter rune) (text string, fields []string) {
	ahead, _ := lines.Peek(4096)
	text, _, _ = strings.Cut(strings.TrimSpace(string(ahead)), "\n")
	fields, _ = newCSV(strings.NewReader(text), delimiter).Read()
	return text, fields
}

var quotedCount = regexp.MustCompile(`^"\d+"`)

// rowNamesFollow recognises R's write.table, which numbers the rows in a first column that has no heading.
func rowNamesFollow(lines *bufio.Reader, h header) bool {
	text, fields := peekRow(lines, h.delimiter)
	return h.missing() == roles && len(fields) == len(h.headings)+1 && quotedCount.MatchString(text) && fields[len(fields)-1] != ""
}

func spacedRowFollows(lines *bufio.Reader, columns int) bool {
	_, fields := peekRow(lines, ' ')
	numbers := 0
	for _, field := range fields {
		if _, _, ok := new(marks).number(0, field); ok {
			numbers++
		}
	}
	return len(fields) == columns && numbers >= 2
}

func newCSV(r io.Reader, delimiter rune) *csv.Reader {
	table := csv.NewReader(r)
	table.Comma, table.FieldsPerRecord, table.LazyQuotes = delimiter, -1, true
	table.TrimLeadingSpace = delimiter != '\t'
	return table
}

func parseHeader(text string, delimiter rune, chosen [roles]string) header {
	var headings []string
	if strings.TrimSpace(text) != "" {
		headings, _ = newCSV(strings.NewReader(strings.TrimPrefix(text, "# ")), delimiter).Read()
	}
	h := headerOf(headings, chosen)
	h.delimiter = delimiter
	return h
}

func hasName(r role, name string) bool {
	return slices.ContainsFunc(commonNames[r], func(group string) bool { return slices.Contains(strings.Fields(group), name) })
}

func headerOf(headings []string, chosen [roles]string) header {
	h := header{headings: headings, names: make([]string, len(headings))}
	for i, heading := range h.headings {
		h.names[i], _ = fold(heading)
	}
	for r := range roles {
		h.column[r], h.rival[r] = -1, -1
		if chosen[r] == "" {
			continue
		}
		h.match(r, func(i int) bool { return strings.EqualFold(strings.TrimSpace(asUTF8(h.headings[i])), chosen[r]) })
		if n := columnNumber(chosen[r]); h.column[r] < 0 && n < len(h.headings) {
			h.column[r] = n
		}
	}
	taken := h.column
	for r := range roles {
		for _, group := range commonNames[r] {
			if chosen[r] == "" && h.column[r] < 0 {
				common := strings.Fields(group)
				h.match(r, func(i int) bool { return slices.Contains(common, h.names[i]) && !slices.Contains(taken[:], i) })
			}
		}
	}
	return h
}

func (h *header) match(r role, matches func(column int) bool) {
	for i := range h.headings {
		switch {
		case !matches(i):
		case h.column[r] < 0:
			h.column[r] = i
		default:
			h.rival[r] = i
		}
	}
}

// missing returns the first role that is needed and has no column, or roles.
func (h header) missing() role {
	switch {
	case h.column[timeRole] < 0:
		return timeRole
	case h.column[xRole] < 0:
		return xRole
	case h.column[yRole] < 0 && h.column[zRole] < 0:
		return yRole
	}
	return roles
}

func (h header) merit() (found int) {
	for _, column := range h.column {
		if column >= 0 {
			found++
		}
	}
	return found
}

func (h header) heading(r role) string { return quote(asUTF8(h.headings[h.column[r]])) }

func (h header) ambiguity() error {
	for r, rival := range h.rival {
		if r := role(r); rival >= 0 {
			return doubtf([]way{h.columnWay(r, h.column[r]), h.columnWay(r, rival)}, "line %d: columns %s and %s could both be %s",
				h.line, h.heading(r), quote(asUTF8(h.headings[rival])), roleKeys[r])
		}
	}
	return nil
}

// complaint says what the likeliest header lacks. Its guesses are about the columns of table.
func (h header) complaint(chosen [roles]string, table header) error {
	if h.line == 0 {
		return errors.New("the file is empty")
	}
	text := quote(asUTF8(strings.Join(h.headings, string(h.delimiter))))
	var lacking []role
	for _, r := range []role{timeRole, xRole, yRole} {
		if chosen[r] != "" && h.column[r] < 0 {
			return lineError(h.line, "no column is named %s in %s", quote(chosen[r]), text)
		} else if h.column[r] < 0 && (r != yRole || h.column[zRole] < 0) {
			lacking = append(lacking, r)
		}
	}
	switch {
	case len(lacking) == 0:
		return lineError(h.line, "no row has a number for x in the column that -columns gives")
	case h.column[timeRole] < 0 && h.column[xRole] < 0 && h.column[idRole] < 0 && len(table.wideThings()) > 1:
		return doubtf(table.guesses(timeRole), "line %d: the header %s has no column for t", h.line, text) // a guess at x would keep one slot only
	case h.keyed:
		return doubtf(table.guesses(lacking...), "the JSON keys %s have none for %s", text, roleKeys[lacking[0]])
	case h.merit() == 0:
		return doubtf(table.guesses(timeRole, idRole, xRole, yRole), "line %d: %s is not a header that names a time, x and y, such as t,id,x,y", h.line, text)
	}
	return doubtf(table.guesses(lacking...), "line %d: the header %s has no column for %s", h.line, text, roleKeys[lacking[0]])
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
