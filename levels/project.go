package levels

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// tiledProject is a .tiled-project file. A map does not name its project, nor
// repeat what it takes from there: its classes' defaults and its enums' names.
type tiledProject struct {
	Folders         []string
	ObjectTypesFile string // where Tiled kept classes before 1.9
	PropertyTypes   []tiledType
}

// tiledType is a class or an enum.
type tiledType struct {
	Type, Name    string
	UseAs         []string
	Members       []tiledProperty
	Values        []string
	ValuesAsFlags bool
}

type tiledObjectType struct {
	Name       string `xml:"name,attr"`
	Properties []struct {
		tiledProperty
		Default tiledValue `xml:"default,attr"`
	} `xml:"property"`
}

// tiledObjectTypes is a file of them: an element in XML, and a bare list in JSON.
type tiledObjectTypes struct {
	Types []tiledObjectType `xml:"objecttype"`
}

func (t *tiledObjectTypes) UnmarshalJSON(data []byte) error { return decodeJSON(data, &t.Types) }

// project is what a level needs of one.
type project struct {
	defaults map[classUse][]tiledProperty
	enums    map[string]tiledType
}

// classUse is a class on one kind of owner: a map, a layer, a tile or an object.
type classUse struct{ owner, class string }

// findProjects lists the project files in a map's folder and those above it, nearest first.
func findProjects(path string) (files []string) {
	for below, dir := "", filepath.Dir(absolute(path)); dir != below; below, dir = dir, filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // one that may not be listed has none for us
		for _, entry := range entries {
			if name := entry.Name(); isProject(name) && len(files) < maxReferences {
				file := filepath.Join(dir, name)
				if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
					files = append(files, file)
				}
			}
		}
	}
	return files
}

func isProject(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".tiled-project") && name[0] != '.'
}

func absolute(path string) string {
	full, _ := filepath.Abs(path)
	return cmp.Or(full, path)
}

// readProject takes the nearest project that lies beside the map, or has it in one of its folders.
func (b *builder) readProject() error {
	here, chosen := filepath.Dir(b.located), ""
	for _, path := range b.projects {
		if chosen != "" && filepath.Dir(path) != filepath.Dir(chosen) {
			break
		}
		switch p, err := b.projectFor(here, path); {
		case err != nil && filepath.Dir(path) == here:
			return err
		case err != nil: // it may have nothing to do with this map
			b.warnf("a Tiled project in a folder above cannot be read, and is ignored: %v", err)
		case len(p.defaults)+len(p.enums) == 0:
		case chosen != "" && !reflect.DeepEqual(p, b.project):
			return fmt.Errorf("%s and %s differ, and the map may belong to either; move one away", chosen, filepath.Base(path))
		default:
			chosen, b.project = path, p
		}
	}
	return nil
}

// projectFor returns what the project file at path gives to the maps in a folder.
func (b *builder) projectFor(dir, path string) (p project, err error) {
	var file tiledProject
	if err := decodeFile(b, path, &file); err != nil {
		return p, err
	}
	if filepath.Dir(path) != dir && !slices.ContainsFunc(file.Folders, func(folder string) bool {
		within, err := filepath.Rel(resolvePath(path, folder), dir)
		return err == nil && filepath.IsLocal(within)
	}) {
		return p, nil
	}
	p = project{map[classUse][]tiledProperty{}, map[string]tiledType{}}
	p.add(path, file.PropertyTypes)
	if file.ObjectTypesFile != "" {
		err = b.readObjectTypes(&p, resolvePath(path, file.ObjectTypesFile))
	}
	return p, err
}

func (b *builder) readObjectTypes(p *project, path string) error {
	var file tiledObjectTypes
	err := decodeFile(b, path, &file)
	for _, old := range file.Types {
		class := tiledType{Type: "class", Name: old.Name, UseAs: []string{"object", "tile"}}
		for _, member := range old.Properties {
			member.Value = cmp.Or(member.Value, member.Default)
			class.Members = append(class.Members, member.tiledProperty)
		}
		p.add(path, []tiledType{class})
	}
	return err
}

// add takes the types of the file at path.
func (p *project) add(path string, types []tiledType) {
	for _, t := range types {
		if t.Type != "class" {
			for i, name := range t.Values {
				t.Values[i] = clean(name)
			}
			p.enums[clean(t.Name)] = t
			continue
		}
		for i, member := range t.Members {
			if member.Type == "file" && member.Value != "" && fold(member.Name) == "mode" {
				t.Members[i].Value = tiledValue(resolvePath(path, string(member.Value)))
			}
		}
		class, members := fold(t.Name), boundProperties(t.Members)
		for _, owner := range []string{"map", "layer", "tile", "object"} {
			if slices.Contains(t.UseAs, owner) {
				p.defaults[classUse{owner, class}] = members
			}
		}
	}
}
