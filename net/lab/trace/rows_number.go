package trace

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A number such as 1,234 may have a decimal comma or a thousands separator.
// It is read as a decimal and marked unclear; when the whole file has shown
// which mark it uses, the unclear numbers with the other are put right.

// example is a number in the file.
type example struct {
	line int32
	text string
}

// marks gathers what the file's numbers say about its decimal mark.
type marks struct {
	decimal [2]example // the first that proves a point, and a comma, to be the mark
	unclear [2]example // the first like 1.234, and like 1,234
}

const bothMarks = ".,"

func (e *example) keepFirst(line int32, text string) {
	if e.line == 0 {
		*e = example{line, strings.Clone(text)}
	}
}

var (
	// typography replaces typeset minus signs and thousands separators. Excel writes the last three as single bytes.
	typography = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ", "\x96", "-", "\xa0", " ", "\x92", " ")
	grouped    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:[. ]\d{3})+(,\d*)?|(?:[, ]\d{3})+(\.\d*)?)$`)
)

// number reads a field. unclear is the mark that may yet prove to group thousands.
func (m *marks) number(line int32, text string) (value float64, unclear byte, ok bool) {
	plain := text
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r == '\'' }) {
		plain = strings.TrimSpace(typography.Replace(text))
	}
	if strings.ContainsAny(plain, "xX_") {
		return 0, 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(plain, ",", ".", 1), 64)
	if err != nil {
		return m.groupedNumber(line, text, plain)
	}
	if at := strings.IndexAny(plain, bothMarks); at >= 0 {
		mark := strings.IndexByte(bothMarks, plain[at])
		whole, fraction := strings.TrimLeft(plain[:at], "+-"), plain[at+1:]
		if len(fraction) == 3 && !strings.ContainsAny(fraction, "eE") && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' {
			m.unclear[mark].keepFirst(line, text)
			return value, plain[at], true
		}
		m.decimal[mark].keepFirst(line, text)
	}
	return value, 0, !math.IsNaN(value) && !math.IsInf(value, 0)
}

// groupedNumber reads the likes of 1,234.5 and 1 234 567.
func (m *marks) groupedNumber(line int32, text, plain string) (float64, byte, bool) {
	match := grouped.FindStringSubmatch(plain)
	if match == nil {
		return 0, 0, false
	}
	fraction := match[1] + match[2]
	whole := strings.TrimSuffix(plain, fraction)
	switch {
	case match[1] != "" || strings.Contains(whole, "."):
		m.decimal[1].keepFirst(line, text)
	case match[2] != "" || strings.Contains(whole, ","):
		m.decimal[0].keepFirst(line, text)
	}
	whole = strings.NewReplacer(".", "", ",", "", " ", "").Replace(whole)
	value, err := strconv.ParseFloat(whole+strings.Replace(fraction, ",", ".", 1), 64)
	return value, 0, err == nil
}

// settle returns the file's decimal mark. given is the user's word for it, or "".
func (m *marks) settle(given string, delimiter rune) (byte, error) {
	point, comma := m.decimal[0], m.decimal[1]
	switch {
	case point.line > 0 && comma.line > 0:
		return 0, lineError(max(point.line, comma.line), "the file mixes decimal marks: %s on line %d and %s on line %d",
			quote(point.text), point.line, quote(comma.text), comma.line)
	case given != "":
		if other := m.decimal[1-strings.Index(bothMarks, given)]; other.line > 0 {
			return 0, lineError(other.line, "%s does not have the decimal mark that -decimal gives", quote(other.text))
		}
		return given[0], nil
	case point.line > 0:
		return '.', nil
	case comma.line > 0:
		return ',', nil
	}
	usual := 0
	if delimiter == ';' {
		usual = 1
	}
	if odd := m.unclear[1-usual]; odd.line > 0 {
		hints := []hint{hintOf(quote(odd.text)+" is a decimal", "decimal", bothMarks[1-usual:][:1]), hintOf("it counts thousands", "decimal", bothMarks[usual:][:1])}
		return 0, problemf(hints, "line %d: %s may be a decimal or a count of thousands", odd.line, quote(odd.text))
	}
	return bothMarks[usual], nil
}

// regroup puts right the numbers whose mark turned out to group thousands.
func (s *sample) regroup(decimal byte) {
	for i, value := range []*float64{&s.at, &s.pos.X, &s.pos.Y, &s.height} {
		if s.unclear[i] != 0 && s.unclear[i] != decimal {
			*value = math.Round(*value * 1000)
		}
	}
}

var (
	stopwatch   = regexp.MustCompile(`^(?:(\d{1,6}):)?(\d{1,6}):([0-5]\d(?:[.,]\d+)?)$`)
	dateLayouts = []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05Z0700", "2006-01-02 15:04:05Z07", "2006-01-02 15:04:05"}
)

// clockSeconds reads a time such as 12:03.250, 1:12:03.250 or 2024-11-18T20:00:00.25Z.
func clockSeconds(text string) (seconds float64, ok bool) {
	if match := stopwatch.FindStringSubmatch(text); match != nil {
		for _, part := range match[1:] {
			value, _ := strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64) // absent hours are 0
			seconds = seconds*60 + value
		}
		return seconds, true
	}
	text = strings.NewReplacer("T", " ", "/", "-").Replace(strings.TrimSuffix(text, " UTC"))
	for _, layout := range dateLayouts {
		if at, err := time.Parse(layout, text); err == nil {
			return float64(at.Unix()) + float64(at.Nanosecond())/1e9, true
		}
	}
	return 0, false
}
