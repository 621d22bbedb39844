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
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// command is one verb of the console, which serves the admin command, serve's standard input and admins in the game.
type command struct {
	name, args, summary string
	run                 func(h *Host, args string) (string, error)
}

func commands() []command {
	return []command{
		{"status", "", "show the round and the players", showStatus},
		{"say", "TEXT", "tell everyone", say},
		{"kick", "PLAYER [REASON]", "put a player out; PLAYER is a name, or a number from status", kick},
		{"ban", "PLAYER|ADDRESS [TIME] [REASON]", "put out and keep out, for a time such as 30m or 7d, or for good", ban},
		{"unban", "PLAYER|ADDRESS", "lift a ban", unban},
		{"bans", "", "list the bans", listBans},
		{"level", "[NAME]", "start a round on a level, or list them", changeLevel},
		{"mode", "[NAME]", "start a round in a mode, or list them", changeMode},
		{"bots", "NUMBER", "set the number of bots", changeBots},
		{"algo", "[NAME [PARAMETER=VALUE...]]", "change the algorithm, or list them", changeAlgorithm},
		{"restart", "", "start the round again", restart},
		{"help", "", "list the commands", func(*Host, string) (string, error) { return CommandHelp(), nil }},
	}
}

var errMisused = errors.New("misused")

// maxListed keeps a list within one reliable message.
const maxListed = 50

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
func (h *Host) Command(who, line string) protocol.Reply {
	line = protocol.CleanLine(line, protocol.MaxCommand)
	verb, args, _ := strings.Cut(strings.TrimPrefix(line, "/"), " ")
	all := commands()
	at := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold(c.name, verb) })
	if at < 0 { // not logged, since it may be a secret typed in the wrong place
		return protocol.Reply{Outcome: protocol.Misused, Text: fmt.Sprintf("unknown command %q; help lists them", verb)}
	}
	c := all[at]
	h.log.Info("command", "by", who, "line", line)
	text, err := "", errMisused
	if args == "" && (c.args == "" || c.args[0] == '[') || args != "" && c.args != "" {
		text, err = c.run(h, args)
	}
	switch {
	case err == errMisused:
		return protocol.Reply{Outcome: protocol.Misused, Text: strings.TrimSpace("usage: " + c.name + " " + c.args)}
	case err != nil:
		return protocol.Reply{Outcome: protocol.Failed, Text: err.Error()}
	}
	return protocol.Reply{Text: text}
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
	for _, b := range w.Avatars() {
		if b.Control == world.Bot {
			rows = append(rows, fmt.Sprintf("\t%s\t%s\t%d\t\tbot", b.Name, teamNames[b.Team], b.Score))
		}
	}
	return fmt.Sprintf("round %d: %s on %s with %s, %s; %d of %d places taken\n%s", h.round, w.Rules.Mode, protocol.CleanWord(w.Level.Name),
		h.reckoning.Algorithm, clock, len(h.peers), h.options.MaxClients, table(rows)), nil
}

func say(h *Host, text string) (string, error) {
	if len([]rune(text)) > protocol.MaxChat {
		return "", fmt.Errorf("a line is limited to %d characters", protocol.MaxChat)
	}
	h.announce("%s", text)
	return "said", nil
}

// cutPlayer finds who the start of args names: by a name, of which the longest
// wins and which may be in quotes, or else by a number with or without #.
func cutPlayer(h *Host, args string) (found *peer, rest string, err error) {
	word, rest, _ := strings.Cut(args, " ")
	number, numberErr := strconv.Atoi(strings.TrimPrefix(word, "#"))
	var numbered *peer
	best := 0
	for _, p := range h.peers {
		if numberErr == nil && int(p.id) == number {
			numbered = p
		}
		for _, name := range []string{p.name, `"` + p.name + `"`} {
			start := (args + " ")[:min(len(name), len(args))+1]
			fit := 2 * len(name)
			if start == name+" " {
				fit++ // better than in another letter case
			}
			if strings.EqualFold(start, name+" ") && fit > best {
				found, best = p, fit
			}
		}
	}
	switch {
	case numbered != nil && (found == nil || word[0] == '#'): // a name cannot capture a number with #
		found = numbered
	case found != nil:
		rest = strings.TrimSpace(args[min(best/2, len(args)):])
	case slices.ContainsFunc(h.world.Avatars(), func(b *world.Body) bool { return strings.EqualFold(b.Name, args) && b.Control == world.Bot }):
		return nil, "", fmt.Errorf("%s is a bot; bots sets their number", args)
	default:
		return nil, "", fmt.Errorf("no player is called %q; status lists them", args)
	}
	if found.owner {
		return nil, "", errors.New(found.name + " runs this match")
	}
	return found, protocol.CleanLine(rest, protocol.MaxChat), nil
}

