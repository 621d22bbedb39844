package lan

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/miekg/dns"
)

// Multicast leaves the machine, so nothing here asks or answers in the namespace
// that the test began in. The test runs itself again in two that it makes, joined by a cable.
const (
	roleVariable = "LAN_TEST_ROLE"
	fingerprint  = "00112233445566778899aabbccddeeff"
)

func inNewNamespace(role string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^TestHostsAreFoundAcrossACable$", "-test.timeout=2m")
	cmd.Env = append(os.Environ(), roleVariable+"="+role, "DEADRECKON_LAN=")
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Getuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
	}
	return cmd
}

func TestHostsAreFoundAcrossACable(t *testing.T) {
	role := os.Getenv(roleVariable)
	if interfaces, _ := net.Interfaces(); role != "" && slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		t.Fatal("this is not a fresh namespace")
	}
	switch role {
	case "guest":
		actAsGuest(t)
	case "host":
		actAsHost(t)
	default:
		if _, err := exec.LookPath("ip"); err != nil {
			t.Skip("this needs ip on PATH")
		}
		guest := inNewNamespace("guest")
		if out, err := guest.CombinedOutput(); guest.Process == nil {
			t.Skip("this needs a network namespace: ", err)
		} else if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
}

func ip(t *testing.T, lines ...string) {
	for _, line := range lines {
		if out, err := exec.Command("ip", strings.Fields(line)...).CombinedOutput(); err != nil {
			t.Fatalf("ip %s: %v %s", line, err, out)
		}
	}
}

func announce(t *testing.T, name string, players *int32, addresses ...string) *Announcer {
	var parsed []netip.AddrPort
	for _, address := range addresses {
		parsed = append(parsed, netip.MustParseAddrPort(address))
	}
	a, err := Announce(parsed, fingerprint, func() Host {
		return Host{Name: name, Level: "foundry", Mode: "teams", Players: int(atomic.LoadInt32(players)), Places: 8, Locked: true}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// actAsHost takes a step for each line of its input. It has a second network, which the guest cannot reach.
func actAsHost(t *testing.T) {
	steps, players := bufio.NewScanner(os.Stdin), int32(2)
	fmt.Println("ready for the cable")
	steps.Scan()
	ip(t, "link set lo up", "link add other type veth peer name spare", "address add 10.78.0.1/24 dev other", "link set other up", "link set spare up",
		"address add 10.77.0.1/24 dev cable", "link set cable up", "route add default via 10.77.0.2")
	announce(t, "Zoë's \x1b[2Jden", &players, "10.78.0.1:7777", "10.77.0.1:7777", "127.0.0.1:7777")
	second := announce(t, "Second", &players, "10.77.0.1:7778")
	if announce(t, "Loopback", &players, "127.0.0.1:7779").Active() {
		t.Error("a host on loopback listens for questions")
	}
	steps.Scan()
	second.Close()
	atomic.StoreInt32(&players, 3)
	steps.Scan()
}

func actAsGuest(t *testing.T) {
	host := inNewNamespace("host")
	step, _ := host.StdinPipe()
	stdout, _ := host.StdoutPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	said := bufio.NewReader(stdout)
	defer func() {
		step.Close()
		out, _ := io.ReadAll(said)
		if err := host.Wait(); err != nil {
			t.Errorf("the host: %v\n%s", err, out)
		}
	}()
	_, _ = said.ReadString('\n') // if it has failed instead, so will the cable
	ip(t, "link set lo up", fmt.Sprint("link add cable type veth peer name cable netns ", host.Process.Pid), "address add 10.77.0.2/24 dev cable", "link set cable up")
	fmt.Fprintln(step)

	// A third host is on the guest's own machine.
	announce(t, "Here", new(int32(0)), "10.77.0.2:7777")
	b := Browse()
	defer b.Close()
	found := func(name, address string, players int) Host {
		return Host{name, "http://" + address + "/?join=1&fingerprint=" + fingerprint, "foundry", "teams", players, 8, true}
	}
	expect := func(want ...Host) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); !slices.Equal(b.Hosts(), want); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("found %+v, want %+v", b.Hosts(), want)
			}
		}
	}
	here := found("Here", "10.77.0.2:7777", 0)
	expect(here, found("Second", "10.77.0.1:7778", 2), found("Zoë's [2Jden", "10.77.0.1:7777", 2))
	fmt.Fprintln(step)
	expect(here, found("Zoë's [2Jden", "10.77.0.1:7777", 3))

	// The host has a route to this address, but is not on its network.
	ip(t, "address add 10.99.0.1/32 dev cable")
	if answer := askFrom(t, "10.77.0.2"); !strings.Contains(answer, "10.77.0.1") || strings.Contains(answer, "10.78.") {
		t.Errorf("a neighbour is told %q", answer)
	}
	if answer := askFrom(t, "10.99.0.1"); answer != "" {
		t.Errorf("a stranger is told %q", answer)
	}
}

// askFrom returns all the answers to a question from an address on the cable.
func askFrom(t *testing.T, from string) (answers string) {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.ParseIP(from)})
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	packet, _ := new(dns.Msg).SetQuestion(service+".local.", dns.TypePTR).Pack()
	if _, err := socket.WriteToUDPAddrPort(packet, group); errors.Join(err, socket.SetDeadline(time.Now().Add(2*time.Second))) != nil {
		t.Fatal(err)
	}
	for packet = make([]byte, maxPacket); ; {
		size, sender, err := socket.ReadFromUDPAddrPort(packet)
		if err != nil {
			return answers
		}
		if sender.Addr().String() == "10.77.0.1" { // and not the guest's own host
			answers += string(packet[:size])
		}
	}
}
