package command

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/room"
)

func (p *process) takesPassword(password string) bool {
	p.t.Helper()
	s := p.join(p.link+"#password="+password, "Ann")
	defer s.Close()
	return s.Client.Err == nil
}

// reload gives the console's command, and returns the answer.
func (p *process) reload() string {
	p.t.Helper()
	answers := regexp.MustCompile(`(?m)^configuration (not )?reloaded.*`)
	before := len(answers.FindAllString(p.output(), -1))
	fmt.Fprintln(p.stdin, "reload")
	p.until("the answer", func() bool { return len(answers.FindAllString(p.output(), -1)) > before })
	return answers.FindAllString(p.output(), -1)[before]
}

func TestAReloadReplacesAPasswordOrFailsLoudly(t *testing.T) {
	type step struct{ file, answer, password string }
	for _, c := range []struct {
		flag, environment, first string
		steps                    []step
	}{
		{"-config", "", "password = first", []step{
			{"password = second", "reloaded; the password is new", "second"},
			{"", "not reloaded: the password has gone", "second"},
			{`password = ""`, "reloaded; there is no password now", ""},
		}},
		{"-config", "first", "bots = 0", []step{
			{"password = second", "not reloaded: the password in .* has no effect, since the environment gives another", "first"},
			{"bots = 1", "reloaded; the password is from the environment, so only a restart changes it", "first"},
		}},
		{"-secrets", "stale", "DEADRECKON_PASSWORD=first", []step{
			{"# for friends\r\nexport DEADRECKON_PASSWORD=\"second\"\r\n", "reloaded; the password is new", "second"},
			{"second", `not reloaded: -secrets: \S+:1: a line is`, "second"},
			{"DEADRECKON_PASSWD=third", `not reloaded: -secrets: \S+:1: a line is`, "second"},
			{"", "not reloaded: DEADRECKON_PASSWORD has gone from", "second"},
			{"DEADRECKON_PASSWORD=", "reloaded; there is no password now", ""},
		}},
	} {
		t.Setenv("DEADRECKON_PASSWORD", c.environment)
		file := write(t, filepath.Join(t.TempDir(), "file"), c.first)
		p := startProcess(t, nil, "-listen", "127.0.0.1:0", c.flag, file)
		for _, s := range c.steps {
			write(t, file, s.file)
			if answer := p.reload(); !regexp.MustCompile(s.answer).MatchString(answer) || !p.takesPassword(s.password) || p.status().Locked != (s.password != "") {
				t.Errorf("%s with %q: %s", c.flag, s.file, answer)
			}
		}
		if p.stop(); strings.Contains(p.output(), "first") || strings.Contains(p.output(), "second") {
			t.Errorf("a password was printed:\n%s", p.output())
		}
	}
}

func TestAnAdminReloadsAndHearsHowItWent(t *testing.T) {
	const key = "admin-key = a key that is long enough\n"
	file := write(t, filepath.Join(t.TempDir(), "a.conf"), key)
	p := startProcess(t, nil, "-listen", "127.0.0.1:0", "-config", file)
	for line, code := range map[string]int{"bots = many": 1, "max-clients = 3": 0} {
		write(t, file, key+line)
		var out bytes.Buffer
		err := runAdmin([]string{"-join", p.address, "-admin-key", "a key that is long enough", "reload"}, &out, io.Discard)
		if cli.ExitCode(err) != code || !strings.Contains(fmt.Sprint(&out, err), "reloaded") {
			t.Errorf("with %s: %v\n%s", line, err, &out)
		}
	}
	if places := p.status().MaxClients; places != 3 {
		t.Errorf("%d places", places)
	}
}

func TestALockedHostTellsStrangersOnlyCounts(t *testing.T) {
	p := startProcess(t, nil, "-listen", "127.0.0.1:0", "-password", "sesame", "-bots", "2")
	mustPlay(t, p.join(p.link+"#password=sesame", "Zebedee"))
	for _, route := range []string{"/status", "/metrics"} {
		response, err := http.Get("http://" + p.address + route)
		if err != nil {
			t.Fatal(err)
		}
		page, _ := io.ReadAll(response.Body)
		if response.Body.Close(); bytes.Contains(page, []byte("Zebedee")) {
			t.Errorf("%s names a player:\n%s", route, page)
		}
	}
	if s := p.status(); s.Clients != 1 || s.Bots != 2 || len(s.Players) != 0 {
		t.Errorf("%+v", s)
	}
}

