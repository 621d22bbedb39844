package host

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// command is one verb of the console, which serves the admin command, serve's standard input and admins in the game.
type command struct {
	name, args, summary string
	run                 func(h *Host, args string) (string, error)
	await               func(h *Host) Pending // what run has left for the disk; may be nil
}

func commands() []command {
	saved := func(h *Host) Pending { return h.bans.saving }
	return []command{
		{"status", "", "show the round and the players", showStatus, nil},
		{"say", "TEXT", "tell everyone", say, nil},
		{"kick", "PLAYER [REASON]", "put a player out; PLAYER is a name, or a number from status such as #3", kick, nil},
		{"ban", "PLAYER|ADDRESS [TIME] [REASON]", "put out and keep out, for a time such as 30m or 7d, or for good", ban, saved},
		{"unban", "PLAYER|ADDRESS", "lift a ban", unban, saved},
		{"bans", "", "list the bans", listBans, nil},
		{"level", "[NAME]", "start a round on a level, or list them", changeLevel, nil},
		{"mode", "[NAME]", "start a round in a mode, or list them", changeMode, nil},
		{"bots", "NUMBER", "set the number of bots", changeBots, nil},
		{"algo", "[NAME [PARAMETER=VALUE...]]", "change the algorithm, or list them", changeAlgorithm, nil},
		{"restart", "", "start the round again", restart, nil},
		{"reload", "", "read the configuration, levels, scripts and bans again", mayReload, func(h *Host) Pending { return h.options.Reload() }},
		{"help", "", "list the commands", func(*Host, string) (string, error) { return CommandHelp(), nil }, nil},
	}
}

// Pending is work that goes on outside the tick. It has room for the one reply that it gives.
type Pending <-chan room.Reply

// Response is the reply to a command, of which a part may be pending.
type Response struct {
	room.Reply
	rest Pending // may be nil
}

func (a Response) ready() bool { return a.rest == nil || len(a.rest) > 0 }

// Wait returns the whole reply. Call it once, and not between the host's steps.
func (a Response) Wait() room.Reply {
	if a.rest == nil {
		return a.Reply
	}
	rest := <-a.rest
	return room.Reply{Outcome: rest.Outcome, Text: strings.TrimSpace(a.Text + "\n" + rest.Text)}
}

var errMisused = errors.New("misused")

const (
	maxListed  = 50 // keeps a list within one reliable message
	maxLeavers = 10 // that status shows
)

// CommandHelp lists the console's commands.
func CommandHelp() string {
	var rows []string
	for _, c := range commands() {
		rows = append(rows, c.name+" "+c.args+"\t"+c.summary)
	}
	return table(rows)
}

func table(rows []string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(columns, strings.Join(rows, "\n"))
	columns.Flush()
	return text.String()
}

// Command runs a line of the console for someone who has the right to. Who is for the log.
func (h *Host) Command(who, line string) Response {
	refuse := func(outcome room.Outcome, text string) Response {
		return Response{Reply: room.Reply{Outcome: outcome, Text: text}}
	}
	line = room.CleanLine(line, room.MaxCommand)
	verb, args, _ := strings.Cut(strings.TrimPrefix(line, "/"), " ")
	all := commands()
	at := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold(c.name, verb) })
	if at < 0 { // not logged, since it may be a secret typed in the wrong place
		return refuse(room.Misused, fmt.Sprintf("unknown command %q; help lists them", verb))
	}
	c := all[at]
	h.log.Info("command", "by", who, "line", line)
	text, err := "", errMisused
	if args == "" && (c.args == "" || c.args[0] == '[') || args != "" && c.args != "" {
		text, err = c.run(h, args)
	}
	answer := Response{Reply: room.Reply{Text: text}}
	switch {
	case err == errMisused:
		return refuse(room.Misused, strings.TrimSpace("usage: "+c.name+" "+c.args))
	case err != nil:
		return refuse(room.Failed, err.Error())
	case c.await != nil:
		answer.rest = c.await(h)
	}
	return answer
}

func mayReload(h *Host, _ string) (string, error) {
	if h.options.Reload == nil {
		return "", errors.New("only deadreckon serve has a configuration to reload")
	}
	return "", nil
}

