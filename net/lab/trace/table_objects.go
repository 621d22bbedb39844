package trace

import (
	"errors"
	"io"
	"slices"
)

// This file makes a table of a format in which each value has a key.

type pair struct{ key, value string }

// object is a row with keys. Of two equal keys, the later counts.
type object struct {
	line    int32
	list    string // the name of the list that it stands in
	pairs   []pair
	skipped []pair // the positions in its own lists, by list
}

// nextObjects returns some more of a file's objects, and then io.EOF.
type nextObjects func() ([]object, error)

const headerObjects = 10_000 // whose keys make the header

func objectTable(next nextObjects, chosen [roles]string) (header, nextRecord, error) {
	var queue []object
	for len(queue) < headerObjects {
		more, err := next()
		if err == io.EOF {
			break
		} else if err != nil {
			return header{}, nil, err
		}
		queue = append(queue, more...)
	}
	if len(queue) == 0 {
		return header{}, nil, errors.New("there are no rows with a position")
	}
	var headings []string
	columns, lists := map[string]int{}, map[string]int32{}
	for _, o := range queue {
		for _, p := range o.pairs {
			if _, known := columns[p.key]; !known {
				columns[p.key], headings = len(headings), append(headings, p.key)
			}
		}
	}
	h := headerOf(headings, chosen)
	h.line, h.delimiter, h.keyed = queue[0].line, ',', true
	recordOf := func(o object) (record, error) {
		if _, known := lists[o.list]; !known {
			lists[o.list] = int32(len(lists))
		}
		row := record{o.line, lists[o.list], make([]string, len(headings)), o.skipped}
		for _, p := range o.pairs {
			if column, known := columns[p.key]; known {
				row.fields[column] = p.value
			} else if name, _, isAxis := axisOf(p.key); h.wide == nil {
				if isAxis && mayBeThing(name) || vectorParts(p.value) != nil && mayBeThing(p.key) {
					row.skipped = append(row.skipped, p)
				}
			} else if isAxis {
				return row, lineError(o.line, "%s is a new player after the first %d objects, which is the limit; put the players in an array, each with an id", quote(p.key), headerObjects)
			}
		}
		return row, nil
	}
	for some := range slices.Chunk(queue, 1+len(queue)/previewSize) {
		row, _ := recordOf(some[0]) // its keys are known
		h.preview = append(h.preview, row.fields)
	}
	if !h.findPlayers(chosen, true) {
		return h, nil, h.complaint(chosen, h)
	}
	return h, func() (row record, err error) {
		for len(queue) == 0 {
			if queue, err = next(); err != nil {
				return row, err
			}
		}
		row, err = recordOf(queue[0])
		queue = queue[1:]
		return row, err
	}, h.ambiguity()
}
