package levels

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxListed bounds how many maps List opens.
const maxListed = 100

// File is a map in a folder.
type File struct {
	Path  string // what Load takes
	Title string // the file's name, if it cannot be played
	Err   error  // why it cannot be played, or nil
}

// IsMap reports whether a file's name ends as Tiled's maps do: .tmj or .tmx.
func IsMap(name string) bool {
	return slices.Contains([]string{".tmj", ".tmx"}, strings.ToLower(filepath.Ext(name)))
}

// MayBeMap is IsMap, but also takes .json and .xml, which Tiled offers for maps and for other files too.
func MayBeMap(name string) bool {
	return IsMap(name) || slices.Contains([]string{".json", ".xml"}, strings.ToLower(filepath.Ext(name)))
}

// Named returns the level with a name, in any letter case, or nil. Failing that, it tries the name Composed, and without a file's ending.
func Named(among []*Level, name string) *Level {
	composed := Composed(name)
	tries := []string{name, composed}
	if MayBeMap(composed) {
		tries = append(tries, strings.TrimSuffix(composed, filepath.Ext(composed)))
	}
	for _, try := range slices.Compact(tries) {
		if at := slices.IndexFunc(among, func(l *Level) bool { return strings.EqualFold(l.Name, try) }); at >= 0 {
			return among[at]
		}
	}
	return nil
}

// Composed joins each letter to its accents, as a keyboard types them. A Mac's file names may have them apart.
func Composed(name string) string {
	if !utf8.ValidString(name) || utf8.RuneCountInString(name) == len(name) {
		return name
	}
	return toNFC(name)
}

// List opens the first hundred maps in a folder, in the order of their names.
// A folder that does not exist has none.
func List(dir string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errors.ErrUnsupported) {
		return nil, nil
	}
	var files []File
	for _, entry := range entries {
		if name := entry.Name(); IsMap(name) && name[0] != '.' && !entry.IsDir() && len(files) < maxListed {
			file := File{Path: filepath.Join(dir, name), Title: clean(name)}
			var level *Level
			if level, file.Err = Load(file.Path); file.Err == nil {
				file.Title = level.Title
			}
			files = append(files, file)
		}
	}
	return files, err
}
