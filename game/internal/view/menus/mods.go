package menus

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
)

// This file holds the pages on which mods are added, chosen and removed.

func modFiles() []string {
	return slices.DeleteFunc(settings.ModFiles(), func(name string) bool { return !mod.IsFile(name) })
}

func loadMod(file string) (*mod.Mod, error) {
	data, err := settings.ReadMod(file, mod.MaxSize+1)
	if err != nil {
		return nil, err
	}
	return mod.Open(file, data)
}

// keptAs returns the file of the kept mod with a name, or "".
func keptAs(name string) string {
	for _, file := range modFiles() {
		if strings.EqualFold(mod.NameOf(fileFor(mod.NameOf(file), 1)), name) {
			return file
		}
	}
	return ""
}

// fileFor returns a name that any disk takes, for the nth mod that is called so.
func fileFor(name string, nth int) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name)
	if strings.HasPrefix(name, ".") {
		name = "-" + name[1:]
	}
	if nth > 1 {
		name = fmt.Sprintf("%.27s %d", name, nth) // short enough for the number to show
	}
	return name + mod.Ext
}

// AddMod keeps a mod that was opened from a zip, and chooses it in Set up. It asks before it replaces another.
func (m *Menus) AddMod(added *mod.Mod, zip []byte, atTitle bool) {
	if tab.InBrowser { // whose storage is small
		zip = added.Packed
	}
	keep := func(file string) {
		if err := settings.WriteMod(file, zip); err != nil {
			m.RefuseMod(fmt.Errorf("%s cannot be kept: %w", added.Name(), err))
			return
		}
		m.chooseMod(file, added)
		if m.modFiles = modFiles(); atTitle {
			m.CloseAll()
			m.Open(m.TitlePage)
			m.reloadAndOpen(m.setupPage)
		}
		m.Toasts.Tell(fmt.Sprintf("The mod %s is in Set up.", mod.NameOf(file)))
	}
	earlier := keptAs(mod.NameOf(fileFor(added.Name(), 1)))
	if earlier == "" {
		keep(fileFor(added.Name(), 1))
		return
	}
	if kept, _ := settings.ReadMod(earlier, mod.MaxSize+1); bytes.Equal(kept, zip) {
		keep(earlier)
		return
	}
	both := func() {
		nth := 2
		for keptAs(mod.NameOf(fileFor(added.Name(), nth))) != "" {
			nth++
		}
		m.Back()
		keep(fileFor(added.Name(), nth))
	}
	m.ask("Replace the mod?", "You already have a different "+mod.NameOf(earlier)+".",
		ui.Button("Keep both", both), ui.Button("Replace", func() { m.Back(); keep(earlier) }).Primary())
}

func (m *Menus) ask(title, question string, answers ...ui.Widget) {
	m.Open(func() ui.Page {
		page := ui.Page{Title: title, Width: 440, Back: m.Back, Footer: append(ui.Row{ui.Button("Cancel", m.Back)}, answers...)}
		page.Add(ui.Note(question))
		return page
	})
}

// RefuseMod opens a page that says why a mod cannot be used.
func (m *Menus) RefuseMod(why error) {
	const most = 4
	lines := strings.Split(why.Error(), "\n")
	m.Open(func() ui.Page {
		page := ui.Page{Title: "That mod cannot be used", Width: 520, Back: m.Back, Footer: m.backOnly("Done")}
		for _, line := range lines[:min(len(lines), most)] {
			page.Add(ui.Problem(fmt.Sprintf("%.400s", line)))
		}
		if len(lines) > most {
			page.Add(ui.Note(fmt.Sprintf("There are %d more problems, which deadreckon check lists.", len(lines)-most)))
		}
		return page
	})
}

// chooseMod sets up a mod's own mode and level. With "" and nil, it sets up no mod.
func (m *Menus) chooseMod(file string, chosen *mod.Mod) {
	set := m.setup().chosen
	if chosen != nil {
		set["mode"], set["level"] = string(chosen.ModeFor("")), ""
		if suited := chosen.LevelsFor(chosen.Describe(chosen.ModeFor(""))); len(suited) > 0 {
			set["level"] = suited[0]
		}
	}
	set["mod"], m.library, m.preview = file, nil, preview{}
}

// modButton opens the page of mods from Set up.
func (m *Menus) modButton() ui.Widget {
	return ModButton(m.setup().mod.Name(), func() {
		m.OpenMods("Choose one, and Set up offers its modes and maps.", func(file string, chosen *mod.Mod) {
			m.chooseMod(file, chosen)
			m.Back()
		})
	}).Hint("A mod is one .zip of scripts and maps. Add, choose or remove one.")
}

// ModButton shows the name of a mod, which may be "".
func ModButton(name string, press func()) ui.Widget {
	if name == "" {
		name = "none"
	}
	return ui.Button("Mod: "+name, press)
}

// OpenMods opens the page of the player's mods. For no mod, choose is given "" and nil.
func (m *Menus) OpenMods(about string, choose func(file string, chosen *mod.Mod)) {
	m.modFiles = modFiles()
	m.Open(func() ui.Page {
		page := ui.Page{Title: "Mods", Width: 440, Back: m.Back, Footer: ui.Row{ui.Button("Back", m.Back)}}
		if len(m.modFiles) > 0 {
			page.Add(ui.Note(about))
		}
		page.Add(ui.Button("No mod", func() { choose("", nil) }))
		for _, file := range m.modFiles {
			play := func() {
				if chosen, err := loadMod(file); err != nil {
					m.RefuseMod(err)
				} else {
					choose(file, chosen)
				}
			}
			page.Rows = append(page.Rows, ui.Row{ui.Button(mod.NameOf(file), play).Share(3), ui.Button("Remove", func() { m.askToRemove(file) })})
		}
		if m.Program.ChooseFile == nil {
			page.Add(ui.Note("To add a mod, drop its .zip on this window. Yours are in " + settings.ModFolder() + "."))
		} else {
			page.Add(ui.Note("To add a mod, open its .zip, or drop that on this page."))
			page.Footer = append(page.Footer, ui.Button("Open a file", m.Program.ChooseFile).InGesture().Primary())
		}
		return page
	})
}

func (m *Menus) askToRemove(file string) {
	m.ask("Remove the mod?", "The game's copy of "+mod.NameOf(file)+" is deleted. To play it again, you will need its .zip.", ui.Button("Delete", func() {
		err := settings.RemoveMod(file)
		if m.Toasts.Warn(err); err == nil && m.setup().chosen["mod"] == file {
			m.chooseMod("", nil)
		}
		m.modFiles = modFiles()
		m.Back()
	}))
}
