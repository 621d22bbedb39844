package sim

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// Hits compares the hits that shooters saw with those that the host counted.
// With no hits, both shares are 1.
type Hits struct {
	RawHitsShown    int            `json:"raw_hits_shown"`
	RawHitAgreement float64        `json:"raw_hit_agreement"`
	HitsShown       int            `json:"hits_shown"` // less those whose shooter or target was already dead
	HitAgreement    float64        `json:"hit_agreement"`
	HitsRefused     map[string]int `json:"hits_refused"` // by cause; with those counted, they add up to RawHitsShown
}

// noVerdict is the cause for a hit on which the host never ruled.
const noVerdict = "no_verdict"

// CountHits sums up the hits shown, given how many had each verdict.
func CountHits(shown int, verdicts [world.VerdictCount]int) Hits {
	counted := verdicts[world.Counted]
	share := func(of int) float64 {
		if of <= 0 {
			return 1
		}
		return float64(counted) / float64(of)
	}
	living := shown - verdicts[world.AlreadyDead]
	hits := Hits{shown, share(shown), living, share(living), map[string]int{}}
	left := shown - counted
	for verdict := world.Counted + 1; verdict < world.VerdictCount; verdict++ {
		hits.HitsRefused[protocol.VerdictName(verdict)] = verdicts[verdict]
		left -= verdicts[verdict]
	}
	hits.HitsRefused[noVerdict] = max(left, 0)
	return hits
}

// Print writes a row for a tabwriter.
func (h Hits) Print(w io.Writer) {
	if h.RawHitsShown == 0 {
		fmt.Fprintln(w, "hits\tnone was shown")
		return
	}
	fmt.Fprintf(w, "hits\tthe host counted %.1f%% of %d shown", 100*h.RawHitAgreement, h.RawHitsShown)
	for _, cause := range slices.Sorted(maps.Keys(h.HitsRefused)) {
		if count := h.HitsRefused[cause]; count > 0 {
			fmt.Fprintf(w, "; %s: %d", words(cause), count)
		}
	}
	fmt.Fprintln(w)
}
