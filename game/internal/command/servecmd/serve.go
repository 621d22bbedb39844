//go:build !js

// Package servecmd is the serve command.
package servecmd

import (
	"bufio"
	"encoding/json"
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
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/recording"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/session"
)

// stopLimit is how long stopping may take before the program ends anyway.
const stopLimit = 5 * time.Second

// Run hosts a match with no display, until SIGINT or SIGTERM. It takes console commands on the
// standard input. The links to share, the commands' answers and the results go to stdout, and the log to stderr.
func Run(args []string, stdout, stderr io.Writer) error { return run(args, os.Stdin, stdout, stderr) }

// service is a running host.
type service struct {
	args          []string
	reloading     sync.Mutex
	first, config *configuration // as it started, and as last reloaded
	log           *slog.Logger
	showPassword  bool
	logged, out   *spool
	match         *session.Server
	recorder      *recording.Recorder
	listeners     *server.Server
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGHUP)
	defer signal.Stop(signals)
	config, err := configure(args, stdout)
	if err != nil {
		return err
	}
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	outliveTerminal()

	s := &service{args: args, first: config, config: config}
	// A password that was kept out of the command line is kept out of files too.
	s.showPassword = !config.passwordHidden || isTerminal(stdout)
	s.logged = newSpool(stderr, func(dropped int64) { s.log.Warn("the log was blocked", "lines_dropped", dropped) })
	defer s.logged.Close()
	s.log = slog.New(slog.NewTextHandler(s.logged, nil))
	s.out = newSpool(stdout, nil)
	defer s.out.Close()
	config.flags.PrintWarnings(s.logged)

	results := s.out
	if config.results != "" {
		if err := safefile.Check([]string{config.results, config.demos.File}, config.demos.Inputs...); err != nil {
			return err
		}
		results = newSpool(appender{config.results, s.log}, nil)
		defer results.Close()
	}
	if err := s.start(results); err != nil {
		return err
	}
	stopped := make(chan struct{})
	defer close(stopped)
	go s.obey(stdin, stopped)

	for received := range signals {
		if received != syscall.SIGHUP {
			signal.Stop(signals) // a second signal ends the program at once
			s.log.Info("stopping", "cause", received)
			break
		}
		go s.reload()
	}
	return s.stop()
}

func (s *service) start(results *spool) (err error) {
	options, network := s.config.host, s.config.server
	options.Log, options.Finished = s.log, func(result host.Result) { writeResult(results, result) }
	s.config.demos.Report = func(err error) { s.log.Error("recording", "cause", err) }
	if s.recorder, err = s.config.demos.Start(); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = s.recorder.Close() // it has recorded nothing
		}
	}()
	s.recorder.Attach(&options)
	if s.match, err = session.Serve(options); err != nil {
		return err
	}
	network.Client, network.Log = assets.WebClient(), s.log
	network.LogDropped = func() int64 {
		dropped := s.logged.dropped.Load() + s.out.dropped.Load()
		if results != s.out {
			dropped += results.dropped.Load()
		}
		return dropped
	}
	if s.listeners, err = server.Open(network, s.match); err != nil {
		s.match.Close()
		return err
	}
	s.match.WatchScripts(s.config.scripts, s.config.modes...)
	fmt.Fprintln(s.out, invitation(s.listeners, network.Client != nil, options.Password, s.showPassword))
	return nil
}

func (s *service) stop() error {
	closed := make(chan error, 1)
	go func() {
		s.match.Close()
		closed <- errors.Join(s.listeners.Close(), s.recorder.Finish(s.logged))
	}()
	select {
	case err := <-closed:
		return err
	case <-time.After(stopLimit):
		return errors.New("the match did not stop in time")
	}
}

// reload reads the configuration and every file again. If anything is wrong, the match goes on as it was.
func (s *service) reload() {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if err := s.listeners.ReloadBans(); err != nil {
		s.log.Error("bans not reloaded", "cause", err)
	}
	next, err := configure(s.args, io.Discard)
	if err == nil {
		if next.adminKey == s.config.adminKey {
			next.host.Admin = s.config.host.Admin // so that admins stay logged in
		}
		s.match.Do(func(h *host.Host) { err = h.Reconfigure(next.host) })
	}
	if err != nil {
		s.log.Error("configuration not reloaded", "cause", err)
		return
	}
	s.config = next
	s.match.WatchScripts(next.scripts, next.modes...)
	next.flags.PrintWarnings(s.logged)
	if names := next.needRestart(s.first); len(names) > 0 {
		s.log.Warn("these change only with a restart", "flags", strings.Join(names, ", "))
	}
	s.log.Info("configuration reloaded")
}

// obey runs each line of the input as a console command. The end of the input does not stop the match.
func (s *service) obey(stdin io.Reader, stopped <-chan struct{}) {
	for lines := bufio.NewReaderSize(stdin, protocol.MaxCommand+2); ; {
		line, err := lines.ReadSlice('\n')
		text, tooLong := strings.TrimSpace(string(line)), err == bufio.ErrBufferFull
		for err == bufio.ErrBufferFull {
			_, err = lines.ReadSlice('\n')
		}
		select {
		case <-stopped:
			return
		default:
		}
		if tooLong {
			fmt.Fprintf(s.out, "a command is limited to %d bytes\n", protocol.MaxCommand)
		} else if text != "" && text[0] != '#' {
			fmt.Fprintln(s.out, s.match.Command("console", text).Text)
		}
		if errors.Is(err, syscall.EIO) {
			time.Sleep(time.Second) // a background job, which may yet be brought forward
		} else if err != nil {
			return
		}
	}
}

func writeResult(out io.Writer, result host.Result) {
	// A spool takes every write, and a Result always encodes.
	_ = json.NewEncoder(out).Encode(struct {
		Time time.Time `json:"time"`
		host.Result
	}{time.Now().UTC().Truncate(time.Second), result})
}

// appender opens its file for each write, so the file can be rotated at any time.
type appender struct {
	path string
	log  *slog.Logger
}

func (a appender) Write(line []byte) (n int, err error) {
	file, err := os.OpenFile(a.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		n, err = file.Write(line)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		a.log.Error("cannot write a result", "cause", err)
	}
	return n, err
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func invitation(listeners *server.Server, hasClient bool, password string, showPassword bool) string {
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
	fmt.Fprintf(&text, "\nLinks to share:\n  %s\n", strings.Join(links, "\n  "))
	fmt.Fprintf(&text, "From the desktop game:\n  deadreckon play -join \"%s\"\n", links[0])
	if password != "" && !showPassword {
		text.WriteString("Players need the password: they can type it, or you can end a link with #password=...\n")
	} else if password != "" {
		fmt.Fprintf(&text, "Players need the password. They can type it, or use a link that holds it:\n  %s\n", dial.WithPassword(links[0], password))
	}
	if listeners.Announced() {
		text.WriteString("On this network, the desktop game lists the match under Join.\n")
	}
	if !hasClient {
		fmt.Fprintf(&text, "Only the desktop game can use these links, since %s.\n", server.NoClient)
	}
	text.WriteString("Type help for the console's commands.\n")
	return text.String()
}
