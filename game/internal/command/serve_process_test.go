//go:build unix

package command

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
)

// With this variable set, the test binary is serve, so that signals and broken pipes are real.
const actAsServe = "SERVECMD_TEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(actAsServe) != "" {
		err := runServe(os.Args[1:], os.Stdout, os.Stderr)
		if err != nil {
			fmt.Println(err)
		}
		os.Exit(cli.ExitCode(err))
	}
	folder, err := os.MkdirTemp("", "deadreckon-host")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	os.Setenv("DEADRECKON_HOST_DIR", folder)
	os.Setenv("DEADRECKON_LAN", "off")
	m.Run()
}

// process is a running serve. Its log is in printed too, unless it was given another.
type process struct {
	t             *testing.T
	cmd           *exec.Cmd
	stdin         io.Writer
	link, address string

	mu      sync.Mutex
	printed strings.Builder
}

func startProcess(t *testing.T, log *os.File, args ...string) *process {
	t.Helper()
	return startCommand(t, func(cmd *exec.Cmd) {
		if log != nil {
			cmd.Stderr = log
		}
	}, args...)
}

func startCommand(t *testing.T, prepare func(*exec.Cmd), args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	p := &process{t: t, cmd: exec.CommandContext(ctx, os.Args[0], args...)}
	p.cmd.Env = append(os.Environ(), actAsServe+"=1")
	p.stdin, _ = p.cmd.StdinPipe()
	stdout, _ := p.cmd.StdoutPipe()
	p.cmd.Stderr = p.cmd.Stdout
	prepare(p.cmd)
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = p.cmd.Wait() // it was stopped already, or has just been killed
	})
	go func() {
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			p.mu.Lock()
			fmt.Fprintln(&p.printed, lines.Text())
			p.mu.Unlock()
		}
	}()
	found := p.await(`http://(\S+)/\?join=1&fingerprint=\w+`)
	p.link, p.address = found[0], found[1]
	return p
}

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

func (p *process) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s; serve printed:\n%s", what, p.output())
		}
	}
}

func (p *process) await(pattern string) (found []string) {
	p.t.Helper()
	p.until(pattern, func() bool {
		found = regexp.MustCompile(pattern).FindStringSubmatch(p.output())
		return found != nil
	})
	return found
}

func (p *process) signal(signal syscall.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) stop() {
	p.t.Helper()
	p.signal(syscall.SIGTERM)
	if err := p.cmd.Wait(); err != nil {
		p.t.Fatalf("serve ended with %v, having printed:\n%s", err, p.output())
	}
}

func (p *process) status() (status struct {
	host.Status
	LogDropped int `json:"log_dropped"`
}) {
	p.t.Helper()
	response, err := http.Get("http://" + p.address + "/status")
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&status)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return status
}

// join returns a player who is in the match or has been refused.
func (p *process) join(link, name string) *session.Session {
	p.t.Helper()
	address, err := dial.Parse(link)
	if err != nil {
		p.t.Fatal(err)
	}
	s := session.Join(address.Dial, session.Player{Name: name, Password: address.Password, Room: address.Room})
	p.t.Cleanup(s.Close)
	p.play(s, name+"'s answer", func() bool { return s.Client.Status != display.Connecting })
	return s
}

func (p *process) play(s *session.Session, what string, done func() bool) {
	p.t.Helper()
	p.until(what, func() bool {
		s.Update(client.Intent{})
		return done()
	})
}

func mustPlay(t *testing.T, s *session.Session) {
	t.Helper()
	if s.Client.Status != display.Playing {
		t.Fatalf("%s is not playing: %v", s.Client.Name(), s.Client.Err)
	}
}

func mustBeRefused(t *testing.T, s *session.Session, why string) {
	t.Helper()
	if s.Client.Status != display.Failed || !strings.Contains(s.Client.Err.Error(), why) {
		t.Fatalf("%s should be told %q, and has status %d: %v", s.Client.Name(), why, s.Client.Status, s.Client.Err)
	}
}

func TestNeitherAFullLogNorALostOneStopsTheMatch(t *testing.T) {
	for _, readerLeaves := range []bool{false, true} {
		reader, log, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer reader.Close()
		p := startProcess(t, log, "-listen", "127.0.0.1:0")
		if log.Close(); readerLeaves {
			reader.Close()
		}
		fmt.Fprint(p.stdin, strings.Repeat("kick "+strings.Repeat("x", 900)+"\n", 500))
		p.until("a dropped line", func() bool { return p.status().LogDropped > 0 })
		s := p.join(p.link, "Ann")
		mustPlay(t, s)
		tick := p.status().Tick
		p.play(s, "ticks", func() bool { return p.status().Tick > tick+10 })
		p.stop()
		p.play(s, "the goodbye", func() bool { return s.Client.Err != nil && s.Client.Err.Error() == "the host has stopped" })
	}
}

