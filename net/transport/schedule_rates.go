package transport

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const maxChances = 16 << 20 // 25 GB in all

// A header is passed over only if it agrees about the units.
var (
	namesMegabits = regexp.MustCompile(`(?i:mbit|mbps)|Mb/s`)
	namesMillis   = regexp.MustCompile(`(?i)(^|[^a-z])ms|milli`)
)

// parseRates turns lines of a time in seconds and a rate in Mbit/s into chances.
// The last rate lasts as long as the one before it.
func parseRates(lines iter.Seq2[int, string]) (chances []int32, err error) {
	var start, now, step, rate, credit float64 // times in milliseconds, and the rest in chances
	advance := func(to float64) error {
		switch {
		case to > maxScheduleMS:
			return errors.New("it lasts more than a day, which is the limit; are its times in seconds?")
		case float64(len(chances))+rate*(to-now) > maxChances:
			return fmt.Errorf("it carries more than %d GB, which is the limit; are its rates in Mbit/s?", maxChances*chanceBytes/1_000_000_000)
		}
		for credit += rate * (to - now); credit >= 1; credit-- {
			chances = append(chances, int32(math.Round(to-(credit-1)/rate)))
		}
		if to > now {
			step, now = to-now, to
		}
		return nil
	}
	first := true
	for number, line := range lines {
		seconds, megabits, ok := timeAndRate(line)
		switch {
		case !ok && first && namesMegabits.MatchString(line) && !namesMillis.MatchString(line):
			continue
		case !ok && first:
			return nil, fmt.Errorf("line %d is %.30q, not a time in whole milliseconds, nor a time in seconds and a rate in Mbit/s", number, line)
		case !ok:
			return nil, fmt.Errorf("line %d is %.30q, not a time in seconds and a rate in Mbit/s", number, line)
		case first:
			start, first = 1000*seconds, false
		case 1000*seconds-start < now:
			return nil, fmt.Errorf("line %d goes back in time, to %g", number, seconds)
		}
		if err := advance(1000*seconds - start); err != nil {
			return nil, err
		}
		rate = megabits * 1e6 / 8 / 1000 / chanceBytes
	}
	if err := advance(now + step); err != nil {
		return nil, err
	}
	end := int32(math.Round(now))
	if end == 0 || len(chances) == 0 {
		return nil, errors.New("it carries no packet; it needs rates at two or more times, and one above 0")
	}
	if chances[len(chances)-1] < end { // the last chance marks the length
		chances = append(chances, end)
	}
	return chances, nil
}

func timeAndRate(line string) (seconds, megabits float64, ok bool) {
	fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t;\"", r) })
	if len(fields) != 2 || strings.HasSuffix(fields[0], ",") {
		fields = strings.Split(line, ",")
	}
	var values []float64
	for _, field := range fields {
		value, err := strconv.ParseFloat(strings.Replace(strings.Trim(field, " \t\""), ",", ".", 1), 64)
		if err != nil || !(value >= 0) || math.IsInf(value, 0) {
			return 0, 0, false
		}
		values = append(values, value)
	}
	if len(values) != 2 {
		return 0, 0, false
	}
	return values[0], values[1], true
}
