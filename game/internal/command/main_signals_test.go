//go:build unix

package command

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"deadreckon/game/internal/demo"
)

// TestAsAProgram is the program that startProgram runs.
func TestAsAProgram(t *testing.T) {
	line := os.Getenv("DEADRECKON_TEST_LINE")
	if line == "" {
		t.Skip("only for other tests to run")
	}
	os.Exit(Main(strings.Fields(line), os.Stdout, os.Stderr))
}

type program struct {
	*exec.Cmd
	said strings.Builder
}

// startProgram runs a command line in a process of its own, until a file appears that matches a pattern.
func startProgram(t *testing.T, line, pattern string) (p *program, file string) {
	t.Helper()
	self, _ := os.Executable()
	p = &program{Cmd: exec.CommandContext(t.Context(), self, "-test.run=^TestAsAProgram$", "-test.timeout=2m")}
	p.Env, p.Stderr = append(os.Environ(), "DEADRECKON_TEST_LINE="+line), &p.said
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Wait() })
	// The probe that checks an output is gone again at once.
	for last, deadline := "", time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if found, _ := filepath.Glob(pattern); len(found) > 0 && found[0] == last {
			return p, last
		} else if len(found) > 0 {
			last = found[0]
		}
	}
	t.Fatalf("%s made no %s", line, pattern)
	return nil, ""
}

func (p *program) stop(sent syscall.Signal) syscall.WaitStatus {
	p.Process.Signal(sent)
	p.Wait()
	return p.ProcessState.Sys().(syscall.WaitStatus)
}

const drafts = ".deadreckon-*"

func TestASignalLeavesNoUnfinishedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "sim -clients 2 -for 30s -demo in.demo")
	put(t, "clip.gif", "GIF89a, the old one")
	// A test that is itself a background job passes on SIGINT as ignored, unless it listens for it.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGHUP)
	defer signal.Stop(signals)
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		for _, line := range []string{"replay in.demo -gif clip.gif -for 30s -vs sdr", "sweep -for 100h -rate 10,20"} {
			p, _ := startProgram(t, line, drafts)
			status := p.stop(sent)
			if files := contents(t); len(files) != 2 || files["clip.gif"] != "GIF89a, the old one" || status == 0 {
				t.Fatalf("%s, on %v: status %v and %d files", line, sent, status, len(files))
			}
		}
	}
}

func TestASecondSignalLeavesNoUnfinishedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	// The sweep reads this pipe once to check it. Its run then waits on it, whatever the first signal asks.
	if err := syscall.Mkfifo("link", 0o666); err != nil {
		t.Fatal(err)
	}
	go os.WriteFile("link", []byte("1\n"), 0o666)
	p, draft := startProgram(t, "sweep -for 100h -seeds 1 -downlink link,default", drafts)
	pipe, err := os.OpenFile("link", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	p.Process.Signal(syscall.SIGINT)
	if status := p.stop(syscall.SIGTERM); !status.Signaled() || exists(draft) {
		t.Errorf("status %v; the draft is left: %v", status, exists(draft))
	}
}

func TestTheClosingMessageNamesTheCommandsOwnDemo(t *testing.T) {
	const endless = "sim -clients 1 -bots 0 -for 100h -round 1h -level open"
	named := regexp.MustCompile(`replay "(.*)"`)
	t.Chdir(t.TempDir())

	first, _ := startProgram(t, endless+" -demo m.demo", "m.demo")
	mustRun(t, shortSim+" -level foundry -demo m.demo")
	first.stop(syscall.SIGTERM)
	if found := named.FindStringSubmatch(first.said.String()); found == nil {
		t.Errorf("it said %q", &first.said)
	} else if d, err := demo.Load(found[1]); err != nil || d.Summary().Level != "open" || !d.Complete {
		t.Errorf("%s is not its demo: %v", found[1], err)
	}

	robbed, _ := startProgram(t, endless+" -demo gone.demo", "gone.demo")
	os.Remove("gone.demo")
	if robbed.stop(syscall.SIGTERM); named.MatchString(robbed.said.String()) || !strings.Contains(robbed.said.String(), "moved or deleted") {
		t.Errorf("it said %q", &robbed.said)
	}
}

func TestTwoHostsShareAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	first, live := startProgram(t, "sim -clients 8 -for 100h -round 1h -goal 1000 -level open -demos d", "d/*.demo")
	for info, _ := os.Stat(live); info.Size() < 10_000; info, _ = os.Stat(live) {
		time.Sleep(time.Millisecond)
	}
	if _, _, said := runLine(shortSim + " -demos d -demos-limit 0.01"); !exists(live) || !strings.Contains(said, "does not fit") {
		t.Errorf("a demo that is being written was not spared: %q", said)
	}
	_, said := mustRun(t, shortSim+" -level foundry -demos d")
	first.stop(syscall.SIGTERM)
	if !strings.Contains(first.said.String(), "-open-") || !strings.Contains(said, "-foundry-") {
		t.Errorf("one said %q, and the other %q", &first.said, said)
	}
}
