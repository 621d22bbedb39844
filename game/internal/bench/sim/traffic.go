package sim

import (
	"fmt"
	"io"
	"strings"

	"deadreckon/net/measure"
)

// Traffic is what one client sends and receives in a second.
type Traffic struct {
	measure.Rates
	PayloadBytesPerS float64 `json:"payload_bytes_per_s"` // others' positions
	UpdatesPerS      float64 `json:"updates_per_s"`
	PacketsPerS      float64 `json:"packets_per_s"`
	UpPacketsPerS    float64 `json:"up_packets_per_s"`
	BrowserBytesPerS float64 `json:"browser_wire_bytes_per_s"` // an estimate of Total over WebRTC
}

// CountTraffic divides some clients' totals by the sum of their times, in seconds.
func CountTraffic(bill measure.Bill, updates int, seconds float64) Traffic {
	if seconds <= 0 {
		return Traffic{Rates: bill.Rates(0)}
	}
	rate := func(count int) float64 { return float64(count) / seconds }
	return Traffic{bill.Rates(seconds), rate(bill.Of(measure.Positions)), rate(updates), rate(bill.Down.Packets), rate(bill.Up.Packets), browserBytes(bill, seconds)}
}

// Print writes rows for a tabwriter.
func (t Traffic) Print(w io.Writer) {
	var items []string
	for _, item := range measure.Items() {
		items = append(items, fmt.Sprintf("%s %.0f", words(item.String()), t.Bill[item.String()]))
	}
	fmt.Fprintf(w, "each client, a second\t%.0f bytes on the wire: %.0f down in %.1f packets with %.1f updates, and %.0f up in %.1f packets\n",
		t.Total, t.Down, t.PacketsPerS, t.UpdatesPerS, t.Up, t.UpPacketsPerS)
	fmt.Fprintf(w, "the bill\t%s\n", strings.Join(items, ", "))
	fmt.Fprintf(w, "in a browser\tabout %.0f bytes on the wire\n", t.BrowserBytesPerS)
}

// words turns a JSON key into words.
func words(key string) string { return strings.ReplaceAll(key, "_", " ") }

// Responsiveness is what sending few packets can cost, besides error.
type Responsiveness struct {
	NearEffectDelayMS float64 `json:"near_effect_delay_ms"` // from the host's tick to the screen, within R
	InputDelayMS      float64 `json:"input_delay_ms"`       // from the key to the host's playing it
	OwnCorrection     float64 `json:"own_correction"`       // cells a second
}

// Print writes a row for a tabwriter.
func (f Responsiveness) Print(w io.Writer) {
	fmt.Fprint(w, "feel\t")
	if f.NearEffectDelayMS > 0 { // it is 0 if none came near
		fmt.Fprintf(w, "near effects %.0f ms late, ", f.NearEffectDelayMS)
	}
	fmt.Fprintf(w, "inputs %.0f ms late, own avatar corrected by %.2f cells a second\n", f.InputDelayMS, f.OwnCorrection)
}
