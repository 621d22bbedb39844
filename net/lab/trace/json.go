package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	passed   bytes.Buffer // what the decoder has taken since counted
	counted  int64
	line     int32
	chosenX  string
	position map[string]bool // whether a key is one
}

func jsonObjects(text *textReader, lines io.Reader, chosen [roles]string) nextObjects {
	j := &jsonReader{line: 1, chosenX: chosen[xRole], position: map[string]bool{}}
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
func (j *jsonReader) flatten(n node, shared []pair, rows []object) []object {
	own := n.pairs
	n.pairs = slices.Concat(shared, own)
	if len(n.items) == 0 || slices.ContainsFunc(own, j.isPosition) {
		return append(rows, n.object)
	}
	for _, item := range n.items {
		rows = j.flatten(item, n.pairs, rows)
	}
	return rows
}

func (j *jsonReader) isPosition(p pair) bool {
	is, known := j.position[p.key]
	if !known {
		name, _ := fold(p.key)
		is = strings.EqualFold(p.key, j.chosenX) || j.chosenX == "" && (slices.Contains(positionNames, name) || hasName(xRole, name))
		j.position[p.key] = is
	}
	return is && (isNumber(p.value) || vectorParts(p.value) != nil)
}
