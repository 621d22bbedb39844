package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const (
	longestValue = 32 << 20 // bytes of one outermost object
	deepestValue = 32
)

var (
	startsJSON = regexp.MustCompile(`^\s*(\[\s*)?\{\s*["'}]`)
	notFinite  = regexp.MustCompile(`^invalid character '[NI]'`)
)

// node is a JSON object. The keys of objects within it are joined to their own by dots, as in "pos.x".
type node struct {
	object
	items []node // the objects in its arrays
}

// jsonReader reads objects that follow each other, or that stand in one array.
type jsonReader struct {
	*json.Decoder
	passed  bytes.Buffer // what the decoder has taken since counted
	counted int64
	line    int32
	chosen  [roles]string
	roleOf  map[string]role // by key; see role
}

func jsonObjects(text *textReader, lines io.Reader, chosen [roles]string) nextObjects {
	j := &jsonReader{line: 1, chosen: chosen, roleOf: map[string]role{}}
	j.Decoder, text.longest = json.NewDecoder(io.TeeReader(lines, &j.passed)), longestValue
	j.UseNumber()
	open := 0 // outermost arrays
	return func() ([]object, error) {
		text.inRow = 0
		token, err := j.Token()
		var top node
		switch {
		case err == io.EOF && open == 0:
			return nil, err
		case token == json.Delim('['):
			open++
		case token == json.Delim(']'):
			open--
		case token == json.Delim('{'):
			top.line = j.lineNow()
			if err = j.members(&top, "", 0); err == nil {
				return j.flatten(top, nil, nil), nil
			}
		case err == nil:
			err = errors.New("a value stands outside any object")
		}
		switch {
		case err == nil:
			return nil, nil
		case errors.Is(err, errLongRow):
			return nil, lineError(top.line, "a JSON object is longer than %d MiB, which is the limit; write one for each row or frame", longestValue>>20)
		case err == io.EOF || err == io.ErrUnexpectedEOF:
			return nil, lineError(j.lineNow(), "the JSON is cut short")
		case notFinite.MatchString(err.Error()):
			return nil, lineError(j.lineNow(), "JSON has no NaN, None or Infinity; write null for a missing value")
		}
		return nil, lineError(j.lineNow(), "the JSON is broken: %v", err)
	}
}

func (j *jsonReader) lineNow() int32 {
	j.line += int32(bytes.Count(j.passed.Next(int(j.InputOffset()-j.counted)), []byte{'\n'}))
	j.counted = j.InputOffset()
	return j.line
}

// members reads the rest of an object.
func (j *jsonReader) members(into *node, prefix string, depth int) error {
	for j.More() {
		key, err := j.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		text, err := j.value(into, prefix+name, depth+1, false)
		if err != nil {
			return err
		}
		if text != "" {
			into.pairs = append(into.pairs, pair{prefix + name, text})
		}
	}
	_, err := j.Token()
	return err
}

// value returns the text of a scalar, or of a few in an array. It adds objects to the node.
func (j *jsonReader) value(into *node, key string, depth int, inArray bool) (string, error) {
	token, err := j.Token()
	switch {
	case err != nil:
		return "", err
	case depth > deepestValue:
		return "", fmt.Errorf("it nests more than %d deep, which is the limit", deepestValue)
	case token == nil && inArray:
		return "null", nil
	case token == nil:
		return "", nil
	case token == json.Delim('{') && inArray:
		item := node{object: object{line: j.lineNow(), list: key}}
		err := j.members(&item, "", depth)
		into.items = append(into.items, item)
		return "", err
	case token == json.Delim('{'):
		return "", j.members(into, key+".", depth)
	case token != json.Delim('['):
		return fmt.Sprint(token), nil
	}
	var parts []string
	for j.More() {
		text, err := j.value(into, key, depth+1, true)
		if err != nil {
			return "", err
		}
		if text != "" && len(parts) < 4 { // enough to tell that it is no position
			parts = append(parts, text)
		}
	}
	_, err = j.Token()
	return strings.Join(parts, " "), err
}

// flatten makes a row of an object that has a position. Any other is a frame: its items are rows, and share its keys.
// An object with a position and no id is both, for those of its items that have the two.
func (j *jsonReader) flatten(n node, shared []pair, rows []object) []object {
	placed := slices.ContainsFunc(n.pairs, j.isPosition)
	n.pairs = slices.Concat(shared, n.pairs)
	if len(n.items) == 0 {
		return append(rows, n.object)
	}
	if !placed {
		for _, item := range n.items {
			rows = j.flatten(item, n.pairs, rows)
		}
		return rows
	}
	shared = slices.DeleteFunc(slices.Clone(n.pairs), j.isCoordinate)
	named, lists := slices.ContainsFunc(shared, j.isID), map[string][]string{}
	for _, item := range n.items {
		if !named && slices.ContainsFunc(item.pairs, j.isID) && slices.ContainsFunc(item.pairs, j.isPosition) {
			rows = j.flatten(item, shared, rows)
		} else {
			lists[item.list] = j.coordinates(item, lists[item.list])
		}
	}
	for _, list := range slices.Sorted(maps.Keys(lists)) {
		if len(lists[list]) > 0 {
			n.skipped = append(n.skipped, pair{list, strings.Join(lists[list], " ")})
		}
	}
	return append(rows, n.object)
}

// coordinates adds all those in an object and its items.
func (j *jsonReader) coordinates(n node, all []string) []string {
	for _, p := range n.pairs {
		if j.isCoordinate(p) {
			all = append(all, p.value)
		}
	}
	for _, item := range n.items {
		all = j.coordinates(item, all)
	}
	return all
}

func (j *jsonReader) isPosition(p pair) bool {
	return j.role(p.key) == xRole && (isNumber(p.value) || vectorParts(p.value) != nil)
}

func (j *jsonReader) isCoordinate(p pair) bool { return j.role(p.key) < idRole }

func (j *jsonReader) isID(p pair) bool { return j.role(p.key) == idRole }

// role returns the axis or the id that a key holds, or roles. A whole position counts as x.
func (j *jsonReader) role(key string) role {
	r, known := j.roleOf[key]
	if !known {
		name, _ := fold(key)
		for r = xRole; r < roles; r++ {
			if strings.EqualFold(key, j.chosen[r]) && key != "" || j.chosen[r] == "" && (hasName(r, name) || r == xRole && slices.Contains(positionNames, name)) {
				break
			}
		}
		j.roleOf[key] = r
	}
	return r
}
