package transport

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const maxChances = 16 << 20 // 25 GB in all

var (
	// With no other separator, a space parts two headings unless a unit in brackets follows it.
	spacedHeading = regexp.MustCompile(`[^\s(\[]+(\s*[(\[].*?[)\]])?`)
	namesSeconds  = regexp.MustCompile(`(?i)^\PL*((t|time|stamp|elapsed|start|offset|unix|epoch|in|s|secs?|seconds?)\PL*)+$`)
	// A capital B is bytes.
	namesMegabits = regexp.MustCompile(`([Mm]b(ps|/s(ec)?)|(?i:m(ega)?bits?[/_ ]?(p|per[_ ])?s(ec|econd)?))(\PL|$)|(?i:m(ega)?bits?)\PL*$`)
)

// checkHeader refuses a header unless it names seconds and then Mbit/s.
func checkHeader(line string) error {
	headings := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t", r) })
	if len(headings) == 1 {
		headings = spacedHeading.FindAllString(line, 3)
	}
	switch {
	case len(headings) != 2 || !strings.ContainsFunc(headings[0], unicode.IsLetter):
		return errors.New("not a time in whole milliseconds, nor a time in seconds and a rate in Mbit/s")
	case namesMegabits.MatchString(headings[0]):
		return errors.New("which has the rate first; put the time in seconds first, and then the rate in Mbit/s")
	case !namesSeconds.MatchString(headings[0]):
		return fmt.Errorf("and %.30q does not name a time in seconds; give seconds, under the header time,mbps", headings[0])
	case !namesMegabits.MatchString(headings[1]):
		return fmt.Errorf("and %.30q does not name a rate in Mbit/s; give megabits a second, under the header time,mbps", headings[1])
	}
	return nil
}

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
		case !ok && first:
			if err := checkHeader(line); err != nil {
				return nil, fmt.Errorf("line %d is %.30q, %w", number, line, err)
			}
			continue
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
