package levels

import (
	"fmt"
	"slices"
	"strings"
)

const maxCauses = 20

// Problems is the error for a map that cannot be played.
type Problems struct {
	File   string
	Causes []string // each names an object, a layer or a place, and what is wrong with it
}

// Error gives one line for each cause.
func (p *Problems) Error() string {
	return p.File + ": " + strings.Join(p.Causes, "\n"+p.File+": ")
}

// report collects causes, each once, up to a screenful.
type report struct{ causes []string }

func (r *report) failf(format string, args ...any) {
	switch {
	case len(r.causes) < maxCauses:
		if cause := fmt.Sprintf(format, args...); !slices.Contains(r.causes, cause) {
			r.causes = append(r.causes, cause)
		}
	case len(r.causes) == maxCauses:
		r.causes = append(r.causes, "and more")
	}
}
