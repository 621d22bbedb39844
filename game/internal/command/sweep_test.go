//go:build !js

package command

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/net/reckon"
)

const quick = " -clients 2 -bots 1 -for 1s"

func rows(t *testing.T, path string) (all []map[string]string) {
	t.Helper()
	text, _ := os.ReadFile(path)
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(records) == 0 {
		t.Fatalf("%s: %v: %q", path, err, text)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			if _, twice := row[name]; twice {
				t.Fatalf("two columns are called %s", name)
			}
			row[name] = record[i]
		}
		all = append(all, row)
	}
	return all
}

func sweepLine(t *testing.T, line string) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	err = sweepGrid(t.Context(), strings.Fields(line), &out, &errs)
	return out.String(), errs.String(), err
}

func TestARowForEachRunThatApplies(t *testing.T) {
	t.Chdir(t.TempDir())
	stdout, _, err := sweepLine(t, "-algo SDR,snapshot -threshold default,4 -net good,poor -seeds 2 -seed 7"+quick)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	all := rows(t, "sweep.csv")
	for _, row := range all {
		got = append(got, strings.Join([]string{row["algo"], row["threshold"], row["net"], row["seed"]}, "/"))
	}
	want := "sdr//good/7 sdr//good/8 sdr//poor/7 sdr//poor/8 sdr/4/good/7 sdr/4/good/8 sdr/4/poor/7 sdr/4/poor/8 " +
		"snapshot//good/7 snapshot//good/8 snapshot//poor/7 snapshot//poor/8"
	if strings.Join(got, " ") != want {
		t.Errorf("got rows %v", got)
	}

	var printed bytes.Buffer
	runSim(strings.Fields("-json -algo sdr -threshold 4 -net poor -seed 8"+quick), &printed, io.Discard)
	var alone struct {
		MeanError json.Number `json:"mean_error"`
		Bill      map[string]json.Number
	}
	json.Unmarshal(printed.Bytes(), &alone)
	if row := all[7]; row["mean_error"] == "" || row["mean_error"] != string(alone.MeanError) || row["bill.headers"] != string(alone.Bill["headers"]) {
		t.Errorf("the row is %v, and sim gives %+v", row, alone)
	}

	page, _ := os.ReadFile("sweep.html")
	for _, part := range []string{"<svg", "-net good", "-net poor", "-algo sdr -threshold 4", "±"} {
		if !strings.Contains(string(page), part) {
			t.Errorf("the page lacks %q", part)
		}
	}
	if strings.Count(stdout, "The best of 3 settings") != 2 {
		t.Errorf("printed %s", stdout)
	}
}

func TestWithNoListEveryAlgorithmGetsACurve(t *testing.T) {
	flags := cli.New("sweep", "", io.Discard)
	read := sweepFlags(flags, io.Discard)
	flags.NoFiles([]string{"-net", "average"})
	s, err := read()
	if err == nil {
		_, err = s.Check()
	}
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, setting := range s.Settings {
		counts[setting["algo"]]++
	}
	for _, a := range reckon.Algorithms() {
		if counts[string(a)] < 4 {
			t.Errorf("%s has %d settings", a, counts[string(a)])
		}
	}
}

func TestMistakesAreFoundBeforeAnyRun(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("link", []byte("1\n"), 0o666)
	var numbers []string
	for n := range 1000 {
		numbers = append(numbers, fmt.Sprint(n+1))
	}
	thousand := strings.Join(numbers, ",")
	for line, cause := range map[string]string{
		"-goal " + thousand + " -drones " + thousand + " -capacity " + thousand: "1000000000 combinations with 3 seeds are 3000000000 runs",
		"-rate 10,":                  "empty value",
		"-rate 10,600":               "not 600",
		"-algo sdr,magic":            `"magic"`,
		"-level open,nowhere":        "nowhere",
		"-seed 1,2 -seeds 5":         "not both",
		"-seeds 0":                   "-seeds",
		"-csv no/folder.csv":         "no/folder.csv",
		"-csv a.html -o a.html":      "a.html",
		"-downlink link -csv ./link": "link",
	} {
		if _, _, err := sweepLine(t, line+" -for 24h"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40s: got %v, want %q", line, err, cause)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 1 {
		t.Errorf("left %v", files)
	}
}

func TestAFailedRunDoesNotStopTheRest(t *testing.T) {
	t.Chdir(t.TempDir())
	_, stderr, err := sweepLine(t, "-loss 1,0 -seeds 1 -csv out.csv"+quick)
	if all := rows(t, "out.csv"); len(all) != 1 || all[0]["loss"] != "0" || !strings.Contains(stderr, "-loss 1") || err == nil || !strings.Contains(err.Error(), "1 of 2") {
		t.Errorf("got %v and %v, with %s", all, err, stderr)
	}
}

func TestAnInterruptedSweepKeepsItsRows(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	go func() {
		defer interrupt()
		for _, err := os.Stat("sweep.csv"); err != nil && ctx.Err() == nil; _, err = os.Stat("sweep.csv") {
			time.Sleep(time.Millisecond)
		}
	}()
	err := sweepGrid(ctx, strings.Fields("-clients 1 -for 1s,100h -seeds 1"), io.Discard, io.Discard)
	page, _ := os.ReadFile("sweep.html")
	if all := rows(t, "sweep.csv"); !slices.EqualFunc(all, []string{"1s"}, func(row map[string]string, want string) bool { return row["for"] == want }) ||
		len(page) == 0 || err == nil || !strings.Contains(err.Error(), "interrupted after 1 of 2") {
		t.Errorf("got %v and %v, with a page of %d bytes", all, err, len(page))
	}
}

func TestAnErrorThatWasNotMeasuredWinsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		flags string
		says  []string
		blank string // a column of the table
		plots int
	}{
		{"-clients 8 -for 2s", []string{"The winner on near error is -algo exact, with", "The winner on bytes is -algo sdr, with"}, "", 3},
		{"-clients 1 -bots 1 -for 1s", []string{"Nobody came near under 2 of 2", "The winner on mean error is -algo exact, with"}, "near_mean_error", 2},
		{"-clients 1 -bots 0 -for 1s", []string{"There is no winner"}, "mean_error", 0},
	} {
		stdout, _, err := sweepLine(t, "-algo sdr,exact -csv out.csv -o out.html "+c.flags)
		page, _ := os.ReadFile("out.html")
		for _, part := range c.says {
			if err != nil || !strings.Contains(stdout, part) || !bytes.Contains(page, []byte(part)) {
				t.Errorf("%s: %v; the page or this lacks %q: %s", c.flags, err, part, stdout)
			}
		}
		if all := stdout + string(page); strings.Contains(all, "NaN") || strings.Contains(stdout, " 0.00 ") || strings.Count(all, "<figure") != c.plots {
			t.Errorf("%s: %d plots, and %s", c.flags, strings.Count(all, "<figure"), stdout)
		}
		for _, row := range rows(t, "out.csv") {
			if row[c.blank] != "" || c.blank == "" && row["near_mean_error"] == "" {
				t.Errorf("%s: got the row %v", c.flags, row)
			}
		}
	}
}