func showStatus(h *Host, _ string) (string, error) {
	w := h.world
	clock := "no clock"
	if left := world.Duration(max(w.Round.Ends.Since(w.Tick), 0)).Round(time.Second); w.Round.Over {
		clock = "over"
	} else if !w.Rules.Endless {
		clock = left.String() + " left"
	}
	rows := []string{"#\tname\tteam\tscore\trtt\tfrom"}
	for _, p := range h.peers {
		player := p.status()
		if player.Spectator {
			player.Team = "watching"
		}
		rows = append(rows, fmt.Sprintf("%d\t%s\t%s\t%d\t%.0f ms\t%s %s", p.id, p.name, player.Team, player.Score, player.RTT, p.info.Remote, p.info.Kind))
	}
	for _, m := range h.lobby.absent[max(len(h.lobby.absent)-maxLeavers, 0):] {
		if m.goneFor(h.now) <= justLeft {
			rows = append(rows, fmt.Sprintf("%d\t%s\t\t\t\t%s %s", m.id, m.name, m.origin, m.departure(h)))
		}
	}
	for _, b := range w.Avatars() {
		if b.Control == world.Bot {
			rows = append(rows, fmt.Sprintf("\t%s\t%s\t%d\t\tbot", b.Name, teamNames[b.Team], b.Score))
		}
	}
	return fmt.Sprintf("round %d: %s on %s with %s, %s; %d of %d places taken\n%s", h.round, w.Rules.Mode, room.CleanWord(w.Level.Name),
		h.reckoning.Algorithm, clock, len(h.peers), h.options.MaxClients, table(rows)), nil
}

func say(h *Host, text string) (string, error) {
	if len([]rune(text)) > room.MaxChat {
		return "", fmt.Errorf("a line is limited to %d characters", room.MaxChat)
	}
	h.announce("%s", text)
	return "said", nil
}

func changeLevel(h *Host, name string) (string, error) {
	if name == "" {
		return "levels: " + strings.Join(h.rotation.levelNames(), ", "), nil
	}
	level, err := h.rotation.findLevel(name)
	if err != nil {
		return "", err
	}
	h.rotation.chooseLevel(h, level)
	return startChosen(h)
}

func changeMode(h *Host, name string) (string, error) {
	if name == "" {
		return "modes: " + strings.Join(modeNames(h), ", "), nil
	}
	mode, err := findMode(h, name)
	if err != nil {
		return "", err
	}
	h.rotation.chooseMode(h, mode)
	return startChosen(h)
}

func restart(h *Host, _ string) (string, error) {
	h.rotation.chosen = Entry{h.world.Level, h.world.Rules.Mode}
	return startChosen(h)
}

func startChosen(h *Host) (string, error) {
	h.startRound(h.world.Tick)
	text := fmt.Sprintf("%s on %s", h.world.Rules.Mode, room.CleanWord(h.world.Level.Name))
	h.announce("The admin has started %s.", text)
	return fmt.Sprintf("round %d: %s", h.round, text), nil
}

func changeBots(h *Host, args string) (string, error) {
	n, err := strconv.Atoi(args)
	if err != nil {
		return "", errMisused
	}
	if n < 0 || n > MaxBots {
		return "", fmt.Errorf("bots must be from 0 to %d, not %d", MaxBots, n)
	}
	h.options.Bots, h.options.BotsByMode = n, false
	h.bots.fill(h)
	return fmt.Sprintf("bots: %d, of which %d play now", n, count(h.world, world.Bot)), nil
}

func changeAlgorithm(h *Host, args string) (string, error) {
	if args == "" {
		return "algorithms: " + strings.ReplaceAll(strings.Trim(fmt.Sprint(reckon.Algorithms()), "[]"), " ", ", "), nil
	}
	words := strings.Fields(args)
	config := h.options.Reckon.Switch(reckon.Algorithm(strings.ToLower(words[0])))
	if err := config.Validate(); err != nil {
		return "", err
	}
	given := map[string]string{}
	spec, _ := reckon.Lookup(config.Algorithm)
	for _, word := range words[1:] {
		name, value, ok := strings.Cut(word, "=")
		if !ok {
			return "", errMisused
		}
		if given[name] = value; !spec.Has(name) {
			return "", fmt.Errorf("%s has no parameter %q", spec.Name, name)
		}
	}
	for _, param := range reckon.Params() { // in the order in which they apply
		if text, ok := given[param.Name]; ok {
			value, err := param.Parse(text)
			if err != nil {
				return "", err
			}
			param.Set(&config, value)
		}
	}
	if err := config.Validate(); err != nil {
		return "", err
	}
	if err := h.tune(protocol.Tune{Reckon: &config}); err != nil {
		return "", err
	}
	h.announce("The algorithm is now %s.", config.Algorithm)
	return strings.Join(config.Flags(), " "), nil
}
