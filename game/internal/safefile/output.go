package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrOtherKind is why an output is refused whose name a file of another kind has.
var ErrOtherKind = errors.New("it would replace a file")

// Kind is a sort of file that a command writes.
type Kind struct {
	Name string                  // such as "a demo"
	Is   func(start []byte) bool // is given a file's first 4 KB
	Kept bool                    // an earlier one cannot be made again, so it is moved aside
}

// Check refuses a name that a file of another kind has. A stream or an empty file has nothing to lose.
func (k Kind) Check(name string) error {
	if !holdsData(name) {
		return nil
	}
	start, err := ReadFile(name, 4<<10)
	if err == nil && !k.Is(start) {
		err = fmt.Errorf("%w that is not %s; choose another name", ErrOtherKind, k.Name)
	}
	return describe(name, err)
}

func holdsData(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !isStream(info) && info.Size() > 0
}

// Output is a file that a command writes for its user. Under a name that the user gave,
// it replaces only a file of its own kind. Under any other name, it replaces nothing.
// Only [Kind.Given] makes one of the first sort.
type Output struct {
	Name string // "" if the file is not wanted
	kind *Kind  // nil if the user did not give the name
}

// Given returns an output under a name that the user gave.
func (k Kind) Given(name string) Output { return Output{name, &k} }

// MadeUp returns outputs under names that the program chose. If any F.ext
// is taken, all become F.1.ext, or F.2.ext and so on, so that they stay a set.
func MadeUp(names ...string) []Output {
	outputs := make([]Output, len(names))
	for n := 0; ; n++ {
		for i, name := range names {
			outputs[i].Name = numbered(name, n)
		}
		if !slices.ContainsFunc(outputs, func(o Output) bool { _, err := os.Lstat(o.Name); return err == nil }) {
			return outputs
		}
	}
}

func numbered(name string, n int) string {
	if n == 0 {
		return name
	}
	ext := filepath.Ext(name)
	return fmt.Sprintf("%s.%d%s", strings.TrimSuffix(name, ext), n, ext)
}

// CheckOutputs is [Check], and also refuses a file of another kind.
func CheckOutputs(outputs []Output, inputs ...string) error {
	var names []string
	for _, o := range outputs {
		names = append(names, o.Name)
	}
	err := Check(names, inputs...)
	for _, o := range outputs {
		if err == nil && o.kind != nil {
			err = o.kind.Check(o.Name)
		}
	}
	return err
}

// Create starts the file. The rule is applied when it is put in its place, since another file may have come by then.
func (o Output) Create() (*File, error) {
	if o.kind == nil {
		f, err := draft(o.Name, o.Name, 0o666)
		if err == nil {
			f.makeWay = f.takeFreeName
		}
		return f, describe(o.Name, err)
	}
	f, err := create(o.Name)
	if err == nil {
		f.makeWay = func() error { return f.displace(*o.kind) }
	}
	return f, describe(o.Name, err)
}

// Write makes the file of what write produces, whole or not at all, and returns it closed.
func (o Output) Write(write func(io.Writer) error) (*File, error) {
	f, err := o.Create()
	if err != nil {
		return nil, err
	}
	defer f.Discard()
	buffered := bufio.NewWriter(f)
	if err := write(buffered); err != nil {
		return nil, err
	}
	if err := buffered.Flush(); err != nil {
		return nil, err
	}
	return f, f.Commit()
}

// WriteBytes is Write for contents that are at hand.
func (o Output) WriteBytes(data []byte) (*File, error) {
	return o.Write(func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (f *File) takeFreeName() error {
	free, err := claim(f.target)
	if err == nil {
		f.name, f.target = free, free
	}
	return describe(f.name, err)
}

func (f *File) displace(kind Kind) error {
	if err := kind.Check(f.name); err != nil || !kind.Kept || !holdsData(f.target) {
		return err
	}
	aside, err := claim(f.target)
	if err != nil {
		return describe(f.name, err)
	}
	if err := os.Rename(f.target, aside); err != nil {
		os.Remove(aside)
		return describe(f.name, err)
	}
	f.aside = aside
	return nil
}

// claim makes an empty file under the first free of F.ext, F.1.ext and so on, so that no other program takes that name.
func claim(name string) (string, error) {
	for {
		free := MadeUp(name)[0].Name
		file, err := os.OpenFile(free, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return free, file.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}

// TellAside says on w where an earlier file of the same name went, if there was one.
func (f *File) TellAside(w io.Writer) {
	if f.aside != "" {
		fmt.Fprintf(w, "the earlier %q is kept as %q\n", f.name, f.aside)
	}
}
