package reckon

// Between two players a payload nearly always holds one record, and whole bytes
// are a coarse unit to pay in. So a Foresight payload of one byte has its own
// form: the low bit is the ID, and the rest picks a small swerve or the removal.
const (
	terseIDs    = 2
	terseWays   = 42
	terseRemove = terseWays * sides
)

func (fix *correction) terse() bool {
	return fix.manoeuvre == swerve && fix.way >= 1 && fix.way <= terseWays && fix.relevel == 0 && !fix.recruise
}

// terseByte returns the one-byte form of a record, if it has one.
func terseByte(rec *record) (b byte, ok bool) {
	code := terseRemove
	switch {
	case rec.id >= terseIDs:
		return 0, false
	case rec.kind == kindDelta && rec.fix.terse():
		code = rec.fix.side*terseWays + rec.fix.way - 1
	case rec.kind != kindRemove:
		return 0, false
	}
	return byte(code*terseIDs + int(rec.id)), true
}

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
