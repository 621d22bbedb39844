//go:build e2e && linux

package e2e

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"golang.org/x/sys/unix"

	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/room"
)

// siteName is the name that every machine knows the server by.
const siteName = "play.example.com"

// internet is machines in namespaces of their own, each behind a router with NAT. Nothing leads out of it.
type internet struct {
	t       *testing.T
	core    *machine
	routers int
	server  *machine // behind a cloud's one-to-one NAT, so it does not know its public address
}

// machine is a network namespace with its own /etc/hosts.
type machine struct {
	t      *testing.T
	holder int // a process in it
	hosts  string
	site   string // the server's public address
	public string // its own, which is its router's
	router *machine
	env    []string // for its programs
}

func newInternet(t *testing.T) *internet {
	t.Helper()
	for _, program := range []string{"nsenter", "ip", "nft"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("a network with NAT needs %s on PATH", program)
		}
	}
	webBuild(t)
	n := &internet{t: t, core: newMachine(t)}
	n.server = n.behindRouter("ip daddr PUBLIC dnat to 192.168.1.2", "ip saddr 192.168.1.2 snat to PUBLIC")
	n.server.learnSite(n.server.public)
	return n
}

// home returns a machine that can call out, but cannot be called.
func (n *internet) home() *machine {
	m := n.behindRouter("", "oifname wan masquerade fully-random")
	m.learnSite(n.server.public)
	return m
}

// behindRouter returns a new machine, whose router has these rules for what arrives and what leaves.
func (n *internet) behindRouter(arriving, leaving string) *machine {
	n.routers++
	m := newMachine(n.t)
	m.router, m.public = newMachine(n.t), fmt.Sprint("203.0.113.", 4*n.routers+2)
	cable(n.core, fmt.Sprint("line", n.routers), fmt.Sprint("203.0.113.", 4*n.routers+1), m.router, "wan", m.public)
	cable(m.router, "lan", "192.168.1.1", m, "eth0", "192.168.1.2")
	m.router.setUp("nft", strings.ReplaceAll(`table ip router {
		chain arriving { type nat hook prerouting priority dstnat; `+arriving+`
		}
		chain leaving { type nat hook postrouting priority srcnat; `+leaving+`
		}
		chain passing { type filter hook forward priority filter; }
	}`, "PUBLIC", m.public))
	return m
}

// cable joins two machines, and makes the first the second's way out.
func cable(up *machine, upName, upAddress string, down *machine, downName, downAddress string) {
	up.setUp("sh", "-ec", fmt.Sprintf(`ip link add %s type veth peer name %s netns %d; ip address add %s/30 dev %[1]s; ip link set %[1]s up
		echo 1 >/proc/sys/net/ipv4/ip_forward`, upName, downName, down.holder, upAddress))
	down.setUp("sh", "-ec", fmt.Sprintf("ip address add %s/30 dev %s; ip link set %[2]s up; ip route add default via %s", downAddress, downName, upAddress))
}

func newMachine(t *testing.T) *machine {
	holder := exec.Command("cat")
	holder.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS}
	hold, err := holder.StdinPipe()
	if err == nil {
		err = holder.Start()
	}
	if err != nil {
		t.Skip("a network with NAT needs namespaces, and making one needs root: ", err)
	}
	t.Cleanup(func() {
		hold.Close()
		holder.Wait()
	})
	folder := t.TempDir()
	m := &machine{t: t, holder: holder.Process.Pid, hosts: writeFile(t, folder, "hosts", "")}
	m.setUp("ip", "link", "set", "lo", "up")
	m.setUp("mount", "-n", "--bind", m.hosts, "/etc/hosts")
	m.setUp("mount", "-n", "--bind", writeFile(t, folder, "resolv.conf", "nameserver 127.0.0.1\n"), "/etc/resolv.conf") // which refuses at once
	return m
}

// learnSite gives siteName an address on this machine, or with "" takes it away.
func (m *machine) learnSite(address string) {
	lines := "127.0.0.1 localhost\n"
	if m.site = address; address != "" {
		lines += address + " " + siteName + "\n"
	}
	if err := os.WriteFile(m.hosts, []byte(lines), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) blockUDP() {
	m.router.setUp("nft", "add rule ip router passing meta l4proto udp drop")
}

func (m *machine) command(args ...string) *exec.Cmd {
	cmd := exec.Command("nsenter", append([]string{"--target", fmt.Sprint(m.holder), "--net", "--mount"}, args...)...)
	cmd.Env = slices.Concat(os.Environ(), []string{"no_proxy=*", "NO_PROXY=*"}, m.env)
	return cmd
}

func (m *machine) setUp(args ...string) {
	m.t.Helper()
	if out, err := m.command(args...).CombinedOutput(); strings.Contains(strings.ToLower(string(out)), "permi") {
		m.t.Skipf("a network with NAT needs the right to %q: %s", args, out)
	} else if err != nil {
		m.t.Fatalf("%q: %v\n%s", args, err, out)
	}
}

// program runs on a machine until it is stopped, or the test ends.
type program struct {
	logFile string
	stop    func()
}

func (p program) log() string {
	text, _ := os.ReadFile(p.logFile)
	return string(text)
}

func (m *machine) start(args ...string) program {
	m.t.Helper()
	cmd := m.command(args...)
	log, err := os.CreateTemp(m.t.TempDir(), "log")
	if err == nil {
		defer log.Close()
		cmd.Stdout, cmd.Stderr = log, log
		err = cmd.Start()
	}
	if err != nil {
		m.t.Fatal(err)
	}
	p := program{log.Name(), sync.OnceFunc(func() {
		cmd.Process.Signal(syscall.SIGTERM)
		cmd.Wait()
	})}
	m.t.Cleanup(func() {
		if p.stop(); m.t.Failed() {
			m.t.Logf("%q:\n%s", args, p.log())
		}
	})
	return p
}

func (m *machine) game(args ...string) program {
	_, binary := webBuild(m.t)
	return m.start(append([]string{binary}, args...)...)
}

func (m *machine) browser() *tab {
	return openBrowser(m.t, chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
		inside := m.command(cmd.Args...)
		cmd.Path, cmd.Args = inside.Path, inside.Args
	}))
}

