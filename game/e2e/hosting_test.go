//go:build e2e && unix

package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"deadreckon/game/internal/view/probe"
)

// writeFile returns the path of a new file in a folder.
func writeFile(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// borrowCertificate writes cert.pem and key.pem in a folder, and returns the first. They are
// those of the standard library's test server, for loopback and example.com.
func borrowCertificate(t *testing.T, folder string) string {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, folder, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	return writeFile(t, folder, "cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
}

// nginxCommand returns the command that runs nginx with these lines in its http block, and its files in a folder.
func nginxCommand(t *testing.T, folder, lines string) []string {
	t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/nginx"); err != nil {
			t.Fatal("this test needs nginx")
		}
	}
	for kind := range strings.FieldsSeq("client_body proxy fastcgi uwsgi scgi") {
		lines += fmt.Sprintf("\n%s_temp_path %s/%[1]s;", kind, folder)
	}
	writeFile(t, folder, "nginx.conf", "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"+lines+"}")
	return []string{program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"}
}

// behindNginx puts nginx in front of a host, with the block that docs/hosting.md gives. It listens
// on IPv6 and reaches the host by IPv4, so a player's address differs from the proxy's.
func behindNginx(t *testing.T, upstream string) (link, certificateFile string) {
	t.Helper()
	docs, _ := os.ReadFile("../../docs/hosting.md")
	block := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(docs)
	if block == nil {
		t.Fatal("docs/hosting.md has no block for nginx")
	}
	free, err := net.Listen("tcp", "[::1]:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	address, folder := free.Addr().String(), t.TempDir()
	certificateFile = borrowCertificate(t, folder)
	command := nginxCommand(t, folder, fmt.Sprintf("server { listen %s ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; %s }",
		address, strings.ReplaceAll(string(block[1]), "127.0.0.1:7777", upstream)))
	nginx := exec.Command(command[0], command[1:]...)
	nginx.Stderr = t.Output()
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		nginx.Process.Signal(syscall.SIGTERM)
		nginx.Wait()
	})
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return "https://" + address + "/deadreckon/", certificateFile
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

func TestBrowserBotAndAdminWorkThroughNginx(t *testing.T) {
	const key = "a key that is long enough"
	s := serveEmptyArena(t, "-listen", "127.0.0.1:0", "-proxy", "-password", "a+b&c", "-admin-key", key, "-state", t.TempDir())
	link, certificate := behindNginx(t, s.address)
	_, binary := webBuild(t)
	run := func(args ...string) string {
		t.Helper()
		cmd := exec.Command(binary, args...)
		cmd.Env = append(os.Environ(), "SSL_CERT_FILE="+certificate, "DEADRECKON_ADMIN_KEY="+key)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", args[0], err, out)
		}
		return string(out)
	}

	b := openBrowser(t)
	if state := b.play(link + "?join=1&name=Ann#password=a+b&c"); state.Transport != "websocket" {
		t.Errorf("the browser uses %s", state.Transport)
	}
	b.walk()
	run("bot", "-join", link, "-password", "a+b&c", "-clients", "2", "-for", "500ms")
	if status := run("admin", "-join", link, "status"); !regexp.MustCompile(`Ann .* ::1 websocket`).MatchString(status) {
		t.Errorf("the host should see Ann's own address:\n%s", status)
	}
	run("admin", "-join", link, "kick", "Ann")
	b.waitFor("the kick", func(s probe.State) bool { return s.Page == "Join a match" })
}

func TestBrowserJoinsOverIPv6(t *testing.T) {
	s, b := serveEmptyArena(t, "-listen", "[::1]:0"), openBrowser(t)
	b.play("http://" + s.address + "/?join=1&name=Ann")
	b.walk()
	if players := s.status().Players; !strings.HasPrefix(s.address, "[::1]:") || len(players) != 1 || players[0].Name != "Ann" {
		t.Errorf("at %s: %+v", s.address, players)
	}
}
