//go:build !js

package main

import (
	"fmt"
	"os"
	"strings"

	"deadreckon/game/internal/bench/report"
)

// pages are Markdown files with blocks that begin with <!-- figures NAME --> and end with <!-- end -->.
type pages []string

const blockEnd = "<!-- end -->"

// fill replaces the text of a block, on every page that has it.
func (p pages) fill(name, text string) error {
	begin, found := "<!-- figures "+name+" -->\n", false
	for _, path := range p {
		page, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		before, rest, hasBlock := strings.Cut(string(page), begin)
		if !hasBlock {
			continue
		}
		_, after, hasEnd := strings.Cut(rest, blockEnd)
		if !hasEnd {
			return fmt.Errorf("%s: the block %s has no %s", path, name, blockEnd)
		}
		if err := os.WriteFile(path, []byte(before+begin+text+"\n"+blockEnd+after), 0o666); err != nil {
			return err
		}
		found = true
	}
	if !found {
		return fmt.Errorf("no page has the block %s", name)
	}
	return nil
}

func savePlot(name string, plot report.Plot) error {
	return os.WriteFile("docs/img/"+name+".svg", plot.SVG(), 0o666)
}

// table is a Markdown table.
type table struct{ strings.Builder }

// newTable takes headings with | between them. The first few columns are text, and the rest figures.
func newTable(textColumns int, headings string) *table {
	t, columns := &table{}, strings.Count(headings, "|")+1
	fmt.Fprintf(t, "| %s |\n|%s%s\n", headings, strings.Repeat("---|", textColumns), strings.Repeat("--:|", columns-textColumns))
	return t
}

func (t *table) row(cells ...string) { fmt.Fprintf(t, "| %s |\n", strings.Join(cells, " | ")) }

func code(text string) string { return "`" + text + "`" }

func fixed(decimals int, value float64) string { return fmt.Sprintf("%.*f", decimals, value) }

func percent(share float64) string { return fixed(1, 100*share) + "%" }

// whole writes a whole number with a comma between its thousands.
func whole(value float64) string {
	text := fixed(0, value)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
