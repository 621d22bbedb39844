//go:build !js

// Figures measures everything that the manual quotes, but for timings, and
// writes it into the marked blocks of docs/figures.md and README.md, and the
// plots into docs/img. Run it from the top of the repository, as `make figures` does.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/cli"
)

// study is one run of this program.
type study struct {
	ctx           context.Context
	traces, links string // folders of data that the repository does not hold
	seeds         []uint64
	pages         pages
}

type section struct {
	name string
	run  func(*study) error
}

var sections = []section{
	{"hits", (*study).hits},
	{"deathmatch", (*study).deathmatch},
	{"algorithms", (*study).algorithms},
	{"bills", (*study).bills},
	{"horde", (*study).horde},
	{"links", (*study).badLinks},
	{"players", (*study).realPlayers},
	{"skirmish", (*study).skirmish},
	{"paper", (*study).paper},
	{"scripts", (*study).scripts},
	{"solo", (*study).solo},
	{"demos", (*study).demos},
}

func main() {
	log.SetFlags(0)
	debug.SetGCPercent(400) // the heap is small, and thousands of reruns each make their own
	ctx, stop := cli.UntilInterrupt()
	defer stop()
	// Foresight was tuned on seeds of 100 and over.
	s := &study{ctx: ctx, seeds: []uint64{1, 2, 3, 4, 5}, pages: pages{"docs/figures.md", "README.md"}}
	flag.StringVar(&s.traces, "traces", "", "the `folder` of real players' traces; without it their figures stay as they are")
	flag.StringVar(&s.links, "links", "", "the `folder` of recorded links; without it their figures stay as they are")
	only := flag.String("only", "", "a `list` of sections with commas (default all)")
	flag.Parse()

	chosen := sections
	if *only != "" {
		chosen = nil
		for name := range strings.SplitSeq(*only, ",") {
			i := slices.IndexFunc(sections, func(each section) bool { return each.name == name })
			if i < 0 {
				log.Fatalf("there is no section %q", name)
			}
			chosen = append(chosen, sections[i])
		}
	}
	for _, each := range chosen {
		fmt.Fprintln(os.Stderr, "==", each.name)
		began := time.Now()
		if err := each.run(s); err != nil {
			log.Fatal(err)
		}
		fmt.Fprintln(os.Stderr, "  ", time.Since(began).Round(time.Second))
	}
}
