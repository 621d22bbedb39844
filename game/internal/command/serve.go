//go:build !js

package command

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"deadreckon/assets"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/server"
)

const (
	// stopLimit is how long stopping may take before the program ends anyway.
	stopLimit = 5 * time.Second
	// closingTime is how long after its SIGHUP a terminal may take to close.
	closingTime    = 2 * time.Second
	terminalClosed = "the terminal has closed"
)

// runServe hosts a match, or many rooms, with no display, until SIGINT, SIGTERM or the end of its terminal. It takes console commands on the
// standard input. The links to share, the commands' answers and the results go to stdout, and the log to stderr.
func runServe(args []string, stdout, stderr io.Writer) error {
	if ran, err := runInConsole(); ran {
		return err
	}
	return serve(args, os.Stdin, stdout, stderr)
}

// hosting is one match, or many rooms.
type hosting interface {
	Command(who, line string) room.Response
	reconfigure(next *configuration) error
	// stop tells everyone, and may say on log where the demos are.
	stop(log io.Writer) error
}

// service is a running host.
type service struct {
	args          []string
	reloading     sync.Mutex
	first, config *configuration // as it started, and as last reloaded
	log           *slog.Logger
	showPassword  bool
	logged, out   *spool
	match         hosting
	listeners     *server.Server
	console       *console
}

func serve(args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	attached := hasTerminal() && !signal.Ignored(syscall.SIGHUP) // as nohup has it
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGHUP)
	defer signal.Stop(signals)
	config, err := configure(args, stdout)
	if err != nil {
		return err
	}
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ignoreBrokenOutput()

	s := &service{args: args, first: config, config: config}
	// A password that was kept out of the command line is kept out of files too.
	s.showPassword = !config.passwordHidden || isTerminal(stdout)
	s.logged = newSpool(stderr, func(dropped int64) { s.log.Warn("the log was blocked", "lines_dropped", dropped) })
	defer s.logged.Close()
	var logging slog.HandlerOptions
	if config.rooms.Limit > 0 {
		logging.ReplaceAttr = room.HideCodes
	}
	s.log = slog.New(slog.NewTextHandler(s.logged, &logging))
	s.out = newSpool(stdout, nil)
	defer s.out.Close()
	config.flags.PrintWarnings(s.logged)

	results := s.out
	if config.results != "" {
		if err := safefile.Check([]string{config.results, config.demos.File}, config.demos.Inputs...); err != nil {
			return err
		}
		if err := resultsKind.Check(config.results); err != nil {
			return err
		}
		results = newSpool(appender{config.results, s.log}, nil)
		defer results.Close()
	}
	if err := s.start(results); err != nil {
		return err
	}
	s.console = openConsole(s.match, stdin, s.out)
	cause := s.await(signals, attached)
	signal.Ignore(syscall.SIGHUP) // of which a closing terminal may send several
	defer cli.EndCleanly()()      // a second signal ends the program at once
	signal.Stop(signals)
	s.log.Info("stopping", "cause", cause)
	return s.stop()
}

// await reloads on each SIGHUP, and returns why the host must stop. A terminal that closes sends
// SIGHUP too, perhaps just before it is gone. A host that is attached to it must not live on unseen.
func (s *service) await(signals <-chan os.Signal, attached bool) (cause string) {
	var recheck <-chan time.Time
	for {
		select {
		case <-recheck:
			if !hasTerminal() {
				return terminalClosed
			}
		case received := <-signals:
			switch {
			case received != syscall.SIGHUP:
				return received.String()
			case attached && !hasTerminal():
				return terminalClosed
			case attached:
				recheck = time.After(closingTime)
			}
			s.startReload()
		}
	}
}

func (s *service) start(results *spool) (err error) {
	s.reloading.Lock() // an admin may ask for a reload as soon as the port is open
	defer s.reloading.Unlock()
	c, network := s.config, &s.config.server
	c.host.Log, c.host.Reload = s.log, s.startReload
	c.demos.Report = func(err error) { s.log.Error("recording", "cause", err) }
	c.demos.Tell = func(line string) { s.log.Info(line) }
	network.Client, network.Log = assets.WebClient(), s.log
	network.LogDropped = func() int64 {
		dropped := s.logged.dropped.Load() + s.out.dropped.Load()
		if results != s.out {
			dropped += results.dropped.Load()
		}
		return dropped
	}
	start := startMatch
	if c.rooms.Limit > 0 {
		start = startRooms
	}
	if s.match, s.listeners, err = start(c, results); err != nil {
		return err
	}
	fmt.Fprintln(s.out, s.invitation())
	return nil
}

