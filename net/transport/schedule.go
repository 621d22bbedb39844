package transport

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"time"
)

const (
	chanceBytes      = 1500
	maxScheduleBytes = 64 << 20
	maxScheduleMS    = 24 * 60 * 60 * 1000
)

// Schedule is the capacity of a link over time: a list of chances, at each of
// which 1,500 bytes may leave its queue. It starts at time 0 and repeats. It
// never changes, so any number of pipes may share one.
type Schedule struct {
	name     string
	chances  []int32 // in milliseconds; the last is the schedule's length
	modelled bool    // each pipe starts at its own place in it
}

// ReadSchedule reads a recorded link. In Mahimahi's format, each line has the time of
// one chance in whole milliseconds. In a list of rates, each has a time in seconds
// and the Mbit/s from then on. The text is UTF-8, with no byte order mark. The name is for messages.
func ReadSchedule(name string, r io.Reader) (*Schedule, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxScheduleBytes+1))
	s := &Schedule{name: name}
	if err == nil {
		s.chances, err = parseChances(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not a recorded link: %w", name, err)
	}
	return s, nil
}

func parseChances(data []byte) (chances []int32, err error) {
	if len(data) > maxScheduleBytes {
		return nil, fmt.Errorf("it is over %d MB", maxScheduleBytes>>20)
	}
	if !bytes.ContainsRune(data, '\n') {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	lines, before := dataLines(data), int64(0)
	for number, line := range lines {
		at, err := strconv.ParseInt(line, 10, 32)
		switch {
		case err != nil && chances == nil:
			return parseRates(lines)
		case err != nil || at < 0 || at > maxScheduleMS:
			return nil, fmt.Errorf("line %d is %.30q, not a time in whole milliseconds from 0 to a day", number, line)
		case at < before:
			return nil, fmt.Errorf("line %d goes back in time, from %d to %d", number, before, at)
		}
		chances, before = append(chances, int32(at)), at
	}
	if before == 0 {
		return nil, errors.New("it has no time after 0")
	}
	return chances, nil
}

// dataLines gives the lines that are neither blank nor comments, with their numbers.
func dataLines(data []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range bytes.Lines(data) {
			number++
			if line = bytes.TrimSpace(line); len(bytes.Trim(line, ",;")) > 0 && line[0] != '#' && !yield(number, string(line)) {
				return
			}
		}
	}
}

// Name returns the name that the schedule was read under, or its preset's. It is "" for nil.
func (s *Schedule) Name() string {
	if s == nil {
		return ""
	}
	return s.name
}

func (s *Schedule) length() time.Duration {
	return time.Duration(s.chances[len(s.chances)-1]) * time.Millisecond
}

// time returns when a chance comes. Chances are numbered on through every repeat.
func (s *Schedule) time(chance int64) time.Duration {
	count := int64(len(s.chances))
	return time.Duration(chance/count)*s.length() + time.Duration(s.chances[chance%count])*time.Millisecond
}

// next returns the first chance that is not before a time.
func (s *Schedule) next(at time.Duration) int64 {
	repeats := max(at-1, 0) / s.length()
	within := (at - repeats*s.length() + time.Millisecond - 1) / time.Millisecond
	index, _ := slices.BinarySearch(s.chances, int32(max(within, 0)))
	return int64(repeats)*int64(len(s.chances)) + int64(index)
}
