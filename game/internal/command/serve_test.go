//go:build unix

package command

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"deadreckon/game/internal/cli"
)

// startServe runs serve on a free port of loopback. Its stop signals this
// process, as a person's Ctrl-C would, and returns the log.
func startServe(t *testing.T, args ...string) (address string, stop func(syscall.Signal) string) {
	t.Helper()
	printed, stdout := io.Pipe()
	var log bytes.Buffer
	ended := make(chan error, 1)
	go func() {
		ended <- runServe(append([]string{"-listen", "127.0.0.1:0"}, args...), stdout, &log)
		stdout.Close()
	}()
	first, _ := bufio.NewReader(printed).ReadString('\n')
	if address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(first); address == "" {
		t.Fatalf("serve printed %q and ended with %v", first, <-ended)
	}
	return address, func(signal syscall.Signal) string {
		if err := syscall.Kill(os.Getpid(), signal); err != nil {
			t.Fatal(err)
		}
		if err := <-ended; err != nil {
			t.Errorf("after %v, serve ended with %v", signal, err)
		}
		return log.String()
	}
}

func TestBotsPlayOnServeAndEachRefusalHasItsOwnWords(t *testing.T) {
	address, stop := startServe(t, "-password", "sesame", "-max-clients", "3")
	var out bytes.Buffer
	var report botReport
	err := runBot([]string{"-join", "http://" + address + "/?join=1#password=sesame", "-clients", "3", "-for", "500ms", "-rtt", "60ms", "-json"}, &out, io.Discard)
	if err != nil || json.Unmarshal(out.Bytes(), &report) != nil || report.Joined != 3 || report.RTT < 60 || report.Down <= 0 || report.Transport != "udp" {
		t.Errorf("%v\n%s", err, &out)
	}
	fails := func(want string, command func([]string, io.Writer, io.Writer) error, args ...string) {
		t.Helper()
		if err := command(args, io.Discard, io.Discard); cli.ExitCode(err) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", args, err, want)
		}
	}
	fails("needs a password", runBot, "-join", address)
	fails("wrong password", runBot, "-join", "ws://"+address, "-password", "open")
	fails("the match is full", runBot, "-join", address, "-password", "sesame", "-clients", "4", "-for", "1ms")
	fails("port is in use", runServe, "-listen", address)
	log := stop(syscall.SIGTERM)
	fails("no host answers at "+address, runBot, "-join", address)
	for _, want := range []string{`msg=joined name="Autopilot 1"`, "msg=left", "reason=password", "reason=full", "msg=stopping"} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s:\n%s", want, log)
		}
	}
	if strings.Contains(log, "sesame") {
		t.Errorf("the log has the password:\n%s", log)
	}
}

func TestServeStopsOnInterrupt(t *testing.T) {
	_, stop := startServe(t)
	if log := stop(syscall.SIGINT); !strings.Contains(log, "interrupt") {
		t.Errorf("the log is %q", log)
	}
}

func TestServeAndBotRefuseWrongUsage(t *testing.T) {
	for _, args := range [][]string{{}, {"-join", "a b"}, {"-join", "127.0.0.1", "-clients", "0"}, {"-join", "127.0.0.1", "-for", "0s"}, {"-join", "127.0.0.1", "-loss", "10"}} {
		if err := runBot(args, io.Discard, io.Discard); cli.ExitCode(err) != 2 {
			t.Errorf("bot %q: %v", args, err)
		}
	}
	for _, args := range [][]string{{"-max-clients", "65"}, {"-password", strings.Repeat("x", 129)}, {"-mode", "golf"}, {"stray"}} {
		if err := runServe(append(args, "-listen", "127.0.0.1:0"), io.Discard, io.Discard); cli.ExitCode(err) != 2 {
			t.Errorf("serve %q: %v", args, err)
		}
	}
}
