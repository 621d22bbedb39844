package safefile

import (
	"fmt"
	"os"
	"path/filepath"
)

// Check reports an output that cannot be written, that is one of the inputs by
// any name or link, or that is given twice. It skips empty names, so flags that
// were not given can be passed as they are. It leaves no file behind.
func Check(outputs []string, inputs ...string) error {
	for i, output := range outputs {
		if output == "" {
			continue
		}
		info, err := os.Stat(output)
		if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			continue // opening and closing a pipe would end its reader
		}
		for _, input := range inputs {
			if same(output, input) {
				return describe(output, fmt.Errorf("it is the input %q; choose another name", input))
			}
		}
		for _, earlier := range outputs[:i] {
			if same(output, earlier) {
				return describe(output, fmt.Errorf("it is also the output %q; choose another name", earlier))
			}
		}
		f, err := create(output)
		if err != nil {
			return describe(output, err)
		}
		f.Discard()
	}
	return nil
}

// CheckDir makes a folder for outputs if there is none, and reports one that cannot be written in.
func CheckDir(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return describe(dir, err)
	}
	probe, err := draft(dir, filepath.Join(dir, "probe"), 0o600)
	if err == nil {
		probe.Discard()
	}
	return describe(dir, err)
}

func same(a, b string) bool {
	if b == "" {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return resolve(a) == resolve(b)
}