func TestEveryPastedBanThatWasAnsweredIsSavedBySIGTERM(t *testing.T) {
	folder := t.TempDir()
	log, err := os.Create(filepath.Join(folder, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	p := startProcess(t, log, "-listen", "127.0.0.1:0", "-state", folder)
	for i := range 5000 {
		fmt.Fprintf(p.stdin, "ban 10.0.%d.%d\n", i/250, i%250)
	}
	p.await(`banned 10\.0\.19\.249`)
	p.stop()
	var stored struct{ Bans []room.Ban }
	if text, _ := os.ReadFile(filepath.Join(folder, "bans.json")); json.Unmarshal(text, &stored) != nil || len(stored.Bans) != 5000 {
		t.Errorf("%d bans are saved", len(stored.Bans))
	}
}

func TestResultsStayWholeLinesThroughAFullDisk(t *testing.T) {
	const cut = `{"time":"2030-01-01T20:03:00Z","rou`
	file := write(t, filepath.Join(t.TempDir(), "results"), cut)
	p := startProcess(t, nil, "-listen", "127.0.0.1:0", "-results", file, "-round", "1s", "-bots", "0")
	limitFiles := func(size uint64) {
		if err := unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	limitFiles(uint64(len(cut)) + 20)
	ann := p.join(p.link, "Ann")
	p.play(ann, "the failure", func() bool { return regexp.MustCompile(`cannot write a result.*Ann`).MatchString(p.output()) })
	limitFiles(unix.RLIM_INFINITY)
	fmt.Fprintln(p.stdin, "restart")
	var text []byte
	p.play(ann, "a result", func() bool {
		text, _ = os.ReadFile(file)
		return bytes.HasSuffix(text, []byte("}\n"))
	})
	if lines := strings.Split(string(text), "\n"); len(lines) != 3 || lines[0] != cut || !json.Valid([]byte(lines[1])) {
		t.Errorf("the file holds\n%s", text)
	}
}

func TestResultsAreNotAddedToAFileOfAnotherKind(t *testing.T) {
	for _, text := range []string{"my notes\n", `{"time":0.1,"id":1,"x":2,"y":3}`, `{"time":"2030-01-01T20:03:00Z","level":"INFO"}`} {
		file := write(t, filepath.Join(t.TempDir(), "other"), text)
		if err := serve([]string{"-listen", "127.0.0.1:0", "-results", file}, strings.NewReader(""), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "not a file of results") {
			t.Errorf("%s: error %v", text, err)
		}
	}
}

func TestAPortThatBrowsersRefuseGetsAWarning(t *testing.T) {
	for args, want := range map[string]bool{"-listen :6666": true, "-public example.com:10080": true, "-listen :6666 -proxy": false, "-listen :7777": false} {
		var warnings strings.Builder
		mustConfigure(t, strings.Fields(args)...).flags.PrintWarnings(&warnings)
		if strings.Contains(warnings.String(), "browsers refuse") != want {
			t.Errorf("%s: %q", args, &warnings)
		}
	}
}

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal(t *testing.T) (window, terminal *os.File) {
	window, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip("this needs a pseudo-terminal: ", err)
	}
	t.Cleanup(func() { window.Close() })
	number, err := unix.IoctlGetInt(int(window.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(window.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { terminal.Close() })
	return window, terminal
}

func TestServeStopsWithItsTerminalUnlessUnderNohup(t *testing.T) {
	for _, program := range []string{"env", "nohup"} {
		window, terminal := openTerminal(t)
		p := startCommand(t, func(cmd *exec.Cmd) {
			cmd.Path, cmd.Err = exec.LookPath(program)
			cmd.Args = append([]string{program}, cmd.Args...)
			cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{terminal}, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 3}
		}, "-listen", "127.0.0.1:0")
		p.signal(syscall.SIGHUP)
		p.await("configuration reloaded")
		time.Sleep(closingTime + time.Second/4)
		mustPlay(t, p.join(p.link, "Ann"))
		if window.Close(); program == "env" {
			p.await("stopping.*the terminal has closed")
			continue
		}
		p.await("(?s)configuration reloaded.*configuration reloaded")
		mustPlay(t, p.join(p.link, "Bob"))
	}
}

func TestTheSystemdUnitStartsAndReloadsItsSecrets(t *testing.T) {
	const deploy = "../../../docs/deploy/"
	unit, _ := os.ReadFile(deploy + "deadreckon@.service")
	folder := t.TempDir()
	if err := os.MkdirAll(filepath.Join(folder, "deadreckon/friday"), 0o700); err != nil {
		t.Fatal(err)
	}
	local := strings.NewReplacer("/usr/local/bin/deadreckon", os.Args[0], "/etc/deadreckon/%i.conf", deploy+"friday.conf", "%S", folder, "%t", folder, "%i", "friday", "/bin/kill", "kill")
	commands := func(key string) (lines []string) {
		for _, found := range regexp.MustCompile(`(?m)^`+key+`=(.*)`).FindAllStringSubmatch(string(unit), -1) {
			lines = append(lines, local.Replace(found[1]))
		}
		return lines
	}
	runAll := func(key string) {
		for _, line := range commands(key) {
			if out, err := exec.Command("sh", "-c", line).CombinedOutput(); err != nil {
				t.Fatalf("%s: %v: %s", line, err, out)
			}
		}
	}
	t.Setenv("DEADRECKON_PASSWORD", "first")
	runAll("ExecStartPre")
	p := startProcess(t, nil, append(strings.Fields(commands("ExecStart")[0])[2:], "-listen", "127.0.0.1:0")...)
	t.Setenv("DEADRECKON_PASSWORD", "second #2") // systemd reads the EnvironmentFile again for each command
	t.Setenv("MAINPID", fmt.Sprint(p.cmd.Process.Pid))
	runAll("ExecReload")
	p.await("configuration reloaded")
	if _, err := os.Stat(filepath.Join(folder, "deadreckon/friday/key.pem")); err != nil || p.status().MaxClients != 12 || p.takesPassword("first") || !p.takesPassword("second #2") {
		t.Errorf("%v; %+v", err, p.status())
	}
	if len(commands("RestartPreventExitStatus")) > 0 {
		t.Error("a panic exits with 2, as wrong usage does, so no status may prevent a restart")
	}
	if _, err := exec.LookPath("systemd-analyze"); err == nil {
		copied := write(t, filepath.Join(folder, "deadreckon@.service"), strings.ReplaceAll(string(unit), "/usr/local/bin/deadreckon", os.Args[0]))
		out, err := exec.Command("systemd-analyze", "verify", copied).CombinedOutput()
		if err != nil || bytes.Contains(out, []byte("deadreckon@")) {
			t.Errorf("systemd-analyze verify: %v\n%s", err, out)
		}
	}
}