func TestTheKeyAndTheBansOutlastARestart(t *testing.T) {
	const key = "a key that is long enough"
	t.Setenv("DEADRECKON_ADMIN_KEY", key)
	args := []string{"-state", t.TempDir(), "-password", "a+b&c", "-listen"}
	p := startProcess(t, nil, append(args, "127.0.0.1:0")...)
	admin := func(wantCode int, want string, words ...string) {
		t.Helper()
		var out bytes.Buffer
		err := runAdmin(append([]string{"-join", p.address}, words...), &out, io.Discard)
		if cli.ExitCode(err) != wantCode || !strings.Contains(fmt.Sprint(&out, err), want) {
			t.Fatalf("admin %q: %v\n%s", words, err, &out)
		}
	}
	link := p.await(`http\S+#password=\S+`)[0]
	ann := p.join(link, "Ann")
	mustPlay(t, ann)
	admin(1, "wrong admin key", "ban", "Ann", "-admin-key", "a guess")
	admin(2, "unknown command", "dance")
	admin(2, "needs a command")
	admin(0, "banned Ann at 127.0.0.1", "ban", "Ann")
	p.stop()

	p = startProcess(t, nil, append(args, p.address)...)
	mustBeRefused(t, p.join(link, "Ann"), "banned")
	admin(0, "unbanned", "unban", "Ann", "-join", "ws://"+p.address)
	mustPlay(t, p.join(p.link+"#password=a+b&c", "Ann"))
	if p.stop(); strings.Contains(p.output(), key) {
		t.Errorf("the key was printed:\n%s", p.output())
	}

	p = startProcess(t, nil, "-state", t.TempDir(), "-listen", p.address)
	mustBeRefused(t, p.join(link, "Ann"), "does not match")
	if p.stop(); strings.Contains(p.output(), "Ann") {
		t.Errorf("a hello reached the host with another key:\n%s", p.output())
	}
}

func TestAHangupReloadsAndEachRoundPrintsItsResult(t *testing.T) {
	file := write(t, filepath.Join(t.TempDir(), "a.conf"), "listen = 127.0.0.1:0\nplaylist = open:teams\nbots = 1\nround = 1s\ndemos = demos")
	p := startProcess(t, nil, "-config", file)
	ann := p.join(p.link, "Ann")
	p.play(ann, "the end", func() bool { return ann.Client.Round.Over })
	var result room.Result
	if line := p.await(`(?m)^\{.*`)[0]; json.Unmarshal([]byte(line), &result) != nil || result.Mode != "teams" || result.Seconds != 1 || len(result.Players) != 2 {
		t.Errorf("the result is %s", line)
	}

	write(t, file, "listen = 127.0.0.1:0\nbots = many")
	p.signal(syscall.SIGHUP)
	p.await(`not reloaded.*a\.conf:2`)
	write(t, file, "listen = 127.0.0.1:1\nlevel = warren\nbots = 3\npassword = sesame")
	p.signal(syscall.SIGHUP)
	p.await(`(?s)only with a restart" flags="demos, listen"\n.*configuration reloaded`)
	mustBeRefused(t, p.join(p.link, "Bob"), "needs a password")
	fmt.Fprintln(p.stdin, "level warren\r\n"+strings.Repeat("x", 5000)+"\nsay hello")
	p.play(ann, "the new round", func() bool {
		return ann.Client.Level.Name == "warren" && len(ann.Client.Players()) == 4 &&
			slices.ContainsFunc(ann.Client.Chat(), func(line client.ChatLine) bool { return line.Text == "hello" })
	})
	if p.await("limited to 1000 bytes"); strings.Contains(p.output(), "sesame") {
		t.Errorf("the password was printed:\n%s", p.output())
	}
	p.stop()
	if demos, _ := os.ReadDir(filepath.Join(filepath.Dir(file), "demos")); len(demos) < 2 {
		t.Errorf("two rounds left the demos %v", demos)
	}
}

func TestEverythingWorksOverIPv6(t *testing.T) {
	p := startProcess(t, nil, "-listen", "[::1]:0")
	mustPlay(t, p.join(p.link, "udp"))
	mustPlay(t, p.join("ws://"+p.address, "websocket"))
	fmt.Fprintln(p.stdin, "status\nban ::1")
	p.await(`(?s)::1 udp.*::1 websocket.*banned ::/64`)
	mustBeRefused(t, p.join(p.link, "Ann"), "banned")
	fmt.Fprintln(p.stdin, "unban ::1")
	p.await("unbanned ::/64")
	p.stop()
}
