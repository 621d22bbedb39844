package reckon

// The first release sent a lone Foresight record about ID 0 or 1 in one byte. No
// sender writes this form now, but a receiver still reads it: the low bit is the
// ID, and the rest picks a small swerve or the removal.
const (
	terseIDs    = 2
	terseWays   = 42
	terseRemove = terseWays * sides
)

func terseRecord(b byte) (record, error) {
	id, code := ID(b%terseIDs), int(b/terseIDs)
	switch {
	case code < terseRemove:
		return record{id: id, kind: kindDelta, fix: correction{manoeuvre: swerve, way: code%terseWays + 1, side: code / terseWays}}, nil
	case code == terseRemove:
		return record{id: id, kind: kindRemove}, nil
	}
	return record{}, errRange
}
