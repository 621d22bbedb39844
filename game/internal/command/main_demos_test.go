//go:build unix

package command

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// oldDemos fills a new folder with three sparse demos of 600 MB, and returns them oldest first.
func oldDemos(t *testing.T) (dir string, paths []string) {
	dir = t.TempDir()
	for i, day := range []string{"01", "02", "03"} {
		path := filepath.Join(dir, "2020-01-"+day+"-120000-open-teams-round001.demo")
		put(t, path, "DRDEMO\r\n")
		if err := os.Truncate(path, 600e6); err != nil {
			t.Fatal(err)
		}
		os.Chtimes(path, time.Time{}, time.Date(2020, 1, 1+i, 12, 0, 0, 0, time.UTC))
		paths = append(paths, path)
	}
	return dir, paths
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestAtTheDefaultLimitRecordingStopsAndNothingIsDeleted(t *testing.T) {
	for line, result := range map[string]string{"sim -for 40s -round 5s": "rounds finished", shortGames: "2 rounds of"} {
		dir, old := oldDemos(t)
		code, stdout, stderr := runLine(line + " -demos " + dir)
		if files, _ := os.ReadDir(dir); len(files) != 3 || !exists(old[0]) {
			t.Errorf("%s left %v", line, files)
		}
		if code != 1 || !strings.Contains(stdout, result) || strings.Count(stderr, "goes on, but recording has stopped") != 1 || !strings.Contains(stderr, "1000 MB") {
			t.Errorf("%s: exit %d, %s%s", line, code, stdout, stderr)
		}
	}
}

func TestAGivenLimitDeletesTheOldestAndSaysWhich(t *testing.T) {
	for _, line := range []string{shortSim, shortGames} {
		dir, old := oldDemos(t)
		mine := filepath.Join(dir, "2019-ann-v-bob.demo")
		put(t, mine, "DRDEMO\r\n")
		os.Chtimes(mine, time.Time{}, time.Unix(1, 0))
		_, said := mustRun(t, line+" -demos-limit 1000 -demos "+dir)
		for i, path := range old {
			if goes := i < 2; exists(path) == goes || strings.Contains(said, path) != goes {
				t.Errorf("%s: demo %d is there: %v; it said %q", line, i, exists(path), said)
			}
		}
		if files, _ := os.ReadDir(dir); !exists(mine) || len(files) < 3 || !strings.Contains(said, "1200 MB in all") {
			t.Errorf("%s left %v, and said %q", line, files, said)
		}
	}
}

func TestATournamentKeepsWithinAGivenLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // rounds that are being played cannot be deleted
	runLine("tournament easy hard -rounds 40 -round 5s -demos . -demos-limit 0.04")
	size, files := 0, contents(t)
	for _, data := range files {
		size += len(data)
	}
	if size > 40_000 || size < 20_000 || exists("01-easy-v-hard.demo") {
		t.Errorf("%d files take %d bytes", len(files), size)
	}
}
