package room

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	day        = 24 * time.Hour
	longestBan = 3650 * day
)

var timeUnits = map[string]time.Duration{
	"s": time.Second, "sec": time.Second, "second": time.Second, "m": time.Minute, "min": time.Minute, "minute": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "d": day, "day": day, "w": 7 * day, "week": 7 * day,
	"month": 30 * day, "y": 365 * day, "year": 365 * day,
}

var (
	timePart = regexp.MustCompile(`^,? ?(?:and )?(\d+(?:\.\d+)?) ?(\pL+)`)
	forGood  = regexp.MustCompile(`(?i)^(for good|forever|permanently|permanent)( |$)`)
	// strayTime is a time in words, or out of its place. Taken for part of the reason, it would make the ban one for good.
	strayTime = regexp.MustCompile(`(?i)\b(?:\d+ ?|(?:an?|one) )(\pL+)`)
	timeWord  = regexp.MustCompile(`(?i)\b(seconds|secs|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|months?|years?|until|till|tomorrow)\b`)
)

var errBanTime = errors.New("a ban's time follows the player, and is from 1s to 3650d, such as 30m, 2 hours or 7d; with none, or with forever, it is for good")

// timeUnit returns 0 for a word that is no unit, and for M, which may be minutes or months.
func timeUnit(word string) time.Duration {
	if word == "M" {
		return 0
	}
	if word = strings.ToLower(word); len(word) > 2 {
		word = strings.TrimSuffix(word, "s")
	}
	return timeUnits[word]
}

// cutLength reads the time at the start of what follows a ban's player. With none, the length is 0.
func cutLength(args string) (length time.Duration, reason string, err error) {
	if word := forGood.FindString(args); word != "" {
		return 0, args[len(word):], nil
	}
	rest, sum, parts := strings.TrimPrefix(args, "for "), 0.0, 0
	for part := timePart.FindStringSubmatch(rest); part != nil && timeUnit(part[2]) > 0; part = timePart.FindStringSubmatch(rest) {
		count, _ := strconv.ParseFloat(part[1], 64) // too many digits give infinity
		rest, sum, parts = rest[len(part[0]):], sum+count*float64(timeUnit(part[2])), parts+1
	}
	if parts > 0 {
		if sum < float64(time.Second) || sum > float64(longestBan) || rest != "" && !strings.ContainsAny(rest[:1], " ,:") || strings.Trim(rest, " ,0123456789") == "" && rest != "" {
			return 0, "", errBanTime
		}
		return time.Duration(sum), strings.TrimLeft(rest, " ,:"), nil
	}
	if rest != "" && strings.ContainsAny(rest[:1], "-0123456789") || timeWord.MatchString(args) {
		return 0, "", errBanTime
	}
	for _, stray := range strayTime.FindAllStringSubmatch(args, -1) {
		if timeUnit(stray[1]) > 0 {
			return 0, "", errBanTime
		}
	}
	return 0, args, nil
}