func kick(h *Host, args string) (string, error) {
	p, reason, err := cutPlayer(h, args)
	if err != nil {
		return "", err
	}
	why := Ban{Reason: reason}.terms(h.date())
	h.lobby.expel(p.member, protocol.Goodbye{Reason: protocol.Kicked, Text: "you were kicked" + why})
	h.announce("%s was kicked%s.", p.name, why)
	return "kicked " + p.name, nil
}

// cutLength reads a ban's time, if args starts with a digit. A bare number is minutes.
func cutLength(args string) (length time.Duration, reason string, err error) {
	word, reason, _ := strings.Cut(args, " ")
	if word == "" || !strings.ContainsAny(word[:1], "-0123456789") {
		return 0, args, nil
	}
	const longest = 10 * 365 * 24 * time.Hour
	if days, err := strconv.ParseUint(strings.TrimSuffix(word, "d"), 10, 16); err == nil && strings.HasSuffix(word, "d") {
		word = fmt.Sprint(days*24, "h")
	} else if strings.Trim(word, "0123456789") == "" {
		word += "m"
	}
	if length, err = time.ParseDuration(word); err != nil || length < time.Second || length > longest {
		return 0, "", errors.New("a ban's time is from 1s to 3650d, such as 30m, 12h or 7d; with none it is for good")
	}
	return length, reason, nil
}

func ban(h *Host, args string) (string, error) {
	word, rest, _ := strings.Cut(args, " ")
	address, isAddress := ParseOrigin(word)
	var p *peer
	if !isAddress {
		var err error
		if p, rest, err = cutPlayer(h, args); err != nil {
			return "", err
		}
	}
	length, reason, err := cutLength(protocol.CleanLine(rest, protocol.MaxChat))
	switch {
	case err != nil:
		return "", err
	case isAddress:
		return "banned " + h.bans.banAddress(h, address, length, reason).describe(h.date()), nil
	}
	ban := h.bans.banMember(h, p.member, length, reason)
	ban.Name = p.name
	return "banned " + ban.describe(h.date()), nil
}

func unban(h *Host, args string) (string, error) {
	address, _ := ParseOrigin(args)
	var lifted []string
	for _, ban := range slices.Clone(h.bans.inForce(h.date())) {
		if ban.Address == address || ban.Name != "" && strings.EqualFold(ban.Name, strings.Trim(args, `"`)) {
			h.bans.lift(h, ban)
			lifted = append(lifted, ban.Address)
		}
	}
	if len(lifted) == 0 {
		return "", fmt.Errorf("there is no ban on %q; bans lists them", args)
	}
	return "unbanned " + strings.Join(lifted[:min(len(lifted), maxListed)], ", "), nil
}

func listBans(h *Host, _ string) (string, error) {
	list := h.bans.inForce(h.date())
	lines := []string{fmt.Sprint("bans: ", len(list))}
	if len(list) > maxListed {
		lines[0], list = fmt.Sprint(lines[0], "; these are the latest ", maxListed), list[len(list)-maxListed:]
	}
	for _, ban := range list {
		lines = append(lines, ban.describe(h.date()))
	}
	return strings.Join(lines, "\n"), nil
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
	text := fmt.Sprintf("%s on %s", h.world.Rules.Mode, protocol.CleanWord(h.world.Level.Name))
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
