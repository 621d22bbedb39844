//go:build !js

package command

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/cli"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/measure"
)

func labScore(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("lab score", "TRACE [flags]", stdout)
	m := addMeasureFlags(flags)
	flags.WordVar((*string)(&m.setting.Algorithm), "algo", string(m.setting.Algorithm), "the algorithm's `name`: "+cli.Choices(lab.Algorithms()))
	files, err := flags.Files(args)
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return cli.Usagef("lab score takes one trace file, not %d (lab report takes several)", len(files))
	}
	if err := m.read(stderr, m.setting.Algorithm); err != nil {
		return err
	}
	m.setting = m.setting.For(m.setting.Algorithm)
	t, err := loadMovement(flags, m.traces, files[0], stderr)
	if err != nil {
		return err
	}
	progress := cli.NewProgress(stderr, "scoring")
	m.setup.Progress = progress.Show
	score, err := lab.Measure(t, m.setting.Config(), m.setup)
	if progress.Clear(); err != nil {
		return fmt.Errorf("%s: %w", cli.Quote(files[0]), err)
	}
	if m.json {
		return cli.PrintJSON(stdout, struct {
			lab.Score
			Conditions conditions `json:"conditions"`
		}{score, conditions{append(strings.Fields(m.setting.Flags()), m.setupFlags()...)}})
	}
	return printScore(stdout, t, m, score)
}

func printScore(out io.Writer, t *trace.Trace, m *measureFlags, s lab.Score) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "trace\t%s\n", report.DescribeTrace(t))
	fmt.Fprintf(w, "algorithm\t%s, T = %v\n", m.setting, m.setting.Converge)
	fmt.Fprintf(w, "network\t%s\n\n", report.DescribeNetwork(m.setup.Network))
	fmt.Fprintf(w, "wire\t%.0f bytes a second\tfor each observer: %.0f received and %.0f sent\n", s.Total, s.Down, s.Up)
	for _, item := range measure.Items() {
		if bytes := s.Bill[item.String()]; bytes > 0 {
			fmt.Fprintf(w, "  %s\t%.0f\t\n", item, bytes)
		}
	}
	fmt.Fprintf(w, "packets\t%.1f a second\tfor each observer, that carry positions\n", s.PacketsPerSecond)
	fmt.Fprintf(w, "updates\t%d\t%.2f a second for each pair\n", s.Updates, s.UpdatesPerSecond)
	fmt.Fprintf(w, "payload\t%d bytes\t%.2f a second for each pair\n", s.Bytes, s.BytesPerSecond)
	fmt.Fprintf(w, "mean error\t%.2f cells\t%.2f of a body's width\n", s.MeanError, s.MeanError/trace.Body)
	if near := m.setting.Config().Radius / 2; s.NearSeen {
		fmt.Fprintf(w, "near mean error\t%.2f cells\twithin %g cells, %.0f%% of the time\n", s.NearMeanError, near, 100*s.NearShare)
	} else {
		fmt.Fprintf(w, "near mean error\tnone\tnobody is shown within %g cells\n", near)
	}
	fmt.Fprintf(w, "aligned error\t%.2f cells\tthe mean, with a delay of %.0f ms taken out\n", s.AlignedError, s.ShownDelayMS)
	fmt.Fprintf(w, "p99 error\t%.2f cells\tat most %.2f\n", s.P99Error, s.MaxError)
	fmt.Fprintf(w, "p99 jump\t%.2f cells\tshown movement in one tick; the true is %.2f\n", s.P99Jump, s.TrueJumps.Quantile(0.99))
	if s.UnseenShare > 0 {
		fmt.Fprintf(w, "unseen\t%.2f%%\tof the time, waiting for a first sight\n", 100*s.UnseenShare)
	}
	fmt.Fprintln(w, "\ndistance\ttime\tupdates\ta second\tmean error")
	for _, band := range s.Bands {
		if band.Share == 0 {
			fmt.Fprintf(w, "%s\t0%%\t-\t-\t-\n", band)
			continue
		}
		fmt.Fprintf(w, "%s\t%.1f%%\t%d\t%.2f\t%s\n", band, 100*band.Share, band.Updates, band.UpdatesPerSecond, errorCell(band.MeanError, band.Seen))
	}
	return w.Flush()
}

// errorCell keeps an error that was never measured from looking like a perfect one.
func errorCell(cells float64, measured bool) string {
	if !measured {
		return "-"
	}
	return fmt.Sprintf("%.2f", cells)
}
