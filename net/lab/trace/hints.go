package trace

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// This file words the ways out of a refusal, so that they can be pasted.

var plainHeading = regexp.MustCompile(`^[\pL_][\pL\d_.-]{0,59}$`)

// handle returns what -columns takes for a column: its heading if that needs no quoting, or its number.
func (h header) handle(column int) string {
	heading := strings.TrimSpace(asUTF8(h.headings[column]))
	same := func(other string) bool { return strings.EqualFold(strings.TrimSpace(other), heading) }
	if plainHeading.MatchString(heading) && !slices.ContainsFunc(h.headings[:column], same) && !slices.ContainsFunc(h.headings[column+1:], same) {
		return heading
	}
	return fmt.Sprint(column + 1)
}

// spare returns the columns with no role, those whose folded heading matches first.
func (h header) spare(likely *regexp.Regexp) (matching, others []int) {
	for i, heading := range h.headings {
		if name, _ := fold(heading); slices.Contains(h.column[:], i) || name == "" {
			continue
		} else if likely.MatchString(name) {
			matching = append(matching, i)
		} else {
			others = append(others, i)
		}
	}
	return matching, others
}

var likelyNames = [roles]*regexp.Regexp{
	timeRole: regexp.MustCompile(`time|stamp|frame|tick|step|clock`),
	xRole:    regexp.MustCompile(`x$|^x|left|east|col`),
	yRole:    regexp.MustCompile(`y$|^y|top|north|row`),
	zRole:    regexp.MustCompile(`z$|^z`),
	idRole:   regexp.MustCompile(`id$|track|traj|name|player|label|who`),
}

// choice returns -columns with a likely spare column for each role, or "" if one has none.
func (h header) choice(chosen [roles]string, wanted ...role) string {
	for _, r := range wanted {
		matching, others := h.spare(likelyNames[r])
		if len(matching)+len(others) == 0 {
			return ""
		}
		column := append(matching, others...)[0]
		h.column[r], chosen[r] = column, h.handle(column)
	}
	return columnsFlag(chosen)
}

func columnsFlag(chosen [roles]string) string {
	var pairs []string
	for _, r := range []role{timeRole, idRole, xRole, yRole, zRole} {
		if chosen[r] != "" {
			pairs = append(pairs, roleKeys[r]+"="+chosen[r])
		}
	}
	list := strings.Join(pairs, ",")
	if strings.ContainsAny(list, " \t'\"$&;|()[]*?<>`\\") {
		list = quote(list)
	}
	return "-columns " + list
}

// The refusals to which the reader adds a way out, from what it knows of the file.
var (
	errOneRowEach = errors.New("no player has rows at two different times, so nothing moves")
	errCrowd      = fmt.Errorf("more than %d players, which is the limit", MaxPlayers)
	errTwoPlaces  = errors.New("in two places at once")
)

const degreesHint = "x and y look like degrees of longitude and latitude, which are not flat; give -degrees, and -body in metres"

// advise adds a way out to a refusal that has one.
func (r *reader) advise(err error) error {
	otherID := r.choice(r.chosen, idRole)
	switch numbersRows := r.column[idRole] >= 0 && r.all.count > 1 && 2*len(r.all.players) > r.all.count; {
	case numbersRows && (errors.Is(err, errOneRowEach) || errors.Is(err, errCrowd)):
		way := "if there is one player, give " + columnsFlag(with(r.chosen, idRole, noColumn))
		if otherID != "" {
			way = "name the players' column, as in " + otherID
		}
		err = fmt.Errorf("%w: column %s numbers the rows; %s", err, r.heading(idRole), way)
		if r.likeDegrees {
			err = fmt.Errorf("%w. Also, %s", err, degreesHint)
		}
	case errors.Is(err, errTwoPlaces) && r.column[idRole] < 0 && r.wide == nil && otherID != "":
		err = fmt.Errorf("%w; if these are two players, name their column, as in %s", err, otherID)
	case errors.Is(err, errTwoPlaces):
		err = fmt.Errorf("%w; if a track divides, give -split to follow each branch as a player", err)
	}
	return err
}

func with(chosen [roles]string, r role, name string) [roles]string {
	chosen[r] = name
	return chosen
}

// stillness refuses columns that hold a placeholder, as object trackers write
// for the coordinates that they do not measure.
func (r *reader) stillness(t *Trace) error {
	other := r.choice(r.chosen, xRole, yRole)
	if t.Min != t.Max || t.Speed > 0 || r.wide != nil || len(t.Players) < 2 && other == "" {
		return nil
	}
	err := fmt.Errorf("nothing moves in columns %s and %s: every row has the same position", r.heading(xRole), r.heading(r.axes[1]))
	if other != "" {
		err = fmt.Errorf("%w; name the columns that hold it, as in %s", err, other)
	}
	return err
}

// looksLikeDegrees is true of small steps in a small patch of the globe, away from the origin.
func (s *sightings) looksLikeDegrees() bool {
	var before *sighting
	var path float64
	for row := range s.each {
		first := s.players[0].rows[0].pos
		if math.Abs(row.pos.X) > 180 || math.Abs(row.pos.Y) > 90 || row.pos.Len() < 2 || row.pos.Dist(first) > 0.5 {
			return false
		}
		if before != nil {
			path += row.pos.Dist(before.pos)
		}
		before = row
	}
	return path > 0 && path/float64(s.count) < 0.002
}

// roundUp returns the first of 1, 2, 5, 10, 20 and so on, at any scale, that is not below x.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= x {
			return step * power
		}
	}
	return 10 * power
}

// timeHint names the unit in which a step of so many seconds would be a short one.
func timeHint(step float64) string {
	switch {
	case step <= 1e3:
		return "if the times are in milliseconds give -ms, and for frames or another unit -time-rate"
	case step <= 1e6:
		return "if the times are in microseconds give -time-rate 1e6, and for milliseconds -ms"
	}
	return "if the times are in nanoseconds give -time-rate 1e9"
}
