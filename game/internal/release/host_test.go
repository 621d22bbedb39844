//go:build unix

package release

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The key in testdata/stored/host guards nothing.
func TestAHostKeepsItsKeyBansConfigurationAndPlaylist(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/stored/host")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DEADRECKON_ADMIN_KEY", "a long phrase for a test")
	address, fingerprint := serve(t, "-state", folder, "-config", filepath.Join(folder, "friday.conf"))
	response, err := http.Get("http://" + address + "/status")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	var status struct {
		Level, Mode string
		MaxClients  int `json:"max_clients"`
	}
	decode(t, body, &status)
	holdList(t, "host.txt", []string{"fingerprint " + fingerprint, fmt.Sprintf("%+v", status)})
	bans := string(run(t, "admin -join "+address+" bans"))
	for _, stored := range []string{"192.0.2.7", "spawn camping", "2001:db8::/64"} {
		if !strings.Contains(bans, stored) {
			t.Errorf("%q is missing from:\n%s", stored, bans)
		}
	}
}