// dial connects from the machine to a numeric address, or to siteName.
func (m *machine) dial(_ context.Context, network, address string) (conn net.Conn, err error) {
	var inside sync.WaitGroup
	inside.Go(func() {
		runtime.LockOSThread() // for good, so that the thread ends with this goroutine
		var namespace *os.File
		if namespace, err = os.Open(fmt.Sprintf("/proc/%d/ns/net", m.holder)); err != nil {
			return
		}
		defer namespace.Close()
		if err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err == nil {
			conn, err = net.Dial(network, strings.Replace(address, siteName, m.site, 1))
		}
	})
	inside.Wait()
	return conn, err
}

// ask makes one request from the machine, and follows no redirect. It checks no certificate: bot does.
// If there is no answer, the status is 0 and the body says why.
func (m *machine) ask(method, link, body string) (*http.Response, string) {
	ctx, cancel := context.WithTimeout(m.t.Context(), waitLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, link, strings.NewReader(body))
	if err != nil {
		m.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	way := http.Transport{DialContext: m.dial, DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	response, err := way.RoundTrip(request)
	if err != nil {
		return new(http.Response), err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response, string(text)
}

func askJSON[T lobby.Opened | lobby.List | room.Status](m *machine, method, link, body string) (answer T) {
	m.t.Helper()
	if response, text := m.ask(method, link, body); response.StatusCode/100 != 2 || json.Unmarshal([]byte(text), &answer) != nil {
		m.t.Fatalf("%s %s: %d %s", method, link, response.StatusCode, text)
	}
	return answer
}

func (m *machine) until(what string, done func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(waitLimit); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.t.Fatal("gave up waiting for ", what)
		}
	}
}

// await returns the first good answer at a link.
func (m *machine) await(link string) (response *http.Response, body string) {
	m.t.Helper()
	m.until(link, func() bool {
		response, body = m.ask("GET", link, "")
		return response.StatusCode == http.StatusOK
	})
	return response, body
}

func (m *machine) openRoom(site string) lobby.Opened {
	m.t.Helper()
	return askJSON[lobby.Opened](m, "POST", site+lobby.RoomsRoute, `{"bots": 0, "public": false}`)
}

// transportOf waits for a player to be in the room of a link, and returns how the host says that they came.
func (m *machine) transportOf(name, link string) (transport string) {
	m.t.Helper()
	status := strings.NewReplacer("/?", "/status?", "ws://", "http://", "wss://", "https://").Replace(link)
	m.until(name+" to be in "+link, func() bool {
		for _, player := range askJSON[room.Status](m, "GET", status, "").Players {
			if player.Name == name {
				transport = player.Transport
			}
		}
		return transport != ""
	})
	return transport
}

// joinTries allows for a machine so busy that UDP misses its few seconds, and the WebSocket rightly takes over.
const joinTries = 3

// botJoins leaves a bot playing in the room of a link.
func (m *machine) botJoins(link, transport string) program {
	m.t.Helper()
	for try := 1; ; try++ {
		name := fmt.Sprint("Bot", names.Add(1))
		bot := m.game("bot", "-join", link, "-name", name, "-for", "10m")
		got := m.transportOf(name, link)
		if got == transport {
			return bot
		}
		if bot.stop(); try == joinTries {
			m.t.Fatalf("bot reaches %s by %s, want %s", link, got, transport)
		}
	}
}

// browserJoins leaves a browser on this machine playing in the room of a link.
func (m *machine) browserJoins(b *tab, link, transport string) {
	m.t.Helper()
	for try := 1; ; try++ {
		name := fmt.Sprint("Ann", names.Add(1))
		got := b.play(link + "&overlays=none&name=" + name).Transport
		if m.transportOf(name, link); got == transport {
			return
		} else if try == joinTries {
			m.t.Fatalf("the browser reaches %s by %s, want %s", link, got, transport)
		}
	}
}

// names makes each player's name a new one, so that none is taken for one who has just left.
var names atomic.Int32
