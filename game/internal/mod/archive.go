package mod

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"deadreckon/game/internal/scripting"
	"deadreckon/levels"
)

// The limits on a mod. Pictures and whatever else the game does not read count only towards the first two.
const (
	// MaxSize is the bytes of its file.
	MaxSize    = 16 << 20
	maxEntries = 2000

	maxScripts = 32
	maxMaps    = 16
	maxPath    = 255 // bytes
	// These are of inflated bytes. A tileset counts towards maxRead for each map that uses it, since each parses it.
	maxFile   = 256 << 10
	maxSource = 128 << 10 // all the scripts
	maxRead   = 2 << 20

	// MaxPacked is the bytes of Mod.Packed.
	MaxPacked = 256 << 10
)

// ErrTooLarge is why a file of over MaxSize is refused.
var ErrTooLarge = fmt.Errorf("the file is over %d MiB, which is the limit for a mod", MaxSize>>20)

var errNotInMod = errors.New("it is not in the mod")

// archive is a zip whose files are inflated as they are asked for.
type archive struct {
	entries              map[string][]*zip.File // by key
	paths, scripts, maps []string               // in order
	hidden               string                 // a script or a map that is passed over, or ""
	warnings             []string

	inflated     map[string][]byte // by path
	total, coded int               // bytes that have been read, and those of scripts
	failure      error             // a limit, or damage; it ends all reading, even of a file that a map could do without
}

// isPart reports whether a file's name is a script's or a map's.
func isPart(name string) bool { return scripting.IsScript(name) || levels.IsMap(name) }

// slashed mends the backslashes that some Windows tools write.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// key ignores letter case and how accents are written, as the author's disk may have.
func key(name string) string { return strings.ToLower(levels.Composed(path.Clean(slashed(name)))) }

// pathOf returns where an entry is, counting from the top of the zip whatever its name claims.
// A script or a map loses the .txt that an editor may have added unseen.
func pathOf(f *zip.File) string {
	name := levels.Composed(path.Clean("/" + slashed(f.Name))[1:])
	if ext := path.Ext(name); strings.EqualFold(ext, ".txt") && isPart(strings.TrimSuffix(name, ext)) {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// isClutter reports whether a path is hidden, or is what a Mac adds.
func isClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || strings.EqualFold(part, "__MACOSX")
	})
}

func readDirectory(data []byte) (*zip.Reader, error) {
	const entryMark = "PK\x01\x02"
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case len(data) > MaxSize:
		return nil, ErrTooLarge
	case bytes.Count(data, []byte(entryMark)) > maxEntries: // before the reader makes room for each
		return nil, fmt.Errorf("the zip has over %d files and folders, which is the limit for a mod", maxEntries)
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case err == nil || errors.Is(err, zip.ErrInsecurePath): // no name is ever used on a disk
		return reader, nil
	case bytes.HasPrefix(data, []byte("PK")):
		return nil, errors.New("the zip is cut short or damaged; copy or download it again")
	}
	return nil, errors.New("it is not a zip; a mod is a .zip of scripts and maps")
}

