package settings

import (
	"cmp"
	"slices"
)

const maxBests = 40

// Best is the player's records under one set of rules. Each may come from another round, and 0 is none.
type Best struct {
	Rules      string `json:"rules"`
	Score      int    `json:"score,omitempty"`
	Streak     int    `json:"streak,omitempty"`      // kills in one life
	WinSeconds int    `json:"win_seconds,omitempty"` // the fastest
}

// With returns the better of each record.
func (b Best) With(other Best) Best {
	wins := [...]int{max(b.WinSeconds, 0), max(other.WinSeconds, 0)}
	return Best{b.Rules, max(b.Score, other.Score, 0), max(b.Streak, other.Streak, 0), cmp.Or(min(wins[0], wins[1]), wins[0], wins[1])}
}

// Bests has the rules that were played last first. Its methods never change it in place.
type Bests []Best

func (all Bests) under(rules string) Best {
	if i := slices.IndexFunc(all, func(b Best) bool { return b.Rules == rules }); i >= 0 {
		return all[i]
	}
	return Best{Rules: rules}
}

func (all Bests) with(b Best) Bests {
	if b = all.under(b.Rules).With(b); b == (Best{Rules: b.Rules}) {
		return all
	}
	others := slices.DeleteFunc(slices.Clone(all), func(other Best) bool { return other.Rules == b.Rules })
	return append(Bests{b}, others[:min(len(others), maxBests-1)]...)
}

// merge adds what has changed between before and after, and never makes a record worse.
func (all Bests) merge(before, after Bests) Bests {
	played := false // since before; if one was, so were all that stand ahead of it
	for i, b := range slices.Backward(after) {
		was := slices.Index(before, b)
		if played = played || was < 0 || was > i; played {
			all = all.with(b)
		}
	}
	return all
}

// RecordRound keeps a round's figures where they are the best so far. It returns the records before it, with those of other windows.
func (f *File) RecordRound(round Best) (before Best) {
	stored, _ := f.storedNow()
	before = f.Bests.under(round.Rules).With(stored.Bests.under(round.Rules))
	f.Bests = f.Bests.with(before.With(round))
	return before
}
