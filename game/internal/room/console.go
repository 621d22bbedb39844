package room

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// command is one verb of the console, which serves the admin command, serve's standard input, and admins and owners in the game.
type command struct {
	name, args, summary string
	scope               scope
	run                 func(r *Room, by caller, args string) (string, error)
	await               func(r *Room, by caller, args string) Pending // what is left to do outside the tick; may be nil
}

// scope is what a command acts on.
type scope uint8

const (
	inMatch  scope = iota
	inRoom         // only a server's room has it
	onHost         // all of the host's matches, so a room's owner may not use it
	anywhere       // it acts on nothing
)

// caller is who gives a command.
type caller struct {
	name  string  // for the log
	owner *Member // set if they have no right but that of a room's owner
}

// ServerCommand is a verb of the console of a server of rooms.
type ServerCommand struct {
	Name, Args, Summary string
	// Start must not block.
	Start func(who, args string) Pending
}

func matchCommands() []command {
	saved := func(r *Room, _ caller, _ string) Pending { return r.bans.saving }
	return []command{
		{"status", "", "show the round and the players", inMatch, (*Room).showStatus, nil},
		{"say", "TEXT", "tell everyone", inMatch, (*Room).say, nil},
		{"kick", "PLAYER [REASON]", "put a player out; PLAYER is a name, or a number from status such as #3", inMatch, (*Room).kick, nil},
		{"ban", "PLAYER|ADDRESS [TIME] [REASON]", "put out and keep out, for a time such as 30m or 7d, or for good", onHost, (*Room).ban, saved},
		{"unban", "PLAYER|ADDRESS", "lift a ban", onHost, (*Room).unban, saved},
		{"bans", "", "list the bans", onHost, (*Room).listBans, nil},
		{"level", "[NAME]", "start a round on a level, or list them", inMatch, (*Room).changeLevel, nil},
		{"mode", "[NAME [LEVEL]]", "start a round in a mode, or list them", inMatch, (*Room).changeMode, nil},
		{"bots", "NUMBER", "set the number of bots", inMatch, (*Room).changeBots, nil},
		{"algo", "[NAME [PARAMETER=VALUE...]]", "change the algorithm, or list them", inMatch, (*Room).changeAlgorithm, nil},
		{"restart", "", "start the round again", inMatch, (*Room).restart, nil},
		{"next", "", "cut the end screen short", inMatch, (*Room).next, nil},
		{"reload", "", "read the configuration, levels, scripts and bans again", onHost, (*Room).mayReload,
			func(r *Room, _ caller, _ string) Pending { return r.options.Reload() }},
		{"help", "", "list the commands", anywhere, func(r *Room, by caller, _ string) (string, error) { return help(r.commands(by)), nil }, nil},
	}
}

// commands returns those that a caller may give here.
func (r *Room) commands(by caller) (all []command) {
	for _, c := range r.options.ServerCommands {
		all = append(all, command{c.Name, c.Args, c.Summary, onHost, func(*Room, caller, string) (string, error) { return "", nil },
			func(_ *Room, by caller, args string) Pending { return c.Start(by.name, args) }})
	}
	if all = append(all, matchCommands()...); r.access.Code != "" {
		all = slices.Insert(all, len(all)-1, roomCommands()...)
	}
	return slices.DeleteFunc(all, func(c command) bool {
		return c.scope == onHost && by.owner != nil || c.scope == inMatch && r.options.ServerCommands != nil
	})
}

// Pending is work that goes on outside the tick. Its buffer holds the one reply that it gives.
type Pending <-chan Reply

// Response is the reply to a command, of which a part may be pending.
type Response struct {
	Reply
	rest Pending // may be nil
}

func (a Response) ready() bool { return a.rest == nil || len(a.rest) > 0 }

// Wait returns the whole reply. Call it once, and not from the goroutine that steps the room.
func (a Response) Wait() Reply {
	if a.rest == nil {
		return a.Reply
	}
	rest := <-a.rest
	return Reply{Outcome: rest.Outcome, Text: strings.TrimSpace(a.Text + "\n" + rest.Text)}
}

var errMisused = errors.New("misused")

const (
	maxListed  = 50 // keeps a list within one reliable message
	maxLeavers = 10 // that status shows
)

// CommandHelp lists the commands of one match's console.
func CommandHelp() string { return help(matchCommands()) }

// ServerHelp lists those of the console of a server of rooms.
func ServerHelp(own []ServerCommand) string {
	return help((&Room{options: Options{ServerCommands: own}}).commands(caller{}))
}

func help(commands []command) string {
	var rows []string
	for _, c := range commands {
		rows = append(rows, c.name+" "+c.args+"\t"+c.summary)
	}
	return Table(rows)
}

// Table lines up the columns of rows, which have tabs between them.
func Table(rows []string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(columns, strings.Join(rows, "\n"))
	columns.Flush()
	return text.String()
}

// Command runs a line of the console for someone who has the right to. Who is for the log.
func (r *Room) Command(who, line string) Response { return r.command(caller{name: who}, line) }

func (r *Room) command(by caller, line string) Response {
	refuse := func(outcome Outcome, text string) Response {
		return Response{Reply: Reply{Outcome: outcome, Text: text}}
	}
	line = CleanLine(line, MaxCommand)
	verb, args, _ := strings.Cut(strings.TrimPrefix(line, "/"), " ")
	all := r.commands(by)
	at := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold(c.name, verb) })
	if at < 0 { // not logged, since it may be a secret typed in the wrong place
		return refuse(Misused, fmt.Sprintf("unknown command %q; help lists them", verb))
	}
	c := all[at]
	if by.owner != nil && !r.ownership.commands.AllowN(r.virtualTime(), 1) {
		return refuse(Failed, "that is too many commands at once; try again in a moment")
	}
	r.log.Info("command", "by", by.name, "line", line)
	text, err := "", errMisused
	if args == "" && (c.args == "" || c.args[0] == '[') || args != "" && c.args != "" {
		text, err = c.run(r, by, args)
	}
	answer := Response{Reply: Reply{Text: text}}
	switch {
	case err == errMisused:
		return refuse(Misused, strings.TrimSpace("usage: "+c.name+" "+c.args))
	case err != nil:
		return refuse(Failed, err.Error())
	case c.await != nil:
		answer.rest = c.await(r, by, args)
	}
	return answer
}

