//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
)

// served is a serve process.
type served struct {
	t       testing.TB
	address string
	process *os.Process
	console io.Writer
}

// serve hosts a match until the test ends. The arguments must include -listen.
func serve(t testing.TB, binary string, args ...string) served {
	t.Helper()
	var log strings.Builder
	cmd := exec.Command(binary, append([]string{"serve"}, args...)...)
	cmd.Stderr = &log
	console, _ := cmd.StdinPipe() // it fails only if the next does
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cmd.Process.Signal(syscall.SIGTERM)
		if err := cmd.Wait(); err != nil {
			t.Errorf("serve ended with %v", err)
		}
		if t.Failed() {
			t.Logf("serve's log:\n%s", &log)
		}
	})
	link := regexp.MustCompile(`http://(.+)/\?join=1`)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if found := link.FindStringSubmatch(lines.Text()); found != nil && !strings.Contains(cmd.String(), "-public "+found[1]) {
			go io.Copy(io.Discard, out)
			return served{t, found[1], cmd.Process, console}
		}
	}
	t.Fatal("serve printed no link")
	return served{}
}

func serveEmptyArena(t *testing.T, args ...string) served {
	_, binary := webBuild(t)
	return serve(t, binary, append(args, "-level", "open", "-bots", "0")...)
}

// addDummy joins a player who stands still until the test ends.
func (s served) addDummy() {
	address, err := dial.Parse(s.address)
	if err != nil {
		s.t.Fatal(err)
	}
	var running sync.WaitGroup
	s.t.Cleanup(running.Wait)
	running.Go(func() {
		dummy := session.Join(address.Dial, session.Player{Name: "Dummy"})
		defer dummy.Close()
		for ; s.t.Context().Err() == nil; time.Sleep(30 * time.Millisecond) {
			dummy.Update(client.Intent{})
		}
	})
}

func (s served) status() host.Status { return s.statusOf("") }

// statusOf returns a room's status, or with no code the server's.
func (s served) statusOf(code room.Code) (status host.Status) {
	s.t.Helper()
	route := "/status"
	if code != "" {
		route += "?room=" + string(code)
	}
	response, err := http.Get("http://" + s.address + route)
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&status)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return status
}

// usage returns the process's processor time so far and its peak resident memory, as Linux tells them.
func (s served) usage() (cpu time.Duration, megabytes float64) {
	s.t.Helper()
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.process.Pid))
	if err != nil {
		s.t.Skip("this needs /proc: ", err)
	}
	for _, field := range strings.Fields(string(stat))[13:15] {
		hundredths, _ := strconv.Atoi(field)
		cpu += time.Duration(hundredths) * 10 * time.Millisecond
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Pid))
	kibibytes, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return cpu, kibibytes * 1024 / 1e6
}

// watch runs load against a fresh host, and reports how the host fared meanwhile.
func watch(b *testing.B, load func(address string)) {
	_, binary := webBuild(b)
	s := serve(b, binary, "-listen", "127.0.0.1:0")
	began, firstTick := time.Now(), s.status().Tick
	cpuBefore, _ := s.usage()
	for b.Loop() {
		load(s.address)
	}
	ticks, elapsed := s.status().Tick-firstTick, time.Since(began)
	cpu, megabytes := s.usage()
	b.ReportMetric(float64(ticks)/elapsed.Seconds(), "ticks/s")
	b.ReportMetric(100*(cpu-cpuBefore).Seconds()/elapsed.Seconds(), "%core")
	b.ReportMetric(megabytes, "peak-MB")
}

func BenchmarkServeIdle(b *testing.B) {
	watch(b, func(string) { time.Sleep(30 * time.Second) })
}

func BenchmarkServe64BotsOnAPoorNetwork(b *testing.B) {
	binary := gameBinary(b)
	watch(b, func(address string) {
		out, err := exec.Command(binary, "bot", "-join", address, "-clients", "64", "-for", "60s", "-net", "poor", "-json").Output()
		var report struct {
			Joined, Disconnects float64
			RTT                 float64 `json:"rtt_ms"`
			Wire                float64 `json:"wire_bytes_per_s"`
		}
		if err != nil || json.Unmarshal(out, &report) != nil {
			b.Fatalf("bot: %v\n%s", err, out)
		}
		b.ReportMetric(report.Joined, "joined")
		b.ReportMetric(report.Disconnects, "disconnects")
		b.ReportMetric(report.RTT, "rtt-ms")
		b.ReportMetric(report.Wire, "wire-B/s")
	})
}
