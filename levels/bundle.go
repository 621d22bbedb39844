package levels

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Bundle is files that are not on a disk, such as those of an archive. A map in one can reach no other file.
type Bundle struct {
	// Paths lists the files, with forward slashes.
	Paths []string
	// Read is given whatever path a map refers to, which may be none of those.
	Read func(path string) ([]byte, error)

	wallTests int // that its maps have asked for so far
}

// Verify is the package's Verify for one of the bundle's maps. They share one map's bound on wall shapes.
func (b *Bundle) Verify(file string) (level *Level, warnings []string, err error) {
	open := func(name string) ([]byte, error) {
		text, err := b.Read(name)
		if err == nil {
			text, err = decodeText(text)
		}
		if err != nil {
			return nil, fmt.Errorf("%.500s: %w", printable(name), err)
		}
		return text, nil
	}
	return source{path: file, open: open, projects: b.projects(file), located: file, sharedWallTests: &b.wallTests}.load(strict)
}

// projects is findProjects for a bundle.
func (b *Bundle) projects(file string) (found []string) {
	for _, name := range b.Paths {
		if dir, _ := path.Split(name); isProject(path.Base(name)) && strings.HasPrefix(file, dir) && len(found) < maxReferences {
			found = append(found, name)
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return strings.Count(b, "/") - strings.Count(a, "/") })
	return found
}
