package transport

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestALinkOfRatesCarriesEachInTurn(t *testing.T) {
	for _, text := range []string{
		"0\t2.5\n5\t1.0\n10\t0.2\n15\t3\n20\t0\n",
		"time,Mbit/s\r\n0,2.5\r\n5,1\r\n10, 0.2\r\n15,3\r\n20,0\r\n",
		"# a drive\n1700000000,5;2,5\n1700000005,5;1\n1700000010,5;0,2\n1700000015,5;3\n1700000020,5;0",
	} {
		link, err := ReadSchedule("link", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range []float64{2.5, 1, 0.2, 3, 0, 2.5} {
			from := time.Duration(i) * 5 * time.Second
			if got := float64(link.next(from+5*time.Second)-link.next(from)) * chanceBytes * 8 / 5e6; math.Abs(got-want) > 0.01 {
				t.Errorf("%q: from %v it carries %v Mbit/s, want %v", text, from, got, want)
			}
		}
	}
}

func TestABrokenLinkOfRatesSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"0 1\n2 1\n1 1\n": "line 3 goes back", "0 1\n1 -1\n": "line 2", "0 1\n1 NaN\n": "line 2", "0 1\n5\n": "line 2",
		"0 1\n": "two or more times", "0 0\n1 0\n": "above 0", "0 1e300\n1 1\n": "in Mbit/s?", "0 1\n1e9 1\n": "in seconds?",
		"time,kbps\n0,1\n1,1\n": "a rate in Mbit/s", "time_ms,mbps\n0,1\n1,1\n": "a time in seconds",
	} {
		if _, err := ReadSchedule("link", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAHeaderMustNameSecondsAndThenMegabits(t *testing.T) {
	for header, want := range map[string]string{
		"time,mbps": "", "Time (s) Rate (Mbit/s)": "", `"t";"Mb/s"`: "", "time_sec\tdownlink_Mbps": "", "timestamp, Mbits/sec": "", "seconds mbit": "",
		"time,MBps": `"MBps" does not`, "time,MB/s": `"MB/s" does not`, "time,Mbit/min": `"Mbit/min" does not`, "time,rate": `"rate" does not`,
		"minutes,mbps": `"minutes" does not`, "time (h) mbps": `"time (h)" does not`, "time_us,mbps": `"time_us" does not`, "timeMs,mbps": `"timeMs" does not`,
		"mbps,time": "the rate first", "Mbit/s seconds": "the rate first", "mbps": "not a time",
	} {
		_, err := ReadSchedule("link", strings.NewReader(header+"\n0,1\n1,2\n"))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", header, err, want)
		}
	}
}
