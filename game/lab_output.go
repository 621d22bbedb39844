//go:build !js

package game

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/net/lab/report"
)

// outputFlags say where a document goes.
type outputFlags struct{ page, plots string }

func addOutputFlags(flags *cli.Flags, page string) *outputFlags {
	o := &outputFlags{}
	flags.StringVar(&o.page, "o", page, "write a self-contained page to this HTML `file`")
	flags.StringVar(&o.plots, "plots", "", "also write the plots as SVG files into this `folder`")
	return o
}

// check finds out before a long run that its page has nowhere to go.
func (o *outputFlags) check() error {
	if o.page == "" {
		return nil
	}
	info, err := os.Stat(o.page)
	isPage := slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(o.page)))
	switch {
	case err == nil && info.IsDir():
		return fmt.Errorf("-o %s is a folder; name an HTML file", o.page)
	case err == nil && info.Size() > 0 && !isPage:
		return cli.Usagef("-o %s would replace a file that is not a page; name an .html file", o.page)
	}
	if folder, err := os.Stat(filepath.Dir(o.page)); err != nil || !folder.IsDir() {
		return fmt.Errorf("-o %s: there is no folder %s", o.page, filepath.Dir(o.page))
	}
	return nil
}

func (o *outputFlags) write(document report.Document, stderr io.Writer) error {
	if o.page != "" {
		var page bytes.Buffer
		if err := document.WriteHTML(&page); err != nil {
			return err
		}
		if err := os.WriteFile(o.page, page.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintln(stderr, "wrote", o.page)
	}
	if o.plots == "" {
		return nil
	}
	if err := os.MkdirAll(o.plots, 0o777); err != nil {
		return err
	}
	for _, plot := range document.Plots {
		if err := os.WriteFile(filepath.Join(o.plots, plot.Name+".svg"), plot.SVG(), 0o666); err != nil {
			return err
		}
	}
	fmt.Fprintf(stderr, "wrote %d plots in %s\n", len(document.Plots), o.plots)
	return nil
}
