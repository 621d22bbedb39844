//go:build !js

package command

import (
	"fmt"
	"strings"
	"testing"
)

// moving writes a format for each of some frames. T is the time, N the frame's number, X1, X2 and X3
// are where three things are, and WHO is one name and, for the last ten frames, another.
func moving(header, format string, frames int) string {
	var text strings.Builder
	text.WriteString(header)
	for i := range frames {
		who := map[bool]string{false: "ann", true: "cy"}[i >= frames-10]
		text.WriteString(strings.NewReplacer("T", fmt.Sprint(float64(i)/10), "N", fmt.Sprint(i), "WHO", who,
			"X1", fmt.Sprint(15*i), "X2", fmt.Sprint(300-9*i), "X3", fmt.Sprint(50+12*i)).Replace(format) + "\n")
	}
	return text.String()
}

func TestSlotsIDsAreFoundUnderAnyHeadings(t *testing.T) {
	const row = "T,WHO,X1,0,ben,X2,99"
	want, _, err := score(fileOf(t, moving("t,id,x,y\n", "T,WHO,X1,0\nT,ben,X2,99", 20)), "-json")
	if err != nil {
		t.Fatal(err)
	}
	for slot, flags := range map[string]string{
		"car#_id,car#_x,car#_y": "", "car#_id,car#_pos_x,car#_pos_y": "", "obj#_track_id,obj#_x,obj#_y": "",
		"car#Id,car#CentreX,car#CentreY": "", "p#.name,p#.body.position.x,p#.body.position.y": "", "player#_id,x#,y#": "",
		"id#,pos#_x,pos#_y": "", "car#_vehicle,car#_x,car#_y": "-columns id=car1_vehicle",
	} {
		header := "t," + strings.ReplaceAll(slot, "#", "1") + "," + strings.ReplaceAll(slot, "#", "10") + "\n"
		if got, said, _ := score(fileOf(t, moving(header, row, 20)), strings.Fields("-json "+flags)...); got != want || said != "" {
			t.Errorf("%s: said %q, and the same score is %v", slot, said, got == want)
		}
	}
}

func TestNothingThatMovesIsLostInSilence(t *testing.T) {
	const players = `"players":[{"id":1,"x":X1,"y":0},{"id":2,"x":X2,"y":99}]`
	var crowd strings.Builder
	for i := range 4200 {
		fmt.Fprintf(&crowd, "%g,a%d,%d,0,b%[2]d,%[3]d,99\n", float64(i)/10, i/2, 15*i)
	}
	for name, c := range map[string]struct{ text, flags, want, says string }{
		"an id that changes late": {moving("t,a_who,a_x,a_y,b_who,b_x,b_y\n", "T,WHO,X1,0,ben,X2,99", 1100), "", "2 players",
			`changes: "a_who"; if column "a_who" and its like say who is in each slot, give -columns id=a_who`},
		"an id of two positions": {moving("t,p1_id,p1_head_x,p1_head_y,p1_hand_x,p1_hand_y\n", "T,WHO,X1,0,X2,99", 20), "", "2 players", `changes: "p1_id"`},
		"who has the ball":       {moving("t,ball_player,ball_x,ball_y,ann_x,ann_y\n", "T,WHO,X1,0,X2,99", 20), "", "2 players", `changes: "ball_player"`},
		"columns that are no id": {moving("t,a_team,a_fuel,a_step,a_x,a_y,b_x,b_y\n", "T,red,T,N,X1,0,X2,99", 20), "", "2 players", ""},
		"a ball":                 {moving("", `{"t":T,"ball":{"x":X3,"y":5},`+players+`}`, 20), "", "2 players", `left out: "ball"`},
		"a ball in one value":    {moving("", `{"t":T,"ball":{"pos":[X3,5]},`+players+`}`, 20), "", "2 players", `left out: "ball.pos"`},
		"a late ball": {moving("", `{"t":T,`+players+`}`, 5000) + moving("", `{"t":T,"ball":{"x":X3,"y":5},`+players+`}`, 2),
			"", "2 players", `left out: "ball.x"`},
		"a ball in a table":       {moving("t,id,x,y,ball_x,ball_y\n", "T,a,X1,0,X3,5", 20), "", "1 player", `left out: "ball"`},
		"a frame with a position": {moving("", `{"t":T,"x":X3,"y":5,`+players+`}`, 20), "", "3 players", "(no id)"},
		"a player's shots":        {moving("", `{"t":T,"id":1,"x":X1,"y":5,"shots":[{"x":9,"y":X2}]}`, 20), "", "1 player", `left out: "shots"`},
		"what is no thing":        {moving("", `{"t":T,"id":1,"x":X1,"y":5,"vel":{"x":N,"y":1},"home":{"x":1,"y":1},"goals":[{"x":9,"y":9}]}`, 20), "", "1 player", ""},
		"one slot's id is given":  {"t,a_id,a_x,a_y,b_id,b_x,b_y\n" + crowd.String(), "-columns id=a_id", "", "give -columns id=none"},
		"slots with no time":      {moving("wann,a_x,a_y,b_x,b_y\n", "T,X1,0,X2,99", 20), "", "", `"wann" is the time, give -columns t=wann`},
		"advice that picks one":   {moving("t,id,a_x,a_y,b_x,b_y\n", "T,7,X1,0,X2,99", 20), "", "", `under "b" may be left out, give`},
	} {
		printed, said, _ := score(fileOf(t, c.text), strings.Fields(c.flags)...)
		if !strings.Contains(printed, c.want) || !strings.Contains(said, c.says) || c.says == "" && said != "" {
			t.Errorf("%s: said %s\nand printed %.100s", name, said, printed)
		}
	}
}

func TestAdviceHasNoNeedlessFlag(t *testing.T) {
	const frame = `{"id":N,"t":%s,"players":[{"name":"a","x":X1,"y":0},{"name":"b","x":X2,"y":99}]}`
	for _, c := range []struct{ file, says, never string }{
		{moving("", fmt.Sprintf(frame, "T"), 20), "give -columns id=name", "-split"},
		{moving("", fmt.Sprintf(frame, "N00"), 20)[len(moving("", fmt.Sprintf(frame, "N00"), 1)):], "give -columns id=name -ms", "-split"},
		{moving("t,id,label,x,y\n", "T,1,WHO,X1,0\nT,1,WHO,X2,99", 20), "give -split", "-columns"},
		{"fcd.xml", "", "-time-rate"},
		{"prefixed.csv", "", "-time-rate"},
		{"<fcd-export>\n" + moving("", `<timestep time="N0"><vehicle id="v" x="X1" y="0"/></timestep>`, 5) + "</fcd-export>", "-gap 30s", "the times"},
	} {
		if _, said, _ := score(fileOf(t, c.file)); !strings.Contains(said, c.says) || strings.Contains(said, c.never) {
			t.Errorf("%.60q: said %s", c.file, said)
		}
	}
}