func openArchive(data []byte) (*archive, error) {
	reader, err := readDirectory(data)
	if err != nil {
		return nil, err
	}
	a := &archive{entries: map[string][]*zip.File{}, inflated: map[string][]byte{}}
	for _, f := range reader.File {
		if err := a.add(f); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(a.paths, scripting.CompareFiles)
	if err := a.findParts(); err != nil {
		return nil, err
	}
	return a, a.checkCounts()
}

// add lists an entry, if it is a file that the mod may use.
func (a *archive) add(f *zip.File) error {
	switch name := pathOf(f); {
	case name == "" || f.Mode().IsDir() || strings.HasSuffix(f.Name, `\`):
	case isClutter(name):
		if isPart(name) && !strings.HasPrefix(path.Base(name), "._") {
			a.hidden = name
		}
	case len(name) > maxPath:
		return fmt.Errorf("the path %.40q… is over %d bytes, which is the limit", name, maxPath)
	case f.Mode().IsRegular():
		a.entries[key(name)], a.paths = append(a.entries[key(name)], f), append(a.paths, name)
	case isPart(name):
		return fmt.Errorf("%s is a link; put the file itself in the zip", name)
	default:
		a.warnings = append(a.warnings, name+": warning: it is a link, so what it leads to is not in the mod")
	}
	return nil
}

// findParts picks out the scripts and the maps. A .json or an .xml is a map if it looks like one.
func (a *archive) findParts() error {
	looked := 0
	for _, name := range a.paths {
		if !isPart(name) {
			if !levels.MayBeMap(name) {
				continue
			}
			start, _ := inflate(a.entries[key(name)][0]) // if it is needed, read says what is wrong
			if looked += len(start); looked > maxRead {
				return fmt.Errorf("its .json and .xml files inflate to over %d MiB, which is the limit; leave out those that the maps do not use", maxRead>>20)
			} else if !looksLikeMap(start) {
				continue
			}
		}
		switch {
		case !utf8.ValidString(path.Base(name)):
			return fmt.Errorf("the name %q is not UTF-8, so its letters cannot be told; rename it with only ASCII letters", path.Base(name))
		case scripting.IsScript(name):
			a.scripts = append(a.scripts, name)
		default:
			a.maps = append(a.maps, name)
		}
	}
	return nil
}

// looksLikeMap tells the start of a Tiled map from a tileset, a template or another program's file.
func looksLikeMap(start []byte) bool {
	text := strings.ReplaceAll(string(start), "\x00", "") // it may be UTF-16
	has := func(word string) bool { return strings.Contains(text, word) }
	return has(`"layers"`) && (has(`"tilewidth"`) || has(`"infinite"`)) || has("<map ") && has("tilewidth=")
}

func (a *archive) checkCounts() error {
	switch inner := slices.IndexFunc(a.paths, IsFile); {
	case len(a.scripts) > maxScripts:
		return fmt.Errorf("it has %d scripts, and the limit is %d", len(a.scripts), maxScripts)
	case len(a.maps) > maxMaps:
		return fmt.Errorf("it has %d maps, and the limit is %d", len(a.maps), maxMaps)
	case len(a.scripts)+len(a.maps) > 0:
		return nil
	case inner >= 0:
		return fmt.Errorf("it has no script or map, but holds another zip, %s; take that out, and use it", a.paths[inner])
	case a.hidden != "":
		return fmt.Errorf("its scripts and maps, such as %.80q, are hidden, since a name in the path begins with a dot; rename that, or zip what is inside", a.hidden)
	case len(a.paths) == 0:
		return errors.New("the zip is empty, but for any folders, links and hidden files")
	}
	return errors.New("it has no script (.yhv) and no map (.tmj or .tmx)")
}

// findScript resolves a map's reference. One that has lost its way, as when files were gathered for the zip, finds the only script of that name.
func (a *archive) findScript(dir, reference string) (script string, found bool) {
	if exact := a.entries[key(path.Join(dir, slashed(reference)))]; exact != nil {
		return pathOf(exact[0]), true
	}
	alike := slices.DeleteFunc(slices.Clone(a.scripts), func(name string) bool { return path.Base(key(name)) != path.Base(key(reference)) })
	if len(alike) != 1 {
		return "", false
	}
	return alike[0], true
}

func (a *archive) read(reference string) (data []byte, err error) {
	found := a.entries[key(reference)]
	if a.failure != nil || found == nil {
		return nil, cmp.Or(a.failure, errNotInMod)
	}
	name := pathOf(found[0])
	data, err = inflate(found[0])
	if a.total += len(data); scripting.IsScript(name) {
		a.coded += len(data)
	}
	switch {
	case len(found) > 1:
		a.failure = fmt.Errorf("%s is in the zip twice, as %.80q and %.80q; leave one out", name, found[0].Name, found[1].Name)
	case err != nil:
		a.failure = fmt.Errorf("%s %w", name, err)
	case a.coded > maxSource:
		a.failure = fmt.Errorf("its scripts inflate to over %d KiB, which is the limit", maxSource>>10)
	case a.total > maxRead:
		a.failure = fmt.Errorf("its files inflate to over %d MiB, which is the limit; a tileset counts for each map that uses it", maxRead>>20)
	}
	a.inflated[name] = data
	return data, a.failure
}

// inflate stops at the limit, whatever size the entry declares. Its error follows the file's name, and may come with the start of the file.
func inflate(f *zip.File) ([]byte, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, errors.New("is encrypted; make the zip again without a password")
	}
	var data []byte
	entry, err := f.Open()
	if err == nil {
		defer entry.Close()
		data, err = io.ReadAll(io.LimitReader(entry, maxFile+1))
	}
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, errors.New("is compressed in an unusual way; make the zip again with Deflate, as a file manager does")
	case err != nil:
		return data, errors.New("is damaged; copy or download the zip again")
	case len(data) > maxFile:
		return data, fmt.Errorf("inflates to over %d KiB, which is the limit for one file", maxFile>>10)
	}
	return data, nil
}

// pack zips what has been read.
func (a *archive) pack() ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(a.inflated)) {
		entry, err := w.Create(name)
		if err == nil {
			_, err = entry.Write(a.inflated[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	if packed.Len() > MaxPacked {
		return nil, fmt.Errorf("its scripts and maps take %d KiB zipped, and the limit is %d", packed.Len()>>10, MaxPacked>>10)
	}
	return packed.Bytes(), err
}
