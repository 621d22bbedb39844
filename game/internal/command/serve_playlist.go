//go:build !js

package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const maxPlaylist = 256

// round is an entry of a playlist as it was written: LEVEL, MODE, or both with a colon or a space between.
type round struct {
	level string
	mode  world.Mode
}

func isMode(name string) bool {
	return scripting.IsScript(name) || slices.ContainsFunc(match.Modes(), func(m world.ModeSpec) bool { return strings.EqualFold(string(m.Name), name) })
}

func parseRound(text string) round {
	text = strings.TrimSpace(text)
	level, mode := text, ""
	drive := len(filepath.VolumeName(text))
	space := strings.LastIndexAny(text, " \t")
	if colon := strings.Index(text[drive:], ":"); colon >= 0 {
		level, mode = text[:drive+colon], text[drive+colon+1:]
	} else if space > 0 && isLevel(strings.TrimSpace(text[:space])) && !levels.IsMap(text) {
		level, mode = text[:space], text[space:]
	} else if isMode(text) {
		level, mode = "", text
	}
	if level = strings.TrimSpace(level); slices.Contains(levels.All(), strings.ToLower(level)) {
		level = strings.ToLower(level)
	}
	if mode = strings.TrimSpace(mode); !scripting.IsScript(mode) {
		mode = strings.ToLower(mode)
	}
	return round{level, world.Mode(mode)}
}

func isLevel(name string) bool {
	return slices.Contains(levels.All(), strings.ToLower(name)) || levels.IsMap(name) || strings.EqualFold(filepath.Ext(name), ".json")
}

// parseRounds reads entries with commas between. Their files are beside the file that lists them, if there is one.
func parseRounds(list, file string) (rounds []round) {
	for text := range strings.SplitSeq(list, ",") {
		if r := parseRound(text); r != (round{}) {
			rounds = append(rounds, round{besideIfFile(file, r.level), world.Mode(besideIfFile(file, string(r.mode)))})
		}
	}
	return rounds
}

// isListFile reports whether -playlist names a file of entries, rather than being the entries.
func isListFile(value string) bool {
	if r := parseRound(value); strings.Contains(value, ",") || r.mode != "" || isLevel(r.level) {
		return false
	}
	_, err := os.Stat(value)
	return err == nil || filepath.Ext(value) != ""
}

// playlistBeside returns a configuration's -playlist as seen from the working folder.
func playlistBeside(file, value string) string {
	if r := parseRound(value); !isLevel(r.level) && r.mode == "" && isListFile(beside(file, value)) {
		return beside(file, value)
	}
	var entries []string
	for _, r := range parseRounds(value, file) {
		entries = append(entries, r.level+":"+string(r.mode))
	}
	return strings.Join(entries, ",")
}

func readPlaylist(value string) (rounds []round, err error) {
	if !isListFile(value) {
		rounds = parseRounds(value, "")
	} else {
		lines, err := readLines(value)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			rounds = append(rounds, parseRounds(withoutComment(line.text), value)...)
		}
	}
	if len(rounds) == 0 || len(rounds) > maxPlaylist {
		return nil, fmt.Errorf("it must have from 1 to %d entries, not %d", maxPlaylist, len(rounds))
	}
	return rounds, nil
}

// loadPlaylist puts a playlist's levels and modes into the host's options, and notes the files that they come from.
func (c *configuration) loadPlaylist(value string, chosen match.Options) error {
	rounds, err := readPlaylist(value)
	if err != nil {
		return err
	}
	options := &c.host
	modes := []*world.Mode{&chosen.Mode}
	for i, r := range rounds {
		if chosen.Mod.Level(r.level) != nil {
			rounds[i].mode = cmp.Or(r.mode, chosen.Mod.ModeFor(r.level))
		} else if r.mode == "" && chosen.Mod != nil && chosen.Mod.Scripts.Declares(world.Mode(strings.ToLower(r.level))) {
			rounds[i] = round{mode: world.Mode(r.level)}
		} else if r.mode == "" && levels.IsMap(r.level) {
			if brought := match.ImpliedMode(r.level, ""); brought != match.Default().Mode {
				rounds[i].mode = brought
			}
		}
		if mode := &rounds[i].mode; *mode != "" {
			modes = append(modes, mode)
		}
		c.demos.Inputs = append(c.demos.Inputs, r.level, string(rounds[i].mode))
	}
	if options.Scripts, err = chosen.LoadScripts(modes...); err != nil {
		return err
	}
	loaded, turns := map[string]*levels.Level{}, map[world.Mode]int{}
	for _, r := range rounds {
		if r.level == "" {
			names := chosen.Mod.LevelsFor(options.Scripts.Rules(world.Rules{Mode: r.mode}).Spec())
			if len(names) == 0 {
				names = levels.Names()
			}
			r.level = names[turns[r.mode]%len(names)]
			turns[r.mode]++
			if _, err := chosen.ListedLevel(r.level); err != nil {
				return err
			}
		}
		if _, tried := loaded[r.level]; !tried {
			level, warnings, problem := chosen.CheckLevel(r.level)
			for _, warning := range warnings {
				c.flags.Warnf("%q: %s", r.level, warning)
			}
			if problem == nil {
				problem = options.Scripts.CheckLevel(level)
			}
			loaded[r.level], err = level, errors.Join(err, problem)
		}
		options.Playlist = append(options.Playlist, room.Entry{Level: loaded[r.level], Mode: r.mode})
	}
	return err
}
