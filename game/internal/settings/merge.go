package settings

import (
	"maps"
	"reflect"
	"slices"

	"deadreckon/game/internal/room"
)

func (s Settings) clone() Settings {
	s.Keys, s.Match, s.Recent = maps.Clone(s.Keys), maps.Clone(s.Match), slices.Clone(s.Recent)
	s.MutedPeople = slices.Clone(s.MutedPeople)
	return s
}

// merge returns what is stored, with each difference between before and after applied to it.
func merge(stored, before, after Settings) Settings {
	merged := stored
	into, old, changed := reflect.ValueOf(&merged).Elem(), reflect.ValueOf(before), reflect.ValueOf(after)
	for i := range into.NumField() {
		if into.Field(i).Comparable() && !old.Field(i).Equal(changed.Field(i)) {
			into.Field(i).Set(changed.Field(i))
		}
	}
	// A key belongs to one action, so two windows' keys cannot be mixed: an action could be left with none. See RefreshKeys.
	if !sameKeys(before.Keys, after.Keys) {
		merged.Keys = after.Keys
	}
	merged.Bests = stored.Bests.merge(before.Bests, after.Bests)
	merged.Match = mergeMap(stored.Match, before.Match, after.Match)
	for i, address := range slices.Backward(after.Recent) {
		if was := slices.Index(before.Recent, address); was < 0 || was > i {
			merged.AddRecent(address)
		}
	}
	merged.MutedPeople = mergeList(stored.MutedPeople, before.MutedPeople, after.MutedPeople)
	merged.MutedPeople = merged.MutedPeople[max(len(merged.MutedPeople)-room.MaxMuted, 0):]
	return merged
}

func mergeList(stored, before, after []room.PersonID) []room.PersonID {
	stored = slices.DeleteFunc(stored, func(item room.PersonID) bool {
		return slices.Contains(before, item) && !slices.Contains(after, item)
	})
	for _, item := range after {
		if !slices.Contains(before, item) && !slices.Contains(stored, item) {
			stored = append(stored, item)
		}
	}
	return stored
}

func mergeMap(stored, before, after map[string]string) map[string]string {
	for key := range before {
		if _, kept := after[key]; !kept {
			delete(stored, key)
		}
	}
	for key, value := range after {
		if old, had := before[key]; !had || old != value {
			if stored == nil {
				stored = map[string]string{}
			}
			stored[key] = value
		}
	}
	return stored
}