func (r *Room) mayReload(_ caller, _ string) (string, error) {
	if r.options.Reload == nil {
		return "", errors.New("only deadreckon serve has a configuration to reload")
	}
	return "", nil
}

func (r *Room) showStatus(by caller, _ string) (string, error) {
	w := r.world
	clock := "no clock"
	if left := world.Duration(max(w.Round.Ends.Since(w.Tick), 0)).Round(time.Second); w.Round.Over {
		clock = "over"
	} else if w.Round.Phase != world.Playing {
		clock = "not yet begun"
	} else if !w.Rules.Endless {
		clock = left.String() + " left"
	}
	address := func(text string) string {
		if by.owner != nil {
			return "hidden"
		}
		return text
	}
	rows := []string{"#\tname\tteam\tscore\trtt\tfrom"}
	for _, m := range r.present {
		player := m.status()
		if player.Spectator {
			player.Team = "watching"
		}
		rows = append(rows, fmt.Sprintf("%d\t%s\t%s\t%d\t%.0f ms\t%s %s", m.id, m.name, player.Team, player.Score, player.RTT, address(m.visit.Remote), m.visit.Transport))
	}
	for _, m := range r.absent[max(len(r.absent)-maxLeavers, 0):] {
		if m.goneFor(r.now) <= justLeft {
			rows = append(rows, fmt.Sprintf("%d\t%s\t\t\t\t%s %s", m.id, m.name, address(m.visit.origin), m.departure(r.now)))
		}
	}
	for _, b := range w.Avatars() {
		if b.Control == world.Bot {
			rows = append(rows, fmt.Sprintf("\t%s\t%s\t%d\t\tbot", b.Name, teamNames[b.Team], b.Score))
		}
	}
	return fmt.Sprintf("round %d: %s on %s with %s, %s; %d of %d places taken\n%s", r.round, w.Rules.Mode, CleanWord(w.Level.Name),
		r.match.Reckoning().Algorithm, clock, len(r.present), r.options.MaxClients, Table(rows)), nil
}

func (r *Room) say(by caller, text string) (string, error) {
	if len([]rune(text)) > MaxChat {
		return "", fmt.Errorf("a line is limited to %d characters", MaxChat)
	}
	if by.owner != nil { // or they could pass for the server
		text = by.name + ": " + text
	}
	r.announce("%s", text)
	return "said", nil
}

func (r *Room) changeLevel(by caller, name string) (string, error) {
	if name == "" {
		return "levels: " + strings.Join(r.rotation.levelNames(), ", "), nil
	}
	level, err := r.rotation.findLevel(name)
	if err != nil {
		return "", err
	}
	r.rotation.chooseLevel(level, r.world)
	return r.startChosen(by)
}

func (r *Room) changeMode(by caller, args string) (string, error) {
	name, levelName, withLevel := strings.Cut(args, " ")
	if name == "" {
		return "modes: " + strings.Join(r.modes().names(), ", "), nil
	}
	mode, err := r.modes().find(name)
	if err != nil {
		return "", err
	}
	if withLevel {
		level, err := r.rotation.findLevel(levelName)
		if err != nil {
			return "", err
		}
		r.rotation.chooseLevel(level, r.world)
	}
	r.rotation.chooseMode(mode, r.world, r.modes())
	return r.startChosen(by)
}

func (r *Room) restart(by caller, _ string) (string, error) {
	r.rotation.chosen = Entry{r.world.Level, r.world.Rules.Mode}
	return r.startChosen(by)
}

func (r *Room) startChosen(by caller) (string, error) {
	r.match.StartRound()
	text := fmt.Sprintf("%s on %s", r.world.Rules.Mode, CleanWord(r.world.Level.Name))
	who := "The admin"
	if by.owner != nil {
		who = by.name
	}
	r.announce("%s has started %s.", who, text)
	return fmt.Sprintf("round %d: %s", r.round, text), nil
}

func (r *Room) changeBots(_ caller, args string) (string, error) {
	n, err := strconv.Atoi(args)
	if err != nil {
		return "", errMisused
	}
	if most := r.maxBots(); n < 0 || n > most {
		return "", fmt.Errorf("bots must be from 0 to %d, not %d", most, n)
	}
	r.options.Bots, r.options.BotsByMode = n, false
	r.fillBots()
	return fmt.Sprintf("bots: %d, of which %d play now", n, countAvatars(r.world, world.Bot)), nil
}

func (r *Room) changeAlgorithm(_ caller, args string) (string, error) {
	if args == "" {
		return "algorithms: " + strings.ReplaceAll(strings.Trim(fmt.Sprint(reckon.Algorithms()), "[]"), " ", ", "), nil
	}
	words := strings.Fields(args)
	config := r.match.Reckoning().Switch(reckon.Algorithm(strings.ToLower(words[0])))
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
		if name == "predict" && spec.Predict != "" {
			config.Predict = reckon.Predictor(strings.ToLower(value))
		} else if given[name] = value; !spec.Has(name) {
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
	r.match.SetReckoning(config)
	r.announce("The algorithm is now %s.", config.Algorithm)
	return strings.Join(config.Flags(), " "), nil
}
