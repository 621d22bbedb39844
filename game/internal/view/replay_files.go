//go:build !js

package view

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/ui"
)

// demoFolder is where saved demos go, or "" if the user has no folder for settings.
func demoFolder() string {
	if settings.Folder() == "" {
		return ""
	}
	return filepath.Join(settings.Folder(), "demos")
}

// saveDemo writes a file, and says where.
func saveDemo(name string, data []byte) (where string, err error) {
	if demoFolder() == "" {
		return "", errors.New("there is no folder to save in; record with play -demo FILE")
	}
	path, err := demo.Save(demoFolder(), name, data)
	return "as " + path, err
}

// savedDemos returns the names of the saved demos, the latest first.
func savedDemos() (names []string) {
	const most = 100
	entries, _ := os.ReadDir(demoFolder()) // there is none until something is saved
	for _, entry := range slices.Backward(entries) {
		if strings.EqualFold(filepath.Ext(entry.Name()), demo.Ext) && len(names) < most {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (r *replays) fileRows(saved []string) (rows []ui.Widget) {
	if len(saved) > 0 {
		rows = append(rows, ui.Heading("Saved"))
	}
	for _, name := range saved {
		rows = append(rows, ui.Button(strings.TrimSuffix(name, demo.Ext), func() {
			r.app.openFile(strconv.Quote(name), func() (func(), error) {
				file, err := os.Open(filepath.Join(demoFolder(), name))
				if err != nil {
					return nil, err
				}
				defer file.Close()
				return r.app.watching(demo.ReadFile(file))
			})
		}))
	}
	return append(rows, ui.Note("To watch any other demo, drop its file on this window. Saved ones are in "+demoFolder()+"."))
}
