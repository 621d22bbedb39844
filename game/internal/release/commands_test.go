//go:build unix

package release

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"deadreckon/game"
)

// run returns what a command line prints. It must succeed.
func run(t *testing.T, line string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := game.Main(strings.Fields(line), &stdout, &stderr); status != 0 {
		t.Fatalf("%s: status %d\n%s", line, status, &stderr)
	}
	return stdout.Bytes()
}

func TestFlags(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^  (-[\w-]+)( \S)?`)
	var today []string
	for _, command := range []string{"play", "serve", "bot", "sim", "script", "check", "lab score", "lab report", "lab paper", "lab sim", "admin", "replay", "sweep", "tournament"} {
		for _, match := range declaration.FindAllStringSubmatch(string(run(t, command+" -h")), -1) {
			line := command + " " + match[1]
			if match[2] != "" {
				line += " VALUE"
			}
			today = append(today, line)
		}
	}
	holdList(t, "flags.txt", today)
}

func TestValuesOfFlags(t *testing.T) {
	for _, flags := range []string{
		"-level foundry -mode teams -pace paper -net good -skill easy -scheduler edf",
		"-level warren -mode horde -drones 5 -net poor -skill hard -scheduler fifo -budget 2ms",
		"-level citadel -mode deathmatch -pace arena -net average -skill normal -scheduler off -goal 3 -round 1m",
		"-level drydock -net none -skill mixed -scheduler llf -algo foresight -bandwidth 500 -rate 5",
		"-level open -algo sdr -threshold 2 -converge 0 -rate 60 -rtt 80ms -jitter 5ms -loss 0.01 -dup 0.01",
		"-algo snapshot -threshold 2 -converge 80ms -bandwidth 500", // ignored, which must stay no more than a warning
	} {
		run(t, "sim -clients 1 -for 100ms "+flags)
	}
}

// keys lists every path into a JSON value, with the kind of value at its end.
func keys(t *testing.T, path string, value json.RawMessage) (lines []string) {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	switch value = bytes.TrimSpace(value); value[0] {
	case '{':
		decode(t, value, &object)
		for key, inner := range object {
			lines = append(lines, keys(t, path+"."+key, inner)...)
		}
		return append(lines, path+" object")
	case '[':
		decode(t, value, &array)
		for _, inner := range array {
			lines = append(lines, keys(t, path+"[]", inner)...)
		}
		return append(lines, path+" array")
	case '"':
		return []string{path + " string"}
	case 't', 'f':
		return []string{path + " boolean"}
	case 'n':
		return nil
	}
	return []string{path + " number"}
}

func decode[T any](t *testing.T, data []byte, into *T) {
	t.Helper()
	if err := json.Unmarshal(data, into); err != nil {
		t.Fatal(err)
	}
}

func TestJSONKeys(t *testing.T) {
	var today []string
	for command, arguments := range map[string]string{
		"sim":        "-clients 2 -for 1s",
		"lab sim":    "-clients 2 -for 100ms",
		"lab score":  "testdata/stored/recorded.csv",
		"lab report": "testdata/stored/recorded.csv -o " + t.TempDir() + "/report.html",
		"lab paper":  "-seeds 2",
		"replay":     "testdata/stored/match.demo",
		"tournament": "easy hard -rounds 2 -round 1s",
	} {
		today = append(today, keys(t, command+": ", run(t, command+" -json "+arguments))...)
	}
	holdList(t, "json.txt", today)
}

func TestRoutesAndWhatBotReports(t *testing.T) {
	address, _ := serve(t)
	today := keys(t, "bot: ", run(t, "bot -json -for 100ms -join "+address))
	for _, route := range []string{"GET /healthz", "GET /status", "GET /metrics", "POST /rtc", "GET /ws", "GET /"} {
		method, path, _ := strings.Cut(route, " ")
		request, _ := http.NewRequestWithContext(t.Context(), method, "http://"+address+path, strings.NewReader(""))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		today = append(today, fmt.Sprint(route, " answers ", response.StatusCode))
		switch path {
		case "/healthz":
			today = append(today, fmt.Sprintf("%s says %q", route, body))
		case "/metrics":
			today = append(today, regexp.MustCompile(`(?m)^# TYPE deadreckon_.*`).FindAllString(string(body), -1)...)
		case "/status":
			today = append(today, keys(t, route+": ", body)...)
		}
	}
	holdList(t, "routes.txt", today)
}

// serve hosts a match on loopback until the test ends, and then interrupts it as a person would.
func serve(t *testing.T, flags ...string) (address, fingerprint string) {
	t.Setenv("DEADRECKON_HOST_DIR", t.TempDir())
	printed, stdout := io.Pipe()
	ended := make(chan int, 1)
	go func() {
		ended <- game.Main(append([]string{"serve", "-listen", "127.0.0.1:0"}, flags...), stdout, io.Discard)
		stdout.Close()
	}()
	link := regexp.MustCompile(`http://(127\.0\.0\.1:\d+)/.*fingerprint=(\w+)`)
	for lines := bufio.NewScanner(printed); address == "" && lines.Scan(); {
		if parts := link.FindStringSubmatch(lines.Text()); parts != nil {
			address, fingerprint = parts[1], parts[2]
		}
	}
	if address == "" {
		t.Fatalf("serve printed no link, and ended with %v", <-ended)
	}
	go io.Copy(io.Discard, printed)
	t.Cleanup(func() {
		if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
			t.Fatal(err)
		}
		if status := <-ended; status != 0 {
			t.Errorf("serve ended with status %d", status)
		}
	})
	return address, fingerprint
}
