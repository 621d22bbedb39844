//go:build !js

package command

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var wayOut = regexp.MustCompile(`, give (-[^;\n]+)`)

// Every way out that a refusal or a note gives must read the file at once. The
// first is then followed, until there is nothing left to follow.
func TestEveryWayOutWorks(t *testing.T) {
	const shared = "../../../../net/lab/trace/testdata/"
	for _, c := range []struct{ file, flags, says, ends string }{
		{shared + "pitch_metres.csv", "", "implausible", "extent 95 × 14, speed about 7.21 a second (7.21 body widths)"},
		{shared + "headerless.txt", "-time-rate 25", "-columns t=1,id=2,x=3,y=4", "2 players, 800ms, 6 rows"},
		{shared + "comma_header_tab_rows.txt", "-time-rate 25", "", "2 players, 800ms, 6 rows"},
		{shared + "headerless.txt", "", "-time-rate 30", "2 players"},
		{shared + "wide.csv", "", "", "3 players, 200ms, 15 rows"},
		{shared + "row_id.csv", "", "give -columns id=trajectory_id", "1 player"},
		{shared + "row_id.csv", "-columns id=none", "-degrees", "extent 8.58 × 6.67"},
		{shared + "uneven.csv", "", "12.0 s of the players' 17.0 s (71%) are dropped", "17s, 9 rows"},
		{shared + "mot_still.csv", "", "-columns x=bb_left,y=bb_top -time-rate 30", "2 players"},
		{shared + "split_track.csv", "", "-split", "2 players"},
		{"one_robot.txt", "", "give -columns t=1,x=2,y=3", "1 player, seen from the middle, 1.1s, 12 rows; extent 1.21 × 0.77"},
		{"one_robot.txt", "-columns t=1,id=2,x=3,y=4", "id=none,x=2,y=3", "extent 1.21 × 0.77"},
		{"no_id.csv", "", "-columns id=label", "2 players"},
		{"vector_cell.csv", "", "-time-rate 30", "2 players"},
		{"t,time,x,y\n0,0,0,0\n.1,5,20,0\n", "", "could both be t", "2 rows"},
		{"t,x,Up (m)\n0,0,0\n.1,20,0\n", "", "-columns y=3", "2 rows"},
		{"t,who,x,y\n0,a,0,0\n0,b,9,9\n.1,a,20,0\n.1,b,9,29\n", "", "-columns id=who", "2 players"},
		{"wann;wer;ost;nord\n0;a;0;0\n0;b;9;9\n0,1;a;20;0\n0,1;b;9;29\n", "", "-columns t=wann,id=wer,x=ost,y=nord", "2 players"},
		{"ann 0 0 0\nann .1 20 0\nben 0 9 9\nben .1 9 29\n", "", "-columns t=2,id=1,x=3,y=4", "2 players"},
		{"t,hp,where\n0,99,\"0,0,1\"\n.1,80,\"20,5,1\"\n", "", "-columns x=where,y=where", "extent 20 × 5"},
		{`{"at":0,"e":0,"n":0}` + "\n" + `{"at":0.1,"e":20,"n":5}`, "", "-columns t=at,x=e,y=n", "extent 20 × 5"},
		{"id,t,x,y\n1,0,0,0\n2,.1,20,0\n", "", "-columns id=none", "1 player"},
		{"t,x,y\n0,0,0\n100,20,0\n", "", "-ms", "2 rows"},
		{"t,x,y\n0,0,0\n100000,20,0\n", "", "-time-rate 1e6", "2 rows"},
		{"t,x,y\n0,0,0\n100000,20,0\n", "-ms", "-time-rate 1e6", "100ms, 2 rows"},
		{"t,x,y\n0,0,0\n100000000,20,0\n", "", "-time-rate 1e9", "2 rows"},
		{"t,x,y\n0,0,0\n.1,9000,0\n", "", "100 body widths a second", "2 rows"},
		{"t,x,y,z\n0,0,0,0\n0.2,200,80,100\n", "", "-height", "2 rows"},
		{"t,x,y,z\n0,0,0,0\n0.1,200,1,100\n", "", "-y-up", "extent 200 × 100"},
		{"t\tx\ty\n0\t1,234\t1\n1\t90\t1\n", "", "-decimal .", "2 rows"},
	} {
		path, flags, all := fileOf(t, c.file), strings.Fields(c.flags), ""
		for tries := 0; ; tries++ {
			printed, said, err := score(path, flags...)
			all += said
			ways := wayOut.FindAllStringSubmatch(said, -1)
			for _, way := range ways {
				if _, _, err := score(path, slices.Concat(flags, strings.Fields(way[1]))...); err != nil {
					t.Errorf("%q with %q: %s fails: %v", c.file, flags, way[1], err)
				}
			}
			// That the unit of time may be another is only a question.
			ways = wayOut.FindAllStringSubmatch(regexp.MustCompile(`note: rows are usually .*`).ReplaceAllString(said, ""), 1)
			if ways != nil && tries < 4 {
				flags = append(flags, strings.Fields(ways[0][1])...)
				continue
			}
			if err != nil || tries == 4 || !strings.Contains(all, c.says) || !strings.Contains(printed, c.ends) {
				t.Errorf("%q with %q: said %s\nand printed %.150s", c.file, flags, all, printed)
			}
			break
		}
	}
}