func (s *service) stop() error {
	closed := make(chan error, 1)
	go func() {
		s.console.close()
		closed <- errors.Join(s.match.stop(s.logged), s.listeners.Close())
	}()
	select {
	case err := <-closed:
		return err
	case <-time.After(stopLimit):
		return errors.New("the match did not stop in time")
	}
}

// startReload reloads in the background.
func (s *service) startReload() room.Pending {
	told := make(chan room.Reply, 1)
	go func() { told <- s.reload() }()
	return told
}

// reload reads the configuration and every file again. If anything is wrong, the match goes on as it was.
func (s *service) reload() room.Reply {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	var reply room.Reply
	var text strings.Builder
	fail := func(what string, err error) {
		s.log.Error(what+" not reloaded", "cause", err)
		fmt.Fprintln(&text, what, "not reloaded:", err)
		reply.Outcome = room.Failed
	}
	if err := s.listeners.ReloadBans(); err != nil {
		fail("bans", err)
	}
	if err := s.reconfigure(&text); err != nil {
		fail("configuration", err)
	}
	reply.Text = text.String()
	return reply
}

// reconfigure tells what it has done both to the log and to whoever asked.
func (s *service) reconfigure(asker io.Writer) error {
	next, err := configure(s.args, io.Discard)
	if err == nil {
		err = next.checkSecrets(s.config)
	}
	if err == nil && (next.rooms.Limit > 0) != (s.first.rooms.Limit > 0) {
		err = errors.New("to add or take away -rooms, restart")
	}
	if err == nil {
		err = s.match.reconfigure(next)
	}
	if err != nil {
		return err
	}
	done := strings.Join(append([]string{"configuration reloaded"}, next.describeSecrets(s.config)...), "; ")
	s.config = next
	next.flags.PrintWarnings(io.MultiWriter(s.logged, asker))
	if names := strings.Join(next.needRestart(s.first), ", "); names != "" {
		s.log.Warn("these change only with a restart", "flags", names)
		fmt.Fprintln(asker, "warning: these change only with a restart:", names)
	}
	s.log.Info(done)
	fmt.Fprintln(asker, done)
	return nil
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func (s *service) invitation() string {
	listeners, password := s.listeners, s.config.host.Password
	var text strings.Builder
	switch address := listeners.Address(); {
	case address.Addr().IsUnspecified():
		fmt.Fprintf(&text, "Listening on port %d of every interface (UDP and TCP): anyone who can reach this machine can connect.\n", address.Port())
	case address.Addr().IsLoopback():
		fmt.Fprintf(&text, "Listening on %v (UDP and TCP), for this machine only. To invite others, add -listen :%d\n", address, address.Port())
	default:
		fmt.Fprintf(&text, "Listening on %v (UDP and TCP).\n", address)
	}
	links := listeners.Links()
	if limit := s.config.rooms.Limit; limit > 0 {
		roomsInvitation(&text, links, limit)
	} else {
		fmt.Fprintf(&text, "\nLinks to share:\n  %s\n", strings.Join(links, "\n  "))
		fmt.Fprintf(&text, "From the desktop game:\n  deadreckon play -join \"%s\"\n", links[0])
	}
	if password != "" && !s.showPassword {
		text.WriteString("Players need the password: they can type it, or you can end a link with #password=...\n")
	} else if password != "" {
		fmt.Fprintf(&text, "Players need the password. They can type it, or use a link that holds it:\n  %s\n", dial.WithPassword(links[0], password))
	}
	if listeners.Announced() {
		text.WriteString("On this network, the desktop game lists the match under Join.\n")
	}
	if s.config.server.Client == nil {
		fmt.Fprintf(&text, "Only the desktop game can use these links, since %s.\n", server.NoClient)
	}
	text.WriteString("Type help for the console's commands.\n")
	return text.String()
}
