//go:build !js

package labcmd

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var wayOut = regexp.MustCompile(`(?:as in|give|with) (-(?:columns|body|gap|time-rate|decimal) [^\s;]+|-(?:ms|split|degrees|height|y-up))`)

// Each file is scored, and every way out that a refusal or a note gives is
// followed, until there is nothing left to follow.
func TestEveryWayOutWorks(t *testing.T) {
	for _, c := range []struct{ file, flags, says, ends string }{
		{"pitch_metres.csv", "", "implausible", "extent 95 × 14, speed about 7.21 a second (7.21 body widths)"},
		{"headerless.txt", "-time-rate 25", "-columns t=1,id=2,x=3,y=4", "2 players, 800ms, 6 rows"},
		{"comma_header_tab_rows.txt", "-time-rate 25", "", "2 players, 800ms, 6 rows"},
		{"headerless.txt", "", "", "2 players, 20s, 6 rows"},
		{"comma_header_tab_rows.txt", "", "", "2 players, 20s, 6 rows"},
		{"wide.csv", "", "", "3 players, 200ms, 15 rows"},
		{"row_id.csv", "", `"id" numbers the rows; name the players' column, as in -columns id=trajectory_id. Also, x and y look like degrees`, "1 player"},
		{"uneven.csv", "", "12.0 s of the players' 17.0 s (71%) are dropped", "17s, 9 rows"},
		{"mot_still.csv", "", `nothing moves in columns "x" and "y"`, "2 players"},
		{"split_track.csv", "", "-split", "2 players"},
		{"t,time,x,y\n0,0,0,0\n.1,5,20,0\n", "", "could both be t", "2 rows"},
		{"t,x,Up (m)\n0,0,0\n.1,20,0\n", "", "-columns y=3", "2 rows"},
		{"t,who,x,y\n0,a,0,0\n0,b,9,9\n.1,a,20,0\n.1,b,9,29\n", "", "-columns id=who", "2 players"},
		{"id,t,x,y\n1,0,0,0\n2,.1,20,0\n", "", "-columns id=none", "1 player"},
		{"t,x,y\n0,0,0\n100,20,0\n", "", "-ms", "2 rows"},
		{"t,x,y\n0,0,0\n100000,20,0\n", "", "-time-rate 1e6", "2 rows"},
		{"t,x,y\n0,0,0\n100000000,20,0\n", "", "-time-rate 1e9", "2 rows"},
		{"t,x,y\n0,0,0\n.1,9000,0\n", "", "100 body widths a second", "2 rows"},
		{"t\tx\ty\n0\t1,234\t1\n1\t90\t1\n", "", "-decimal .", "2 rows"},
	} {
		path := filepath.Join("../../../../net/lab/trace/testdata", c.file)
		if strings.Contains(c.file, "\n") {
			path = filepath.Join(t.TempDir(), "trace.csv")
			if err := os.WriteFile(path, []byte(c.file), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		args, said := append([]string{"score", path}, strings.Fields(c.flags)...), ""
		for tries := 0; ; tries++ {
			var stdout, stderr strings.Builder
			err := Run(args, &stdout, &stderr)
			message := regexp.MustCompile(`rows are usually .* give -ms or -time-rate`).ReplaceAllString(fmt.Sprint(&stderr, err), "") // only a question
			said += message
			if way := wayOut.FindStringSubmatch(message); way != nil && tries < 4 {
				args = append(args, strings.Fields(regexp.MustCompile(`(\w)[.,]$`).ReplaceAllString(way[1], "$1"))...)
				continue
			}
			if err != nil || tries == 4 || !strings.Contains(said, c.says) || !strings.Contains(stdout.String(), c.ends) {
				t.Errorf("%q with %q: said %s\nand printed %.150s", c.file, args[2:], said, &stdout)
			}
			break
		}
	}
}
